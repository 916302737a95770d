"""Type any position, and see every move's value."""

import asyncio
from functools import partial

from rich.console import Group
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.widgets import Label, Static

from tui_blackjack.counting.analysis_cache import analysis_for, cached_analysis
from tui_blackjack.engine import BadInput
from tui_blackjack.play.common.background import in_background
from tui_blackjack.play.learning.hint_at_count import CountContext, answer_at
from tui_blackjack.play.table.daily import pending_daily_hands
from tui_blackjack.reports.learning.answers import answer_notes, question_title
from tui_blackjack.strategy import hand_parser
from tui_blackjack.strategy.question import HandOrigin, HintQuestion, read_question
from tui_blackjack.ui.pages import PageContext
from tui_blackjack.ui.screens.common.form_screen import FormScreen
from tui_blackjack.ui.widgets.bars import refusal_text
from tui_blackjack.ui.widgets.fields import Chooser, Field
from tui_blackjack.ui.widgets.side_panel import ranking
from tui_blackjack.ui.workers import in_worker

_LONGEST_FIELD = 1_700  # every card of eight decks
_TYPING_PAUSE = 0.1  # seconds, so that not every key starts a solve
_PROMPT = Content.styled("Type a hand or its total, and the dealer's card.", "$faint")


class AskScreen(FormScreen):
    """A form that takes any hand and shows each move's value.

    Letters are cards here, so Q is a queen; Esc leaves.
    """

    DEFAULT_CSS = """
    AskScreen {
        VerticalGroup { margin: 1 0; }
        Label { width: 18; }
        Chooser { width: 18; }
    }
    """

    def __init__(self, context: PageContext) -> None:
        super().__init__(f"Ask a hint: {context.table.title}")
        self._table, self._system = context.table, context.system
        self._at_count: CountContext | None = None
        self._daily_hands = pending_daily_hands(context.player)
        self._hand = _cards_field(
            "Your hand", "such as A7, 10 6 or soft 18; or all of it: 16 vs 10"
        )
        self._second_hand = _cards_field("Second hand", "only to ask about the switch")
        self._dealer = _cards_field("Dealer's card", "such as 9")
        or_a_count = "; or a count, as +2" if context.player.counts_cards() else ""
        self._seen = _cards_field("Other cards seen", f"if any: they leave the shoe{or_a_count}")
        rules = self._table.rules
        absent = {HandOrigin.FREE_SPLIT: not rules.free_splits, HandOrigin.DOUBLE: not rules.rescue}
        choices: dict[object, str] = {
            each: each.value for each in HandOrigin if not absent.get(each)
        }
        self._origin = Chooser("It came from", {"": "the deal", **choices}, "")
        self._answer = Static(_PROMPT)

    def body(self) -> ComposeResult:
        with VerticalScroll(classes="column", can_focus=False):
            with VerticalGroup():
                for field in (
                    self._hand,
                    self._second_hand,
                    self._dealer,
                    self._seen,
                    self._origin,
                ):
                    if field is not self._second_hand or self._table.rules.can_switch:
                        yield HorizontalGroup(Label(field.name or ""), field)
            yield self._answer

    def on_mount(self) -> None:
        self.set_focus(self._hand)

    def on_input_changed(self) -> None:
        self._update_answer()

    on_select_changed = on_input_changed

    @work(exclusive=True)
    async def _update_answer(self) -> None:
        try:
            await self._show_answer(self._question())
        except BadInput as error:
            self._answer.update(refusal_text(error))

    async def _show_answer(self, question: HintQuestion | None) -> None:
        if question is None:
            self._answer.update(_PROMPT)
            return
        if question.seen:
            self._answer.update(Content.styled("Working it out…", "$faint"))
            await asyncio.sleep(_TYPING_PAUSE)
        found = await in_worker(self, partial(answer_at, question, self._at_count))
        if self._at_count and not cached_analysis(question.rules, self._at_count.system):
            self._answer.update(Content.styled("Working out the indices, once…", "$faint"))
            deriving = partial(analysis_for, question.rules, self._at_count.system)
            # Not in a worker: it takes seconds, and quitting would wait for it.
            await asyncio.wrap_future(in_background(deriving))
        asked = question_title(question, self._at_count)
        title = Text(f"What each move wins on average: {asked}", "heading")
        notes = map(Text, answer_notes(question, found, self._at_count))
        self._answer.update(Group(title, ranking(found.rows), *notes))

    def _question(self) -> HintQuestion | None:
        """Return the question in the fields, or None if it is incomplete.

        Raises `BadInput` if what has been typed so far cannot be read.
        """
        hands = [field.value for field in (self._hand, self._second_hand) if field.value.strip()]
        dealer, seen = self._dealer.value, self._seen.value
        if hand_parser.is_whole_question(self._hand.value):
            words = "\n".join(self._hand.value.split())
            hands, dealer = hand_parser.split_question(words, self._table.rules.can_switch)
        dealer, count = hand_parser.split_off_count(dealer)
        if count is None:
            count = hand_parser.parse_bare_count(seen)
            if count is not None:
                seen = ""
        self._at_count = None if count is None else CountContext(self._system, count)
        if self._hand.value.strip() and hand_parser.read_up_cards(dealer):
            after = [each for each in HandOrigin if each == self._origin.value]
            asked = read_question(self._table.rules, hands, dealer, seen, after)
            up = asked.position.up.value
            if self._daily_hands & {(hand.total, hand.soft, up) for hand in asked.position.hands}:
                raise BadInput("your daily deal is waiting on that hand: play it first")
            return asked
        for hand in hands:
            hand_parser.read_hand(hand)
        hand_parser.read_up_cards(dealer)
        hand_parser.read_cards(seen)
        return None


def _cards_field(label: str, example: str) -> Field:
    return Field(label, example=example, longest=_LONGEST_FIELD)
