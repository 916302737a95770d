import sqlite3
from contextlib import closing

import pytest

from tests.helpers import on_disk, play, sit
from tools.players import play_rounds
from tui_blackjack.engine import Move
from tui_blackjack.store import schema
from tui_blackjack.store.database import saved_file
from tui_blackjack.store.errors import DamagedError, UnwritableError
from tui_blackjack.store.purse import Purse


def test_a_full_disk_stops_the_move_and_unsaved_play_goes_on():
    session = sit("switch", player=on_disk())
    database = session.player.database
    database.run("PRAGMA max_page_count = 1")
    with pytest.raises(UnwritableError, match="disk is full"):
        play_rounds(session, 500)
    saved, before = sit(player=on_disk()), saved_file().read_bytes()
    assert saved.chips.bankroll == session.chips.bankroll
    assert saved.rounds.position == session.rounds.position
    database.continue_unsaved(keep=True)
    unsaved = sit("switch", player=session.player)
    assert (unsaved.chips.bankroll, unsaved.rounds.position) == (
        saved.chips.bankroll,
        saved.rounds.position,
    )
    while unsaved.rounds.in_round:
        unsaved.play(unsaved.rounds.view.moves[1])
    play_rounds(unsaved, 20)
    assert saved_file().read_bytes() == before


def test_a_read_only_file_stops_the_move():
    session = sit(cards="T 7 8 K", player=on_disk())
    session.deal()
    session.player.database.run("PRAGMA query_only = ON")
    with pytest.raises(UnwritableError, match="read-only"):
        session.play(Move.STAND)
    assert session.rounds.in_round


def test_a_folder_that_cannot_be_made_offers_unsaved_play(run, home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("TUI_BLACKJACK_HOME", str(home / "file" / "folder"))
    assert "cannot save to" in run("play switch --plain", stdin="y\n").refusal
    out = run("play switch --plain", stdin="unsaved\n\n").out
    assert "Nothing is saved." in out
    assert "Dealer:" in out


def another_programs_database(content):
    with closing(sqlite3.connect(":memory:")) as other:
        other.execute("CREATE TABLE notes (text)")
        return other.serialize()


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"not a database, but somebody's notes" * 50,
        lambda content: b"x",
        lambda content: content[: len(content) // 2],
        lambda content: content[:20_480] + bytes(8192) + content[28_672:],
        another_programs_database,
    ],
)
def test_a_damaged_file_is_never_overwritten(run, first_format, home, damage):
    damaged = damage(first_format.read_bytes())
    first_format.write_bytes(damaged)
    for command in ("stats", "history", "play switch --plain"):
        assert f"{first_format} is damaged" in run(command, stdin="y\n").refusal
    assert run("play switch --plain", stdin="unsaved\n\n").status == 0
    assert first_format.read_bytes() == damaged
    assert "You have 1,000 chips" in run("play switch --plain", stdin="aside\n").out
    assert [path.read_bytes() for path in home.glob("*damaged*")] == [damaged]


def test_a_round_that_makes_no_sense_is_damage(first_format):
    player = on_disk()
    player.database.run("UPDATE open_rounds SET moves = 'split split', first_choices = ''")
    with pytest.raises(DamagedError):
        sit(player=player)


def test_a_newer_file_is_refused_untouched(run, first_format, home):
    with closing(sqlite3.connect(first_format)) as newer:
        newer.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS) + 1}")
    before = first_format.read_bytes()
    for command in ("stats", "reset --yes", "play switch --plain"):
        assert "newer version" in run(command, stdin="aside\n").refusal
    assert [path.read_bytes() for path in home.iterdir()] == [before]


@pytest.mark.parametrize(
    "mistake",
    [
        lambda purse: purse.database.run("SELECT nothing FROM rounds"),
        lambda purse: purse.database.insert("new_chips", purse=None),
        lambda purse: purse.database.read(lambda row: row + 1, "SELECT * FROM rounds"),
    ],
)
def test_a_fault_of_ours_is_a_crash_and_not_damage(run, first_format, monkeypatch, mistake):
    monkeypatch.setattr(Purse, "bankroll", mistake)
    ran = run("stats")
    assert (ran.status, "hit a fault" in ran.err, "damaged" in ran.err) == (1, True, False)


def test_a_column_that_has_lost_its_name_is_damage(run, first_format):
    first_format.write_bytes(first_format.read_bytes().replace(b"ended_at", b"ended_au"))
    assert "is damaged" in run("history").refusal


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE totals SET net = net + 32768",
        "UPDATE totals SET rounds = rounds + 1",
        "UPDATE totals SET luck_squares = 1",
        "UPDATE totals SET wagered = 'x'",
        "UPDATE totals SET purse = 'reel' WHERE purse = 'real'",
        "DELETE FROM totals",
        "DELETE FROM checksums",
    ],
)
def test_wrong_totals_are_mended_from_the_rounds(run, first_format, damage):
    true = run("stats --json").json
    database = on_disk().database
    sums = "SELECT * FROM totals WHERE purse = 'real'"
    before = database.run(sums)
    database.run(damage)
    assert run("stats --json").json == true
    assert database.run(sums) == before


def test_sound_totals_are_read_without_reading_the_history():
    def steps(rounds):
        session, taken = sit(), []
        play_rounds(session, rounds)
        session.player.database.connection().set_progress_handler(lambda: taken.append(1), 1)
        session.purse.bankroll()
        return len(taken)

    assert steps(200) <= steps(2) + 5


def test_wrong_totals_in_a_read_only_file_are_not_believed(first_format):
    player = on_disk()
    true = player.purse().bankroll()
    player.database.run("UPDATE totals SET net = 0")
    player.database.run("PRAGMA query_only = ON")
    assert player.purse().bankroll() == true


def test_an_unfinished_round_with_too_few_cards_is_damage():
    play(sit(cards="2 7 3 K", player=on_disk()))
    on_disk().database.run("UPDATE open_rounds SET cards = substr(cards, 1, 14)")
    with pytest.raises(DamagedError):
        sit(player=on_disk())
