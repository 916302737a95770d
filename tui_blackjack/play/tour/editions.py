"""The Tour's editions: each one's file, laid over that of the edition that it extends."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from tui_blackjack.config.files import read_asset
from tui_blackjack.engine import BadInput
from tui_blackjack.play.tour.seeds import EDITIONS

EditionData = Mapping[str, Any]


@cache
def edition_data(edition: int) -> EditionData:
    """Return all of an edition's data: what it inherits, less the favours that it retires."""
    own = _own_data(edition)
    if "extends" not in own:
        return own
    data = _merged(edition_data(own["extends"]), own)
    retired = own.get("retires", ())
    return data | {"favours": {k: v for k, v in data["favours"].items() if k not in retired}}


def lineage(edition: int) -> Iterator[int]:
    """Yield an edition and those that it extends. A name means the same thing in all of them."""
    yield edition
    if earlier := _own_data(edition).get("extends"):
        yield from lineage(earlier)


def _own_data(edition: int) -> EditionData:
    if edition not in EDITIONS:
        raise BadInput("that tour is of no edition that this version has")
    return read_asset(f"tour/{EDITIONS[edition]}")


def _merged(earlier: EditionData, later: EditionData) -> dict[str, Any]:
    """Merge tables key by key, at any depth. Any other value, such as a list, is replaced."""
    both = (k for k, value in later.items() if isinstance(value, Mapping) and k in earlier)
    return {**earlier, **later, **{key: _merged(earlier[key], later[key]) for key in both}}
