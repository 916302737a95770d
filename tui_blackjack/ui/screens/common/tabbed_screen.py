"""Screens with tabs. A tab is filled when it is first shown, since some read a whole history."""

from collections.abc import Awaitable, Callable, Mapping

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import TabbedContent, TabPane

from tui_blackjack.ui.keyboard import priority_binding
from tui_blackjack.ui.screens.common.game_screen import GameScreen

Tabs = Mapping[str, Callable[[], Awaitable[Widget]]]


class _Pane(TabPane):
    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        """Stop a change of focus from changing the tab.

        The focus follows the tab. If the tab followed it too, quick keys would clash.
        """
        event.prevent_default()


class TabbedScreen(GameScreen):
    """The base class of screens with tabs. `tabs` maps each title to what builds its widget."""

    DEFAULT_CSS = """
    TabbedScreen {
        TabbedContent { width: 100%; max-width: 124; height: 1fr; padding: 0 1; }
        TabbedContent > ContentTabs, #tabs-scroll { height: 1; }
        Tab { color: $faint; }
        Underline { display: none; }
        ContentSwitcher, TabPane { height: 1fr; }
        TabPane { layout: vertical; }  /* or, while it is empty, it would draw its own name */
    }
    """
    CONTENT_WIDTH = 124
    AUTO_FOCUS = ""
    BINDINGS = [
        priority_binding("right,tab", "next_tab", "Tabs", shown_as="←→"),
        priority_binding("left,shift+tab", "turn(-1)"),
    ]

    def __init__(self, heading: str, note: str, tabs: Tabs, first: str = "") -> None:
        super().__init__(heading, note)
        self._titles = list(tabs)
        self._tabs = tabs
        self._panes = [_Pane(title, id=f"tab-{n}") for n, title in enumerate(tabs)]
        self._first = f"tab-{self._titles.index(first) if first else 0}"
        self._content = TabbedContent(initial=self._first)

    @property
    def tab(self) -> str:
        """The title of the tab in view."""
        return self._titles[self._index]

    @property
    def _index(self) -> int:
        return int((self._content.active or self._first).removeprefix("tab-"))

    def body(self) -> ComposeResult:
        with self._content:
            yield from self._panes

    def is_action_enabled(self, action: str) -> bool:
        return len(self._panes) > 1 if action == "next_tab" else super().is_action_enabled(action)

    def on_tabbed_content_tab_activated(self) -> None:
        self.act("turn(0)")

    async def action_next_tab(self) -> None:
        await self.action_turn(1)

    async def action_turn(self, by: int) -> None:
        """Move `by` tabs along, and fill that tab if it is empty."""
        index = (self._index + by) % len(self._panes)
        pane = self._panes[index]
        if not pane.children:
            await pane.mount(await self._tabs[self._titles[index]]())
        self._content.active = f"tab-{index}"
        self.set_focus(pane.children[0], scroll_visible=False)

    async def action_refill(self) -> None:
        """Empty every tab and fill the current one again, after their content has changed."""
        for pane in self._panes:
            await pane.remove_children()
        await self.action_turn(0)
