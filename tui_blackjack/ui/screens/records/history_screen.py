"""Past rounds, newest first; and stepping through one, with the move made in each position."""

from rich.text import Text
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import clamp
from textual.widgets import Static

from tui_blackjack.coach.judging.prices import replay_and_price
from tui_blackjack.coach.judging.verdicts import verdict_on
from tui_blackjack.config.built_in import recorded_table
from tui_blackjack.engine import BadInput, IllegalMove, Move, Position, Table, chips
from tui_blackjack.engine.shoe import NONE_SEEN
from tui_blackjack.play.counting.count_view import count_at
from tui_blackjack.reports.common.rounds import extra_payout_lines, short_total
from tui_blackjack.reports.records.results import signed_amount
from tui_blackjack.store.history import PastRound, RoundHistory
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.ui.felt.scene import scene_of
from tui_blackjack.ui.keyboard import priority_binding
from tui_blackjack.ui.pages import PageContext
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen, redrawing, verdict_text
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.screens.common.waiting_screens import wait_for_solver
from tui_blackjack.ui.widgets.count_panel import CountPanel
from tui_blackjack.ui.widgets.hint_panel import HintPanel
from tui_blackjack.ui.widgets.tables import RowTable

_PAGE = 100  # rounds, so that a long history opens as fast as a short one
_COLUMNS = {"Round": 6, "When": 12, "Table": 21, "Hands": 14, "Dealer": 6, "Result": 7}


class HistoryScreen(GameScreen):
    """The list of past rounds, newest first, a page at a time."""

    AUTO_FOCUS = "DataTable"
    BINDINGS = [
        priority_binding("right", "turn(1)", "Older"),
        priority_binding("left", "turn(-1)", "Newer"),
        priority_binding("home", "newest"),
        priority_binding("end", "oldest"),
        priority_binding("p", "other_purse", "Practice"),
    ]

    def __init__(self, context: PageContext) -> None:
        super().__init__()
        self._player = context.player
        self._list = RowTable(_COLUMNS, figures=("Round", "Result"))
        self._load_page(context.shows_practice, page=0)

    def body(self) -> ComposeResult:
        yield self._list
        yield Static("No rounds yet.", classes="column empty")

    def on_mount(self) -> None:
        self._show()

    def is_action_enabled(self, action: str) -> bool:
        return action != "turn" or self._count > _PAGE

    def on_data_table_row_selected(self) -> None:
        self.act("step_through")

    async def action_step_through(self) -> None:
        """Open the highlighted round, to replay it a move at a time."""
        if self._rounds:
            past = self._rounds[self._list.cursor_row]
            past.replay()  # refuses a damaged round
            table = recorded_table(past.record.table, past.record.rules)
            await self.app.push_screen(
                PastRoundScreen(past, table, await wait_for_solver(self.app, table))
            )

    def action_turn(self, by: int) -> None:
        """Move `by` pages towards the oldest rounds."""
        self._load_page(self._practice, self._page + by)
        self._show()

    def action_newest(self) -> None:
        self.action_turn(-self._page)

    def action_oldest(self) -> None:
        self.action_turn(self._count)
        self._list.move_cursor(row=len(self._rounds) - 1)

    def action_other_purse(self) -> None:
        """Change between the real rounds and the practice ones."""
        self._load_page(not self._practice, page=0)
        self._show()

    def _load_page(self, practice: bool, page: int) -> None:
        history = RoundHistory(self._player.purse(practice))
        self._practice, self._count = practice, len(history)
        self._page: int = max(min(page, (self._count - 1) // _PAGE), 0)
        newest = self._count - self._page * _PAGE
        self._rounds = history.between(newest - _PAGE + 1, newest)[::-1]

    def _show(self) -> None:
        self.title_bar.heading = "History: practice" if self._practice else "History"
        self.title_bar.figures = (("Rounds", f"{self._count:,}"),)
        self._list.clear().add_rows(map(_row, self._rounds))
        self.query_one(".empty").display = not self._rounds
        self.refresh_bindings()


def _row(past: PastRound) -> list[Text]:
    net = signed_amount(past.net)
    net.justify = "right"
    return [
        Text(f"{past.number:,}", justify="right"),
        Text(f"{past.ended_at.astimezone():%d %b %H:%M}"),
        Text(recorded_table(past.record.table, past.record.rules).title, overflow="ellipsis"),
        *(Text(totals, overflow="ellipsis") for totals in _totals(past)),
        net,
    ]


def _totals(past: PastRound) -> tuple[str, str]:
    """Return the player's totals and the dealer's, as text."""
    try:
        round_ = past.replay()
    except BadInput:
        return "damaged", ""
    return ", ".join(short_total(each.hand) for each in round_.hands), short_total(round_.dealer)


class PastRoundScreen(FeltScreen):
    """A past round on the felt, a move at a time, with the verdict on each."""

    BINDINGS = [
        priority_binding("right,down", "step(1)", "Next move"),
        priority_binding("left,up", "step(-1)", "Move before"),
    ]

    def __init__(
        self, past: PastRound, table: Table, advisor: Advisor, start: Position | None = None
    ) -> None:
        super().__init__(f"Round {past.number:,}", table.title)
        self.has_others = bool(past.record.others)
        self._record = past.record
        self._advisor = advisor
        self._views = [round_.view() for round_ in past.record.steps()]
        _, self._decisions = replay_and_price(past.record, advisor)
        self._seen = [each.seen(past.record.seen or NONE_SEEN) for each in past.record.steps()]
        self._count, self.hints = CountPanel(), HintPanel()
        # A counter was judged on the cards left, and not by a full shoe's values.
        self.panels = [self._count if past.record.system else self.hints]
        keys = [decision.position.key for decision in self._decisions]
        self._step = keys.index(start.key) if start and start.key in keys else 0

    def redraw(self) -> None:
        view = self._views[self._step]
        scene = scene_of(view)
        notice = Content(" ".join(extra_payout_lines(view)))
        position = None
        if not view.outcome:
            decision, move = self._decisions[self._step], self._record.moves[self._step]
            chose = move if move is decision.move else f"{decision.move}, and then {move}"
            scene = scene._replace(headline=f"You chose {chose}.")
            position = decision.position
            notice = verdict_text(verdict_on(self._advisor, decision))
        step = f"{self._step + 1}/{len(self._views)}"
        self.title_bar.figures = ("Bet", chips(self._record.bet)), ("Step", step)
        self.lay(scene, self._record.rules)
        self._show_values(position)
        self.notice.say(self.news or notice)
        self.key_bar.show(self.offer("step(1)"), self.offer("step(-1)"))

    def _show_values(self, position: Position | None) -> None:
        record = self._record
        if not position:
            self.hints.say("The round is over.")
            self._count.hold()
        elif not record.system:
            self.hints.advise(self._advisor, position, record.bet, only_values=True)
        else:
            count = count_at(record, self._advisor, position, self._seen[self._step])
            self._count.prepare(count)
            self._count.show(count, record.bet)

    def play(self, move: Move) -> bool:
        raise IllegalMove("this round is over: the arrows step through it")

    @redrawing
    async def action_step(self, by: int) -> None:
        self._step = clamp(self._step + by, 0, len(self._views) - 1)

    async def action_go_on(self) -> None:
        await self.action_step(1)
