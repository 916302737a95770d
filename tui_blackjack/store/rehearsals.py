"""Rehearsals: each is a table, some company, a length, and a purse of its own."""

import json
from typing import NamedTuple

from tui_blackjack.config.built_in import recorded_table
from tui_blackjack.engine.money import Cents
from tui_blackjack.engine.rules import Table
from tui_blackjack.store.database import Database
from tui_blackjack.store.preferences import WAS_REHEARSING, Preferences
from tui_blackjack.store.purse import Purse
from tui_blackjack.store.rows import Row, rules_from


class Rehearsal(NamedTuple):
    table: Table
    bankroll: Cents
    others: int
    rounds: int
    id: int = 0  # once it is saved

    def purse(self, database: Database) -> Purse:
        return Purse(database, True, f"rehearsal {self.id}", self.bankroll)


def unfinished_rehearsal(database: Database) -> Rehearsal | None:
    def decode(row: Row) -> Rehearsal:
        table = recorded_table(row.get("name", str), rules_from(row))
        return Rehearsal(table, *(row.get(name, int) for name in Rehearsal._fields[1:]))

    return next(iter(database.read(decode, "SELECT * FROM rehearsals WHERE is_open")), None)


def begin_rehearsal(database: Database, wanted: Rehearsal) -> Rehearsal:
    """An unfinished one goes on if it is just the same, and else is ended."""
    table, *figures, _ = wanted
    with database.transaction():
        saved = unfinished_rehearsal(database)
        if not (saved and saved.table.rules == table.rules and saved[1:-1] == wanted[1:-1]):
            database.run("UPDATE rehearsals SET is_open = 0")
            columns = dict(zip(Rehearsal._fields[1:], figures, strict=False))
            rules = json.dumps(table.rules.to_data())
            database.insert("rehearsals", name=table.name, rules=rules, is_open=1, **columns)
            saved = unfinished_rehearsal(database)
        Preferences(database)[WAS_REHEARSING] = True
    assert saved
    return saved._replace(table=table)


def end_rehearsal(database: Database, rehearsal: Rehearsal) -> None:
    database.run("UPDATE rehearsals SET is_open = 0 WHERE id = ?", rehearsal.id)
