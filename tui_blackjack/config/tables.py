"""Finding the table that a player names: built in, a file of their own, or in shorthand."""

import os
import re
from contextlib import suppress
from pathlib import Path

from tui_blackjack.config import shorthand
from tui_blackjack.config.built_in import USUAL_TABLE, built_in_tables, game_of, variant_title
from tui_blackjack.config.table_files import (
    RESERVED_NAMES,
    own_table_files,
    read_table,
    table_name_of,
)
from tui_blackjack.engine import CHIP, BadInput, Cents, Rules, Table, printable, quoted
from tui_blackjack.engine.errors import unknown_name_error
from tui_blackjack.engine.rules import HIGHEST_BET, LIMITS

_LONGEST_SHORTHAND = 300


def all_tables() -> tuple[list[Table], list[BadInput]]:
    """Return the built-in tables and then the player's, and an error for each bad file."""
    files = own_table_files()
    taken = {table_name_of(path).lower() for path in files}
    tables = [table for name, table in built_in_tables().items() if name not in taken]
    errors = []
    for path in files:
        try:
            tables.append(read_table(path))
        except BadInput as error:
            errors.append(error)
    return tables, errors


def find_table(text: str) -> Table:
    """Return the table that `text` names: a name, a path, shorthand, or a name with shorthand."""
    if table := _find_by_path_or_name(text):
        return table
    if table := _find_by_title(text):
        return table
    words = shorthand.split_words(text) if len(text) <= _LONGEST_SHORTHAND else []
    words = words or [text]
    are_rules = list(map(shorthand.is_shorthand, words))
    # A table's name, such as double-deck, may also be valid shorthand.
    is_a_name = re.match("(?i)[a-z]+-", words[0]) and _find_by_path_or_name(words[0])
    is_in_shorthand = are_rules[0] and not is_a_name
    if is_in_shorthand and all(are_rules):
        return _apply_shorthand(words, built_in_tables()[USUAL_TABLE], "")
    # A name may have several words. It takes in those that are no rule, and any more that it can.
    least = max((at for at, is_rule in enumerate(are_rules, 1) if not is_rule), default=1)
    for length in reversed(range(least, len(words))):
        name = " ".join(words[:length])
        if table := _find_by_path_or_name(name):
            return _apply_shorthand(words[length:], table, f"{name} ")
    if len(text) <= _LONGEST_SHORTHAND and (game := _find_game_in(text)):
        name, rules = game
        return _apply_shorthand(rules, _find_by_name(name) or built_in_tables()[name], f"{name} ")
    if is_in_shorthand:
        return _apply_shorthand(words, built_in_tables()[USUAL_TABLE], "")
    if table := _find_by_path_or_name(words[0]):
        return _apply_shorthand(words[1:], table, f"{words[0]} ")
    if text.lower().endswith(".toml") or os.sep in words[0]:
        raise BadInput(f"there is no table file {printable(text)[-200:]}")
    raise unknown_name_error(
        "table", words[0], [*built_in_tables(), *map(table_name_of, own_table_files())]
    )


def reload_table(dealt: Table) -> Table:
    """Reload a table that was played before from its file, or keep it if it has none.

    Once a file has gone, its name may mean a built-in table or shorthand, with other rules.
    """
    words = dealt.name.split(" ")
    with suppress(BadInput):
        now = _read_again(dealt)
        if dealt.rules in (now.rules, now.rules._replace(penetration=0)):  # as shoes once were
            return now
        if any(own_file(" ".join(words[:length])) for length in range(1, len(words) + 1)):
            return now
    return dealt


def _read_again(dealt: Table) -> Table:
    """Look a table up again by its name.

    The name counts as shorthand only if that gives the same name back, since a file may be
    `dd.toml`.
    """
    if table := _find_by_name(dealt.name):
        return table
    if table := _find_by_name(dealt.name.removesuffix(f" {_penetration_word(dealt.rules)}")):
        return with_penetration(table, dealt.rules.penetration)
    table = find_table(dealt.name)
    return table if table.name == dealt.name else dealt


def with_penetration(table: Table, penetration: int) -> Table:
    """Return the table with another penetration, and a name and title to match."""
    rules = table.rules._replace(penetration=penetration)
    was, now = _penetration_word(table.rules), _penetration_word(rules)
    name = table.name.removesuffix(f" {was}")
    title = table.title.removesuffix(f" ({was})")
    for same in (table, built_in_tables().get(name)):
        if same and same.rules == rules:
            return same
    title = f"{name} {now}" if title == table.name else f"{title} ({now})"
    return Table(f"{name} {now}", title, rules, table.built_on)


def with_placard(table: Table, placard: str) -> Table:
    """Apply the rules typed from a casino's placard to a table.

    Rules that it omits stay as at that table, unless it names another game.
    """
    name, words = _find_game_in(placard) or (table.name, shorthand.split_words(placard))
    if name not in (table.name, game_of(table)):
        table = built_in_tables()[name]
    return _apply_shorthand(words, table, f"{table.name} ") if words else table


def split_placard(table: Table) -> tuple[Table, str]:
    """Split a table into the listed table that it is based on, and shorthand for the rest."""
    if own_file(table.name):
        return table, ""
    for base in sorted(all_tables()[0], key=lambda each: -len(each.name)):
        name = table.name[: len(base.name) + 1]
        words = table.name[len(base.name) :]
        if name == f"{base.name} " and shorthand.is_all_shorthand(words):
            changed = table.rules.unlike(base.rules)
            if "boosts" not in changed:  # which have no shorthand: the base's file has changed
                return base, ", ".join(shorthand.word_for(table.rules, key) for key in changed)
    return table, ""


def with_minimum(table: Table, least: Cents) -> Table:
    """Return the table with another minimum bet, raising the maximum if need be."""
    if least % CHIP or not 1 <= least // CHIP <= HIGHEST_BET:
        raise BadInput(f"the lowest bet must be whole chips, from 1 to {HIGHEST_BET:,}")
    limits = f"{least // CHIP}-{max(table.rules.max_bet, least // CHIP)}"
    return _apply_shorthand([limits], table, f"{table.name} ")


def _penetration_word(rules: Rules) -> str:
    return shorthand.word_for(rules, "penetration")


def own_file(name: str) -> Path | None:
    """Return the table file in the settings folder that a name refers to, or None."""
    if name.lower() in RESERVED_NAMES:
        return None
    own = own_table_files()
    exact = [f for f in own if f.name == name] or [f for f in own if table_name_of(f) == name]
    alike = exact or [
        file for file in own if name.lower() in (file.name.lower(), file.stem.lower())
    ]
    if len(alike) > 1:
        names = " or ".join(printable(file.name) for file in alike)
        raise BadInput(f"{quoted(name)} could be {names}: write the one that you mean")
    return next(iter(alike), None)


def _find_by_path_or_name(name: str) -> Table | None:
    """Look up a table by path, then by file name in the settings folder, then as built in."""
    wanted = name.strip().lower()
    # pathlib raises on names that cannot exist, and expanduser on those that are not text.
    path = os.path.expanduser(name) if printable(name) == name else name  # noqa: PTH111
    if wanted not in RESERVED_NAMES and os.path.isfile(path):  # noqa: PTH113
        return read_table(Path(path))
    return _find_by_name(name.strip())


def _find_by_title(text: str) -> Table | None:
    """Look up a built-in table by its name in words, though "single deck" is also a rule."""
    name = "-".join(text.lower().split())
    return _find_by_name(name) if name in built_in_tables() else None


def _find_game_in(text: str) -> tuple[str, list[str]] | None:
    """Find a built-in table, such as "Spanish 21", in text; return its name and the rest."""
    readings = []
    for table in built_in_tables().values():
        for called in (table.name, table.title):
            parts = [part for part in re.findall(r"[^\s,-]+", called) if part != "Blackjack"]
            name = r"[\s,_-]*".join(map(re.escape, parts))
            for whole in (name, rf"blackjack[\s-]*{name}", rf"{name}[\s-]*blackjack"):
                if found := re.search(rf"(?i)(?<![^\s,;]){whole}:?(?![^\s,;])", text):
                    rest = shorthand.split_words(f"{text[: found.start()]} {text[found.end() :]}")
                    not_understood = sum(not shorthand.is_shorthand(word) for word in rest)
                    readings.append((not_understood, -len(found[0]), table.name, rest))
    return min(readings)[2:] if readings else None


def _find_by_name(name: str) -> Table | None:
    file = own_file(name)
    return read_table(file) if file else built_in_tables().get(name.lower())


def _apply_shorthand(words: list[str], base: Table, prefix: str) -> Table:
    """Apply shorthand to `base`, and return the table.

    It is a built-in table if one has those rules. Otherwise its name parses back to the same table.
    """
    rules = shorthand.read_shorthand(words, base.rules)
    for table in built_in_tables().values():
        if table.rules == rules and not own_file(table.name):
            return table
    changed = rules.unlike(base.rules).keys()
    name = printable(prefix.strip() or base.name)
    if not changed or not changed <= {*LIMITS, "penetration"} or rules.min_bet == rules.max_bet:
        name = printable(prefix + shorthand.shorthand_of(rules, base.rules))
        return Table(name, variant_title(base, rules), rules, base.built_on)
    if changed & {*LIMITS}:
        limits = f"{rules.min_bet}-{rules.max_bet}"
        limited = rules._replace(penetration=base.rules.penetration)
        base = Table(f"{name} {limits}", f"{base.title}, {limits}", limited, base.built_on)
    else:
        base = base._replace(name=name)
    return with_penetration(base, rules.penetration)
