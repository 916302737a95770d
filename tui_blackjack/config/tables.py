"""Finding the table that a player names: built in, a file of their own, or in shorthand."""

import os
from pathlib import Path

from tui_blackjack.config.built_in import USUAL_TABLE, built_in_tables
from tui_blackjack.config.shorthand import is_shorthand, read_shorthand, shorthand_of, words_of
from tui_blackjack.config.table_files import RESERVED_NAMES, name_of, own_table_files, read_table
from tui_blackjack.engine.errors import BadInput, printable, quoted, unknown
from tui_blackjack.engine.rules import Rules, Table

_LONGEST_SHORTHAND = 300


def all_tables() -> tuple[list[Table], list[BadInput]]:
    """The built-in tables and then the player's, and what is wrong with each file that is none."""
    files = own_table_files()
    taken = {name_of(path).lower() for path in files}
    tables, faults = [table for name, table in built_in_tables().items() if name not in taken], []
    for path in files:
        try:
            tables.append(read_table(path))
        except BadInput as fault:
            faults.append(fault)
    return tables, faults


def find_table(text: str) -> Table:
    if table := _named(text):
        return table
    first, *words = (len(text) <= _LONGEST_SHORTHAND and words_of(text)) or [text]
    if is_shorthand(first):
        return _in_shorthand([first, *words], built_in_tables()[USUAL_TABLE], "")
    if table := _named(first):
        return _in_shorthand(words, table, f"{first} ")
    if text.lower().endswith(".toml") or os.sep in first:
        raise BadInput(f"there is no table file {printable(text)[-200:]}")
    raise unknown("table", first, [*built_in_tables(), *map(name_of, own_table_files())])


def with_penetration(table: Table, penetration: int) -> Table:
    if penetration == table.rules.penetration:
        return table
    rules = table.rules._replace(penetration=penetration)
    if _named(table.name):
        return _dealt_otherwise(table, rules, f"{table.name} ")
    *words, _ = words_of(table.name)  # shorthand ends with its penetration
    return find_table(" ".join([*words, _dealt(rules)]))


def _dealt_otherwise(base: Table, rules: Rules, prefix: str) -> Table:
    title = f"{base.title} ({_dealt(rules)})"
    return Table(printable(prefix + _dealt(rules)), title, rules, base.built_on)


def _dealt(rules: Rules) -> str:
    return words_of(shorthand_of(rules))[-1]


def own_file(name: str) -> Path | None:
    """The file in the settings folder that a name means."""
    if name.lower() in RESERVED_NAMES:
        return None
    own = own_table_files()
    exact = [f for f in own if f.name == name] or [f for f in own if name_of(f) == name]
    alike = exact or [
        file for file in own if name.lower() in (file.name.lower(), file.stem.lower())
    ]
    if len(alike) > 1:
        names = " or ".join(printable(file.name) for file in alike)
        raise BadInput(f"{quoted(name)} could be {names}: write the one that you mean")
    return next(iter(alike), None)


def _named(name: str) -> Table | None:
    """The file at that path, a file of that name in the settings folder, or a built-in table."""
    wanted = name.strip().lower()
    # pathlib raises on names that cannot exist, and expanduser on those that are not text.
    path = os.path.expanduser(name) if name.isprintable() else name  # noqa: PTH111
    if wanted not in RESERVED_NAMES and os.path.isfile(path):  # noqa: PTH113
        return read_table(Path(path))
    file = own_file(name.strip())
    return read_table(file) if file else built_in_tables().get(wanted)


def _in_shorthand(words: list[str], base: Table, prefix: str) -> Table:
    """A built-in table if it has those rules; else one whose name reads back as the same table."""
    rules = read_shorthand(words, base.rules)
    for table in built_in_tables().values():
        if table.rules == rules and not own_file(table.name):
            return table
    if rules.unlike(base.rules).keys() == {"penetration"}:
        return _dealt_otherwise(base, rules, prefix or f"{base.name} ")
    name = printable(prefix + shorthand_of(rules))
    return Table(name, name, rules, base.built_on)
