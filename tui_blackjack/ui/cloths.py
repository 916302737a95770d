"""The Tour's felt colours (cloths) for a 256-colour terminal, which has few dark or pale ones.

Left to Rich, most cloths would share a handful of colours, and some would hide their text.
"""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from math import dist

from rich.color import Color as RichColor
from rich.color import ColorSystem
from textual.color import Color, rgb_to_lab

from tui_blackjack.play.tour.seeds import EDITIONS
from tui_blackjack.play.tour.tour_config import places_of
from tui_blackjack.ui.themes import CHIP_COLOURS, INKS, Palette, with_cloth, with_felt

LEAST_CONTRAST = 3
_SHARING_COST = 40  # a distance in Lab, for each cloth that has the colour already


@cache
def palettes_in_256(palette: Palette) -> Mapping[str, Palette]:
    """Return a palette for each cloth, whose felt is close, readable and seldom shared."""
    felts = [each for each in _standard_colours() if _is_readable(with_felt(palette, each))]
    lab = {felt: rgb_to_lab(Color.parse(felt)) for felt in felts}
    chosen: dict[str, Palette] = {}
    for edition in sorted(EDITIONS, reverse=True):
        cloths = [place.colour for place in places_of(edition).values()]
        uses = Counter(chosen[cloth].felt for cloth in cloths if cloth in chosen)
        for cloth in (each for each in cloths if each not in chosen):
            wanted = rgb_to_lab(Color.parse(with_cloth(palette, cloth).felt))
            felt = min(felts, key=lambda f: dist(wanted, lab[f]) + _SHARING_COST * uses[f])
            chosen[cloth] = with_felt(palette, felt)
            uses[felt] += 1
    return chosen


@cache
def nearest_in_256(colour: str) -> str:
    """Return the nearest of the 256 colours, as Rich would choose it."""
    return RichColor.parse(colour).downgrade(ColorSystem.EIGHT_BIT).get_truecolor().hex


def contrast(one: str, other: str) -> float:
    """Return the WCAG contrast ratio of two colours, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@cache
def _luminance(colour: str) -> float:
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4
        for each in Color.parse(colour).normalized
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _standard_colours() -> list[str]:
    """Return the 256 colours but for the first 16, which each terminal defines for itself."""
    every = (RichColor.from_ansi(number).get_truecolor().hex for number in range(16, 256))
    return [each for each in every if nearest_in_256(each) == each]


def _is_readable(p: Palette) -> bool:
    if p.felt in _ink_colours(p.card):
        return False
    texts = p.text, p.faint, p.accent, p.good, p.bad, p.print
    return all(contrast(nearest_in_256(text), p.felt) >= LEAST_CONTRAST for text in texts)


@cache
def _ink_colours(card: str) -> set[str]:
    return set(map(nearest_in_256, (card, *INKS.values(), *CHIP_COLOURS.values())))
