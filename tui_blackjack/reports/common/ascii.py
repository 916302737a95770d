"""A one-cell ASCII stand-in for every other character that the game draws."""

import re

from rich.cells import cell_len

_STAND_INS = {
    **dict(zip("♠♥♦♣", "shdc", strict=True)),
    **dict(zip("↑↓←→▲▼◀▶", "^v<>^v<>", strict=True)),
    **dict.fromkeys("╭╮╰╯┤└┌┐┘", "+"),
    **dict.fromkeys("─·", "-"),
    **dict.fromkeys("░▁▂▃▄▅▆▇█▀", "#"),
    **dict.fromkeys("│▏▎▊▕▌▐", "|"),
    **{
        "▔": "-",
        "━": "=",
        "●": "o",
        "◐": "~",
        "○": "x",
        "★": "*",
        "×": "x",
        "◇": "+",
        "◆": "F",
        "±": " ",
        "…": ".",
        "\u2800": " ",
    },
    **dict.fromkeys(map(chr, range(0x2801, 0x2900)), "*"),  # the braille dots of a plot
}
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


def to_ascii(text: str) -> str:
    """Replace each non-ASCII character with an ASCII stand-in of the same width."""
    return _NOT_ASCII.sub(lambda found: _STAND_INS.get(found[0], "?" * cell_len(found[0])), text)
