"""The house's steps: its offers, its wares, and the boss's aim. The seed settles them all."""

from collections.abc import Iterator
from itertools import islice

from tui_blackjack.engine.tricks import HELD_TRICKS
from tui_blackjack.play.tour.favours import NO_TWIST, Favour, Twist, ranks_in
from tui_blackjack.play.tour.holdings import Holdings, Ware
from tui_blackjack.play.tour.journey import Journey, Stage
from tui_blackjack.play.tour.rulebook import Rulebook
from tui_blackjack.play.tour.steps import OFFERS, PARTS, aimed
from tui_blackjack.play.tour.valuing import edge, worths_of

_LEAST_GAIN = 0.02  # of a stake, a round
_RANKS_SOLD = "A23456789K"
_MOST_DECK_CHANGES = 4
_TRICKS_STOCKED = 2


def house_step(journey: Journey) -> str:
    if journey.stage is Stage.OFFER:
        return f"offer {PARTS.join(each.name for each in islice(_favours(journey), OFFERS))}"
    if journey.stage is Stage.STOCK:
        return f"stock {PARTS.join(map(str, _wares(journey)))}"
    return _aim(journey)


def refusal_to_sell(journey: Journey, ware: Ware) -> str | None:
    """Why the shop will not sell it; None if it will.

    A saved step is not held to this, since version 1.0.0 sold new wares that nobody could afford.
    """
    book, held = journey.book, journey.held
    if (reason := held.refusal(book, ware)) or ware.kind != "restock":
        return reason
    paid, shelf = held.buying(book, ware), f"shop {journey.stockings}"
    # Every shelf has tricks, and either hints or a change to the deck.
    other = Ware("without") if _wants_a_deck_ware(book, shelf) else Ware("hints")
    if paid.refusal(book, Ware("trick")) and paid.refusal(book, other):
        return "new wares would leave you too few coins to buy any of them"
    return None


def _wants_a_deck_ware(book: Rulebook, shelf: str) -> bool:
    return book.in_any_order(("deck", "hints"), shelf)[0] == "deck"


def _gains(journey: Journey, held: Holdings) -> bool:
    stop, stake = journey.number, journey.book.stops[journey.number].stakes[0]
    before, after = worths_of(journey, [journey.held, held], stop)
    return after - before >= _LEAST_GAIN * stake


def _favours(journey: Journey, purpose: str = "") -> Iterator[Favour]:
    """Those that add something, beside the favours held."""
    book, held = journey.book, journey.held
    is_ordinary = not journey.aim and held.rules(book).unboosted == book.rules
    for each in journey.could_be_offered(purpose):
        # Any boost can fire at the ordinary table, so the solver need not be asked.
        if (is_ordinary and not (each.gives or each.price)) or _gains(journey, held.plus(each)):
            yield each


def _wares(journey: Journey) -> Iterator[Ware]:
    book, held, shelf = journey.book, journey.held, f"shop {journey.stockings}"
    tricks = [Ware("trick", name) for name in book.in_any_order(HELD_TRICKS, shelf)]
    yield from tricks[:_TRICKS_STOCKED]
    yield from (Ware("favour", each.name) for each in islice(_favours(journey, shelf), 1))
    yield (_wants_a_deck_ware(book, shelf) and _deck_ware(journey, shelf)) or Ware("hints")
    has_a_life = held.lives < book.lives and "buy life" not in journey.steps  # there is only one
    yield Ware("life") if has_a_life else tricks[_TRICKS_STOCKED]
    yield Ware("restock")


def _deck_ware(journey: Journey, shelf: str) -> Ware | None:
    """If taking a rank out would not help, then doubling it nearly always does."""
    book, held = journey.book, journey.held
    touched = set().union(*map(ranks_in, held.deck), *(each.ranks for each in held.favours))
    if len(touched) >= _MOST_DECK_CHANGES:
        return None
    rank, *_ = book.in_any_order(set(_RANKS_SOLD) - touched, shelf)
    for kind in ("without", "twice") if "3" <= rank <= "9" else ("twice", "without"):
        if _gains(journey, held._replace(deck=(*held.deck, {kind: rank}))):
            return Ware(kind, rank)
    return None


def _aim(journey: Journey) -> str:
    """The twist that leaves the lowest edge, and the favour that loses most by it."""
    book, held, boss = journey.book, journey.held, journey.book.stops[-1].roads[0].boss
    assert boss
    names = [each.name for each in held.favours]

    def left(twist: Twist, holding: Holdings = held) -> float:
        return round(edge(holding.rules(book, twist)), 9)  # so every machine settles a tie alike

    def lost_by(name: str) -> float:
        usual, twisted = (left(t) - left(t, held.without(name)) for t in (NO_TWIST, twist))
        return round(usual - twisted, 6)

    tried = [
        (left(aimed(twist, name)), number, name)
        for number, twist in enumerate(boss.twists)
        for name in (names if "*" in twist.silences else [""])
    ]
    _, number, name = min(tried)
    twist = boss.twists[number]
    return f"boss {number}{PARTS}{name or max(names, key=lost_by, default='')}"
