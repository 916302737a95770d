"""Drills: one position, one key, the verdict, the next."""

from textual.content import Content

from tui_blackjack.coach.drills import Drill
from tui_blackjack.coach.prices import price
from tui_blackjack.coach.verdicts import Verdict, verdict_on
from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.rules import Table
from tui_blackjack.reports.rounds import position_text
from tui_blackjack.store.records import PastMistake
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.ui.felt.scene import Scene, scene_at
from tui_blackjack.ui.keyboard import move_action, move_key
from tui_blackjack.ui.screens.felt import FeltScreen, redrawing, verdict_text
from tui_blackjack.ui.widgets.key_bar import Offer


class PositionScreen(FeltScreen):
    """Asks for a move, and shows the values once there is a verdict to explain."""

    BINDINGS = [move_key(move) for move in Move]

    def __init__(
        self, title: str, table: Table, advisor: Advisor, position: Position | None
    ) -> None:
        super().__init__()
        self.title_bar.heading, self.title_bar.note = title, table.title
        self.advisor = advisor
        self.position = position
        self.verdict: Verdict | None = None

    def redraw(self) -> None:
        rules = self.advisor.rules
        scene = Scene((), headline="No mistakes left to learn at this table.")
        if self.position:
            scene = scene_at(rules, self.position)
        if self.verdict:
            scene = scene._replace(headline=f"Press {self.offer('go_on').key} to go on.")
        self.lay(scene, rules)
        shown = self.position if self.verdict else None
        idle = "The values appear here with a verdict."
        self.hints.advise(self.advisor, shown, idle, why=False)
        self.notice.text = self.news or (verdict_text(self.verdict) if self.verdict else Content())
        go_on = [self.offer("go_on", "Next")] if self.verdict else []
        self.show_keys(*(self.choices() or go_on))

    def choices(self) -> list[Offer]:
        moves = self.position.moves if self.position else ()
        return [self.offer(move_action(move)) for move in moves]

    def legal(self, word: str) -> tuple[Position, Move]:
        if not self.position or Move(word) not in self.position.moves:
            raise IllegalMove(f"you cannot {word} here")
        return self.position, Move(word)


class DrillScreen(PositionScreen):
    """A right answer goes straight on. A wrong one stays, to be looked at."""

    def __init__(self, table: Table, drill: Drill) -> None:
        super().__init__(drill.topic.title, table, drill.advisor, drill.next_position())
        self.drill = drill

    def redraw(self) -> None:
        super().redraw()
        self.title_bar.figures = (
            ("Right", f"{self.drill.right}/{self.drill.asked}"),
            ("To learn", str(len(self.drill.lessons))),
        )

    def choices(self) -> list[Offer]:
        return [] if self.verdict else super().choices()

    @redrawing
    async def action_move(self, word: str) -> None:
        if self.verdict:
            return
        position, move = self.legal(word)
        verdict = self.drill.answer(position, move)
        if verdict.decision.is_mistake:
            self.verdict = verdict
        else:
            self.news = verdict_text(verdict, before=f"Last, {position_text(position)}. ")
            self.position = self.drill.next_position()

    @redrawing
    async def action_go_on(self) -> None:
        if self.verdict:
            self.verdict, self.position = None, self.drill.next_position()
        elif self.position:
            raise IllegalMove("choose a move first")


class RetryScreen(PositionScreen):
    """A costly decision, played again for no chips."""

    def __init__(self, past: PastMistake, advisor: Advisor) -> None:
        super().__init__("Play it again", past.table, advisor, past.mistake.position)
        self._bet = past.bet

    @redrawing
    async def action_move(self, word: str) -> None:
        self.verdict = verdict_on(self.advisor, price(self.advisor, *self.legal(word), self._bet))

    @redrawing
    async def action_go_on(self) -> None:
        if not self.verdict:
            raise IllegalMove("choose a move first")
        await self.action_back()
