"""The tables that come with the game."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from tui_blackjack.config.files import assets_folder, read_asset, read_toml
from tui_blackjack.config.rule_words import name_of_rule
from tui_blackjack.engine import BadInput, Rules, Table, pluralise, printable
from tui_blackjack.engine.errors import unknown_name_error
from tui_blackjack.engine.rules import LIMITS, read_rules

USUAL_TABLE = "six-deck"  # the ordinary game, which shorthand and the coach start from
GAMES = "switch", "single-deck", "six-deck", "free-bet", "spanish-21"  # the others are variants
_LONGEST_CHANGES = 32  # letters, in a title


class PublishedEdge(NamedTuple):
    """A house edge from a published source."""

    house_edge: float
    source: str


class Availability(NamedTuple):
    """Where a built-in table is dealt, and whether it is rare in casinos."""

    where: str
    rarely: bool = False  # in a casino


@cache
def built_in_tables() -> dict[str, Table]:
    tables: dict[str, Table] = {}
    for name, written in read_asset("tables").items():
        data = dict(written)
        title, about, _ = map(data.pop, ("title", "about", "dealt"))
        rules = variant_rules(data, tables) if "base" in data else read_rules(data)
        tables[name] = Table(name, title, rules, data.get("base"), about)
    return tables


def game_of(table: Table) -> str | None:
    """Return which of the GAMES a table is a version of, or None if it is not built in."""
    if table != built_in_tables().get(table.name):
        return None
    return table.name if table.name in GAMES else table.base


def availability_of(name: str) -> Availability:
    return Availability(**read_asset("tables")[name]["dealt"])


def is_rare(table: Table) -> bool:
    """Return whether this is a built-in table that casinos rarely deal."""
    return bool(game_of(table)) and availability_of(table.name).rarely


def usual_base(rules: Rules) -> str:
    """Return the name of the built-in table that these rules are a variant of by default."""
    return "switch" if rules.can_switch else USUAL_TABLE


def recorded_table(name: str, rules: Rules) -> Table:
    """Return the table that a saved round was dealt at, even if its file has changed."""
    return listed_table(name, rules)._replace(rules=rules)


def listed_table(name: str, rules: Rules) -> Table:
    """Return the table that a saved round counts towards in totals.

    A built-in table is still the same table if the round was saved with a fresh shoe every round.
    """
    table = built_in_tables().get(name)
    if table and rules in (table.rules, table.rules._replace(penetration=0)):
        return table
    first, _, rest = name.partition(" ")
    base = built_in_tables().get(usual_base(rules) if re.fullmatch("[1-8]D", first) else first)
    if base and rest:
        from tui_blackjack.config.shorthand import is_all_shorthand

        if is_all_shorthand(rest):  # or else it is a file whose name begins with a table's
            return Table(name, variant_title(base, rules), rules)
    return Table(name, printable(name), rules)


def variant_title(base: Table, rules: Rules) -> str:
    """Build a title from what differs from `base`, as "Six Deck, with surrender".

    Limits and penetration are named only if nothing else differs.
    """
    changed, title = [*rules.unlike(base.rules)], base.title
    if "decks" in changed and base.about and "Deck" in title:
        title, changed = "Blackjack", ["decks", *rules.unlike(built_in_tables()[USUAL_TABLE].rules)]
    keys = [key for key in dict.fromkeys(changed) if key not in (*LIMITS, "penetration")]
    if not keys:
        if any(key in changed for key in LIMITS):
            title += f", {rules.min_bet}-{rules.max_bet}"
        if "penetration" in changed:
            title += f" ({rules.penetration}%)" if rules.penetration else " (CSM)"
        return title
    main_keys = [key for key in keys if "side" not in key] or keys[:1]
    named = [name_of_rule(rules, key) for key in main_keys]
    is_too_long = len(named) > 2 or len("".join(named)) > _LONGEST_CHANGES
    if is_too_long and len(named) > 1:
        named = [named[0], pluralise(len(named) - 1, "more change")]
    return f"{title}, with {' and '.join(named)}"


def published_edge(rules: Rules) -> PublishedEdge | None:
    for figure in read_toml(assets_folder() / "published.toml")["figure"]:
        if variant_rules(figure["table"], built_in_tables()).strategy_key == rules.strategy_key:
            return PublishedEdge(figure["house_edge"], figure["source"])
    return None


def variant_rules(data: Mapping[str, Any], bases: Mapping[str, Table]) -> Rules:
    """Parse rules that are written as changes to the table that their "base" names."""
    for key in data:
        if key != "base" and key not in Rules._fields:
            raise unknown_name_error("key", key, ["base", "title", *Rules._fields])
    if "base" not in data:
        raise BadInput(f"base is missing: it must name one of {', '.join(bases)}")
    base = bases.get(str(data["base"]).strip().lower())
    if base is None:
        raise unknown_name_error("base", data["base"], bases)
    return read_rules({key: value for key, value in data.items() if key != "base"}, base.rules)
