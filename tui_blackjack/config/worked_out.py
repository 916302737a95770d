"""Results that take seconds to work out, as JSON: shipped for built-in tables, and else cached."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from tui_blackjack.config.files import write_whole
from tui_blackjack.config.folders import assets_folder

_Result = TypeVar("_Result")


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
