"""The tables that a player can name: the built-in ones, and their own TOML files."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tui_blackjack.config.files import read_toml
from tui_blackjack.config.folders import assets_folder, player_folder, settings_file
from tui_blackjack.engine.errors import BadInput, printable, quoted, unknown
from tui_blackjack.engine.rules import Rules, Table, read_rules

# These names mean the built-in tables whatever files there are, as they always have. A table that
# is built in later gives way to a player's own of the same name.
_RESERVED_NAMES = (
    "switch",
    "switch-s17",
    "switch-22",
    "switch-taj",
    "switch-vegas",
    "single-deck",
    "single-deck-peek",
)


class Published(NamedTuple):
    house_edge: float
    source: str


@cache
def built_in_tables() -> dict[str, Table]:
    tables: dict[str, Table] = {}
    for name, data in read_toml(assets_folder() / "tables.toml").items():
        title = data.pop("title")
        rules = _variant_rules(data, tables) if "base" in data else read_rules(data)
        tables[name] = Table(name, title, rules, data.get("base"))
    return tables


def all_tables() -> tuple[list[Table], list[BadInput]]:
    """The built-in tables and then the player's, and what is wrong with each file that is none."""
    files = _own_table_files()
    taken = {_name_of(path).lower() for path in files}
    tables, faults = [table for name, table in built_in_tables().items() if name not in taken], []
    for path in files:
        try:
            tables.append(read_table(path))
        except BadInput as fault:
            faults.append(fault)
    return tables, faults


def _own_table_files() -> list[Path]:
    files = player_folder("config").glob("*.[tT][oO][mM][lL]")
    return sorted(p for p in files if p != settings_file() and not p.name.startswith("."))


def read_table(path: Path) -> Table:
    try:
        rules = _variant_rules(read_toml(path), built_in_tables())
    except BadInput as error:
        raise BadInput(f"{printable(path.name)}: {error}") from None
    name = printable(_name_of(path))
    return Table(name, name, rules)


def find_table(name: str) -> Table:
    """The file at that path, a file of that name in the settings folder, or a built-in table."""
    wanted = name.strip().lower()
    if wanted in _RESERVED_NAMES:
        return built_in_tables()[wanted]
    # pathlib raises on names that cannot exist, and expanduser on those that are not text.
    path = os.path.expanduser(name) if name.isprintable() else name  # noqa: PTH111
    if os.path.isfile(path):  # noqa: PTH113
        return read_table(Path(path))
    own = _own_table_files()
    exact = [f for f in own if f.name == name] or [f for f in own if f.stem == name]
    alike = exact or [file for file in own if wanted in (file.name.lower(), file.stem.lower())]
    if len(alike) > 1:
        names = " or ".join(printable(file.name) for file in alike)
        raise BadInput(f"{quoted(name)} could be {names}: write the one that you mean")
    if alike:
        return read_table(alike[0])
    if wanted in built_in_tables():
        return built_in_tables()[wanted]
    if wanted.endswith(".toml") or os.sep in name:
        raise BadInput(f"there is no table file {printable(name)[-200:]}")
    raise unknown("table", name, [*built_in_tables(), *(printable(_name_of(f)) for f in own)])


def recorded_table(name: str, rules: Rules) -> Table:
    """The table that a saved round was dealt at, whatever has become of its file."""
    built_in = built_in_tables().get(name)
    return built_in if built_in and built_in.rules == rules else Table(name, printable(name), rules)


def published_edge(rules: Rules) -> Published | None:
    for figure in read_toml(assets_folder() / "published.toml")["figure"]:
        if _variant_rules(figure["table"], built_in_tables()).strategy_key == rules.strategy_key:
            return Published(figure["house_edge"], figure["source"])
    return None


def _name_of(path: Path) -> str:
    return path.name if path.stem.lower() in _RESERVED_NAMES else path.stem


def _variant_rules(data: Mapping[str, Any], bases: Mapping[str, Table]) -> Rules:
    for key in data:
        if key != "base" and key not in Rules._fields:
            raise unknown("key", key, ["base", *Rules._fields])
    if "base" not in data:
        raise BadInput(f"base is missing: it must name one of {', '.join(bases)}")
    base = bases.get(str(data["base"]).strip().lower())
    if base is None:
        raise unknown("base", data["base"], bases)
    return read_rules({key: value for key, value in data.items() if key != "base"}, base.rules)
