"""The themes: as variables for the stylesheet, and as named styles for reports and the felt."""

from typing import NamedTuple

from rich.segment import Segment
from rich.theme import Theme as RichTheme
from textual.color import BLACK, WHITE, Color
from textual.filter import LineFilter
from textual.theme import Theme

from tui_blackjack.reports.common.ascii import to_ascii


class Palette(NamedTuple):
    """The colours of one theme."""

    page: str
    bar: str
    text: str
    faint: str
    accent: str
    good: str
    bad: str
    felt: str
    rail: str
    print: str  # lettering on the felt
    card: str
    moves: tuple[str, ...]  # hit, stand, double, split, surrender


PALETTES = {
    "dark": Palette(
        page="#12161a", bar="#222a31", text="#e6eaee", faint="#b0c4b8", accent="#f5c451",
        good="#7be29a", bad="#ff9a94", felt="#0c5229", rail="#5c3a1c", print="#7dbd95",
        card="#fbfaf5", moves=("#c9d2da", "#f0c95c", "#6fd08c", "#7db9f5", "#f09a9a"),
    ),
    "light": Palette(
        page="#faf8f2", bar="#e6e1d3", text="#1d2327", faint="#44524c", accent="#8a4b00",
        good="#0a6629", bad="#b3151f", felt="#b4dcbc", rail="#a87848", print="#35663f",
        card="#ffffff", moves=("#e2e6ea", "#f6d97d", "#5fc583", "#a3ccf7", "#f5b1b1"),
    ),
    "high-contrast": Palette(
        page="#000000", bar="#000000", text="#ffffff", faint="#d0d0d0", accent="#ffff00",
        good="#00ff5f", bad="#ff8787", felt="#000000", rail="#808080", print="#d0d0d0",
        card="#ffffff", moves=("#ffffff", "#ffff00", "#00ff5f", "#00ffff", "#ff8787"),
    ),
}  # fmt: skip
# Rich gives a terminal of 16 colours the nearest of them, which for any soft colour is grey.
_BRIGHT_MOVES = "#aaaaaa", "#ffff55", "#55ff55", "#55ffff", "#ff5555"
_IN_16_COLOURS = PALETTES | {
    "dark": PALETTES["dark"]._replace(
        good="#55ff55", bad="#ff5555", felt="#000000", moves=_BRIGHT_MOVES
    ),
    "light": PALETTES["light"]._replace(
        text="#000000", accent="#0000aa", good="#00aa00", moves=_BRIGHT_MOVES
    ),
}

_BLACK, _RED = "#101010", "#c00020"
_SUIT_COLOURS = {
    "two-colour": {"s": _BLACK, "h": _RED, "d": _RED, "c": _BLACK},
    "four-colour": {"s": _BLACK, "h": _RED, "d": "#0a4fd0", "c": "#067028"},
}
CHIP_COLOURS = {
    1000: "#f29a2e", 500: "#9a5fe0", 100: "#34383f", 25: "#2fb863", 5: "#e23b44", 1: "#d4dde5",
}  # fmt: skip
_RIBBONS = {
    "gold": "#f2b833", "green": "#6fe08f", "flame": "#ff6b57", "sky": "#8cc4ff", "violet": "#d0a0ff"
}  # fmt: skip
_BANDS = {
    "red": "#c9283a", "blue": "#3563c4", "purple": "#6a3fb0", "teal": "#0d7c80", "rust": "#b8501c",
    "indigo": "#4b4aa8", "rose": "#b8387f", "moss": "#3f7a22", "amber": "#8f6a08",
    "slate": "#566170",
}  # fmt: skip
INKS = _RIBBONS | _BANDS | {
    "black": _BLACK, "navy": "#1b3577", "skin": "#f3c9a0",
    "hair": "#7a4420", "silver": "#aab2bd", "night": "#14101f",
}  # fmt: skip


def palettes_for(color_system: str | None) -> dict[str, Palette]:
    """Return the palettes, by theme, that suit the terminal's colour system."""
    return _IN_16_COLOURS if color_system in ("standard", "windows") else PALETTES


def with_cloth(p: Palette, colour: str) -> Palette:
    """Return the palette with its felt in a Tour place's colour.

    That colour is dark, so it is made pale for the light theme. A black felt stays black.
    """
    cloth = Color.parse(colour)
    if p.felt == "#000000":
        return p
    is_light = Color.parse(p.felt).brightness > 0.5
    return with_felt(p, cloth.blend(WHITE, 0.74).hex if is_light else colour)


def with_felt(p: Palette, felt: str) -> Palette:
    """Return the palette with exactly this felt, and lettering in a lighter or darker shade."""
    colour = Color.parse(felt)
    lettering = colour.blend(BLACK, 0.65) if colour.brightness > 0.5 else colour.blend(WHITE, 0.6)
    return p._replace(felt=felt, print=lettering.hex)


def textual_theme(name: str, p: Palette) -> Theme:
    return Theme(
        name,
        primary=p.accent,
        accent=p.accent,
        success=p.good,
        error=p.bad,
        foreground=p.text,
        background=p.felt,
        surface=p.felt,
        panel=p.bar,
        dark=name != "light",
        variables={
            "felt": p.felt,
            "page": p.page,
            "rail": p.rail,
            "faint": p.faint,
            "scrollbar": p.faint,
            "scrollbar-background": p.bar,
            "block-cursor-foreground": p.page,
            "input-selection-background": f"{p.accent} 40%",
        },
    )


def named_styles(p: Palette, deck: str) -> RichTheme:
    """Return the Rich styles, such as "felt.accent", that reports and canvases use by name.

    Whatever must stand out is bold or reversed as well, for those who see no colour.
    """
    text = {
        "heading": f"bold {p.text}",
        "faint": p.faint,
        "accent": f"bold {p.accent}",
        "good": p.good,
        "bad": p.bad,
    }
    on_page = text | {"plain": p.text}
    on_felt = on_page | {
        "print": p.print,
        "unlit": Color.parse(p.print).blend(Color.parse(p.felt), 0.4).hex,
    }
    on_felt |= {f"chip{n}": c for n, c in CHIP_COLOURS.items()}
    badges = {"chosen": p.accent, "won": p.good, "lost": p.bad, "even": p.text}
    inks = INKS | {"card": p.card, "felt": p.felt, "bar": p.bar}
    for worth, colour in CHIP_COLOURS.items():
        inks |= {
            f"chip{worth}": colour,
            f"shade{worth}": Color.parse(colour).blend(BLACK, 0.25).hex,
        }
    suits = _SUIT_COLOURS[deck]
    return RichTheme(
        text
        | {f"page.{name}": f"{style} on {p.page}" for name, style in on_page.items()}
        | {f"bar.{name}": f"{style} on {p.bar}" for name, style in on_page.items()}
        | {"bar.struck": f"strike {p.faint} on {p.bar}"}
        | {f"band.{name}": f"bold reverse {colour} on {p.card}" for name, colour in _BANDS.items()}
        | {f"felt.{name}": f"{style} on {p.felt}" for name, style in on_felt.items()}
        | {name: f"bold reverse {colour} on {p.page}" for name, colour in badges.items()}
        | {f"suit.{suit}": f"bold {colour} on {p.card}" for suit, colour in suits.items()}
        | {f"move.{m}": f"{_BLACK} on {colour}" for m, colour in zip("HSDPR", p.moves, strict=True)}
        | {f"ink.{name}": colour for name, colour in inks.items()}
        | {f"ribbon.{name}": f"bold reverse {c} on {INKS['night']}" for name, c in _RIBBONS.items()}
        | {"here": "bold reverse #a0208c on #ffffff", "token": "bold #ffffff on #0000aa"}
        | {"card.plain": f"{_BLACK} on {p.card}"}
        | {"card.edge": f"#8a9096 on {p.card}", "card.back": "#9db8f0 on #24448c"}
    )


class AsciiOnly(LineFilter):
    """A filter that turns all output into ASCII, so that no widget has to know of the setting."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style, control) for text, style, control in segments]
