"""The house's steps: its offers, its wares, and the boss's aim. The seed settles them all."""

from collections.abc import Iterator
from itertools import islice

from tui_blackjack.engine.tricks import HELD_TRICKS
from tui_blackjack.play.tour.favours import NO_TWIST, Favour, Twist, ranks_in
from tui_blackjack.play.tour.inventory import Inventory, Ware
from tui_blackjack.play.tour.state import Stage, TourState
from tui_blackjack.play.tour.steps import OFFERS, PARTS, aim_twist
from tui_blackjack.play.tour.tour_config import TourConfig
from tui_blackjack.play.tour.valuing import edge, inventory_values

_LEAST_GAIN = 0.02  # of a stake, a round
_RANKS_SOLD = "A23456789K"
_MOST_DECK_CHANGES = 4
_TRICKS_STOCKED = 2


def house_step(state: TourState) -> str:
    if state.stage is Stage.OFFER:
        return f"offer {PARTS.join(each.name for each in islice(_favours(state), OFFERS))}"
    if state.stage is Stage.STOCK:
        return f"stock {PARTS.join(map(str, _wares(state)))}"
    return _aim(state)


def refusal_to_sell(state: TourState, ware: Ware) -> str | None:
    """Why the shop will not sell it; None if it will.

    A saved step is not held to this, since version 1.0.0 sold new wares that nobody could afford.
    """
    config, held = state.config, state.held
    if (reason := held.refusal(config, ware)) or ware.kind != "restock":
        return reason
    paid, shelf = held.buying(config, ware), f"shop {state.stockings}"
    # Every shelf has tricks, and either hints or a change to the deck.
    other = Ware("without") if _wants_a_deck_ware(config, shelf) else Ware("hints")
    if paid.refusal(config, Ware("trick")) and paid.refusal(config, other):
        return "new wares would leave you too few coins to buy any of them"
    return None


def _wants_a_deck_ware(config: TourConfig, shelf: str) -> bool:
    return config.shuffled(("deck", "hints"), shelf)[0] == "deck"


def _gains(state: TourState, held: Inventory) -> bool:
    stop, stake = state.number, state.config.stops[state.number].stakes[0]
    before, after = inventory_values(state, [state.held, held], stop)
    return after - before >= _LEAST_GAIN * stake


def _favours(state: TourState, purpose: str = "") -> Iterator[Favour]:
    """Those that add something, beside the favours held."""
    config, held = state.config, state.held
    is_ordinary = not state.aim and held.rules(config).unboosted == config.rules
    for each in state.candidate_favours(purpose):
        # Any boost can fire at the ordinary table, so the solver need not be asked.
        if (is_ordinary and not (each.gives or each.price)) or _gains(state, held.plus(each)):
            yield each


def _wares(state: TourState) -> Iterator[Ware]:
    config, held, shelf = state.config, state.held, f"shop {state.stockings}"
    tricks = [Ware("trick", name) for name in config.shuffled(HELD_TRICKS, shelf)]
    yield from tricks[:_TRICKS_STOCKED]
    yield from (Ware("favour", each.name) for each in islice(_favours(state, shelf), 1))
    yield (_wants_a_deck_ware(config, shelf) and _deck_ware(state, shelf)) or Ware("hints")
    has_a_life = held.lives < config.lives and "buy life" not in state.steps  # there is only one
    yield Ware("life") if has_a_life else tricks[_TRICKS_STOCKED]
    yield Ware("restock")


def _deck_ware(state: TourState, shelf: str) -> Ware | None:
    """If taking a rank out would not help, then doubling it nearly always does."""
    config, held = state.config, state.held
    touched = set().union(*map(ranks_in, held.deck), *(each.ranks for each in held.favours))
    if len(touched) >= _MOST_DECK_CHANGES:
        return None
    rank, *_ = config.shuffled(set(_RANKS_SOLD) - touched, shelf)
    for kind in ("without", "twice") if "3" <= rank <= "9" else ("twice", "without"):
        if _gains(state, held._replace(deck=(*held.deck, {kind: rank}))):
            return Ware(kind, rank)
    return None


def _aim(state: TourState) -> str:
    """The twist that leaves the lowest edge, and the favour that loses most by it."""
    config, held, boss = state.config, state.held, state.config.stops[-1].roads[0].boss
    assert boss
    names = [each.name for each in held.favours]

    def left(twist: Twist, holding: Inventory = held) -> float:
        return round(edge(holding.rules(config, twist)), 9)  # so every machine settles a tie alike

    def lost_by(name: str) -> float:
        usual, twisted = (left(t) - left(t, held.without(name)) for t in (NO_TWIST, twist))
        return round(usual - twisted, 6)

    tried = [
        (left(aim_twist(twist, name)), number, name)
        for number, twist in enumerate(boss.twists)
        for name in (names if "*" in twist.silences else [""])
    ]
    _, number, name = min(tried)
    twist = boss.twists[number]
    return f"boss {number}{PARTS}{name or max(names, key=lost_by, default='')}"
