"""Type any position, and see every move's value."""

from collections.abc import Iterable
from functools import partial

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.geometry import Size

from tui_blackjack.config.tables import printable
from tui_blackjack.engine.errors import BadInput
from tui_blackjack.engine.figures import sentence
from tui_blackjack.engine.rules import Table
from tui_blackjack.reports.hints import HintRow, hint_rows
from tui_blackjack.reports.rounds import position_text
from tui_blackjack.strategy.question import Question, read_question
from tui_blackjack.ui.screens.lists import ListPage
from tui_blackjack.ui.screens.page import BACK
from tui_blackjack.ui.widgets.bars import Key, cursor_line
from tui_blackjack.ui.widgets.hint_panel import ranking

_HAND, _SECOND, _DEALER, _SEEN = "Your hand", "Second hand", "Dealer's card", "Other cards seen"
_EXAMPLES = {
    _HAND: "such as 10 6, or As 7h",
    _SECOND: "only to ask about the switch",
    _DEALER: "such as 9",
    _SEEN: "if any: they are taken out of the shoe",
}
_LONGEST_FIELD = 1_700  # every card of eight decks


class AskPage(ListPage):
    """Letters are cards here, so Q is a queen; Esc leaves."""

    BINDINGS = [
        Binding("tab", "choose"),
        Binding("shift+tab", "cursor(-1)"),
        Binding("backspace", "erase"),
        Binding("ctrl+u,delete", "clear"),
    ]

    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table
        self._fields = {name: "" for name in _EXAMPLES if name != _SECOND or table.rules.can_switch}
        self._solved: tuple[Question, list[HintRow]] | None = None
        self._solving = False

    def heading(self) -> Text:
        return Text(f"Ask a hint: {self._table.title}", "heading")

    def keys(self) -> Iterable[Key]:
        return Key("Tab", "Next field", "choose"), Key("Del", "Clear", "clear"), BACK

    def row_count(self) -> int:
        return len(self._fields)

    def takes_text(self, event: events.Key) -> bool:
        if event.is_printable:
            self._type(event.character or "")
        return event.is_printable

    def on_paste(self, event: events.Paste) -> None:
        self._type(" ".join(printable(word) for word in event.text.split()))
        self.redraw()

    def action_erase(self) -> None:
        self._fields[self._field] = self._fields[self._field][:-1]

    def action_clear(self) -> None:
        self._fields[self._field] = ""

    async def action_choose(self) -> None:
        self.cursor = (self.cursor + 1) % len(self._fields)

    async def action_pick(self, row: int) -> None:
        self.cursor = row

    def draw_rows(self, size: Size) -> RenderableType:
        lines = [Text()]
        for row, (name, typed) in enumerate(self._fields.items()):
            chosen = row == self.cursor
            label = Text(f"{name:<18}{typed[22 - size.width :]}{'_' * chosen}")
            line = cursor_line(label, chosen, f"pick({row})")
            lines.append(
                line.append("" if typed else f"{' ' * (2 - chosen)}{_EXAMPLES[name]}", "faint")
            )
        return Group(*lines, Padding(self._answer(), (1, 2)))

    @property
    def _field(self) -> str:
        return list(self._fields)[self.cursor]

    def _type(self, text: str) -> None:
        self._fields[self._field] = (self._fields[self._field] + text)[:_LONGEST_FIELD]

    def _answer(self) -> RenderableType:
        fields = {name: typed.strip() for name, typed in self._fields.items()}
        if not (fields[_HAND] and fields[_DEALER]):
            return Text("Type a hand and the dealer's card, with spaces between cards.", "faint")
        hands = [fields[name] for name in (_HAND, _SECOND) if fields.get(name)]
        try:
            question = read_question(self._table.rules, hands, fields[_DEALER], fields[_SEEN])
        except BadInput as error:
            return Text(sentence(error), "bad")
        if not question.seen:
            self._solve(question)
        if self._solved and self._solved[0] == question:
            title = Text(f"EV of {position_text(question.position)}\n", "heading")
            return Group(title, ranking(self._solved[1]))
        if not self._solving:
            self._solving = True
            self.run_worker(partial(self._solve_apart, question), thread=True)
        return Text("Solving…", "faint")

    def _solve(self, question: Question) -> None:
        self._solved = question, hint_rows(question.rules, question.ev_table(), question.position)

    def _solve_apart(self, question: Question) -> None:
        """One at a time: the redraw starts another if the question has changed meanwhile."""
        self._solve(question)
        self._solving = False
        self.act_later("redraw")
