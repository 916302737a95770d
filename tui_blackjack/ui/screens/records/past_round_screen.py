"""Stepping through a past round. Each step shows a position, with the move made in it."""

from textual.content import Content
from textual.geometry import clamp

from tui_blackjack.coach.judging.prices import priced_replay
from tui_blackjack.coach.judging.verdicts import verdict_on
from tui_blackjack.engine import IllegalMove, Move, Position, Table, chips
from tui_blackjack.engine.shoe import NONE_SEEN
from tui_blackjack.play.counting.count_view import count_at
from tui_blackjack.reports.common.rounds import extras
from tui_blackjack.store.history import PastRound
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.ui.felt.scene import scene_of
from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen, redrawing, verdict_text
from tui_blackjack.ui.widgets.count_panel import CountPanel
from tui_blackjack.ui.widgets.hint_panel import HintPanel


class PastRoundScreen(FeltScreen):
    BINDINGS = [
        in_order("right,down", "step(1)", "Next move"),
        in_order("left,up", "step(-1)", "Move before"),
    ]

    def __init__(
        self, past: PastRound, table: Table, advisor: Advisor, start: Position | None = None
    ) -> None:
        super().__init__(f"Round {past.number:,}", table.title)
        self.has_others = bool(past.record.others)
        self._record = past.record
        self._advisor = advisor
        self._views = [round_.view() for round_ in past.record.steps()]
        _, self._decisions = priced_replay(past.record, advisor)
        self._seen = [each.seen(past.record.seen or NONE_SEEN) for each in past.record.steps()]
        self._count, self.hints = CountPanel(), HintPanel()
        # A counter was judged on the cards left, and not by a full shoe's values.
        self.panels = [self._count if past.record.system else self.hints]
        keys = [decision.position.key for decision in self._decisions]
        self._at = keys.index(start.key) if start and start.key in keys else 0

    def redraw(self) -> None:
        view, position = self._views[self._at], None
        scene, notice = scene_of(view), Content(" ".join(extras(view)))
        if not view.outcome:
            decision, move = self._decisions[self._at], self._record.moves[self._at]
            chose = move if move is decision.move else f"{decision.move}, and then {move}"
            scene = scene._replace(headline=f"You chose {chose}.")
            position, notice = decision.position, verdict_text(verdict_on(self._advisor, decision))
        self.title_bar.figures = (
            ("Bet", chips(self._record.bet)),
            ("Step", f"{self._at + 1}/{len(self._views)}"),
        )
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
            count = count_at(record, self._advisor, position, self._seen[self._at])
            self._count.prepare(count)
            self._count.show(count, record.bet)

    def play(self, move: Move) -> bool:
        raise IllegalMove("this round is over: the arrows step through it")

    @redrawing
    async def action_step(self, by: int) -> None:
        self._at = clamp(self._at + by, 0, len(self._views) - 1)

    async def action_go_on(self) -> None:
        await self.action_step(1)
