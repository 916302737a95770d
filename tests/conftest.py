import gc
import io
import json
import shlex
import shutil
from datetime import datetime
from functools import cache
from typing import NamedTuple

import pytest
import time_machine

import tui_blackjack.solver.calculation  # noqa: F401 - it limits numpy's threads
from tests.helpers import DATA, SIX_TO_FIVE, TABLES
from tui_blackjack.cli.main import main
from tui_blackjack.store.database import saved_file
from tui_blackjack.strategy.advisor import shared_advisor

gc.set_threshold(100_000)  # collecting as often as usual takes a tenth of the run
_BUILT_IN = {table.rules for table in TABLES.values()}
_kept = cache(shared_advisor.__wrapped__)


def _kept_if_built_in(rules, points):
    """Those owe nothing to a test's folder, and their charts take a while to make again."""
    return (_kept if rules in _BUILT_IN else shared_advisor)(rules, points)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test saves into an empty folder of its own."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("TUI_BLACKJACK_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.setattr("tui_blackjack.play.tour.valuing.ROUNDS", 300)  # for a rough chance
    shared_advisor.cache_clear()
    monkeypatch.setattr("tui_blackjack.strategy.advisor.shared_advisor", _kept_if_built_in)
    return folder


@pytest.fixture(autouse=True)
def clock():
    """Every test begins at the same noon, so that none meets midnight."""
    with time_machine.travel(datetime(2026, 12, 31, 12).timestamp()) as traveller:
        yield traveller


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def json_lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def refusal(self):
        assert self.status == 2
        assert self.err.count("\n") == 1
        return self.err


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs a command in this process."""

    def run(command, *more, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = main([*shlex.split(command), *map(str, more)])
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def first_format():
    shutil.copy(DATA / "saved-v1.db", saved_file())
    return saved_file()


@pytest.fixture
def file(home):
    """A table of the player's own."""
    (home / "mine.toml").write_text(SIX_TO_FIVE)
    return home / "mine.toml"
