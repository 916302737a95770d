"""Type any position, and see every move's value."""

import asyncio

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, Vertical
from textual.content import Content
from textual.widgets import Input, Label, Static

from tui_blackjack.engine.errors import BadInput, sentence
from tui_blackjack.engine.rules import Table
from tui_blackjack.reports.rounds import position_text
from tui_blackjack.strategy.question import read_question
from tui_blackjack.ui.screens.base import GameScreen
from tui_blackjack.ui.widgets.footer import Footer
from tui_blackjack.ui.widgets.hint_panel import ranking
from tui_blackjack.ui.widgets.title_bar import TitleBar

_LONGEST_FIELD = 1_700  # every card of eight decks
_TYPING_PAUSE = 0.1  # seconds, so that not every key starts a solve
_PROMPT = "Type a hand and the dealer's card, with spaces between cards."


class AskScreen(GameScreen):
    """Letters are cards here, so Q is a queen; Esc leaves."""

    DEFAULT_CSS = """
    AskScreen {
        HorizontalGroup { margin-top: 1; }
        Label { width: 18; }
        Input { width: 1fr; background: $panel; }
    }
    """
    BINDINGS = [
        Binding("tab,down", "app.focus_next", "Next field"),
        Binding("shift+tab,up", "app.focus_previous", show=False),
    ]

    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table
        self._hand = _field("such as 10 6, or As 7h")
        self._second_hand = _field("only to ask about the switch")
        self._dealer = _field("such as 9")
        self._seen = _field("if any: they are taken out of the shoe")
        self._answer = Static(Content.styled(_PROMPT, "$faint"), classes="more")

    def compose(self) -> ComposeResult:
        yield TitleBar(f"Ask a hint: {self._table.title}")
        with Vertical(classes="column"):
            yield HorizontalGroup(Label("Your hand"), self._hand)
            if self._table.rules.can_switch:
                yield HorizontalGroup(Label("Second hand"), self._second_hand)
            yield HorizontalGroup(Label("Dealer's card"), self._dealer)
            yield HorizontalGroup(Label("Other cards seen"), self._seen)
            yield self._answer
        yield Footer()

    def on_mount(self) -> None:
        self.set_focus(self._hand)

    def on_input_submitted(self) -> None:
        self.focus_next()

    def on_input_changed(self) -> None:
        self._work_out()

    @work(exclusive=True)
    async def _work_out(self) -> None:
        hands = [field.value for field in (self._hand, self._second_hand) if field.value.strip()]
        if not (self._hand.value.strip() and self._dealer.value.strip()):
            self._answer.update(Content.styled(_PROMPT, "$faint"))
            return
        try:
            question = read_question(self._table.rules, hands, self._dealer.value, self._seen.value)
        except BadInput as error:
            self._answer.update(Content.styled(sentence(error), "$error"))
            return
        if question.seen:
            self._answer.update(Content.styled("Solving…", "$faint"))
            await asyncio.sleep(_TYPING_PAUSE)
        rows = await asyncio.to_thread(question.hint)
        title = f"EV of {position_text(question.position)}\n\n"
        self._answer.update(Content.assemble((title, "bold"), ranking(rows, 40, places=4)))


def _field(example: str) -> Input:
    field = Input(placeholder=example, max_length=_LONGEST_FIELD, compact=True)
    field.cursor_blink = False  # so that an idle screen does no work
    return field
