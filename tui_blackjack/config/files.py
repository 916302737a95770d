"""The game's files: where they are, the TOML that a player writes, and results that are kept."""

import json
import os
import tomllib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar

from tui_blackjack.engine import BadInput

APP_NAME = "tui-blackjack"
LARGEST_TOML = 64 * 1024
_EXAMPLE = 'name = "word", name = 6 or name = true'
_Result = TypeVar("_Result")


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


def read_toml(path: Path, mend: Callable[[str], str] = str) -> dict[str, Any]:
    """The file's keys, in lower case. An error names the cause; the caller names the file."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_TOML + 1)
        if len(content) > LARGEST_TOML:
            raise BadInput(f"the file is larger than the limit of {LARGEST_TOML // 1024} KB")
        written = tomllib.loads(mend(content.decode("utf-8-sig")))
    except OSError as error:
        raise BadInput(f"cannot read the file: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadInput("the file is not UTF-8 text: save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"not valid TOML: {error}. Write lines like {_EXAMPLE}") from None
    data = {key.lower(): value for key, value in written.items()}
    if len(data) != len(written):
        raise BadInput("a key is given twice, in different letter cases")
    return data


@cache
def read_asset(name: str) -> dict[str, Any]:
    """One of the game's own. Do not change what it gives."""
    return read_toml(assets_folder() / f"{name}.toml")


def write_whole(path: Path, content: bytes) -> None:
    path = Path(os.path.realpath(path))  # a link stays one, and its target is written
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(content)
        with suppress(FileNotFoundError):
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def shipped_file(name: str) -> Path:
    return assets_folder() / "ev" / name


@cache
def shipped(name: str) -> dict[str, Any]:
    return dict(json.loads(shipped_file(name).read_bytes()))


def kept(name: str, cached: Path, key: str, read: Callable[[Any], _Result]) -> _Result | None:
    """A cache that is missing or damaged only costs doing the work again."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        return read(shipped(name).get(key) or json.loads(cached.read_bytes())[key])
    return None


def keep(cached: Path, key: str, result: object) -> None:
    with suppress(OSError):
        write_whole(cached, json.dumps({key: result}).encode())
