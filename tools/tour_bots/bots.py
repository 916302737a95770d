"""A bot is a way of making each kind of choice."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from tui_blackjack.engine import chips
from tui_blackjack.engine.tricks import Play, Trick
from tui_blackjack.play.tour.favours import Favour
from tui_blackjack.play.tour.house import house_step, refusal_to_sell
from tui_blackjack.play.tour.inventory import Ware
from tui_blackjack.play.tour.judging import (
    chart_moves,
    is_sharp,
    round_play_values,
    round_trick_gains,
)
from tui_blackjack.play.tour.state import HOUSE_STAGES, Stage, TourState
from tui_blackjack.play.tour.steps import apply_step, initial_state
from tui_blackjack.play.tour.tour_config import Place, config_for
from tui_blackjack.play.tour.valuing import edge, expected_win, inventory_value, offer_values

Chooser = Callable[[TourState, Random], str]
_A_TRICK = 0.1  # of what a round is worth, for each round in which a better use could come
_FLOOR = 0.15
_A_COIN = 0.012  # of what a round is worth


def best_move(state: TourState, random: Random | None = None) -> Play:
    return next(iter(round_play_values(state.latest.round_)))


def chart_move(state: TourState, random: Random | None = None) -> Play:
    """As at the ordinary table. A card in sight is taken unless it would bust."""
    round_ = state.latest.round_
    view = round_.view()
    if view.in_sight and view.hands[view.active].hand.plus(view.in_sight).total > 21:
        return Trick.LEAVE
    return chart_moves(round_.position())[0]


def best_trick(state: TourState, random: Random) -> str:
    """It is kept until it gains a good part of what is needed, or there is no later use for it."""
    attempt, round_ = state.attempts[-1], state.latest.round_
    gains = round_trick_gains(round_)
    trick = max(gains, key=gains.get, default="")
    needed = (attempt.stop.toll - attempt.purse) / (attempt.rounds_left + 1) / round_.bet
    usual = max(expected_win(attempt.rules, 1), 0.1)
    enough = (
        _A_TRICK * usual * min(usual / needed, 2) ** 2 * attempt.rounds_left / len(round_.held)
        if trick
        else 0
    )
    return trick if trick and gains[trick] > max(enough, _FLOOR * usual) else ""


def random_trick(state: TourState, random: Random) -> str:
    tricks = [each for each in state.latest.round_.tricks if each is not Trick.LEAVE]
    return random.choice(tricks) if tricks and random.random() < 0.3 else ""


def best_pick(state: TourState, random: Random) -> str:
    found = offer_values(state, state.held, state.number, state.offers)
    (gain, dropped), favour = max(zip(found, state.offers, strict=True), key=lambda e: e[0])
    return f"pick {favour.name}|{dropped}" if gain > 0 or not state.config.may_pass else "pass"


def random_pick(state: TourState, random: Random) -> str:
    return f"pick {random.choice(state.offers).name}|{_any_held(state, random)}"


def ranked_pick(state: TourState, random: Random) -> str:
    """By what each favour is worth alone, whatever else is held."""
    favour, dropped = _by_ranking(state, state.offers)
    return f"pick {favour.name}|{dropped}" if favour else "pass"


def best_road(state: TourState, random: Random) -> str:
    def promise(place: Place) -> float:
        attempt, reward = state.attempt_at(place), place.reward
        raised = expected_win(attempt.rules, attempt.stop.stakes[0]) * attempt.most_rounds
        coins = reward.get("coins", 0) + ("trick" in reward) + 20 * reward.get("lives", 0)
        coins -= len(state.held.tricks) * place.twist.bars_tricks
        ease = raised / (attempt.stop.toll - attempt.opening)
        return (1 - 1 / (1 + 2 * max(ease, 0) ** 2)) * (
            1 + coins / (30 + 10 * attempt.number)
        )  # roughly a chance, and a prize

    return f"road {max(state.roads(state.number), key=promise).name}"


def random_road(state: TourState, random: Random) -> str:
    return f"road {random.choice(state.roads(state.number)).name}"


def shopping(tricks: bool = True, the_rest: bool = True, pick: Chooser = best_pick) -> Chooser:
    """It buys a favour only as it would `pick` one."""

    def choose(state: TourState, random: Random) -> str:
        wares = [w for w in _within_means(state) if (tricks if w.kind == "trick" else the_rest)]
        gains = [_gain(state, ware, pick, random) for ware in wares]
        bargains = [
            (gain / ware.price(state.config), _buying(ware, dropped))
            for ware, (gain, dropped) in zip(wares, gains, strict=True)
        ]
        rate, step = max(bargains, default=(0, ""))
        return step if rate > _A_COIN else "done"

    return choose


def random_shopping(state: TourState, random: Random) -> str:
    steps = [_buying(ware, _any_held(state, random)) for ware in _within_means(state)]
    return random.choice([*steps, "done"])


def _buying(ware: Ware, dropped: str) -> str:
    return f"buy {ware}|{dropped}" if ware.kind == "favour" else f"buy {ware}"


def _within_means(state: TourState) -> Iterator[Ware]:
    unsold = (ware for ware in state.wares if ware not in state.sold)
    return (ware for ware in unsold if not refusal_to_sell(state, ware))


def _gain(state: TourState, ware: Ware, pick: Chooser, random: Random) -> tuple[float, str]:
    """As a part of what a round is worth, with any favour to give up for it."""
    config, held, stop = state.config, state.held, state.number
    if ware.kind == "favour" and pick is not best_pick:
        chosen = pick(state._replace(offers=(config.favours[ware.what],)), random)
        return 0.2 * (chosen != "pass"), chosen.partition("|")[2]
    if ware.kind == "favour" or ware.deck_change:
        now = max(inventory_value(state, held, stop), 1)
        if ware.deck_change:
            return inventory_value(state, held.buying(config, ware), stop) / now - 1, ""
        ((gain, dropped),) = offer_values(state, held, stop, [config.favours[ware.what]])
        return gain / now, dropped
    is_rich = held.coins >= config.prices["favour"] + config.prices["restock"]
    return {"trick": 0.06, "life": 2, "restock": 0.03 * is_rich}.get(ware.kind, 0), ""


def _any_held(state: TourState, random: Random) -> str:
    return random.choice(state.held.favours).name if state.held.is_full(state.config) else ""


def _by_ranking(state: TourState, offers: tuple[Favour, ...]) -> tuple[Favour | None, str]:
    def alone(favour: Favour) -> float:
        return edge(state.config.favours[favour.name].applied_to(state.config.rules))

    best = max(offers, key=alone)
    if not state.held.is_full(state.config):
        return best, ""
    worst = min(state.held.favours, key=alone)
    return (best if alone(best) > alone(worst) else None), worst.name


def mostly(usual: Chooser, otherwise: Chooser) -> Chooser:
    return lambda state, random: (usual if random.random() < 2 / 3 else otherwise)(state, random)


class Bot(NamedTuple):
    move: Chooser = best_move
    trick: Chooser = best_trick
    pick: Chooser = best_pick
    shop: Chooser = shopping()
    road: Chooser = best_road

    def step(self, state: TourState, random: Random) -> str:
        stage = state.stage
        if stage in HOUSE_STAGES:
            return house_step(state)
        if stage is Stage.MOVE:
            play = self.trick(state, random) or self.move(state, random)
            return f"sharp {play}" if is_sharp(state, play) else play
        if stage is Stage.DEAL:
            return f"deal {chips(state.attempts[-1].stakes[0])}"
        choose = {Stage.PICK: self.pick, Stage.SHOP: self.shop, Stage.ROAD: self.road}.get(stage)
        return choose(state, random) if choose else "pay" if stage is Stage.TOLL else "go"


BOTS = {
    "best": Bot(),
    "learner": Bot(
        mostly(best_move, chart_move),
        mostly(best_trick, lambda *_: ""),
        mostly(best_pick, random_pick),
        mostly(shopping(), random_shopping),
        mostly(best_road, random_road),
    ),
    "chart and chance": Bot(chart_move, random_trick, random_pick, random_shopping, random_road),
    "best, by the chart": Bot(move=chart_move),
    "best, random picks": Bot(pick=random_pick, shop=shopping(pick=random_pick)),
    "best, a fixed ranking": Bot(pick=ranked_pick, shop=shopping(pick=ranked_pick)),
    "best, no tricks": Bot(trick=lambda *_: "", shop=shopping(tricks=False)),
    "best, only tricks to buy": Bot(shop=shopping(the_rest=False)),
    "best, a random road": Bot(road=random_road),
}


def states(seed: int, bot: Bot) -> Iterator[TourState]:
    """After each step."""
    state, random = initial_state(config_for(seed)), Random(seed)
    while not state.is_over:
        yield state
        state = apply_step(state, bot.step(state, random))
    yield state


def played(seed: int, bot: Bot) -> TourState:
    *_, state = states(seed, bot)
    return state
