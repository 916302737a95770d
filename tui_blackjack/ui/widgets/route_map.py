"""The Tour's way: each stop with its twist or its favour, and the tolls between them."""

from textwrap import wrap

from tui_blackjack.engine.money import chips
from tui_blackjack.play.tour.journey import Journey, Stage
from tui_blackjack.ui.felt.art.tour_art import EMBLEM_ROWS, emblem_of
from tui_blackjack.ui.felt.canvas import Canvas, Run

_WORDS_ROWS = 5
_WIDEST_STOP = 16


def route_rows(has_emblems: bool) -> int:
    return _WORDS_ROWS + (EMBLEM_ROWS + 1) * has_emblems


def draw_route(canvas: Canvas, top: int, journey: Journey, has_emblems: bool) -> None:
    """A stop that is behind the player shows the favour picked there, in place of its twist."""
    stops = journey.itinerary.stops
    width = min(canvas.width // len(stops), _WIDEST_STOP)
    left = (canvas.width - width * len(stops)) // 2
    road = top + route_rows(has_emblems) - _WORDS_ROWS
    behind = len(journey.visits) if journey.is_over else journey.passed
    for number, stop in enumerate(stops):
        x, is_here = left + number * width, number == journey.passed
        middle = x + (width - 1) // 2
        if has_emblems:
            tile = emblem_of(stop.emblem, stop.colour, width=width - 1)
            canvas.stamp(x, road - len(tile), tile)
        is_paid = number < journey.passed
        way = ("━" if is_paid else "─") * width, "felt.accent" if is_paid else "felt.print"
        canvas.put(x, road, way)
        canvas.centre(middle, road, _marker(journey, number))
        name_style = "felt.accent" if is_here else "felt.heading"
        note = journey.visits[number].picked.name if number < behind else stop.brief
        lines = [(line, name_style) for line in _name_lines(stop.name, width)]
        for part in note.split(", "):
            lines += [(line, "felt.print") for line in wrap(part, width - 1)]
        for row, line in enumerate(lines[: _WORDS_ROWS - 1], road + 1):
            canvas.centre(middle, row, line)
    for number, stop in enumerate(stops[journey.passed :], journey.passed):
        toll = chips(stop.toll)
        end = min(left + (number + 1) * width + len(toll) // 2, canvas.width)
        canvas.put(end - len(toll), road, (toll, "felt.plain"))


def _name_lines(name: str, width: int) -> list[str]:
    """As many for every stop, so that the twists are level."""
    return [name] if width == _WIDEST_STOP else name.split()


def _marker(journey: Journey, number: int) -> Run:
    if number < journey.passed:
        return "●", "felt.accent"
    if number == journey.passed:
        return (" x ", "lost") if journey.stage is Stage.OUT else (" ▶ ", "chosen")
    return ("★", "felt.bad") if number == len(journey.itinerary.stops) - 1 else ("○", "felt.plain")
