import subprocess
import sys
from unittest.mock import Mock

import pytest

from tests.helpers import DATA
from tui_blackjack.store.backups import _back_up as back_up
from tui_blackjack.store.database import Database


def test_starting_afresh_asks_and_keeps_a_backup(run, first_format, home):
    before = run("history --json").out
    assert "Nothing was changed" in run("reset", stdin="\n").out
    assert run("history --json").out == before
    run("reset", stdin="y\n")
    assert run("stats --json").json["bankroll"] == 1000
    assert "with 1,081.50 chips after 4 rounds?" in run("restore", stdin="\n").out
    assert run("history --json").out == ""
    run("restore --yes")
    assert run("history --json").out == before
    assert len(list(home.glob("*backup*"))) == 2


def test_reset_sets_a_damaged_file_aside(run, first_format, home):
    truncated = first_format.read_bytes()[:30_000]
    first_format.write_bytes(truncated)
    assert "is damaged" in run("reset", stdin="n\n").out
    assert run("reset --yes").status == 0
    assert [path.read_bytes() for path in home.glob("*damaged*")] == [truncated]
    assert run("stats --json").json["bankroll"] == 1000


@pytest.mark.parametrize("damaged", [False, True])
def test_restoring_after_a_kill_in_mid_commit(run, first_format, home, damaged):
    before = run("history --json").out
    run("reset --yes")
    (backup,) = home.glob("*backup*")
    saved = backup.read_bytes()
    killed = """
import os, sqlite3, sys
file = sqlite3.connect(sys.argv[1])
file.execute("PRAGMA cache_size = 1")
file.executemany("INSERT INTO remembered VALUES (?, ?)", [(n, "x" * 999) for n in range(999)])
os._exit(0)
"""
    subprocess.run([sys.executable, "-c", killed, first_format], check=True)
    assert (home / "blackjack.db-journal").stat().st_size
    if damaged:
        first_format.write_bytes(b"notes" * 100)
    assert run("restore --yes", backup.name).status == 0
    assert run("history --json").out == before
    assert backup.read_bytes() == saved


def test_an_earlier_releases_backup_is_restored_where_nothing_is_saved(run):
    assert "no backup in" in run("restore").refusal
    assert run("restore --yes", DATA / "saved-v1.db").status == 0
    assert run("stats --json").json["rounds"] == 4


@pytest.mark.parametrize("content", [b"", b"notes" * 100, None])
def test_a_bad_backup_changes_nothing(run, first_format, home, content):
    if content is not None:
        (home / "copy.db").write_bytes(content)
    before = first_format.read_bytes()
    assert "copy.db" in run("restore --yes copy.db").refusal
    assert first_format.read_bytes() == before


@pytest.mark.parametrize("command", ["restore --yes", "reset --yes"])
def test_a_change_that_fails_leaves_no_newer_backup(run, first_format, home, monkeypatch, command):
    before = run("history --json").out
    run("reset --yes")
    backups = list(home.glob("*backup*"))

    def back_up_and_fill_the_disk(path):
        made = back_up(path)
        monkeypatch.setattr(Database, "connection", Mock(side_effect=OSError(28, "disk full")))
        return made

    with monkeypatch.context() as monkeypatch:
        monkeypatch.setattr("tui_blackjack.store.backups._back_up", back_up_and_fill_the_disk)
        assert "disk full" in run(command).refusal
    assert list(home.glob("*backup*")) == backups
    run("restore --yes")
    assert run("history --json").out == before
