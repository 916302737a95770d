"""Drill progress, kept for each set of rules."""

from tui_blackjack.engine.position import Position
from tui_blackjack.engine.rules import Rules
from tui_blackjack.store.database import Database
from tui_blackjack.store.entries import MissedPosition
from tui_blackjack.store.rows import Row, position_column, position_from

_MOST_AT_ONCE = 1_000  # the weightiest; the rest come up as these are learnt


class MissedPositions:
    def __init__(self, database: Database, rules: Rules) -> None:
        self._database = database
        self._strategy = rules.strategy_key

    def to_learn(self) -> list[MissedPosition]:
        sql = "SELECT * FROM lessons WHERE strategy = ? ORDER BY weight DESC LIMIT ?"
        return self._database.read(_missed_position, sql, self._strategy, _MOST_AT_ONCE)

    def clock(self) -> int:
        sql = "SELECT answered FROM drill_clocks WHERE strategy = ?"
        return sum(self._database.read(lambda row: row.get("answered", int), sql, self._strategy))

    def add(self, position: Position, weight: float) -> None:
        """What went wrong at the table is due in the next drill."""
        self._insert(
            MissedPosition(position, weight),
            """ON CONFLICT (strategy, key)
            DO UPDATE SET weight = weight + excluded.weight, streak = 0, due = 0""",
        )

    def save_answer(self, position: Position, missed: MissedPosition | None) -> None:
        database, strategy = self._database, self._strategy
        with database.transaction():
            database.insert(
                "drill_clocks",
                "ON CONFLICT (strategy) DO UPDATE SET answered = answered + 1",
                strategy=strategy,
                answered=1,
            )
            sql = "DELETE FROM lessons WHERE strategy = ? AND key = ?"
            database.run(sql, strategy, position.key)
            if missed:
                self._insert(missed)

    def _insert(self, missed: MissedPosition, on_conflict: str = "") -> None:
        columns = missed._asdict() | {"position": position_column(missed.position)}
        self._database.insert(
            "lessons", on_conflict, strategy=self._strategy, key=missed.position.key, **columns
        )


def _missed_position(row: Row) -> MissedPosition:
    position = position_from(row.get("position", str))
    return MissedPosition(
        position, row.get("weight", float), row.get("streak", int), row.get("due", int)
    )
