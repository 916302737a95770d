"""The Tour's way: each stop that is known, and the tolls between them."""

from textwrap import wrap

from tui_blackjack.engine.money import chips
from tui_blackjack.play.tour.journey import Journey
from tui_blackjack.ui.felt.art.emblems import EMBLEM_ROWS, emblem_of
from tui_blackjack.ui.felt.canvas import Canvas, Run

_WIDEST_STOP = 16


def route_rows(journey: Journey, has_emblems: bool) -> int:
    """Where the road never forks, the twists ahead are known, and have two rows."""
    return 3 + 2 * _never_forks(journey) + (EMBLEM_ROWS + 1) * has_emblems


def draw_route(canvas: Canvas, top: int, journey: Journey, has_emblems: bool) -> None:
    stops = journey.book.stops
    width = min(canvas.width // len(stops), _WIDEST_STOP)
    left = (canvas.width - width * len(stops)) // 2
    road = top + (EMBLEM_ROWS + 1) * has_emblems
    for number, stop in enumerate(stops):
        x, place = left + number * width, journey.place_at(number)
        middle, is_behind = x + (width - 1) // 2, number < journey.number
        if has_emblems and place:
            tile = emblem_of(place.emblem, place.colour, width=width - 1)
            canvas.stamp(x, road - len(tile), tile)
        way = ("━" * width, "felt.accent") if is_behind else ("─" * width, "felt.print")
        canvas.put(x, road, way)
        canvas.centre(middle, road, _marker(journey, number))
        for row, line in enumerate(_caption(journey, number, width), road + 1):
            canvas.centre(middle, row, line)
        if _never_forks(journey) and not (is_behind or journey.is_over):
            canvas.put(middle + 2, road, (chips(stop.toll), "felt.plain"))


def _caption(journey: Journey, number: int, width: int) -> list[Run]:
    """No line is so long that it would touch its neighbour."""
    place, is_ahead = journey.place_at(number), number >= journey.number and not journey.is_over
    style = "felt.accent" if number == journey.number else "felt.heading"
    words = place.name.split() if place else []
    name = [(line, style) for line in ([" ".join(words)] if width == _WIDEST_STOP else words)]
    if place and is_ahead and _never_forks(journey):
        parts = place.twist.brief.split(", ")
        brief = [(line, "felt.print") for part in parts for line in wrap(part, width - 2)]
        return [*name, *brief][: route_rows(journey, False) - 1]
    return (
        [(chips(journey.book.stops[number].toll), "felt.plain"), *name[-1:]] if is_ahead else name
    )


def _never_forks(journey: Journey) -> bool:
    return all(len(stop.roads) == 1 for stop in journey.book.stops)


def _marker(journey: Journey, number: int) -> Run:
    tries = [visit.is_paid for visit in journey.visits if visit.number == number]
    if any(tries):
        return "●", "felt.accent"
    if number == journey.number and not journey.is_over:
        return " ▶ ", "chosen"
    if tries:
        return " x ", "lost"
    return ("★", "felt.bad") if number == len(journey.book.stops) - 1 else ("◇", "felt.plain")
