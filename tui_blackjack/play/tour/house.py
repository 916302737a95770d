"""The house's steps in a tour: its offers, shop stock and boss twist, all fixed by the seed."""

from collections.abc import Iterator
from itertools import islice

from tui_blackjack.engine.tricks import HELD_TRICKS
from tui_blackjack.play.tour.favours import NO_TWIST, Favour, Twist, ranks_in
from tui_blackjack.play.tour.inventory import Inventory, Ware
from tui_blackjack.play.tour.state import Stage, TourState
from tui_blackjack.play.tour.steps import OFFERS, STEP_SEPARATOR, aim_twist
from tui_blackjack.play.tour.tour_config import TourConfig
from tui_blackjack.play.tour.valuing import edge, inventory_values

_LEAST_GAIN = 0.02  # of a stake, a round
_RANKS_SOLD = "A23456789K"
_MOST_DECK_CHANGES = 4
_TRICKS_STOCKED = 2


def house_step(state: TourState) -> str:
    """Return the house's next step: an offer of favours, the shop's stock or the boss's twist."""
    if state.stage is Stage.OFFER:
        names = (each.name for each in islice(_useful_favours(state), OFFERS))
        return f"offer {STEP_SEPARATOR.join(names)}"
    if state.stage is Stage.STOCK:
        return f"stock {STEP_SEPARATOR.join(map(str, _choose_wares(state)))}"
    return _choose_boss_twist(state)


def refusal_to_sell(state: TourState, ware: Ware) -> str | None:
    """Return why the shop will not sell a ware, or None if it will.

    Saved steps are not checked by this, since a version 1.0.0 file may hold a restock that left
    nothing affordable.
    """
    config, held = state.config, state.held
    reason = held.refusal(config, ware)
    if reason or ware.kind != "restock":
        return reason
    paid = held.buying(config, ware)
    shelf = f"shop {state.stockings}"
    # Every shelf has tricks, and either hints or a change to the deck.
    other = Ware("without") if _wants_a_deck_ware(config, shelf) else Ware("hints")
    if paid.refusal(config, Ware("trick")) and paid.refusal(config, other):
        return "new wares would leave you too few coins to buy any of them"
    return None


def _wants_a_deck_ware(config: TourConfig, shelf: str) -> bool:
    return config.shuffled(("deck", "hints"), shelf)[0] == "deck"


def _is_an_improvement(state: TourState, held: Inventory) -> bool:
    """Return whether `held` is worth noticeably more than the current inventory."""
    stop = state.number
    stake = state.config.stops[stop].stakes[0]
    before, after = inventory_values(state, [state.held, held], stop)
    return after - before >= _LEAST_GAIN * stake


def _useful_favours(state: TourState, purpose: str = "") -> Iterator[Favour]:
    """Yield the candidate favours that add value to those already held."""
    config, held = state.config, state.held
    is_ordinary = not state.aim and held.rules(config).unboosted == config.rules
    for each in state.candidate_favours(purpose):
        # Any boost can fire at the ordinary table, so the solver need not be asked.
        if (is_ordinary and not (each.gives or each.price)) or _is_an_improvement(
            state, held.plus(each)
        ):
            yield each


def _choose_wares(state: TourState) -> Iterator[Ware]:
    config, held = state.config, state.held
    shelf = f"shop {state.stockings}"
    tricks = [Ware("trick", name) for name in config.shuffled(HELD_TRICKS, shelf)]
    yield from tricks[:_TRICKS_STOCKED]
    yield from (Ware("favour", each.name) for each in islice(_useful_favours(state, shelf), 1))
    deck_ware = _choose_deck_ware(state, shelf) if _wants_a_deck_ware(config, shelf) else None
    yield deck_ware or Ware("hints")
    has_a_life = held.lives < config.lives and "buy life" not in state.steps  # there is only one
    yield Ware("life") if has_a_life else tricks[_TRICKS_STOCKED]
    yield Ware("restock")


def _choose_deck_ware(state: TourState, shelf: str) -> Ware | None:
    """Return a change to the deck that helps the player, if one is found.

    If taking a rank out would not help, then doubling it nearly always does.
    """
    config, held = state.config, state.held
    touched = set().union(*map(ranks_in, held.deck), *(each.ranks for each in held.favours))
    if len(touched) >= _MOST_DECK_CHANGES:
        return None
    rank, *_ = config.shuffled(set(_RANKS_SOLD) - touched, shelf)
    kinds = ("without", "twice") if "3" <= rank <= "9" else ("twice", "without")
    for kind in kinds:
        if _is_an_improvement(state, held._replace(deck=(*held.deck, {kind: rank}))):
            return Ware(kind, rank)
    return None


def _choose_boss_twist(state: TourState) -> str:
    """Return the boss's step: the twist that leaves the lowest edge, and the favour hurt most."""
    config, held = state.config, state.held
    boss = config.stops[-1].roads[0].boss
    assert boss
    names = [each.name for each in held.favours]

    def edge_with(twist: Twist, holding: Inventory = held) -> float:
        # Rounded, so that every machine settles a tie alike.
        return round(edge(holding.rules(config, twist)), 9)

    def lost_by(name: str) -> float:
        usual, twisted = (
            edge_with(t) - edge_with(t, held.without(name)) for t in (NO_TWIST, twist)
        )
        return round(usual - twisted, 6)

    tried = [
        (edge_with(aim_twist(twist, name)), number, name)
        for number, twist in enumerate(boss.twists)
        for name in (names if "*" in twist.silences else [""])
    ]
    _, number, name = min(tried)
    twist = boss.twists[number]
    target = name or max(names, key=lost_by, default="")
    return f"boss {number}{STEP_SEPARATOR}{target}"
