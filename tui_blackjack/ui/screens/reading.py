"""Pages to read: they scroll, and may have tabs."""

from collections.abc import Callable, Iterable, Mapping

from rich.console import Group, RenderableType
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from tui_blackjack.ui.screens.page import BACK, QUIT, Page
from tui_blackjack.ui.widgets.bars import Key, tab_bar
from tui_blackjack.ui.widgets.lines import Lines

NEXT_TAB = Key("←→", "Tabs", "turn(1)")
SCROLL = Key("↑↓", "Scroll", "scroll(1)")
Tabs = Mapping[str, Callable[[], RenderableType]]


class ReadingPage(Page):
    BINDINGS = [
        Binding("up", "scroll(-1)"),
        Binding("down", "scroll(1)"),
        Binding("pageup", "scroll(-15)"),
        Binding("pagedown,space", "scroll(15)"),
        Binding("home", "scroll(-1000)"),
        Binding("end", "scroll(1000)"),
        Binding("left,shift+tab", "turn(-1)"),
        Binding("right,tab", "turn(1)"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.tab = 0
        self._tab_bar = Lines(id="tabs")
        self._text = Static()
        self._scroller = VerticalScroll(self._text, classes="column", can_focus=False)

    def tabs(self) -> Tabs:
        raise NotImplementedError

    @property
    def tab_title(self) -> str:
        return list(self.tabs())[self.tab]

    def above_body(self) -> Iterable[Widget]:
        return [self._tab_bar] if len(self.tabs()) > 1 else []

    def body(self) -> Iterable[Widget]:
        yield self._scroller

    def draw_body(self) -> None:
        self._tab_bar.show(tab_bar(list(self.tabs()), self.tab))
        self._text.update(Group(self.tabs()[self.tab_title]()))

    def keys(self) -> Iterable[Key]:
        return *[NEXT_TAB] * (len(self.tabs()) > 1), SCROLL, BACK, QUIT

    def action_scroll(self, rows: int) -> None:
        self._scroller.scroll_relative(y=rows, animate=False, immediate=True)

    def action_turn(self, by: int) -> None:
        self.action_tab((self.tab + by) % len(self.tabs()))

    def action_tab(self, tab: int) -> None:
        self.tab = tab
        self._scroller.scroll_to(y=0, animate=False, immediate=True)
