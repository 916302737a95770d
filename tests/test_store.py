import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.helpers import DATA, ROOT, on_disk, play, sit
from tools.players import play_rounds
from tui_blackjack.config.settings import Settings, load_settings, save_settings
from tui_blackjack.engine.errors import BadInput
from tui_blackjack.engine.money import CHIP
from tui_blackjack.engine.moves import Move
from tui_blackjack.play.player import Style
from tui_blackjack.play.review import Review
from tui_blackjack.play.sitting import PlayedElsewhere
from tui_blackjack.store import schema
from tui_blackjack.store.database import Damaged, Unwritable, saved_file
from tui_blackjack.store.lessons import Lessons


@pytest.fixture
def first_format():
    shutil.copy(DATA / "saved-v1.db", saved_file())
    return saved_file()


def test_a_round_resumes_with_the_same_cards_to_come(home):
    def finish(sitting):
        while sitting.in_round:
            sitting.play(Move.HIT)
        return sitting.view

    uninterrupted = sit(cards="2 9 3 7")
    play(uninterrupted, "hit")
    play(sit(cards="2 9 3 7", player=on_disk()), "hit")
    resumed = sit("switch", player=on_disk(seed=99))
    assert resumed.table.name == "single-deck"
    assert finish(resumed) == finish(uninterrupted)
    resumed.deal()
    assert resumed.table.name == "switch"


def test_the_table_bet_and_hint_setting_are_remembered():
    sitting = sit("switch-taj", player=on_disk())
    sitting.set_bets(25 * CHIP, 0)
    sitting.toggle_hints()
    play_rounds(sitting, 1)
    again = sit(player=on_disk())
    assert (again.player.last_table().name, again.bet, again.hints_on) == ("switch-taj", 2500, True)


def test_the_bankroll_is_starting_chips_new_chips_and_history(run):
    sitting = sit("switch", "T T T 8 8 T", player=on_disk())
    sitting.set_bets(500 * CHIP, 0)
    play(sitting, "keep stand stand")
    play_rounds(sitting, 40)
    play(sit(cards="2 9 3 7", player=on_disk()))
    stats, history = run("stats --json").json, run("history --json")
    nets = [answer["net"] for answer in run("replay - --json", stdin=history.out).json_lines]
    assert nets == [record["net"] for record in history.json_lines]
    assert (stats["rounds"], stats["net"], stats["new_chips"]) == (41, sum(nets), 1000)
    assert stats["bankroll"] == 2000 + sum(nets)


def test_looking_makes_no_file(run, home):
    assert run("stats --json").json["bankroll"] == 1000
    assert run("history --json").out == ""
    assert not list(home.iterdir())


def test_two_copies_cannot_both_move_or_both_finish():
    first, second = sit(cards="T 7 8 K", player=on_disk()), sit(player=on_disk())
    first.deal()
    with pytest.raises(PlayedElsewhere):
        second.deal()
    assert second.view == first.view
    second.play(Move.STAND)
    with pytest.raises(PlayedElsewhere):
        first.play(Move.HIT)
    assert (first.in_round, first.purse.rounds(), first.bankroll) == (False, 1, 1010 * CHIP)


def test_copies_racing_lose_and_double_nothing(run, tmp_path):
    (tmp_path / "keys").write_text("\nn\nh\ns\ny\n" * 120)
    command = [sys.executable, "-m", "tui_blackjack", "play", "single-deck", "--plain"]
    games = []
    for number in range(3):
        with (tmp_path / "keys").open() as keys, (tmp_path / f"out{number}").open("w") as out:
            games.append(subprocess.Popen(command, stdin=keys, stdout=out, cwd=ROOT))
    assert [game.wait() for game in games] == [0, 0, 0]
    shown = "".join(path.read_text() for path in tmp_path.glob("out*"))
    history, stats = run("history --json").json_lines, run("stats --json").json
    assert sum(map(shown.count, ("You win", "You lose", "You break even"))) == len(history) > 50
    assert stats["bankroll"] == 1000 + stats["new_chips"] + sum(past["net"] for past in history)


@pytest.mark.skipif(sys.platform == "win32", reason="the kill test uses Unix terminals' module")
def test_kills_at_random_moments(home):
    from tools.kills import kill_repeatedly

    assert kill_repeatedly(home, 6) > 0


def test_a_full_disk_stops_the_move_and_unsaved_play_goes_on():
    sitting = sit("switch", player=on_disk())
    database = sitting.player.database
    database.run("PRAGMA max_page_count = 1")
    with pytest.raises(Unwritable, match="disk is full"):
        play_rounds(sitting, 500)
    saved, before = sit(player=on_disk()), saved_file().read_bytes()
    assert saved.bankroll == sitting.bankroll
    assert saved.position == sitting.position
    database.go_on_unsaved(keep=True)
    unsaved = sit("switch", player=sitting.player)
    assert (unsaved.bankroll, unsaved.position) == (saved.bankroll, saved.position)
    while unsaved.in_round:
        unsaved.play(unsaved.view.moves[1])
    play_rounds(unsaved, 20)
    assert saved_file().read_bytes() == before


def test_a_read_only_file_stops_the_move():
    sitting = sit(cards="T 7 8 K", player=on_disk())
    sitting.deal()
    sitting.player.database.run("PRAGMA query_only = ON")
    with pytest.raises(Unwritable, match="read-only"):
        sitting.play(Move.STAND)
    assert sitting.in_round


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
    for command in ("stats", "history", "reset --yes", "play switch --plain"):
        assert f"{first_format} is damaged" in run(command, stdin="y\n").refusal
    assert run("play switch --plain", stdin="unsaved\n\n").status == 0
    assert first_format.read_bytes() == damaged
    assert "You have 1,000 chips" in run("play switch --plain", stdin="aside\n").out
    assert [path.read_bytes() for path in home.glob("*damaged*")] == [damaged]


def test_a_round_that_makes_no_sense_is_damage(first_format):
    player = on_disk()
    player.database.run("UPDATE open_rounds SET moves = 'split split', first_choices = ''")
    with pytest.raises(Damaged):
        sit(player=player)


def test_a_newer_file_is_refused_untouched(run, first_format, home):
    with closing(sqlite3.connect(first_format)) as newer:
        newer.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS) + 1}")
    before = first_format.read_bytes()
    for command in ("stats", "reset --yes", "play switch --plain"):
        assert "newer version" in run(command, stdin="aside\n").refusal
    assert [path.read_bytes() for path in home.iterdir()] == [before]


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
    sitting = sit("switch", player=on_disk())
    assert (sitting.bet, sitting.hints_on) == (10 * CHIP, True)
    for move in (Move.DOUBLE, Move.STAND):
        sitting.play(move)
    assert sitting.view.outcome.net == 30 * CHIP
    practice = Review(sitting.player.purse(practice=True))
    assert [(habit.subject, habit.best) for habit in practice.habits] == [("hard 11", "double")]
    assert len(Lessons(sitting.player.database, practice.costliest[0].table.rules).to_learn()) == 1


def test_a_migration_runs_once_and_all_or_not_at_all(run, first_format, monkeypatch):
    before = first_format.read_bytes()
    new_column = "ALTER TABLE rounds ADD COLUMN note TEXT"
    released = list(schema.MIGRATIONS)
    monkeypatch.setattr("tui_blackjack.store.database.MIGRATIONS", [*released, (new_column, "?")])
    assert run("stats").status == 2
    assert first_format.read_bytes() == before
    monkeypatch.setattr("tui_blackjack.store.database.MIGRATIONS", [*released, (new_column,)])
    assert run("stats --json").json["rounds"] == run("stats --json").json["rounds"] == 4
    assert on_disk().database.run("PRAGMA user_version") == [(len(released) + 1,)]


def test_starting_afresh_asks_and_keeps_a_backup(run, first_format, home):
    before = run("history --json").out
    assert "Nothing was changed" in run("reset", stdin="\n").out
    assert run("history --json").out == before
    run("reset", stdin="y\n")
    assert run("stats --json").json["bankroll"] == 1000
    assert not sit(player=on_disk()).in_round
    (backup,) = home.glob("*backup*")
    backup.replace(first_format)
    assert run("history --json").out == before


def test_practice_leaves_the_bankroll_alone(run):
    play_rounds(sit(style=Style.HINTS, player=on_disk()), 5)
    assert (run("stats --json").json["bankroll"], run("history --json").out) == (1000, "")
    assert run("stats --practice --json").json["rounds"] == 5


def test_settings_are_saved_and_a_taken_key_is_swapped():
    save_settings(Settings(theme="light").with_key("hit", "s"))
    settings = load_settings()
    assert (settings.theme, settings.keys["hit"], settings.keys["stand"]) == ("light", "s", "h")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('them = "dark"', "did you mean 'theme'"),
        ('speed = "warp"', "slow, normal, fast, off"),
        ('[keys]\nhit = "s"', "hit and stand have the same key"),
        ('[keys]\nhit = "q"', "a letter but Q"),
        ('[keys]\nhti = "j"', "did you mean 'hit'"),
    ],
)
def test_a_bad_setting_is_named(home, text, cause):
    (home / "settings.toml").write_text(text)
    with pytest.raises(BadInput, match=cause):
        load_settings()
