"""The tables that come with the game."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from tui_blackjack.config.files import read_toml
from tui_blackjack.config.folders import assets_folder
from tui_blackjack.engine.errors import BadInput, printable, unknown
from tui_blackjack.engine.rules import Rules, Table, read_rules

USUAL_TABLE = "six-deck"  # the ordinary game, which shorthand and the coach start from
GAMES = "switch", "single-deck", "six-deck", "free-bet", "spanish-21"  # the others are variants


class Published(NamedTuple):
    house_edge: float
    source: str


@cache
def built_in_tables() -> dict[str, Table]:
    tables: dict[str, Table] = {}
    for name, data in read_toml(assets_folder() / "tables.toml").items():
        title, about = data.pop("title"), data.pop("about")
        rules = variant_rules(data, tables) if "base" in data else read_rules(data)
        tables[name] = Table(name, title, rules, data.get("base"), about)
    return tables


def usual_base(rules: Rules) -> str:
    return "switch" if rules.can_switch else USUAL_TABLE


def recorded_table(name: str, rules: Rules) -> Table:
    """The table that a saved round was dealt at, whatever has become of its file."""
    return listed_table(name, rules)._replace(rules=rules)


def listed_table(name: str, rules: Rules) -> Table:
    """The same, for sums: a built-in table is one, though its shoe was once fresh every round."""
    table = built_in_tables().get(name)
    if table and rules in (table.rules, table.rules._replace(penetration=0)):
        return table
    first, _, rest = name.partition(" ")
    base = built_in_tables().get(first)
    return Table(name, printable(f"{base.title}, {rest}" if base and rest else name), rules)


def published_edge(rules: Rules) -> Published | None:
    for figure in read_toml(assets_folder() / "published.toml")["figure"]:
        if variant_rules(figure["table"], built_in_tables()).strategy_key == rules.strategy_key:
            return Published(figure["house_edge"], figure["source"])
    return None


def variant_rules(data: Mapping[str, Any], bases: Mapping[str, Table]) -> Rules:
    for key in data:
        if key != "base" and key not in Rules._fields:
            raise unknown("key", key, ["base", "title", *Rules._fields])
    if "base" not in data:
        raise BadInput(f"base is missing: it must name one of {', '.join(bases)}")
    base = bases.get(str(data["base"]).strip().lower())
    if base is None:
        raise unknown("base", data["base"], bases)
    return read_rules({key: value for key, value in data.items() if key != "base"}, base.rules)
