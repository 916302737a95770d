"""Drill progress, kept for each set of rules."""

from tui_blackjack.coach.prices import Decision, Lesson
from tui_blackjack.engine.moves import Position
from tui_blackjack.engine.rules import Rules
from tui_blackjack.store.database import Database
from tui_blackjack.store.rows import position_column, position_from

_MOST_AT_ONCE = 1_000  # the weightiest; the rest come up as these are learnt


class Lessons:
    def __init__(self, database: Database, rules: Rules) -> None:
        self._database = database
        self._strategy = rules.strategy_key

    def to_learn(self) -> list[Lesson]:
        rows = self._database.run(
            """SELECT position, weight, streak, due FROM lessons
            WHERE strategy = ? ORDER BY weight DESC LIMIT ?""",
            *(self._strategy, _MOST_AT_ONCE),
        )
        with self._database.decoding():
            return [Lesson(position_from(position), *rest) for position, *rest in rows]

    def clock(self) -> int:
        sql = "SELECT coalesce(max(answered), 0) FROM drill_clocks WHERE strategy = ?"
        return int(self._database.run(sql, self._strategy)[0][0])

    def add_mistake(self, mistake: Decision) -> None:
        """A mistake at the table is due in the next drill."""
        position = mistake.position
        self._database.run(
            """INSERT INTO lessons VALUES (?, ?, ?, ?, 0, 0) ON CONFLICT (strategy, key)
            DO UPDATE SET weight = weight + excluded.weight, streak = 0, due = 0""",
            *(self._strategy, position.key, position_column(position), mistake.loss),
        )

    def save_answer(self, position: Position, lesson: Lesson | None) -> None:
        database, key = self._database, (self._strategy, position.key)
        with database.transaction():
            database.run(
                "REPLACE INTO drill_clocks VALUES (?, ?)", self._strategy, self.clock() + 1
            )
            database.run("DELETE FROM lessons WHERE strategy = ? AND key = ?", *key)
            if lesson:
                database.insert("lessons", (*key, position_column(position), *lesson[1:]))
