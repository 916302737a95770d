"""The game's files: where they are, reading and editing TOML, and cached results."""

import json
import os
import tomllib
from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar

from tui_blackjack.engine import BadInput

APP_NAME = "tui-blackjack"
LARGEST_TOML = 64 * 1024
_MOST_DOTS = 500  # on a line
_DEEPEST = 10
_EXAMPLE = 'name = "word", name = 6 or name = true'
_Result = TypeVar("_Result")


def assets_folder() -> Path:
    """Return the assets folder: inside the package in a wheel, or beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / "assets" if (package / "assets").is_dir() else package.parent / "assets"


def player_folder(kind: Literal["data", "config", "cache", "log"]) -> Path:
    """Return the player's folder for that kind of file. TUI_BLACKJACK_HOME overrides all."""
    if home := os.environ.get("TUI_BLACKJACK_HOME"):
        return Path(home).expanduser()
    from platformdirs import PlatformDirs

    folder: Path = getattr(PlatformDirs(APP_NAME, appauthor=False), f"user_{kind}_path")
    return folder


def settings_file() -> Path:
    return player_folder("config") / "settings.toml"


def read_toml(path: Path, mend: Callable[[str], str] = str) -> dict[str, Any]:
    """Read a TOML file, with its top-level keys in lower case.

    `mend` corrects the text before it is parsed. An error names the cause; the caller names the
    file.
    """
    text = mend(_read_text(path))
    # Checked first, since the parser's time and memory grow with the square of a key's parts.
    if any(line.count(".") > _MOST_DOTS for line in text.splitlines()):
        raise BadInput(f"a line has more than the limit of {_MOST_DOTS} dots")
    try:
        written = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInput(f"not valid TOML: {error}. Write lines like {_EXAMPLE}") from None
    _check_size(written)
    data = {key.lower(): value for key, value in written.items()}
    if len(data) != len(written):
        raise BadInput("a key is given twice, in different letter cases")
    return data


def edit_toml(path: Path, changes: Mapping[str, Any], mend: Callable[[str], str] = str) -> None:
    """Set some keys in a file that `read_toml` accepts, or a new one. Its other lines are kept."""
    import tomlkit

    text = mend(_read_text(path)) if path.exists() else ""
    document = tomlkit.parse(text.replace("\r\n", "\n"))
    _update(document, changes)
    newline = "\r\n" if "\r\n" in text else "\n"
    write_atomically(path, document.as_string().replace("\n", newline).encode())


def _update(section: MutableMapping[str, Any], changes: Mapping[str, Any]) -> None:
    as_written = {key.lower(): key for key in section}
    for key, value in changes.items():
        if isinstance(value, Mapping) and key in as_written:
            _update(section[as_written[key]], value)
        else:
            section[as_written.get(key, key)] = value


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_TOML + 1)
        if len(content) > LARGEST_TOML:
            raise BadInput(f"the file is larger than the limit of {LARGEST_TOML // 1024} KB")
        return content.decode("utf-8-sig")
    except OSError as error:
        raise BadInput(f"cannot read the file: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadInput("the file is not UTF-8 text: save it as UTF-8") from None


def _check_size(value: object, depth: int = 0) -> None:
    """Reject data that is too deep or too large for Python to quote in an error."""
    if depth > _DEEPEST:
        raise BadInput(f"keys or lists are nested deeper than the limit of {_DEEPEST}")
    if isinstance(value, int) and value.bit_length() > 64:
        raise BadInput("a number is larger than TOML's limit of 64 bits")
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            _check_size(each, depth + 1)


@cache
def read_asset(name: str) -> dict[str, Any]:
    """Read one of the game's own TOML files. The result is shared, so do not change it."""
    return read_toml(assets_folder() / f"{name}.toml")


def write_atomically(path: Path, content: bytes) -> None:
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
    """Return the path of a file of precomputed results that comes with the game."""
    return assets_folder() / "ev" / name


@cache
def read_shipped(name: str) -> dict[str, Any]:
    """Read a JSON file of precomputed results that comes with the game."""
    return dict(json.loads(shipped_file(name).read_bytes()))


def read_cached(
    name: str, cached: Path, key: str, read: Callable[[Any], _Result]
) -> _Result | None:
    """Look up a result in the shipped file `name`, then in the cache file; None if absent.

    A cache that is missing or damaged only costs doing the work again.
    """
    with suppress(OSError, ValueError, LookupError, TypeError):
        return read(read_shipped(name).get(key) or json.loads(cached.read_bytes())[key])
    return None


def write_cached(cached: Path, key: str, result: object) -> None:
    """Save a result to a cache file, ignoring any failure to write."""
    with suppress(OSError):
        write_atomically(cached, json.dumps({key: result}).encode())
