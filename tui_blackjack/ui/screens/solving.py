"""Waiting for the solver, the first time that an own table is used."""

from collections.abc import Callable, Iterable, Sequence

from rich.text import Text
from textual import events
from textual.widget import Widget

from tui_blackjack.engine.rules import Table
from tui_blackjack.solver.library import solution_for
from tui_blackjack.ui.screens.page import Page
from tui_blackjack.ui.widgets.lines import Lines


class SolvingPage(Page):
    """Keys pressed meanwhile are kept for the page that follows."""

    def __init__(self, tables: Sequence[Table], then: Callable[[], Page]) -> None:
        super().__init__()
        self._tables = tables
        self._then = then
        self._keys: list[events.Key] = []
        self._lines = Lines(classes="column")

    def heading(self) -> Text:
        return Text(self._tables[0].title, "heading")

    def body(self) -> Iterable[Widget]:
        yield self._lines

    def draw_body(self) -> None:
        self._lines.show(Text("\nSolving this table. It takes a moment, and only the first time."))

    def on_mount(self) -> None:
        self.run_worker(self._solve, thread=True)

    def takes_text(self, event: events.Key) -> bool:
        is_for_later = bool(self._keys) or event.key.lower() not in ("escape", "q")
        if is_for_later:
            self._keys.append(event)
        return is_for_later

    async def action_solved(self) -> None:
        await self.game.replace(self._then())
        for key in self._keys:
            await self.game.press(key)

    def _solve(self) -> None:
        for table in self._tables:
            solution_for(table.rules)
        self.act_later("solved")
