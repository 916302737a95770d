"""Printing reports in the terminal's own colours."""

import errno

from rich.console import Console, RenderableType
from rich.segment import Segments
from rich.theme import Theme

from tui_blackjack.config.settings import load_settings
from tui_blackjack.reports.common.ascii import to_ascii

_THEME = Theme(
    {
        "heading": "bold",
        "faint": "dim",
        "accent": "cyan",
        "good": "green",
        "bad": "red",
        "move.H": "black on white",
        "move.S": "black on yellow",
        "move.D": "black on green",
        "move.R": "black on magenta",
        "move.P": "black on cyan",
    }
)


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Raise BrokenPipeError, where Rich would exit with status 1."""
        raise BrokenPipeError(errno.EPIPE, "the pipe is closed")


def show(*reports: RenderableType) -> None:
    """Print Rich renderables, in ASCII if the terminal or the settings ask for it."""
    console = _Console(theme=_THEME, markup=False, highlight=False, emoji=False)
    console.width = max(console.width, 80)
    ascii_only = console.options.ascii_only or load_settings().characters == "ascii"
    for report in reports:
        segments = console.render(report)
        if ascii_only:
            segments = [segment._replace(text=to_ascii(segment.text)) for segment in segments]
        console.print(Segments(segments), end="")
