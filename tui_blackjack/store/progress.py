"""What a player has shown that they know, kept for each set of rules."""

from tui_blackjack.engine.rules import Rules
from tui_blackjack.store.database import Database
from tui_blackjack.store.purse import now
from tui_blackjack.store.records import Score
from tui_blackjack.store.rows import Row


class Progress:
    def __init__(self, database: Database, rules: Rules) -> None:
        self._database = database
        self._strategy = rules.strategy_key

    def note(self, subject: str, up: int, right: bool) -> None:
        self._database.insert(
            "knowledge",
            """ON CONFLICT (strategy, subject, up)
            DO UPDATE SET streak = CASE WHEN excluded.streak > 0 THEN streak + 1 ELSE -1 END""",
            strategy=self._strategy,
            subject=subject,
            up=up,
            streak=1 if right else -1,
        )

    def known(self) -> dict[tuple[str, int], bool]:
        """By subject and up card. After a mistake it takes two right answers."""

        def decode(row: Row) -> tuple[tuple[str, int], bool]:
            return (row.get("subject", str), row.get("up", int)), row.get("streak", int) > 0

        sql = "SELECT * FROM knowledge WHERE strategy = ?"
        return dict(self._database.read(decode, sql, self._strategy))

    def add_score(self, score: Score) -> None:
        self._database.insert("scores", strategy=self._strategy, ended_at=now(), **score._asdict())

    def scores(self, topic: str) -> list[Score]:
        """The oldest first."""
        sql = "SELECT * FROM scores WHERE strategy = ? AND topic = ? ORDER BY rowid"
        return self._database.read(_score, sql, self._strategy, topic)


def all_scores(database: Database) -> list[Score]:
    return database.read(_score, "SELECT * FROM scores")


def questions_answered(database: Database) -> int:
    return sum(database.read(lambda row: row.get("answered", int), "SELECT * FROM drill_clocks"))


def _score(row: Row) -> Score:
    return Score._make(row.get(name, kind) for name, kind in Score.__annotations__.items())
