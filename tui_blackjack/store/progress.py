"""What a player has shown that they know: for each set of rules, and in milestones."""

from collections.abc import Sequence
from datetime import date

from tui_blackjack.engine import BadInput, Move, Position, Rules
from tui_blackjack.store.database import Database
from tui_blackjack.store.entries import DrillScore, ExamQuestion, MissedPosition
from tui_blackjack.store.preferences import Preferences, recent_answers
from tui_blackjack.store.purse import now
from tui_blackjack.store.rows import DatabaseRow

RECENT_ANSWERS = 60  # unaided ones, by which readiness is judged
_MOST_AT_ONCE = 1_000  # the costliest; the rest come up as these are learnt


class LearningProgress:
    """The saved progress for one set of rules: known plays, scores and any unfinished exam."""

    def __init__(self, database: Database, rules: Rules) -> None:
        self._database = database
        self._strategy = rules.strategy_key

    def note(self, subject: str, up: int, right: bool) -> None:
        """Record a right or wrong answer on a subject against an up card."""
        self._database.insert(
            "knowledge",
            """ON CONFLICT (strategy, subject, up)
            DO UPDATE SET streak = CASE WHEN excluded.streak > 0 THEN streak + 1 ELSE -1 END""",
            strategy=self._strategy,
            subject=subject,
            up=up,
            streak=1 if right else -1,
        )

    def note_unaided(self, is_sound: bool) -> None:
        """Record an answer given with no help. It is sound unless it is a clear mistake."""
        preferences, key = Preferences(self._database), recent_answers(self._strategy)
        preferences[key] = f"{preferences[key]}{is_sound:d}"[-RECENT_ANSWERS:]

    def recent_answers(self) -> list[bool]:
        """Return whether each of the latest unaided answers was sound, the oldest first."""
        return [mark == "1" for mark in Preferences(self._database)[recent_answers(self._strategy)]]

    def known(self) -> dict[tuple[str, int], bool]:
        """Return whether each subject and up card is known. A mistake takes two right answers."""

        def decode(row: DatabaseRow) -> tuple[tuple[str, int], bool]:
            return (row.get("subject", str), row.get("up", int)), row.get("streak", int) > 0

        sql = "SELECT * FROM knowledge WHERE strategy = ?"
        return dict(self._database.read(decode, sql, self._strategy))

    def add_score(self, score: DrillScore) -> None:
        self._database.insert("scores", strategy=self._strategy, ended_at=now(), **score._asdict())

    def scores(self, topic: str) -> list[DrillScore]:
        """Return the scores on a topic, the oldest first."""
        sql = "SELECT * FROM scores WHERE strategy = ? AND topic = ? ORDER BY rowid"
        return self._database.records(DrillScore, sql, self._strategy, topic)

    def exam_paper(self) -> list[ExamQuestion]:
        """Return the questions of the unfinished exam, or an empty list."""
        sql = "SELECT * FROM exam_questions WHERE strategy = ? ORDER BY number"
        return self._database.read(_decode_exam_question, sql, self._strategy)

    def save_exam_paper(self, paper: Sequence[ExamQuestion]) -> None:
        with self._database.transaction():
            self._database.run("DELETE FROM exam_questions WHERE strategy = ?", self._strategy)
            for number, question in enumerate(paper):
                key = {"strategy": self._strategy, "number": number}
                self._database.insert("exam_questions", **key, **question._asdict())


def all_scores(database: Database) -> list[DrillScore]:
    return database.records(DrillScore, "SELECT * FROM scores")


def questions_answered(database: Database) -> int:
    return sum(database.numbers("SELECT answered FROM drill_clocks"))


def milestones_reached(database: Database) -> dict[str, date]:
    sql = "SELECT * FROM milestones"
    return dict(database.read(lambda row: (row.get("name", str), row.day("reached_on")), sql))


def reach_milestone(database: Database, name: str) -> None:
    database.insert("milestones", name=name, reached_on=str(date.today()))


def _decode_exam_question(row: DatabaseRow) -> ExamQuestion:
    position = row.get("position", Position)
    move = row["move"] and row.get("move", Move)
    if move is not None and move not in position.moves:
        raise BadInput("an exam has an answer that is no legal move")
    return ExamQuestion(position, row.get("weight", float), move, row.get("seconds", float))


class MissedPositions:
    """The saved positions that the player got wrong, which drills repeat until learnt."""

    def __init__(self, database: Database, rules: Rules) -> None:
        self._database = database
        self._strategy = rules.strategy_key

    def to_learn(self) -> list[MissedPosition]:
        """Return the missed positions, the costliest first."""
        sql = "SELECT * FROM lessons WHERE strategy = ? ORDER BY weight DESC LIMIT ?"
        return self._database.records(MissedPosition, sql, self._strategy, _MOST_AT_ONCE)

    def clock(self) -> int:
        """Return the number of drill questions answered, by which repeats are scheduled."""
        sql = "SELECT answered FROM drill_clocks WHERE strategy = ?"
        return sum(self._database.numbers(sql, self._strategy))

    def add(self, position: Position, weight: float) -> None:
        """Add a position that was missed at the table. It is due in the next drill."""
        again = "ON CONFLICT (strategy, key) DO UPDATE SET weight = weight + excluded.weight"
        self._insert(MissedPosition(position, weight), f"{again}, streak = 0, due = 0")

    def save_answer(self, position: Position, missed: MissedPosition | None) -> None:
        """Advance the clock, and reschedule a position, or forget it if `missed` is None."""
        database, strategy = self._database, self._strategy
        with database.transaction():
            one_more = "ON CONFLICT (strategy) DO UPDATE SET answered = answered + 1"
            database.insert("drill_clocks", one_more, strategy=strategy, answered=1)
            sql = "DELETE FROM lessons WHERE strategy = ? AND key = ?"
            database.run(sql, strategy, position.key)
            if missed:
                self._insert(missed)

    def _insert(self, missed: MissedPosition, on_conflict: str = "") -> None:
        key = {"strategy": self._strategy, "key": missed.position.key}
        self._database.insert("lessons", on_conflict, **key, **missed._asdict())
