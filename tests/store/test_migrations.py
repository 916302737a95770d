from tests.helpers import on_disk, sit
from tui_blackjack.engine import CHIP, Move
from tui_blackjack.play.records.review import Review
from tui_blackjack.store import schema
from tui_blackjack.store.database import Database, layout_checksum
from tui_blackjack.store.progress import MissedPositions


def test_a_file_of_the_first_format_opens_whole(run, first_format):
    stats = run("stats --json").json
    assert (stats["bankroll"], stats["rounds"], stats["net"], stats["new_chips"]) == (
        1081.5,
        4,
        -918.5,
        1000,
    )
    replayed = run("replay - --json", stdin=run("history --json").out).json_lines
    assert [answer["net"] for answer in replayed] == [-1000, 60, 16.5, 5]
    session = sit("switch", player=on_disk())
    assert (session.chips.bet, session.coach.hints_on) == (10 * CHIP, True)
    for move in (Move.DOUBLE, Move.STAND):
        session.play(move)
    assert session.rounds.view.outcome.net == 30 * CHIP
    practice = Review(session.player.purse(practice=True))
    assert [(habit.subject, habit.best) for habit in practice.habits] == [("hard 11", "double")]
    assert (
        len(MissedPositions(session.player.database, practice.costliest[0].table.rules).to_learn())
        == 1
    )


def test_a_migration_runs_once_and_all_or_not_at_all(run, first_format, monkeypatch):
    before = first_format.read_bytes()
    new_column = "ALTER TABLE rounds ADD COLUMN note TEXT"
    released = list(schema.MIGRATIONS)
    monkeypatch.setattr("tui_blackjack.store.schema.MIGRATIONS", [*released, (new_column, "?")])
    assert run("stats").status == 1
    assert first_format.read_bytes() == before
    monkeypatch.setattr("tui_blackjack.store.schema.MIGRATIONS", [*released, (new_column,)])
    assert run("stats --json").json["rounds"] == run("stats --json").json["rounds"] == 4
    assert on_disk().database.run("PRAGMA user_version") == [(len(released) + 1,)]


def test_the_newest_layout_is_known_by_its_checksum(first_format):
    for database in (Database(None), Database(first_format)):
        assert layout_checksum(database.connection()) == schema.LAYOUT_CHECKSUM
