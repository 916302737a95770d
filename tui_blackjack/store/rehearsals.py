"""Saved rehearsals. Each has a table, other players, a length, and a purse of its own."""

import json
from typing import NamedTuple

from tui_blackjack.config.built_in import recorded_table
from tui_blackjack.engine import BadInput, Cents, Rules, Table
from tui_blackjack.store.database import Database
from tui_blackjack.store.preferences import WAS_REHEARSING, Preferences
from tui_blackjack.store.purse import Purse
from tui_blackjack.store.rows import DatabaseRow


class Rehearsal(NamedTuple):
    """A practice run of a casino visit: its table, bankroll, other players and length."""

    table: Table
    bankroll: Cents
    others: int
    rounds: int
    id: int = 0  # once it is saved

    @property
    def terms(self) -> tuple[Rules, Cents, int, int]:
        """The settings that make two rehearsals the same."""
        return self.table.rules, self.bankroll, self.others, self.rounds

    def purse(self, database: Database) -> Purse:
        return Purse(database, True, f"rehearsal {self.id}", self.bankroll)


class RehearsalSeat(NamedTuple):
    """The player's spots, bets and counting in a rehearsal, which change as it goes on."""

    spots: int = 1
    bet: Cents = 0  # the lowest, until one is chosen
    side_stake: Cents = 0
    system: str = ""  # a counter's, as are the next two
    ramp: str = ""
    unit: Cents = 0
    sat_out: int = 0  # rounds
    looks: int = 0  # at the pocket card


def rehearsals(database: Database, which: str = "TRUE") -> list[Rehearsal]:
    """Return the rehearsals that match the SQL condition `which`, the oldest first."""

    def decode(row: DatabaseRow) -> Rehearsal:
        table = recorded_table(row.get("name", str), row.get("rules", Rules))
        return Rehearsal(table, *(row.get(name, int) for name in Rehearsal._fields[1:]))

    return database.read(decode, f"SELECT * FROM rehearsals WHERE {which} ORDER BY id")


def unfinished_rehearsal(database: Database) -> Rehearsal | None:
    return next(iter(rehearsals(database, "is_open")), None)


def finished_rehearsals(database: Database) -> list[Rehearsal]:
    return rehearsals(database, "NOT is_open")


def rehearsal_to_give_up(database: Database, wanted: Rehearsal) -> Rehearsal | None:
    """Return the unfinished rehearsal, if starting `wanted` would replace it."""
    saved = unfinished_rehearsal(database)
    return saved if saved and saved.terms != wanted.terms else None


def begin_rehearsal(database: Database, wanted: Rehearsal) -> Rehearsal:
    """Resume the unfinished rehearsal if it has the same terms, or replace it with a new one."""
    table, *figures, _ = wanted
    with database.transaction():
        saved = unfinished_rehearsal(database)
        if not (saved and saved.terms == wanted.terms):
            database.run("UPDATE rehearsals SET is_open = 0")
            columns = dict(zip(Rehearsal._fields[1:], figures, strict=False))
            rules = json.dumps(table.rules.to_data())
            database.insert("rehearsals", name=table.name, rules=rules, is_open=1, **columns)
            saved = unfinished_rehearsal(database)
        Preferences(database)[WAS_REHEARSING] = True
    assert saved
    return saved._replace(table=table)


def is_unfinished(database: Database, rehearsal: Rehearsal) -> bool:
    """Return whether this is the unfinished rehearsal.

    Its id is not enough to tell, since ids are reused after a reset.
    """
    saved = unfinished_rehearsal(database)
    return bool(saved and (saved.id, saved.terms) == (rehearsal.id, rehearsal.terms))


def end_rehearsal(database: Database, rehearsal: Rehearsal) -> None:
    with database.transaction():
        if is_unfinished(database, rehearsal):
            database.run("UPDATE rehearsals SET is_open = 0 WHERE id = ?", rehearsal.id)


def seat_in(database: Database, rehearsal: Rehearsal) -> RehearsalSeat:
    def decode(row: DatabaseRow) -> RehearsalSeat:
        saved_seat = row.record(RehearsalSeat)
        if (
            saved_seat.spots not in (1, 2)
            or min(saved_seat.side_stake, saved_seat.unit, saved_seat.sat_out) < 0
        ):
            raise BadInput("a rehearsal's spots or bets make no sense")
        return saved_seat

    return (
        database.first(decode, "SELECT * FROM rehearsals WHERE id = ?", rehearsal.id)
        or RehearsalSeat()
    )


def update_seat(database: Database, rehearsal: Rehearsal, **changes: int | str) -> None:
    """Save changes to the player's seat.

    It writes nothing if nothing has changed, so that it works on a read-only file.
    """
    saved_seat = seat_in(database, rehearsal)._asdict()
    if saved_seat != saved_seat | changes:
        columns = ", ".join(f"{name} = ?" for name in changes)
        sql = f"UPDATE rehearsals SET {columns} WHERE id = ?"
        database.run(sql, *changes.values(), rehearsal.id)


def rounds_elapsed(database: Database, rehearsal: Rehearsal) -> int:
    """Return the number of rounds played or sat out, in any window."""
    return rehearsal.purse(database).rounds() + seat_in(database, rehearsal).sat_out
