"""The house's steps in a tour: its offers, stock, forks and boss twist, all fixed by the seed."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from tui_blackjack.engine.tricks import HELD_TRICKS
from tui_blackjack.play.tour.favours import NO_TWIST, Favour, Twist, ranks_in
from tui_blackjack.play.tour.forks import choose_fork
from tui_blackjack.play.tour.inventory import Inventory, Ware
from tui_blackjack.play.tour.state import Stage, TourState
from tui_blackjack.play.tour.steps import OFFERS, STEP_SEPARATOR, aim_twist
from tui_blackjack.play.tour.tour_config import TourConfig
from tui_blackjack.play.tour.valuing import edge, inventory_values

_LEAST_GAIN = 0.02  # of a stake, a round
_RANKS_SOLD = "A23456789K"
_MOST_DECK_CHANGES = 4
_TRICKS_AND_FAVOURS_STOCKED = 3
_STOPS_TO_PAY_BACK = 3  # for a favour that gives coins or tricks


def house_step(state: TourState) -> str:
    """Return the house's next step: an offer of favours, wares, a fork or the boss's twist."""
    if state.stage is Stage.OFFER:
        useful = list(islice(_useful_favours(state), OFFERS))
        offers = useful or islice(state.candidate_favours(), OFFERS)
        return f"offer {STEP_SEPARATOR.join(each.name for each in offers)}"
    if state.stage is Stage.STOCK:
        return f"stock {STEP_SEPARATOR.join(map(str, _choose_wares(state)))}"
    if state.stage is Stage.FORK:
        return f"fork {STEP_SEPARATOR.join(each.name for each in choose_fork(state))}"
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
    # Every shelf has tricks, and hints, a life or a change to the deck.
    other = Ware("without") if _wants_a_deck_ware(config, shelf) else _hints_or_a_life(state)
    if paid.refusal(config, Ware("trick")) and paid.refusal(config, other):
        return "new wares would leave you too few coins to buy any of them"
    return None


def _wants_a_deck_ware(config: TourConfig, shelf: str) -> bool:
    return config.shuffled(("deck", "hints"), shelf)[0] == "deck"


def _is_an_improvement(state: TourState, held: Inventory) -> bool:
    """Return whether `held` is worth noticeably more than the current inventory."""
    stop = state.number
    stake = state.config.stop(stop).stakes[0]
    before, after = inventory_values(state, [state.held, held], stop)
    return after - before >= _LEAST_GAIN * stake


def _useful_favours(state: TourState, purpose: str = "") -> Iterator[Favour]:
    """Yield the candidate favours that add value to those already held."""
    config = state.config
    # One more favour would move an echo or fill an empty place, and so hide what it adds.
    fixed = (each._replace(per="", repeats=False) for each in state.held.in_force(config))
    held = state.held._replace(favours=tuple(fixed))
    state = state._replace(held=held)
    is_ordinary = not state.aim and held.rules(config).unboosted == config.rules
    for each in state.candidate_favours(purpose):
        if not each.has_a_value:
            is_useful = state.number + _STOPS_TO_PAY_BACK <= config.last_stop
        else:
            # Any boost can fire at the ordinary table, so the solver need not be asked.
            is_useful = (is_ordinary and each.is_a_plain_boost) or _is_an_improvement(
                state, held.plus(each)
            )
        if is_useful:
            yield each


def _choose_wares(state: TourState) -> Iterator[Ware]:
    config = state.config
    shelf = f"shop {state.stockings}"
    tricks = _tricks_in_order(state, shelf)
    yield from islice(tricks, _TRICKS_AND_FAVOURS_STOCKED - config.favours_stocked)
    favours = islice(_useful_favours(state, shelf), config.favours_stocked)
    yield from (Ware("favour", each.name) for each in favours)
    deck_ware = _choose_deck_ware(state, shelf) if _wants_a_deck_ware(config, shelf) else None
    yield deck_ware or _hints_or_a_life(state)
    yield Ware("life") if _has_a_life(state) and not config.rotates_tricks else next(tricks)
    yield Ware("restock")


def _has_a_life(state: TourState) -> bool:
    """Return whether the shop's one life is wanted, and still unsold."""
    return state.held.lives < state.config.lives and "buy life" not in state.steps


def _hints_or_a_life(state: TourState) -> Ware:
    """Where every shelf has two tricks in rotation, a life takes the place of the hints."""
    return Ware("life" if state.config.rotates_tricks and _has_a_life(state) else "hints")


def _tricks_in_order(state: TourState, shelf: str) -> Iterator[Ware]:
    """Return the tricks in the order that a shelf takes them. In rotation, each takes two more."""
    names = state.config.shuffled(HELD_TRICKS, shelf)
    if state.config.rotates_tricks:
        rotation = deque(state.config.shuffled(HELD_TRICKS, "tricks"))
        rotation.rotate(-2 * state.stockings)
        names = list(rotation)
    return (Ware("trick", name) for name in names)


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
