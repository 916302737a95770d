"""The title, the tabs and the keys."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.align import Align
from rich.text import Text
from textual.geometry import Size

from tui_blackjack.ui.widgets.lines import clickable


class Key(NamedTuple):
    name: str
    label: str
    action: str


def figure(label: str, value: str) -> Text:
    return Text.assemble((f"{label} ", "faint"), (value, "heading"))


def spread(left: Text, right: Text, width: int) -> Text:
    """One line, with the left side cut short if both do not fit."""
    left = left.copy()
    left.truncate(max(width - right.cell_len - 1, 1), overflow="ellipsis", pad=True)
    return Text.assemble(left, " ", right, no_wrap=True)


def title_bar(heading: Text, figures: Iterable[Text], size: Size) -> Text:
    return spread(heading, Text("   ").join(figures), size.width)


def tab_bar(titles: Sequence[str], current: int) -> Align:
    tabs = Text(" ").join(
        clickable(Text(f" {title} ", "chosen" if at == current else "faint"), f"tab({at})")
        for at, title in enumerate(titles)
    )
    return Align.center(tabs)


@lru_cache(maxsize=32)
def key_bar(keys: tuple[Key, ...], size: Size) -> Text:
    """As many keys as fit, in order."""
    lines = [Text()]
    for key in keys:
        item = clickable(Text.assemble((key.name, "accent"), f" {key.label}"), key.action)
        if len(lines[-1]) + len(item) > size.width:
            lines.append(Text())
        lines[-1].append_text(item).append("  ")
    return Text("\n", no_wrap=True, overflow="crop").join(lines[: size.height])


def cursor_line(text: Text, chosen: bool, action: str) -> Text:
    """A row of a list. The chosen one has a pointer, so that it does not rest on colour."""
    line = Text.assemble(("▶ " if chosen else "  ", "accent"), text, no_wrap=True)
    if chosen:
        line.stylize("accent")
    return clickable(line, action)


def window(lines: Sequence[Text], last_needed: int, height: int) -> Text:
    """The lines that fit, scrolled just far enough to show the one needed."""
    first = max(min(last_needed + 2, len(lines)) - height, 0)
    shown = list(lines[first : first + height])
    if first + height < len(lines):
        shown[-1:] = [clickable(Text("  ↓ more", "faint"), "cursor(1)")]
    return Text("\n", no_wrap=True, overflow="ellipsis").join(shown)
