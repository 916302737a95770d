"""A bot is a way of making each kind of choice."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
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
from tui_blackjack.play.tour.valuing import expected_win, inventory_value, offer_values

Chooser = Callable[[TourState, Random], str]
_A_TRICK = 0.1  # of what a round is worth, for each round in which a better use could come
_FLOOR = 0.15
_A_SIDELINE = 0.2  # of what a round is worth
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


def blurred_move(error: float) -> Chooser:
    """It misjudges each move by a share of (1 + the largest value), and leans to the chart's."""

    def choose(state: TourState, random: Random) -> Play:
        values, usual = round_play_values(state.latest.round_), chart_move(state)
        spread = error * (1 + max(map(abs, values.values())))
        felt = {play: random.gauss(value, spread) for play, value in values.items()}
        return max(felt, key=lambda play: felt[play] + (spread if play is usual else 0))

    return choose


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


def best_pick(state: TourState, random: Random, error: float = 0) -> str:
    """With an `error`, each offer's worth is multiplied by a log-normal one of that size."""
    found = _offer_gains(state, state.offers)
    felt = [(gain * random.lognormvariate(0, error) if error else gain, out) for gain, out in found]
    (gain, dropped), favour = max(zip(felt, state.offers, strict=True), key=lambda e: e[0])
    return f"pick {favour.name}|{dropped}" if gain > 0 or not state.config.may_pass else "pass"


def _offer_gains(state: TourState, favours: Sequence[Favour]) -> list[tuple[float, str]]:
    """The solver's values, with a guess for favours that give coins or tricks."""
    found = offer_values(state, state.held, state.number, favours)
    guess = _A_SIDELINE * inventory_value(state, state.held, state.number)
    return [
        (gain if favour.has_a_value else gain + guess, dropped)
        for favour, (gain, dropped) in zip(favours, found, strict=True)
    ]


def family_pick(state: TourState, random: Random) -> str:
    """With no solver: the offer of the family that it holds most, for one of the fewest."""
    held = Counter(each.family for each in state.held.favours)
    offers = random.sample(state.offers, len(state.offers))
    favour = max(offers, key=lambda each: held[each.family])
    if not state.held.is_full(state.config):
        return f"pick {favour.name}|"
    dropped = min(state.held.favours, key=lambda each: held[each.family])
    is_better = held[favour.family] >= held[dropped.family] and favour.family != dropped.family
    return f"pick {favour.name}|{dropped.name}" if is_better else "pass"


def random_pick(state: TourState, random: Random) -> str:
    return f"pick {random.choice(state.offers).name}|{_any_held(state, random)}"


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
        is_last_chance = state.number >= state.config.last_stop
        return step if rate > (0 if is_last_chance else _A_COIN) else "done"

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
        ((gain, dropped),) = _offer_gains(state, [config.favours[ware.what]])
        return gain / now, dropped
    wanted = "twice" if stop >= config.last_stop else "favour"  # it spends all at the end
    is_rich = held.coins >= config.prices[wanted] + config.prices["restock"]
    return {"trick": 0.06, "life": 2, "restock": 0.03 * is_rich}.get(ware.kind, 0), ""


def _any_held(state: TourState, random: Random) -> str:
    return random.choice(state.held.favours).name if state.held.is_full(state.config) else ""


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


def _person(move: Chooser, pick: Chooser) -> Bot:
    """It uses tricks, the shop and the roads as the best bot does, which flatters a person."""
    return Bot(move=move, pick=pick)


BOTS = {
    "best": Bot(),
    "a little blurred": _person(blurred_move(0.1), partial(best_pick, error=0.3)),
    "much blurred": _person(blurred_move(0.25), partial(best_pick, error=0.6)),
    "by family": _person(blurred_move(0.25), family_pick),
    "the chart, by family": _person(chart_move, family_pick),
    "chart and chance": Bot(chart_move, random_trick, random_pick, random_shopping, random_road),
    "best, by the chart": Bot(move=chart_move),
    "best, random picks": Bot(pick=random_pick, shop=shopping(pick=random_pick)),
    "best, no tricks": Bot(trick=lambda *_: "", shop=shopping(tricks=False)),
    "best, only tricks to buy": Bot(shop=shopping(the_rest=False)),
    "best, a random road": Bot(road=random_road),
}


def states(seed: int, bot: Bot) -> Iterator[TourState]:
    """After each step."""
    return states_from(initial_state(config_for(seed)), bot)


def states_from(state: TourState, bot: Bot) -> Iterator[TourState]:
    random = Random(state.config.seed)
    while not state.is_over:
        yield state
        state = apply_step(state, bot.step(state, random))
    yield state


def played(seed: int, bot: Bot) -> TourState:
    *_, state = states(seed, bot)
    return state
