"""The steps of a tour, and the journey that each leads to.

No step asks the solver. What the solver decides for the house is saved as a step, like any other.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from itertools import islice
from typing import TypeVar

from tui_blackjack.engine import BadInput, IllegalMove, parse_chips, quoted
from tui_blackjack.engine.tricks import HELD_TRICKS, Trick, parse_play
from tui_blackjack.play.tour.favours import Favour, Twist
from tui_blackjack.play.tour.holdings import Holdings, read_ware
from tui_blackjack.play.tour.journey import Aim, Journey, Pick, Stage
from tui_blackjack.play.tour.rulebook import Rulebook
from tui_blackjack.play.tour.visit import TourRound, Visit

OFFERS = 3
GIVE_UP = "give-up"
PARTS = "|"  # between the names in a step
_Choice = TypeVar("_Choice")


def after(journey: Journey, step: str) -> Journey:
    kind, _, words = step.partition(" ")
    stage, take = _STEPS.get(kind, (Stage.MOVE, None))
    if step == GIVE_UP and not journey.is_over:
        journey = journey._replace(stage=Stage.OUT)
    elif stage is not journey.stage:
        raise IllegalMove(journey.stage.value)
    else:
        journey = take(journey, words) if take else _play(journey, step)
    return journey._replace(steps=(*journey.steps, step))


def setting_out(book: Rulebook) -> Journey:
    held = Holdings(book.lives, book.coins, book.hints, tuple(book.starts_with))
    return _to_the_offers(Journey(book, Stage.OFFER, held))


def journey_of(book: Rulebook, steps: Iterable[str]) -> Journey:
    return reduce(after, steps, setting_out(book))


# Between two stops, in the order that they come.


def _onward(journey: Journey) -> Journey:
    """From a stop that is over. One that was the last is tried again, after the shop."""
    journey = journey._replace(stage=Stage.BOSS)
    if len(journey.visits) >= len(journey.book.stops):
        return _to_the_shop(journey)
    is_read = len(journey.visits) == journey.book.boss_reads_after
    return journey if is_read else _to_the_offers(journey)


def _boss(journey: Journey, words: str) -> Journey:
    number, _, favour = words.partition(PARTS)
    boss = journey.book.stops[-1].roads[0].boss
    twists = {str(n): each for n, each in enumerate(boss.twists if boss else ())}
    return _to_the_offers(journey._replace(aim=Aim(aimed(_among(twists, number), favour), favour)))


def aimed(twist: Twist, favour: str) -> Twist:
    if "*" not in twist.silences:
        return twist
    said = {key: getattr(twist, key).format(favour=favour) for key in ("sentence", "brief")}
    return twist._replace(silences=[favour], **said)


def _to_the_offers(journey: Journey) -> Journey:
    journey = journey._replace(stage=Stage.OFFER)
    if journey.book.house_uses_the_solver:
        return journey
    offers = tuple(islice(journey.could_be_offered(), OFFERS))
    return journey._replace(stage=Stage.PICK, offers=offers)


def _offer(journey: Journey, names: str) -> Journey:
    offers = tuple(_among(journey.book.favours, name) for name in names.split(PARTS))
    return journey._replace(stage=Stage.PICK, offers=offers)


def _pick(journey: Journey, words: str) -> Journey:
    name, _, dropped = words.partition(PARTS)
    favour = _among({each.name: each for each in journey.offers}, name)
    return _picked(journey, journey.held.taking(journey.book, favour, dropped), favour, dropped)


def _pass(journey: Journey, _: str) -> Journey:
    if not journey.book.may_pass:
        raise IllegalMove(Stage.PICK.value)
    return _picked(journey, journey.held, None)


def _picked(journey: Journey, held: Holdings, taken: Favour | None, dropped: str = "") -> Journey:
    pick = Pick(journey.number, journey.held, journey.offers, taken, dropped)
    journey = journey._replace(held=held, picks=(*journey.picks, pick), offers=())
    is_due_another = len(journey.picks) < journey.book.first_picks
    return _to_the_offers(journey) if is_due_another else _to_the_shop(journey)


def _to_the_shop(journey: Journey) -> Journey:
    prices = [price for ware, price in journey.book.prices.items() if ware != "restock"]
    has_enough = journey.visits and prices and journey.held.coins >= min(prices)
    return journey._replace(stage=Stage.STOCK) if has_enough else _to_the_fork(journey, "")


def _stock(journey: Journey, words: str) -> Journey:
    wares = tuple(map(read_ware, words.split(PARTS)))
    for ware in wares:
        names = {"favour": journey.book.favours, "trick": HELD_TRICKS}.get(ware.kind, [ware.what])
        if ware.kind not in journey.book.prices or ware.what not in names:
            raise BadInput(f"{quoted(ware)} is no ware")
    stocked = journey._replace(wares=wares, sold=frozenset(), stockings=journey.stockings + 1)
    can_buy = any(not journey.held.refusal(journey.book, ware) for ware in wares)
    return stocked._replace(stage=Stage.SHOP) if can_buy else _to_the_fork(stocked, "")


def _buy(journey: Journey, words: str) -> Journey:
    name, _, dropped = words.partition(PARTS)
    if (ware := _among({str(each): each for each in journey.wares}, name)) in journey.sold:
        raise IllegalMove("that is sold")
    held = journey.held.buying(journey.book, ware, dropped)
    stage = Stage.STOCK if ware.kind == "restock" else Stage.SHOP
    return journey._replace(stage=stage, held=held, sold=journey.sold | {ware})


def _to_the_fork(journey: Journey, _: str) -> Journey:
    journey = journey._replace(stage=Stage.ROAD, wares=())
    only, *others = journey.roads(journey.number)
    return journey if others else _road(journey, only.name)


def _road(journey: Journey, name: str) -> Journey:
    visit = journey.arriving_at(_among({p.name: p for p in journey.roads(journey.number)}, name))
    return journey._replace(stage=Stage.DEAL, visits=(*journey.visits, visit))


# At a stop.


def _deal(journey: Journey, stake: str) -> Journey:
    visit, name = journey.visits[-1], f"tour {journey.book.seed} {len(journey.visits)}"
    played = visit.dealt(journey.book, name, parse_chips(stake, "the stake"), journey.held.tricks)
    return _with_round(journey, visit.rounds, played)


def _hint(journey: Journey, _: str) -> Journey:
    if not journey.held.hints:
        raise IllegalMove("you have used all of your hints")
    *earlier, played = journey.visits[-1].rounds
    played = played._replace(hinted=played.hinted | {len(played.record.moves)})
    held = journey.held._replace(hints=journey.held.hints - 1)
    return _with_round(journey._replace(held=held), earlier, played)


def _sharp(journey: Journey, word: str) -> Journey:
    *earlier, played = journey.visits[-1].rounds
    played = played._replace(sharp=played.sharp | {len(played.record.moves)})
    held = journey.held.rewarded(journey.book, {"coins": journey.book.earnings["sharp"]})
    return _with_round(journey._replace(held=held), earlier, played.after(parse_play(word)))


def _play(journey: Journey, word: str) -> Journey:
    *earlier, played = journey.visits[-1].rounds
    played, tricks = played.after(play := parse_play(word)), list(journey.held.tricks)
    if isinstance(play, Trick) and play in tricks:
        tricks.remove(play)
    held = journey.held._replace(tricks=tuple(tricks))
    return _with_round(journey._replace(held=held), earlier, played)


def _with_round(journey: Journey, earlier: Iterable[TourRound], played: TourRound) -> Journey:
    visit = journey.visits[-1]._replace(rounds=(*earlier, played))
    journey, is_early = _with_visit(journey, visit), journey.book.pays_early
    if not played.round_.outcome:
        return journey._replace(stage=Stage.MOVE)
    if visit.purse >= visit.stop.toll and (is_early or not visit.rounds_left):
        return journey._replace(stage=Stage.TOLL)
    if visit.is_in_reach if is_early else visit.rounds_left and not visit.is_broke:
        return journey._replace(stage=Stage.DEAL)
    held = journey.held._replace(lives=journey.held.lives - 1)
    return journey._replace(stage=Stage.SHORT if held.lives else Stage.OUT, held=held)


def earnings(journey: Journey) -> dict[str, int]:
    """The coins for paying the latest toll, besides its place's reward."""
    rates, spare = journey.book.earnings, journey.visits[-1].rounds_left
    return {"stop": rates.get("stop", 0), "spare": spare * rates.get("spare", 0)}


def _pay(journey: Journey, _: str) -> Journey:
    book, visit = journey.book, journey.visits[-1]
    held = journey.held.rewarded(book, {"coins": sum(earnings(journey).values())})
    journey = journey._replace(held=held.rewarded(book, visit.place.reward))
    journey = _with_visit(journey, visit := visit._replace(is_paid=True))
    if visit.number == len(book.stops) - 1:
        return journey._replace(stage=Stage.WON)
    is_broke = book.purse and visit._replace(rounds=(), opening=journey.purse).is_broke
    return journey._replace(stage=Stage.OUT) if is_broke else _go(journey, "")


def _go(journey: Journey, _: str) -> Journey:
    """A favour that grows does so if it paid at this stop."""
    hands = (hand for each in journey.visits[-1].rounds for hand in each.round_.hands)
    paid = {fired.boost.name for hand in hands for fired in hand.fired}
    favours = tuple(f.grown() if f.name in paid else f for f in journey.held.favours)
    return _onward(journey._replace(held=journey.held._replace(favours=favours)))


def _with_visit(journey: Journey, visit: Visit) -> Journey:
    return journey._replace(visits=(*journey.visits[:-1], visit))


def _among(choices: Mapping[str, _Choice], name: str) -> _Choice:
    if name not in choices:
        raise BadInput(f"{quoted(name)} is not on offer")
    return choices[name]


# A step is one of these words with what follows it, or a move or a trick.
_STEPS: dict[str, tuple[Stage, Callable[[Journey, str], Journey]]] = {
    "boss": (Stage.BOSS, _boss),
    "offer": (Stage.OFFER, _offer),
    "pick": (Stage.PICK, _pick),
    "pass": (Stage.PICK, _pass),
    "stock": (Stage.STOCK, _stock),
    "buy": (Stage.SHOP, _buy),
    "done": (Stage.SHOP, _to_the_fork),
    "road": (Stage.ROAD, _road),
    "deal": (Stage.DEAL, _deal),
    "hint": (Stage.MOVE, _hint),
    "sharp": (Stage.MOVE, _sharp),
    "pay": (Stage.TOLL, _pay),
    "go": (Stage.SHORT, _go),
}
