"""A bot is a way of making each kind of choice."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from tui_blackjack.engine import chips
from tui_blackjack.engine.tricks import Play, Trick
from tui_blackjack.play.tour.favours import Favour
from tui_blackjack.play.tour.holdings import Ware
from tui_blackjack.play.tour.house import house_step, refusal_to_sell
from tui_blackjack.play.tour.journey import THE_HOUSES, Journey, Stage
from tui_blackjack.play.tour.judging import chart_moves, gains_in, is_sharp, values_in
from tui_blackjack.play.tour.rulebook import Place, rulebook_for
from tui_blackjack.play.tour.steps import after, setting_out
from tui_blackjack.play.tour.valuing import a_round, edge, worth_of, worths

Chooser = Callable[[Journey, Random], str]
_A_TRICK = 0.1  # of what a round is worth, for each round in which a better use could come
_FLOOR = 0.15
_A_COIN = 0.012  # of what a round is worth


def best_move(journey: Journey, random: Random | None = None) -> Play:
    return next(iter(values_in(journey.latest.round_)))


def chart_move(journey: Journey, random: Random | None = None) -> Play:
    """As at the ordinary table. A card in sight is taken unless it would bust."""
    round_ = journey.latest.round_
    view = round_.view()
    if view.in_sight and view.hands[view.active].hand.plus(view.in_sight).total > 21:
        return Trick.LEAVE
    return chart_moves(round_.position())[0]


def best_trick(journey: Journey, random: Random) -> str:
    """It is kept until it gains a good part of what is needed, or there is no later use for it."""
    visit, round_ = journey.visits[-1], journey.latest.round_
    gains = gains_in(round_)
    trick = max(gains, key=gains.get, default="")
    needed = (visit.stop.toll - visit.purse) / (visit.rounds_left + 1) / round_.bet
    usual = max(a_round(visit.rules, 1), 0.1)
    enough = (
        _A_TRICK * usual * min(usual / needed, 2) ** 2 * visit.rounds_left / len(round_.held)
        if trick
        else 0
    )
    return trick if trick and gains[trick] > max(enough, _FLOOR * usual) else ""


def random_trick(journey: Journey, random: Random) -> str:
    tricks = [each for each in journey.latest.round_.tricks if each is not Trick.LEAVE]
    return random.choice(tricks) if tricks and random.random() < 0.3 else ""


def best_pick(journey: Journey, random: Random) -> str:
    found = worths(journey, journey.held, journey.number, journey.offers)
    (gain, dropped), favour = max(zip(found, journey.offers, strict=True), key=lambda e: e[0])
    return f"pick {favour.name}|{dropped}" if gain > 0 or not journey.book.may_pass else "pass"


def random_pick(journey: Journey, random: Random) -> str:
    return f"pick {random.choice(journey.offers).name}|{_any_held(journey, random)}"


def ranked_pick(journey: Journey, random: Random) -> str:
    """By what each favour is worth alone, whatever else is held."""
    favour, dropped = _by_ranking(journey, journey.offers)
    return f"pick {favour.name}|{dropped}" if favour else "pass"


def best_road(journey: Journey, random: Random) -> str:
    def promise(place: Place) -> float:
        visit, reward = journey.arriving_at(place), place.reward
        raised = a_round(visit.rules, visit.stop.stakes[0]) * visit.most_rounds
        coins = reward.get("coins", 0) + ("trick" in reward) + 20 * reward.get("lives", 0)
        coins -= len(journey.held.tricks) * place.twist.bars_tricks
        ease = raised / (visit.stop.toll - visit.opening)
        return (1 - 1 / (1 + 2 * max(ease, 0) ** 2)) * (
            1 + coins / (30 + 10 * visit.number)
        )  # roughly a chance, and a prize

    return f"road {max(journey.roads(journey.number), key=promise).name}"


def random_road(journey: Journey, random: Random) -> str:
    return f"road {random.choice(journey.roads(journey.number)).name}"


def shopping(tricks: bool = True, the_rest: bool = True, pick: Chooser = best_pick) -> Chooser:
    """It buys a favour only as it would `pick` one."""

    def choose(journey: Journey, random: Random) -> str:
        wares = [w for w in _within_means(journey) if (tricks if w.kind == "trick" else the_rest)]
        gains = [_gain(journey, ware, pick, random) for ware in wares]
        bargains = [
            (gain / ware.price(journey.book), _buying(ware, dropped))
            for ware, (gain, dropped) in zip(wares, gains, strict=True)
        ]
        rate, step = max(bargains, default=(0, ""))
        return step if rate > _A_COIN else "done"

    return choose


def random_shopping(journey: Journey, random: Random) -> str:
    steps = [_buying(ware, _any_held(journey, random)) for ware in _within_means(journey)]
    return random.choice([*steps, "done"])


def _buying(ware: Ware, dropped: str) -> str:
    return f"buy {ware}|{dropped}" if ware.kind == "favour" else f"buy {ware}"


def _within_means(journey: Journey) -> Iterator[Ware]:
    unsold = (ware for ware in journey.wares if ware not in journey.sold)
    return (ware for ware in unsold if not refusal_to_sell(journey, ware))


def _gain(journey: Journey, ware: Ware, pick: Chooser, random: Random) -> tuple[float, str]:
    """As a part of what a round is worth, with any favour to give up for it."""
    book, held, stop = journey.book, journey.held, journey.number
    if ware.kind == "favour" and pick is not best_pick:
        chosen = pick(journey._replace(offers=(book.favours[ware.what],)), random)
        return 0.2 * (chosen != "pass"), chosen.partition("|")[2]
    if ware.kind == "favour" or ware.deck_change:
        now = max(worth_of(journey, held, stop), 1)
        if ware.deck_change:
            return worth_of(journey, held.buying(book, ware), stop) / now - 1, ""
        ((gain, dropped),) = worths(journey, held, stop, [book.favours[ware.what]])
        return gain / now, dropped
    is_rich = held.coins >= book.prices["favour"] + book.prices["restock"]
    return {"trick": 0.06, "life": 2, "restock": 0.03 * is_rich}.get(ware.kind, 0), ""


def _any_held(journey: Journey, random: Random) -> str:
    return random.choice(journey.held.favours).name if journey.held.is_full(journey.book) else ""


def _by_ranking(journey: Journey, offers: tuple[Favour, ...]) -> tuple[Favour | None, str]:
    def alone(favour: Favour) -> float:
        return edge(journey.book.favours[favour.name].applied_to(journey.book.rules))

    best = max(offers, key=alone)
    if not journey.held.is_full(journey.book):
        return best, ""
    worst = min(journey.held.favours, key=alone)
    return (best if alone(best) > alone(worst) else None), worst.name


def mostly(usual: Chooser, otherwise: Chooser) -> Chooser:
    return lambda journey, random: (usual if random.random() < 2 / 3 else otherwise)(
        journey, random
    )


class Bot(NamedTuple):
    move: Chooser = best_move
    trick: Chooser = best_trick
    pick: Chooser = best_pick
    shop: Chooser = shopping()
    road: Chooser = best_road

    def step(self, journey: Journey, random: Random) -> str:
        stage = journey.stage
        if stage in THE_HOUSES:
            return house_step(journey)
        if stage is Stage.MOVE:
            play = self.trick(journey, random) or self.move(journey, random)
            return f"sharp {play}" if is_sharp(journey, play) else play
        if stage is Stage.DEAL:
            return f"deal {chips(journey.visits[-1].stakes[0])}"
        choose = {Stage.PICK: self.pick, Stage.SHOP: self.shop, Stage.ROAD: self.road}.get(stage)
        return choose(journey, random) if choose else "pay" if stage is Stage.TOLL else "go"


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


def journeys(seed: int, bot: Bot) -> Iterator[Journey]:
    """After each step."""
    journey, random = setting_out(rulebook_for(seed)), Random(seed)
    while not journey.is_over:
        yield journey
        journey = after(journey, bot.step(journey, random))
    yield journey


def played(seed: int, bot: Bot) -> Journey:
    *_, journey = journeys(seed, bot)
    return journey
