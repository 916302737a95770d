"""Where the game's files are."""

import os
from pathlib import Path
from typing import Literal

APP_NAME = "tui-blackjack"


def assets_folder() -> Path:
    """Inside the package when installed from a wheel; beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / "assets" if (package / "assets").is_dir() else package.parent / "assets"


def player_folder(kind: Literal["data", "config", "cache", "log"]) -> Path:
    if home := os.environ.get("TUI_BLACKJACK_HOME"):
        return Path(home).expanduser()
    from platformdirs import PlatformDirs

    folder: Path = getattr(PlatformDirs(APP_NAME, appauthor=False), f"user_{kind}_path")
    return folder


def settings_file() -> Path:
    return player_folder("config") / "settings.toml"
