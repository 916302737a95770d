"""The Tour's cards: a choice, large or small; a favour that is held; and the deck."""

from enum import Enum
from textwrap import wrap

from tui_blackjack.engine.cards import RANKS
from tui_blackjack.reports.tour.choices import ChoiceCard
from tui_blackjack.ui.appearance import Appearance
from tui_blackjack.ui.felt.art.card_faces import draw_outline
from tui_blackjack.ui.felt.art.pixels import (
    Pixels,
    clickable_sprite,
    emblem_sprite,
    enlarged,
    text_drawing,
)
from tui_blackjack.ui.felt.canvas import Canvas, Run, width_of
from tui_blackjack.ui.widgets.side_panel import labelled

Box = tuple[int, int, int, int]  # left, top, width and height
_LARGE_FROM = 16  # rows


class FavourLook(Enum):
    """How a held favour looks: its mark, the style of its name, and that of its second line."""

    IDLE = " ", "bar.heading", "bar.faint"
    LIT = "★", "chosen", "chosen"
    FIRING = "▶", "won", "won"
    OVERRULED = "x", "bar.struck", "bar.faint"


def deck_strip(deck: str, before: str = "", spaced: bool = False) -> list[Run]:
    """Return the deck's ranks as one line, with a doubled rank written twice.

    A rank that has been lost since `before` is shown as an x.
    """
    runs: list[Run] = []
    for rank in RANKS:
        copies, name = deck.count(rank), rank.replace("T", "10")
        pad = " " if spaced or rank == "T" else ""
        if not copies:
            gone = ("x", "lost") if rank in before else ("·", "card.edge")
            runs.append((f"{pad}{gone[0] * len(name)}{pad}", gone[1]))
        else:
            style = "card.plain"
            if copies > 1:
                is_newly_doubled = before and before.count(rank) < 2
                style = "won" if is_newly_doubled else "chosen"
            runs.append((pad + pad.join([name] * copies) + pad, style))
    return runs


def held_favour(
    card: ChoiceCard, brief: str, light: FavourLook, width: int, rows: int
) -> list[list[Run]]:
    """Return the one or two rows that show a favour that the player holds."""
    mark, name_style, brief_style = light.value
    edge = ("▌", f"ink.{card.ink}/ink.bar") if light is FavourLook.IDLE else (mark, brief_style)
    sign = card.sign, "bar.accent" if light is FavourLook.IDLE else brief_style
    if rows == 1:
        return [[edge, *labelled((card.name, name_style), sign, width - 1)]]
    name, summary = (card.name, name_style), (brief, brief_style)
    # The sign goes up beside the name, if there is no room for it below.
    is_above = len(brief) + len(card.sign) + 2 > width
    above = labelled(name, (card.sign if is_above else "", sign[1]), width - 1)
    below = labelled(summary, ("" if is_above else card.sign, sign[1]), width - 1)
    under = edge if light is FavourLook.IDLE else (" ", brief_style)
    return [[edge, *above], [under, *below]]


def draw_large(
    canvas: Canvas, box: Box, card: ChoiceCard, deck: str, look: Appearance, action: str
) -> None:
    """Draw a choice as a large card, with its picture above its text."""
    x, y, width, height = box
    pixels = look.pixels
    scale = 2 if height >= _LARGE_FROM else 1
    border = 0 if pixels else 1
    middle, foot = x + width // 2, y + height - 1 - border
    if pixels:
        top = _draw_pixel_face(canvas, box, card, scale, look, action)
    else:
        top = _draw_line_face(canvas, box, card, action)
    lines = [[(card.name, "suit.s")]]
    if scale > 1:
        lines.append([])
    if card.place:
        lines.append([(card.tag, "suit.h")])
    room = width - 2 * scale - 2 * border
    lines += [[(line, "card.plain")] for line in wrap(card.text, room)]
    bottom = [(card.note or card.tag, "card.plain" if card.note else "card.edge")]
    if card.deck and top + len(lines) < foot:
        lines.append(deck_strip(card.deck, deck))
    elif card.deck and not card.note:
        bottom = deck_strip(card.deck, deck)
    canvas.centre(middle, foot, *bottom, action=action)
    for row, runs in enumerate(lines, top):
        canvas.centre(middle, row, *runs, action=action)


def draw_small(
    canvas: Canvas, box: Box, card: ChoiceCard, deck: str, key: str, action: str
) -> None:
    """Draw a choice as a small card, with its key at the top and its price at the bottom."""
    x, y, width, height = box
    head, paper, edge = f"band.{card.ink}", "card.plain", "card.edge"
    if card.refusal:
        head = paper = edge = "bar.faint"
    lines: list[list[Run]] = [[(line, paper)] for line in wrap(card.text, width - 2)]
    for row in range(y + 1, y + height):
        side = "╰" if row == y + height - 1 else "│"  # without colour, nothing else joins them
        canvas.put(x, row, (side, edge), (" " * (width - 1), paper), action=action)
    title = labelled((f" {key} {card.name}", head), (f"{card.sign} ", head), width)
    canvas.put(x, y, *title, action=action)
    text_top = y + (2 if height > len(lines) + 4 else 1)
    for row, runs in enumerate(lines, text_top):
        canvas.put(x + 1, row, *runs, action=action)
    tag = deck_strip(card.deck, deck) if card.deck and card.note != "Sold" else []
    note = card.note, paper if card.refusal else "suit.h"
    if tag and len(lines) < height - 2:
        canvas.put(x + 1, y + height - 2, *tag, action=action)
        tag = []
    elif width_of(tag) + len(card.note) + 3 > width:  # it would run into the price
        tag = []
    canvas.put(x + 1, y + height - 1, *tag or [(card.tag, edge)])
    canvas.put(x + width - 1 - len(card.note), y + height - 1, note, action=action)


def _draw_pixel_face(
    canvas: Canvas, box: Box, card: ChoiceCard, scale: int, look: Appearance, action: str
) -> int:
    """Draw a large card's face in half blocks, and return the first row under its picture."""
    x, y, width, height = box
    face, band = Pixels(width, height, "ink.card"), 3 * scale + 1
    if not card.place:
        sign = enlarged(text_drawing(card.sign), scale)
        face.draw(0, 0, ["#" * width] * (2 * band), {"#": f"ink.{card.ink}"})
        face.draw((width - len(sign[0])) // 2, 2, sign, {"#": "ink.card"})
    for across in (0, width - 1):
        for down in (0, face.height - 1):
            face.dot(across, down, "ink.felt")
    canvas.stamp(x, y, clickable_sprite(face.sprite(), action))
    if card.place:
        emblem = emblem_sprite(card.place.emblem, look.tile(card.place.colour), scale, width)
        canvas.stamp(x, y, clickable_sprite(emblem, action))
        return y + len(emblem)
    return y + band + scale - 1


def _draw_line_face(canvas: Canvas, box: Box, card: ChoiceCard, action: str) -> int:
    """Draw a large card's face in lines and letters, and return the first row for its text."""
    x, y, width, height = box
    for row in range(y, y + height):
        canvas.put(x, row, (" " * width, "card.plain"), action=action)
    draw_outline(canvas, x, y, width, height, "card.edge")
    if card.sign:
        canvas.centre(x + width // 2, y + 1, (f"[ {card.sign} ]", "suit.h"), action=action)
    return y + (3 if height > 11 else 2)
