"""The favours, tricks and places that a player has met, and has won with."""

from tui_blackjack.engine.tricks import HELD_TRICKS
from tui_blackjack.play.tour.journey import Journey
from tui_blackjack.play.tour.seeds import NEWEST
from tui_blackjack.store.tours import Tours


def met_on(journey: Journey) -> set[str]:
    """By name. Whatever was on offer was met, though it was not taken."""
    if journey.book.edition != NEWEST:
        return set()
    offered = (*journey.offers, *(favour for pick in journey.picks for favour in pick.offered))
    stocked = (step.split(" ", 1)[1] for step in journey.steps if step.startswith("stock "))
    wares = {ware.partition(" ")[2] for each in stocked for ware in each.split("|")}
    places = {road.name for visit in journey.visits for road in visit.stop.roads}
    tricks = {trick for visit in journey.visits for trick in visit.held.tricks}
    names = {each.name for each in (*offered, *journey.held.favours)}
    return names | places | tricks | (wares & {*journey.book.favours, *HELD_TRICKS})


def collect(tours: Tours, journey: Journey, is_won: bool) -> None:
    """A win is with the favours held at the end, the tricks played, and the places on the way."""
    tours.collect(met := met_on(journey))
    if is_won:
        used = {*journey.steps, *(each.name for each in journey.held.favours)}
        tours.collect(met & (used | {visit.place.name for visit in journey.visits}), won=True)
