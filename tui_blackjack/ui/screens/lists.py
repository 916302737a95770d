"""Pages with a cursor."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import NamedTuple

from rich.console import Group, RenderableType
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.geometry import Size, clamp
from textual.widget import Widget

from tui_blackjack.ui.screens.page import BACK, QUIT, Page
from tui_blackjack.ui.widgets.bars import Key, cursor_line
from tui_blackjack.ui.widgets.lines import Lines

MOVE = Key("↑↓", "Move", "cursor(1)")
NUMBER_KEYS: list[BindingType] = [Binding(str(n), f"pick({n - 1})") for n in range(1, 10)]
_PAGE_OF_ROWS = 15


class ListPage(Page):
    BINDINGS = [
        Binding("up", "cursor(-1)"),
        Binding("down", "cursor(1)"),
        Binding("pageup", f"cursor(-{_PAGE_OF_ROWS})"),
        Binding("pagedown", f"cursor({_PAGE_OF_ROWS})"),
        Binding("home", f"cursor(-{2**62})"),
        Binding("end", f"cursor({2**62})"),
        Binding("enter,space", "choose"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.cursor = 0
        self._lines = Lines(classes="column")

    def row_count(self) -> int:
        raise NotImplementedError

    def draw_rows(self, size: Size) -> RenderableType:
        raise NotImplementedError

    async def action_choose(self) -> None:
        raise NotImplementedError

    def body(self) -> Iterable[Widget]:
        yield self._lines

    def draw_body(self) -> None:
        self._lines.draw(self.draw_rows)

    def action_cursor(self, rows: int) -> None:
        self.cursor = clamp(self.cursor + rows, 0, max(self.row_count() - 1, 0))

    async def action_pick(self, row: int) -> None:
        if row < self.row_count():
            self.cursor = row
            await self.action_choose()

    def on_mouse_scroll_up(self) -> None:
        self.act_later("cursor(-1)")

    def on_mouse_scroll_down(self) -> None:
        self.act_later("cursor(1)")


class Choice(NamedTuple):
    label: str
    detail: str
    chosen: Callable[[], Awaitable[object]]


class ChoicePage(ListPage):
    """A question with a few answers."""

    BINDINGS = NUMBER_KEYS
    NUMBERED = True

    def __init__(self, title: str, question: str, choices: Sequence[Choice]) -> None:
        super().__init__()
        self._heading = title
        self._question = question
        self.choices = choices

    def heading(self) -> Text:
        return Text(self._heading, "heading")

    def keys(self) -> Iterable[Key]:
        return Key("Enter", "Choose", "choose"), MOVE, BACK, QUIT

    def row_count(self) -> int:
        return len(self.choices)

    def draw_rows(self, size: Size) -> RenderableType:
        lines = [Text(f"\n{self._question}\n")]
        for row, choice in enumerate(self.choices):
            label = Text(f"{row + 1 if self.NUMBERED else ' '}  {choice.label}", "heading")
            lines.append(cursor_line(label, row == self.cursor, f"pick({row})"))
            lines.append(Text(f"     {choice.detail}\n", "faint"))
        return Group(*lines)

    async def action_choose(self) -> None:
        await self.choices[self.cursor].chosen()
