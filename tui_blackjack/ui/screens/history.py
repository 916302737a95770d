"""Past rounds, and stepping through one of them."""

from collections.abc import Iterable
from functools import partial

from rich.console import Group, RenderableType
from rich.text import Text
from textual.binding import Binding
from textual.geometry import Size, clamp

from tui_blackjack.coach.prices import priced_replay
from tui_blackjack.coach.verdicts import verdict_on
from tui_blackjack.config.tables import recorded_table
from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.figures import counted
from tui_blackjack.engine.money import chips
from tui_blackjack.play.player import Player
from tui_blackjack.reports.results import gain
from tui_blackjack.reports.rounds import dealer_text, side_bets, total_text
from tui_blackjack.reports.rules import felt_print
from tui_blackjack.store.history import History, PastRound
from tui_blackjack.ui.felt.scene import scene_of
from tui_blackjack.ui.screens.felt_page import FeltPage, verdict_text
from tui_blackjack.ui.screens.lists import MOVE, ListPage
from tui_blackjack.ui.screens.page import BACK, QUIT
from tui_blackjack.ui.widgets.bars import Key, cursor_line, figure, spread


class HistoryPage(ListPage):
    """Newest first. Only the rounds in view are read."""

    BINDINGS = [Binding("p", "other_purse")]

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self._open(player.has_only_practised())

    def heading(self) -> Text:
        return Text("History: practice" if self._history.purse.practice else "History", "heading")

    def figures(self) -> Iterable[Text]:
        yield Text(counted(self._rounds, "round"))

    def keys(self) -> Iterable[Key]:
        other = Key("P", "Real play" if self._history.purse.practice else "Practice", "other_purse")
        return Key("Enter", "Step through", "choose"), MOVE, other, BACK, QUIT

    def row_count(self) -> int:
        return self._rounds

    def draw_rows(self, size: Size) -> RenderableType:
        if not self._rounds:
            return Text("\nNo rounds yet.", "faint")
        rows = max(size.height - 1, 1)
        newest = self._rounds - self.cursor // rows * rows
        columns = Text(f"  {'Round':>7}  {'When':<14}{'Table':<18}Hands", "heading")
        lines = [spread(columns, Text("Net", "heading"), size.width)]
        for past in reversed(self._history.between(newest - rows + 1, newest)):
            row, round_ = self._rounds - past.number, past.record.replay()
            text = Text(
                f"{past.number:>7,}  {past.ended_at.astimezone():%d %b %H:%M}  "
                f"{past.record.table:<18.17}{', '.join(map(total_text, round_.hands))} "
                f"v {dealer_text(round_.dealer).removeprefix('shows ')}"
            )
            line = spread(text, gain(past.net), size.width - 2)
            lines.append(cursor_line(line, row == self.cursor, f"pick({row})"))
        return Group(*lines)

    def action_other_purse(self) -> None:
        self._open(not self._history.purse.practice)

    async def action_choose(self) -> None:
        number = self._rounds - self.cursor
        for past in self._history.between(number, number):
            table = recorded_table(past.record.table, past.record.rules)
            await self.game.open_solved([table], partial(RoundPage, past))

    def _open(self, practice: bool) -> None:
        self._history = History(self._player.purse(practice))
        self._rounds, self.cursor = len(self._history), 0


class RoundPage(FeltPage):
    """One past round. Each step shows a position, with the move that was made in it."""

    BINDINGS = [Binding("left,up", "step(-1)"), Binding("right,down", "step(1)")]

    def __init__(self, past: PastRound) -> None:
        super().__init__(keys={})
        self._past = past
        self._views = [round_.view() for round_ in past.record.steps()]
        _, self._decisions = priced_replay(past.record)
        self._at = 0

    def heading(self) -> Text:
        table = recorded_table(self._past.record.table, self._past.record.rules)
        return Text.assemble(
            (f"Round {self._past.number:,}", "heading"), (f"  {table.title}", "faint")
        )

    def figures(self) -> Iterable[Text]:
        yield figure("Bet", chips(self._past.record.bet))
        yield figure("Step", f"{self._at + 1}/{len(self._views)}")

    def keys(self) -> Iterable[Key]:
        return Key("→", "Next move", "step(1)"), Key("←", "Move before", "step(-1)"), BACK, QUIT

    def draw_body(self) -> None:
        record, scene = self._past.record, scene_of(self._views[self._at])
        position = None
        if self._at < len(self._decisions):
            move, (position, first, *_) = record.moves[self._at], self._decisions[self._at]
            chose = move if move is first else f"{first}, and then {move}"
            scene = scene._replace(headline=f"You chose {chose}.")
        self.felt.lay(scene, felt_print(record.rules))
        self.hints.advise(record.rules, position, idle="The round is over.", why=False)

    def standing_notice(self) -> Text:
        if self._at < len(self._decisions):
            return verdict_text(verdict_on(self._past.record.rules, self._decisions[self._at]))
        return Text(" ".join(side_bets(self._views[self._at])))

    def action_step(self, by: int) -> None:
        self._at = clamp(self._at + by, 0, len(self._views) - 1)

    def action_go_on(self) -> None:
        self.action_step(1)

    def action_move(self, word: str) -> None:
        raise IllegalMove("this round is over: the arrows step through it")
