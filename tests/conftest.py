import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test saves into a folder of its own, which does not exist yet."""
    folder = tmp_path / "home"
    monkeypatch.setenv("TUI_BLACKJACK_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder
