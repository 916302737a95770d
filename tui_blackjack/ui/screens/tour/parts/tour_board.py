"""Between two stops: the map, the cards to choose from, and what the player holds."""

from collections.abc import Collection, Sequence
from math import ceil
from textwrap import wrap
from typing import NamedTuple

from tui_blackjack.engine import chips
from tui_blackjack.play.tour.state import TourState
from tui_blackjack.reports.tour.amounts import target_text
from tui_blackjack.reports.tour.choices import ChoiceCard, favour_card, paid_text, trick_name
from tui_blackjack.reports.tour.stop_text import boss_says
from tui_blackjack.ui.appearance import Appearance, appearance_of
from tui_blackjack.ui.felt.art.card_faces import draw_outline
from tui_blackjack.ui.felt.art.pixels import EMBLEM_ROWS, emblem_sprite
from tui_blackjack.ui.felt.canvas import Canvas, Run
from tui_blackjack.ui.screens.tour.parts import choice_cards
from tui_blackjack.ui.screens.tour.parts.choice_cards import FavourLook, deck_strip, held_favour
from tui_blackjack.ui.widgets.canvas_widget import CanvasWidget

_WIDEST_STOP = 16
_STOPS_AHEAD = 2
_IN_A_ROW = 3
_HELD_IN_A_ROW = 5
_HELD_ROWS = 3  # with the deck
_TALLEST = 17


def route_rows(state: TourState, has_emblems: bool) -> int:
    """Return the height of the route map.

    Where the road never forks, the twists ahead are known, and have two rows.
    """
    rows = 5 if _never_forks(state) else 3
    return rows + EMBLEM_ROWS + 1 if has_emblems else rows


def draw_route(
    canvas: Canvas, top: int, state: TourState, has_emblems: bool, look: Appearance
) -> None:
    """Draw the tour's stops along a road, marking those passed and the current one."""
    stops = _stops_in_view(state)
    width = min(canvas.width // len(stops), _WIDEST_STOP)
    left = (canvas.width - width * len(stops)) // 2
    road = top + EMBLEM_ROWS + 1 if has_emblems else top
    for column, number in enumerate(stops):
        x = left + column * width
        middle = x + (width - 1) // 2
        place = state.place_at(number)
        is_behind = number < state.number
        if has_emblems and place:
            tile = emblem_sprite(place.emblem, look.tile(place.colour), width=width - 1)
            canvas.stamp(x, road - len(tile), tile)
        stretch = ("━" * width, "felt.accent") if is_behind else ("─" * width, "felt.print")
        canvas.put(x, road, stretch)
        canvas.centre(middle, road, _marker(state, number))
        for row, line in enumerate(_caption(state, number, width), road + 1):
            canvas.centre(middle, row, line)
        if _never_forks(state) and not (is_behind or state.is_over):
            canvas.put(middle + 2, road, (chips(state.config.stop(number).toll), "felt.plain"))


def _stops_in_view(state: TourState) -> range:
    """Return the stops to draw. Beyond the boss, the map moves along with the player."""
    shown = len(state.config.stops)
    ahead = 0 if state.is_over else _STOPS_AHEAD
    first = state.number + 1 + ahead - shown if state.has_driven_on else 0
    return range(first, first + shown)


def _caption(state: TourState, number: int, width: int) -> list[Run]:
    """Return the lines under a stop on the route, short enough not to touch its neighbour's."""
    place = state.place_at(number)
    is_ahead = number >= state.number and not state.is_over
    style = "felt.accent" if number == state.number else "felt.heading"
    words = place.name.split() if place else []
    name = [(line, style) for line in ([" ".join(words)] if width == _WIDEST_STOP else words)]
    if place and is_ahead and _never_forks(state):
        parts = place.twist.brief.split(", ")
        brief = [(line, "felt.print") for part in parts for line in wrap(part, width - 2)]
        return [*name, *brief][: route_rows(state, False) - 1]
    if not is_ahead:
        return name
    return [(target_text(state.target_at(number), width - len(" Win ")), "felt.plain"), *name[-1:]]


def _never_forks(state: TourState) -> bool:
    return all(len(stop.roads) == 1 for stop in state.config.stops)


def _marker(state: TourState, number: int) -> Run:
    tries = [attempt.is_paid for attempt in state.attempts if attempt.number == number]
    if any(tries):
        return "●", "felt.accent"
    if number == state.number and not state.is_over:
        return " ▶ ", "chosen"
    if tries:
        return " x ", "lost"
    return ("★", "felt.bad") if number == state.config.last_stop else ("◇", "felt.plain")


class BoardCard(NamedTuple):
    """A choice on the board, with its key, its caption and the action for a click."""

    card: ChoiceCard
    key: str
    caption: str
    style: str
    action: str


class BoardContent(NamedTuple):
    """Everything that a `TourBoard` shows at one time."""

    state: TourState
    headline: str
    cards: tuple[BoardCard, ...] = ()
    overruled: Collection[str] = ()  # the names of held favours to cross out
    shows_the_boss: bool = False
    shows_paid: bool = False  # under each held favour, in place of what it asks for


class TourBoard(CanvasWidget):
    """The widget between two stops: the route, the cards on offer, and what is held."""

    DEFAULT_CSS = """
    TourBoard { height: 1fr; }
    """

    shown: BoardContent | None = None

    def show(self, board: BoardContent) -> None:
        self.shown = board
        self.repaint()

    def paint(self) -> Canvas:
        canvas, look = Canvas(*self.size, "felt.plain"), appearance_of(self)
        if not (board := self.shown):
            return canvas
        state = board.state
        needed = _HELD_ROWS + 2  # with the headline and the captions
        has_emblems = look.pixels and route_rows(state, True) + needed + _TALLEST <= canvas.height
        room = canvas.height - route_rows(state, has_emblems) - needed
        height = min(room, _TALLEST) if room >= _TALLEST - 1 else min(room, 12)
        gap = (room - height) // 4
        draw_route(canvas, gap, state, has_emblems, look)
        y = route_rows(state, has_emblems) + 2 * gap
        canvas.centre(canvas.width // 2, y, (board.headline, "felt.accent"))
        margin = 1 if gap > 0 else 0
        y += 1 + margin
        if board.shows_the_boss:
            _draw_boss(canvas, y, height + 1, state, look)
        else:
            deck = state.held.rules(state.config).deck
            if len(board.cards) <= _IN_A_ROW and height == room and 10 < height < 13:
                height -= 1  # to leave a blank line under the captions
            draw_cards(canvas, y, height, board.cards, deck, look)
        _draw_held(canvas, canvas.height - _HELD_ROWS - margin, board)
        return canvas


def draw_cards(
    canvas: Canvas, top: int, height: int, cards: Sequence[BoardCard], deck: str, look: Appearance
) -> None:
    """Draw the choices: up to three large, each over its caption, or more small, in two rows."""
    rows = ceil(len(cards) / _IN_A_ROW)
    across = min(len(cards), _IN_A_ROW)
    step = min(canvas.width // max(across, 1), 42 if height > 12 or across < _IN_A_ROW else 30)
    for place, (card, key, caption, style, action) in enumerate(cards):
        row, column = divmod(place, _IN_A_ROW)
        in_row = min(len(cards) - row * _IN_A_ROW, _IN_A_ROW)
        centre = canvas.width // 2 + (2 * column + 1 - in_row) * step // 2
        width = step - (4 if step > 30 else 1)
        if rows > 1:
            each = (height + 2) // rows
            is_tight = height < _TALLEST - 1  # so the head of one card touches the foot of another
            row_step = each - 1 if is_tight else each
            box = centre - width // 2, top + row * row_step, width, each - 1
            choice_cards.draw_small(canvas, box, card, deck, key, action)
        else:
            box = centre - width // 2, top, width, height
            choice_cards.draw_large(canvas, box, card, deck, look, action)
            canvas.centre(centre, top + height, (caption, style), action=action)


def _draw_boss(canvas: Canvas, top: int, height: int, state: TourState, look: Appearance) -> None:
    (place,) = state.roads(len(state.config.stops) - 1)
    middle = canvas.width // 2
    assert place.boss
    scale = 3 if height > 16 else 2
    if look.pixels:
        face = emblem_sprite(place.emblem, look.tile(place.colour), scale, 9 * scale + 6)
        canvas.stamp(middle - len(face[0]) - 8, top + (height - len(face)) // 2, face)
    else:
        for row, line in enumerate(place.boss.face, top + height // 2 - 2):
            canvas.put(middle - 26, row, (line, "felt.heading"))
    said = boss_says(state, "reads"), f"At the last stop: {place.twist.sentence}"
    lines: list[Run] = []
    styles = "felt.accent", "felt.heading", "felt.plain"
    for words, style in zip((*said, "You have two stops to get ready."), styles, strict=True):
        lines += [*((line, style) for line in wrap(words, 38)), ("", style)]
    for row, run in enumerate(lines, top + (height - len(lines) + 1) // 2):
        canvas.put(middle - 4, row, run)


def _draw_held(canvas: Canvas, top: int, board: BoardContent) -> None:
    state, held = board.state, board.state.held
    width = min(canvas.width // _HELD_IN_A_ROW, 24)
    rows = 2 if len(held.favours) <= _HELD_IN_A_ROW else 1
    places = min(state.config.most_favours, _HELD_IN_A_ROW) if state.config.may_pass else 0
    left = (canvas.width - width * (places or min(len(held.favours), _HELD_IN_A_ROW))) // 2
    for place in range(len(held.favours), places):
        draw_outline(canvas, left + place * width, top, width - 1, 2, "felt.unlit")
    for place, favour in enumerate(held.in_force(state.config)):
        row, column = divmod(place, _HELD_IN_A_ROW)
        card = favour_card(favour) if rows > 1 else favour_card(favour)._replace(sign="")
        light = FavourLook.OVERRULED if favour.name in board.overruled else FavourLook.IDLE
        brief = (paid_text(favour) if board.shows_paid else "") or favour.brief
        lines = held_favour(card, brief, light, width - rows + 1, rows)
        for y, runs in enumerate(lines, top + row):
            canvas.put(left + column * width, y, *runs)
    tricks = ", ".join(map(trick_name, held.tricks))
    after = [(f"   {tricks}", "felt.heading")] if tricks else []
    is_spaced = canvas.width > 100 or not tricks
    strip = deck_strip(held.rules(state.config).deck, spaced=is_spaced)
    canvas.centre(canvas.width // 2, top + 2, ("Deck ", "felt.print"), *strip, *after)
