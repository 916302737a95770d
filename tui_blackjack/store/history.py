"""Reading a purse's finished rounds. They are numbered from one."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from tui_blackjack.coach.prices import Decision, MistakeSum
from tui_blackjack.config.tables import recorded_table
from tui_blackjack.engine.money import Cents
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.records import Record
from tui_blackjack.engine.rules import Table
from tui_blackjack.store.purse import STARTING_CHIPS, Purse
from tui_blackjack.store.records import Account
from tui_blackjack.store.rows import RECORD_COLUMNS, position_from, record_from, rules_from

_PAGE = 500  # read at a time, so that a slow reader never keeps a game from saving
_SUMS = ", ".join(f"coalesce(sum({name}), 0)" for name in Account._fields[1:])


class PastRound(NamedTuple):
    number: int
    ended_at: datetime
    net: Cents
    record: Record


class PastMistake(NamedTuple):
    number: int
    table: Table
    bet: Cents
    decision: Decision


class History:
    def __init__(self, purse: Purse) -> None:
        self.purse = purse
        self._run = purse.database.run

    def __len__(self) -> int:
        return self.purse.rounds()

    def __iter__(self) -> Iterator[PastRound]:
        for first in range(1, len(self) + 1, _PAGE):
            yield from self.between(first, first + _PAGE - 1)

    def between(self, first: int, last: int) -> list[PastRound]:
        rows = self._run(
            f"""SELECT number, ended_at, net, name, rules, {RECORD_COLUMNS} FROM rounds
            JOIN tables ON id = table_id WHERE purse = ? AND number BETWEEN ? AND ?
            ORDER BY number""",
            *(self.purse.name, first, last),
        )
        with self.purse.database.decoding():
            return [
                PastRound(number, datetime.fromisoformat(ended_at), net, record_from(record))
                for number, ended_at, net, *record in rows
            ]

    def by_table(self) -> dict[Table, Account]:
        """The most played first."""
        rows = self._run(
            f"""SELECT table_id, {", ".join(Account._fields)} FROM totals
            WHERE purse = ? ORDER BY rounds DESC""",
            self.purse.name,
        )
        tables = self._tables()
        return {tables[table]: Account(*sums) for table, *sums in rows}

    def account(self, first: int, last: int) -> Account:
        sql = f"SELECT count(*), {_SUMS} FROM rounds WHERE purse = ? AND number BETWEEN ? AND ?"
        return Account(*self._run(sql, self.purse.name, first, last)[0])

    def bankrolls(self, most: int) -> dict[int, Cents]:
        """The bankroll at the start and after evenly spaced rounds, by round number."""
        rounds = len(self)
        numbers = sorted({rounds * step // most for step in range(most + 1)} - {0})
        sql = f"""SELECT number, bankroll + net FROM rounds
            WHERE purse = ? AND number IN ({", ".join(map(str, numbers))})"""
        return {0: STARTING_CHIPS} | dict(self._run(sql, self.purse.name))

    def costliest(self, first: int, most: int) -> list[PastMistake]:
        rows = self._run(
            f"""SELECT number, table_id, position, move, best, loss, cost
            FROM {_mistakes(first, "cost")}
            WHERE purse = ? AND number >= ? ORDER BY cost DESC LIMIT ?""",
            *(self.purse.name, first, most),
        )
        tables = self._tables()
        with self.purse.database.decoding():
            return [
                PastMistake(
                    number,
                    tables[table],
                    self.between(number, number)[0].record.bet,
                    Decision(position_from(position), Move(move), Move(best), loss, cost),
                )
                for number, table, position, move, best, loss, cost in rows
            ]

    def mistake_sums(self, first: int) -> dict[Table, list[MistakeSum]]:
        sort = "table_id, subject, best, move, up"
        rows = self._run(
            f"""SELECT {sort}, count(*), sum(cost) FROM {_mistakes(first, "sort")}
            WHERE purse = ? AND number >= ? GROUP BY {sort}""",
            *(self.purse.name, first),
        )
        tables = self._tables()
        sums: dict[Table, list[MistakeSum]] = {}
        with self.purse.database.decoding():
            for table, subject, best, move, *rest in rows:
                each = MistakeSum(subject, Move(best), Move(move), *rest)
                sums.setdefault(tables[table], []).append(each)
        return sums

    def _tables(self) -> dict[int, Table]:
        rows = self._run("SELECT id, name, rules FROM tables")
        with self.purse.database.decoding():
            return {id_: recorded_table(name, rules_from(rules)) for id_, name, rules in rows}


def _mistakes(first: int, order: str) -> str:
    """A sitting is a short run of rounds; the whole history is best read already in order."""
    return f"mistakes INDEXED BY mistakes_by_{'round' if first > 1 else order}"
