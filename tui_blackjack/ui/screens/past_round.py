"""Stepping through a past round. Each step shows a position, with the move made in it."""

from textual.content import Content
from textual.geometry import clamp

from tui_blackjack.coach.prices import priced_replay
from tui_blackjack.coach.verdicts import verdict_on
from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.money import chips
from tui_blackjack.engine.rules import Table
from tui_blackjack.reports.rounds import side_bets
from tui_blackjack.store.history import PastRound
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.ui.felt.scene import scene_of
from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.screens.felt import FeltScreen, redrawing, verdict_text


class PastRoundScreen(FeltScreen):
    BINDINGS = [
        in_order("right,down", "step(1)", "Next move"),
        in_order("left,up", "step(-1)", "Move before"),
    ]

    def __init__(self, past: PastRound, table: Table, advisor: Advisor) -> None:
        super().__init__()
        self.title_bar.heading, self.title_bar.note = f"Round {past.number:,}", table.title
        self._record = past.record
        self._advisor = advisor
        self._views = [round_.view() for round_ in past.record.steps()]
        _, self._decisions = priced_replay(past.record, advisor.points)
        self._at = 0

    def redraw(self) -> None:
        view, position = self._views[self._at], None
        scene, notice = scene_of(view), Content(" ".join(side_bets(view)))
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
        self.hints.advise(
            self._advisor, position, self._record.bet, idle="The round is over.", why=False
        )
        self.notice.say(self.news or notice)
        self.show_keys(self.offer("step(1)"), self.offer("step(-1)"))

    @redrawing
    async def action_step(self, by: int) -> None:
        self._at = clamp(self._at + by, 0, len(self._views) - 1)

    async def action_go_on(self) -> None:
        await self.action_step(1)

    @redrawing
    async def action_move(self, word: str) -> None:
        raise IllegalMove("this round is over: the arrows step through it")
