"""A moment, played out on a ribbon across the felt."""

from collections.abc import Iterator
from random import Random
from typing import assert_never

from tui_blackjack.ui.felt.art.drawings import enlarged, written
from tui_blackjack.ui.felt.art.pixels import Drawing, Pixels
from tui_blackjack.ui.felt.canvas import Canvas
from tui_blackjack.ui.felt.moments import Flourish, Moment

_STAR = (".#.", "###", ".#.")
_COIN = ("##", "##")
_Placed = tuple[float, float, Drawing]  # from where the words would stand at rest


def ribbon_rows(scale: int, pixels: bool) -> int:
    return 3 * scale + 2 if pixels else 3


def draw_ribbon(
    canvas: Canvas, bottom: int, moment: Moment, progress: float, pixels: bool, scale: int = 0
) -> None:
    """It ends at `bottom`, and so hides the foot of the dealer's cards and none of the ranks."""
    ink = f"ink.{moment.ink}"
    if not pixels:
        stars = "*" * round(1 + 4 * progress)
        lines = ["", f"{stars}  {' '.join(moment.words)}  {stars}", moment.caption]
        for row, line in enumerate(lines, bottom - len(lines)):
            canvas.put(0, row, (line.center(canvas.width), f"ribbon.{moment.ink}"))
        return
    scale = scale or (2 if canvas.height >= 30 and canvas.width >= 80 else 1)
    rows = ribbon_rows(scale, pixels) - 1
    ribbon = Pixels(canvas.width, rows, "ink.night")
    words = written(moment.words)
    left = (canvas.width // scale - len(words[0])) / 2
    for x, y, drawing in _figures(moment, words, progress, left):
        large = enlarged(drawing, scale)
        ribbon.draw(round((left + x) * scale), round(y * scale) + scale + 1, large, {"#": ink})
    top = max(bottom - rows - 1, 0)
    canvas.stamp(0, top, ribbon.sprite())
    canvas.put(0, top + rows, (moment.caption.center(canvas.width), f"ribbon.{moment.ink}"))


def _figures(moment: Moment, words: Drawing, progress: float, margin: float) -> Iterator[_Placed]:
    width, to_come = len(words[0]), max(1 - 3 * progress, 0) ** 2
    match moment.flourish:
        case Flourish.STILL:
            yield 0, 0, words
        case Flourish.SPARKLE:
            yield 0, 0, words
            yield from _stars(width, margin, progress)
        case Flourish.CROSS:  # the two halves of the word trade places
            half = (width // 8 + 1) * 4  # between two letters
            yield to_come * (width - half), -2 * to_come, [row[:half] for row in words]
            yield (1 - to_come) * half, 2 * to_come, [row[half:] for row in words]
            yield from () if to_come else _stars(width, margin, progress)
        case Flourish.TWIN:
            for side in (-1, 1):
                yield side * (1 - to_come) * (width / 2 + 2), 0, words
        case Flourish.COLLAPSE:
            for letter in range(0, width, 4):
                late = max(progress - 0.5 - letter / 80, 0)
                yield letter, 60 * late**2, [row[letter : letter + 3] for row in words]
        case Flourish.SHOVE:  # the 22 runs into the other word, and pushes it along
            pushed = 6 * min(max(3 * progress - 1, 0), 1) - 6
            yield pushed - to_come * margin, 0, [row[:7] for row in words]
            yield pushed + 7, 0, [row[7:] for row in words]
        case Flourish.RAIN:
            yield 0, 0, words
            for x, height in _beside(width, margin, seed=0):
                yield x, (height + 3 * progress) % 1 * 10 - 4, _COIN
        case _:
            assert_never(moment.flourish)


def _stars(width: int, margin: float, progress: float) -> Iterator[_Placed]:
    for x, height in _beside(width, margin, seed=int(progress * 5)):
        yield x, 5 * height - 2, _STAR if height > 0.4 else ("#",)


def _beside(width: int, margin: float, seed: int) -> Iterator[tuple[float, float]]:
    """Places on both sides of the words, each with a number from 0 to 1."""
    random = Random(seed).random
    for away in range(4, int(margin), 5):
        yield from ((-away - 2, random()), (width + away - 1, random()))
