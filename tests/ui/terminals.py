"""What the tests in a pseudo-terminal share. They go by the chips, which no rewording changes."""

import pytest

SEATED, DEALT, WON = "1,000", "990", "1,010"


@pytest.fixture(autouse=True)
def compiled_once(tmp_path_factory, monkeypatch):
    """Where no bytecode is kept, each start of the game would spend seconds compiling Textual."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))
