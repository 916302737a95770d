"""Drills: one position, one key, the verdict, the next."""

from collections.abc import Iterable, Mapping

from rich.text import Text

from tui_blackjack.coach.drills import Drill
from tui_blackjack.coach.prices import price
from tui_blackjack.coach.verdicts import Verdict, verdict_on
from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.money import Cents
from tui_blackjack.engine.moves import Move, Position
from tui_blackjack.engine.rules import Table
from tui_blackjack.reports.rounds import position_text
from tui_blackjack.reports.rules import felt_print
from tui_blackjack.ui.felt.scene import Scene, scene_at
from tui_blackjack.ui.screens.felt_page import FeltPage, verdict_text
from tui_blackjack.ui.screens.page import BACK, QUIT
from tui_blackjack.ui.widgets.bars import Key, figure


class PositionPage(FeltPage):
    """Asks for a move, and shows the values once there is a verdict to explain."""

    def __init__(self, table: Table, position: Position | None, keys: Mapping[str, str]) -> None:
        super().__init__(keys)
        self.table = table
        self.position = position
        self.verdict: Verdict | None = None

    def draw_body(self) -> None:
        rules = self.table.rules
        scene = Scene((), headline="No mistakes left to learn at this table.")
        if self.position:
            scene = scene_at(rules, self.position)
        if self.verdict:
            scene = scene._replace(headline=f"Press {self._keys['deal'].title()} to go on.")
        self.felt.lay(scene, felt_print(rules))
        shown = self.position if self.verdict else None
        self.hints.advise(rules, shown, idle="The values appear here with a verdict.", why=False)

    def standing_notice(self) -> Text:
        return verdict_text(self.verdict) if self.verdict else Text()

    def legal(self, word: str) -> tuple[Position, Move]:
        if not self.position or Move(word) not in self.position.moves:
            raise IllegalMove(f"you cannot {word} here")
        return self.position, Move(word)


class DrillPage(PositionPage):
    """A right answer goes straight on. A wrong one stays, to be looked at."""

    def __init__(self, table: Table, drill: Drill, keys: Mapping[str, str]) -> None:
        super().__init__(table, drill.next_position(), keys)
        self.drill = drill

    def heading(self) -> Text:
        return Text.assemble(
            (self.drill.topic.title, "heading"), (f"  {self.table.title}", "faint")
        )

    def figures(self) -> Iterable[Text]:
        yield figure("Right", f"{self.drill.right}/{self.drill.asked}")
        yield figure("To learn", str(len(self.drill.lessons)))

    def keys(self) -> Iterable[Key]:
        if self.verdict:
            return self.key("deal", "Next", "go_on"), BACK, QUIT
        return *self.move_keys(self.position.moves if self.position else ()), BACK, QUIT

    def action_move(self, word: str) -> None:
        if self.verdict:
            return
        position, move = self.legal(word)
        verdict = self.drill.answer(position, move)
        if verdict.decision.is_mistake:
            self.verdict = verdict
        else:
            self.notice = verdict_text(verdict, before=f"Last, {position_text(position)}. ")
            self.position = self.drill.next_position()

    def action_go_on(self) -> None:
        if self.verdict:
            self.verdict, self.position = None, self.drill.next_position()
        elif self.position:
            raise IllegalMove("choose a move first")


class RetryPage(PositionPage):
    """A costly decision, played again for no chips."""

    def __init__(
        self, table: Table, position: Position, bet: Cents, keys: Mapping[str, str]
    ) -> None:
        super().__init__(table, position, keys)
        self._bet = bet

    def heading(self) -> Text:
        return Text.assemble(("Play it again", "heading"), (f"  {self.table.title}", "faint"))

    def keys(self) -> Iterable[Key]:
        return *self.move_keys(self.position.moves if self.position else ()), BACK, QUIT

    def action_move(self, word: str) -> None:
        rules = self.table.rules
        self.verdict = verdict_on(rules, price(rules, *self.legal(word), self._bet))

    async def action_go_on(self) -> None:
        if not self.verdict:
            raise IllegalMove("choose a move first")
        await self.action_back()
