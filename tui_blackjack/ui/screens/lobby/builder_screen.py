"""The table builder: change rules, watch the house edge, and save them as a table file."""

import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Input, Label, Select, Static

from tui_blackjack.config.rule_words import ROWS, choices_for, rule_text
from tui_blackjack.config.table_files import (
    LONGEST_TITLE,
    delete_table,
    edit_table,
    file_for,
    write_table,
)
from tui_blackjack.config.tables import own_file
from tui_blackjack.engine import BadInput, percent, printable
from tui_blackjack.engine.allowed import odds_text
from tui_blackjack.engine.pay_tables import USUAL_PAYS
from tui_blackjack.engine.side_bets import side_bet_at, side_bet_edge
from tui_blackjack.play.lobby.draft import TableDraft
from tui_blackjack.reports.common.rules_text import payout_warning
from tui_blackjack.ui.pages import PageContext
from tui_blackjack.ui.screens.common.form_screen import FormScreen
from tui_blackjack.ui.screens.common.menu_screen import ConfirmScreen
from tui_blackjack.ui.widgets.bars import ACCENT, refusal_text
from tui_blackjack.ui.widgets.fields import Chooser, Field
from tui_blackjack.ui.workers import in_worker


class BuilderScreen(FormScreen):
    """A form with every rule, which shows the house edge and saves a table file.

    One of the player's own tables is edited in place, unless it is given another name.
    """

    DEFAULT_CSS = """
    BuilderScreen {
        .rule { width: 27; }
        Chooser, Field { width: 30; }
        .effect { width: 12; text-align: right; }
        #outcome { width: 80; padding: 0 1; }
        #edge { height: 2; }
        VerticalScroll { scrollbar-size-vertical: 1; }
    }
    """
    BINDINGS = [Binding("ctrl+s", "save(True)", "Save and play", key_display="^S")]

    def __init__(self, context: PageContext) -> None:
        start = context.table
        self._draft = TableDraft(start)
        self._file = own_file(start.name)
        super().__init__("Edit a table" if self._file else "Build a table", f"from {start.title}")
        title = start.title if self._file else ""
        self._title = Field("title", title, "such as Downtown", LONGEST_TITLE)
        typed = {key: rule_text(start.rules, key) for key, rule in ROWS.items() if not rule.offered}
        self._typed = {key: Field(key, words.choice, longest=30) for key, words in typed.items()}
        self._effects = {key: Label(classes="effect") for key in ROWS}
        self._edge = Static(id="edge")
        self._rows: dict[str, HorizontalGroup] = {}
        self._solving = False

    def body(self) -> ComposeResult:
        start = self._draft.start
        with VerticalScroll(classes="column", can_focus=False):
            yield HorizontalGroup(Label("Name", classes="rule"), self._title)
            for key, rule in ROWS.items():
                value = start.rules.every_rule()[key]
                choices = choices_for(key, value)
                field = Chooser(key, choices, value) if choices else self._typed[key]
                label = Label(rule.label, classes="rule")
                row = self._rows[key] = HorizontalGroup(label, field, self._effects[key])
                row.display = rule.applies(start.rules)
                yield row
        with VerticalGroup(id="outcome"):
            yield self._edge
            with HorizontalGroup():
                yield Button("Save and play", name="save(True)", compact=True)
                yield Button("Save", name="save(False)", compact=True)
                if self._file:
                    yield Button("Delete", name="ask_delete", compact=True)

    def on_mount(self) -> None:
        self.set_focus(self._title)
        self._show_usual_odds()
        self._refresh_edges()

    def is_action_enabled(self, action: str) -> bool:
        is_stray = action == "quit" and not self.too_small  # a letter must not lose the form
        return not is_stray and super().is_action_enabled(action)

    def on_select_changed(self, event: Select.Changed) -> None:
        side_bet = self._draft.side_bet
        self._draft.change(str(event.select.name), event.value)
        if self._draft.side_bet != side_bet:
            self._typed["side_pays"].clear()
            self._show_usual_odds()
        self._show_changes()

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input is not self._title:
            self._draft.type_in(str(event.input.name), event.value)
            self._show_changes()

    async def action_back(self) -> None:
        if self._draft.changes:
            await self._confirm("Leave without saving your changes?", "leave", super().action_back)
        else:
            await super().action_back()

    async def action_save(self, and_play: bool) -> None:
        title, rules = self._title.value.strip(), self._draft.rules
        if not title:
            self.set_focus(self._title)
            raise BadInput("give the table a name first")
        same_name = title == self._draft.start.title
        path = self._file if self._file and same_name else file_for(title)

        async def save() -> None:
            if path == self._file and path.exists():
                table = edit_table(path, title, rules)
            else:
                table = write_table(path, title, self._draft.base, rules)
            await self.run_app_action("tables.sit" if and_play else "lobby.choose_table", table)

        if path != self._file and os.path.lexists(path):
            await self._confirm(f"{path.name} is there already. Replace it?", "replace it", save)
        else:
            await save()

    async def action_ask_delete(self) -> None:
        async def delete(file: Path) -> None:
            delete_table(file)
            await self.app.run_action("lobby.choose_table")

        if file := self._file:
            question = f"Delete {printable(file.name)}? Your rounds at it stay in the history."
            await self._confirm(question, "delete it", partial(delete, file))

    async def _confirm(self, question: str, yes: str, then: Callable[[], Awaitable[None]]) -> None:
        await self.app.push_screen(ConfirmScreen("Are you sure?", question, f"Yes, {yes}", then))

    def _show_usual_odds(self) -> None:
        usual = USUAL_PAYS.get(self._draft.side_bet, {}).values()
        self._typed["side_pays"].placeholder = f"{odds_text(usual)}, best first"

    def _show_changes(self) -> None:
        with suppress(BadInput):  # the rows then stay as they are, so that it can be put right
            rules = self._draft.rules
            for name, row in self._rows.items():
                row.display = ROWS[name].applies(rules)
        self._refresh_edges()

    def _refresh_edges(self) -> None:
        self._show_edges()
        if not self._solving:
            self._solving = True
            self._solve()

    @work
    async def _solve(self) -> None:
        """Solve the rules that the form still needs, one set at a time, and show each result."""
        while rules := self._draft.unsolved():
            await in_worker(self, partial(self._draft.solve, rules))
            self._show_edges()
        self._solving = False

    def _show_edges(self) -> None:
        draft, effects = self._draft, self._draft.effects()
        for key, label in self._effects.items():
            if key == "side_pays":  # what it does is to the side bet's edge, which is shown below
                continue
            waiting = "…" if key in draft.changes and draft.unsolved() else ""
            label.update(_effect_text(effects[key]) if key in effects else waiting, layout=False)
        try:
            edge, before = draft.edge(draft.rules), draft.edge(draft.start.rules)
        except BadInput as error:
            self._edge.update(refusal_text(error), layout=False)
            return
        was = f", from {percent(before, 3)}" if draft.changes and before is not None else ""
        now = "…" if edge is None else percent(edge, 3)
        text = Content.assemble("House edge with best play ", (now, ACCENT), (was, "$faint"))
        if draft.rules.side_pays and (side_bet := side_bet_at(draft.rules)):
            kept = percent(side_bet_edge(draft.rules), 3)
            text += Content.assemble(f"; {side_bet.title} ", (kept, ACCENT))
        warning = Content.styled(f"\n{payout_warning(draft.rules, draft.edge)}", "$error")
        self._edge.update(text + warning, layout=False)


def _effect_text(added: float) -> Content:
    tone = "$faint"
    if rounded := round(added, 5):
        tone = "$error" if rounded > 0 else "$success"
    return Content.styled(f"{added:+z.3%}", tone)
