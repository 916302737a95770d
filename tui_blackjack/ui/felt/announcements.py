"""Announcements of a round's notable moments, such as a blackjack, and the ribbon for them."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from random import Random
from typing import NamedTuple, assert_never

from tui_blackjack.config.boost_words import boost_effect_text, boost_label
from tui_blackjack.engine import chips
from tui_blackjack.engine.events import CardsSwitched, Event, UpCardDealt
from tui_blackjack.engine.settlement import FiredBoost, HandResult
from tui_blackjack.engine.view import RoundView
from tui_blackjack.ui.felt.art.pixels import Drawing, Pixels, enlarged, text_drawing
from tui_blackjack.ui.felt.canvas import Canvas

_BIG_SIDE_WIN = 5  # to one
_BIG_WINS = {60: "COLOSSAL", 30: "HUGE WIN", 12: "BIG WIN"}  # from so many bets
_STAR = (".#.", "###", ".#.")
_COIN = ("##", "##")
_PlacedDrawing = tuple[float, float, Drawing]  # from where the words would stand at rest


class Effect(Enum):
    """How an announcement's words are animated."""

    SPARKLE = auto()
    CROSS = auto()
    TWIN = auto()
    COLLAPSE = auto()
    SHOVE = auto()
    RAIN = auto()
    STILL = auto()


class Announcement(NamedTuple):
    """Large animated words with a caption, shown on a ribbon across the felt."""

    words: str
    caption: str
    ink: str
    flourish: Effect


SHUFFLE = Announcement("SHUFFLE", "The cut card is out: a new shoe", "sky", Effect.CROSS)


def hand_announcement(view: RoundView, events: Sequence[Event]) -> Announcement | None:
    """Return the announcement, if any, for the cards just dealt to the player or switched."""
    blackjacks = sum(each.hand.blackjack for each in view.hands)
    if any(isinstance(event, UpCardDealt) for event in events):
        if view.side_bet and view.side_result and view.side_result.pays >= _BIG_SIDE_WIN:
            caption = f"{view.side_bet.title}: {view.side_result.name}"
            return Announcement(f"{view.side_result.pays} TO 1", caption, "violet", Effect.RAIN)
        if blackjacks:
            caption = "Two of them!" if blackjacks > 1 else "Twenty-one in two cards!"
            return Announcement("BLACKJACK", caption, "gold", Effect.SPARKLE)
    if any(isinstance(event, CardsSwitched) and event.blackjacks_made for event in events):
        return Announcement("BLACKJACK", "Switched into it!", "gold", Effect.CROSS)
    return None


def result_announcement(view: RoundView) -> Announcement | None:
    """Return the announcement, if any, for a round's most notable result."""
    results = {each.result for each in view.hands}
    for each in sorted(view.hands, key=lambda each: -each.net):
        won = f"you win {chips(each.net)}"
        if each.bonus:
            return Announcement("BONUS", f"{each.bonus}: {won}", "gold", Effect.RAIN)
        if each.result is HandResult.CHARLIE:
            caption = f"{len(each.hand.cards)} cards and no bust: {won}"
            return Announcement("CHARLIE", caption, "violet", Effect.SPARKLE)
    if any(each.hand.past.doubled and each.net > 0 for each in view.hands):
        return Announcement("DOUBLE", "The double wins!", "green", Effect.TWIN)
    if HandResult.DEALER_22 in results:
        return Announcement(
            "22 PUSH", "The dealer's 22 is no bust, but a push", "sky", Effect.SHOVE
        )
    if HandResult.DEALER_BUST in results:
        caption = f"The dealer busts with {view.dealer.total}"
        return Announcement("BUST", caption, "flame", Effect.COLLAPSE)
    return None


def boost_announcement(fired: FiredBoost) -> Announcement:
    """Return the announcement of what one boost has added to a win."""
    caption = (
        f"{chips(fired.before)}, and {boost_label(fired.boost)} {boost_effect_text(fired.boost)}"
    )
    if fired.boost.times > 1:
        return Announcement(chips(fired.after), caption, "gold", Effect.SPARKLE)
    return Announcement(chips(fired.after), caption, "green", Effect.STILL)


def big_win_announcement(view: RoundView) -> Announcement | None:
    """Return the announcement, if any, for a boosted round that won many times its bet."""
    if not any(each.fired for each in view.hands):
        return None
    net = sum(each.net for each in view.hands)
    for bets, name in _BIG_WINS.items():
        if net >= bets * view.hands[0].bet:
            return Announcement(name, f"You win {chips(net)}", "violet", Effect.RAIN)
    return None


def ribbon_rows(scale: int, pixels: bool) -> int:
    return 3 * scale + 2 if pixels else 3


def draw_ribbon(
    canvas: Canvas,
    bottom: int,
    announcement: Announcement,
    progress: float,
    pixels: bool,
    scale: int = 0,
) -> None:
    """Draw an announcement across the canvas, `progress` (0 to 1) of the way through its effect.

    The ribbon ends at `bottom`, so it hides the foot of the dealer's cards but not their ranks.
    """
    ink = f"ink.{announcement.ink}"
    if not pixels:
        stars = "*" * round(1 + 4 * progress)
        lines = ["", f"{stars}  {' '.join(announcement.words)}  {stars}", announcement.caption]
        for row, line in enumerate(lines, bottom - len(lines)):
            canvas.put(0, row, (line.center(canvas.width), f"ribbon.{announcement.ink}"))
        return
    if not scale:
        scale = 2 if canvas.height >= 30 and canvas.width >= 80 else 1
    rows = ribbon_rows(scale, pixels) - 1
    ribbon = Pixels(canvas.width, rows, "ink.night")
    words = text_drawing(announcement.words)
    left = (canvas.width // scale - len(words[0])) / 2
    for x, y, drawing in _effect_drawings(announcement, words, progress, left):
        large = enlarged(drawing, scale)
        ribbon.draw(round((left + x) * scale), round(y * scale) + scale + 1, large, {"#": ink})
    top = max(bottom - rows - 1, 0)
    canvas.stamp(0, top, ribbon.sprite())
    canvas.put(
        0, top + rows, (announcement.caption.center(canvas.width), f"ribbon.{announcement.ink}")
    )


def _effect_drawings(
    announcement: Announcement, words: Drawing, progress: float, margin: float
) -> Iterator[_PlacedDrawing]:
    """Yield each drawing in one frame of the announcement's effect, with its offset."""
    width, remaining = len(words[0]), max(1 - 3 * progress, 0) ** 2
    match announcement.flourish:
        case Effect.STILL:
            yield 0, 0, words
        case Effect.SPARKLE:
            yield 0, 0, words
            yield from _stars(width, margin, progress)
        case Effect.CROSS:  # the two halves of the word trade places
            half = (width // 8 + 1) * 4  # between two letters
            yield remaining * (width - half), -2 * remaining, [row[:half] for row in words]
            yield (1 - remaining) * half, 2 * remaining, [row[half:] for row in words]
            if not remaining:
                yield from _stars(width, margin, progress)
        case Effect.TWIN:
            for side in (-1, 1):
                yield side * (1 - remaining) * (width / 2 + 2), 0, words
        case Effect.COLLAPSE:
            for letter in range(0, width, 4):
                late = max(progress - 0.5 - letter / 80, 0)
                yield letter, 60 * late**2, [row[letter : letter + 3] for row in words]
        case Effect.SHOVE:  # the 22 runs into the other word, and pushes it along
            pushed = 6 * min(max(3 * progress - 1, 0), 1) - 6
            yield pushed - remaining * margin, 0, [row[:7] for row in words]
            yield pushed + 7, 0, [row[7:] for row in words]
        case Effect.RAIN:
            yield 0, 0, words
            for x, height in _side_columns(width, margin, seed=0):
                yield x, (height + 3 * progress) % 1 * 10 - 4, _COIN
        case _:
            assert_never(announcement.flourish)


def _stars(width: int, margin: float, progress: float) -> Iterator[_PlacedDrawing]:
    for x, height in _side_columns(width, margin, seed=int(progress * 5)):
        yield x, 5 * height - 2, _STAR if height > 0.4 else ("#",)


def _side_columns(width: int, margin: float, seed: int) -> Iterator[tuple[float, float]]:
    """Yield columns on both sides of the words, each with a random number from 0 to 1."""
    random = Random(seed).random
    for away in range(4, int(margin), 5):
        yield from ((-away - 2, random()), (width + away - 1, random()))
