"""Reading a purse's finished rounds. They are numbered from one."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple, TypeVar

from tui_blackjack.engine import BadInput, Cents, Round, Table
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.store.entries import (
    Mistake,
    MistakeSum,
    PastMistake,
    ResultTotals,
    WrongBet,
    sum_totals,
)
from tui_blackjack.store.errors import DamagedError
from tui_blackjack.store.purse import SUMS, Purse
from tui_blackjack.store.rows import DatabaseRow, record_from, table_from

_Value = TypeVar("_Value")
_PAGE = 500  # read at a time, so that a slow reader never keeps a game from saving


class PastRound(NamedTuple):
    """A finished round, as it was saved."""

    number: int
    ended_at: datetime
    net: Cents
    record: RecordedRound

    def replay(self) -> Round:
        """Play the round again from its record.

        A damaged round raises BadInput and not DamagedError, since the rest of the file is good.
        """
        try:
            round_ = self.record.replay()
            if round_.outcome is None:
                raise BadInput("too few moves")
        except BadInput as error:
            raise BadInput(f"round {self.number:,} is damaged ({error})") from None
        return round_


class RoundHistory:
    """The queries on one purse's finished rounds and mistakes."""

    def __init__(self, purse: Purse) -> None:
        self.purse = purse
        self._database = purse.database
        self._read = purse.database.read

    def __len__(self) -> int:
        return self.purse.rounds()

    def __iter__(self) -> Iterator[PastRound]:
        for first in range(1, len(self) + 1, _PAGE):
            yield from self.between(first, first + _PAGE - 1)

    def between(self, first: int, last: int) -> list[PastRound]:
        sql = """SELECT * FROM rounds JOIN tables ON id = table_id
            WHERE purse = ? AND number BETWEEN ? AND ? ORDER BY number"""
        return self._read(_decode_round, sql, self.purse.name, first, last)

    def by_table(self) -> dict[Table, ResultTotals]:
        """Return the totals at each table, the most played first."""
        accounts = sorted(self.purse.totals.by_table().items(), key=lambda each: -each[1].rounds)
        rows = [(self._read_table(table_id), account) for table_id, account in accounts]
        return {table: sum_totals(accounts) for table, accounts in _group_by_table(rows).items()}

    def account(self, first: int, last: int) -> ResultTotals:
        """Return the totals of the rounds from `first` to `last`, inclusive."""
        sql = f"SELECT {SUMS} FROM rounds WHERE purse = ? AND number BETWEEN ? AND ?"
        return self._database.records(ResultTotals, sql, self.purse.name, first, last)[0]

    def highest_bankroll(self) -> Cents:
        sql = "SELECT coalesce(max(bankroll + net), 0) FROM rounds WHERE purse = ?"
        return max(self.purse.starting, *self._database.numbers(sql, self.purse.name))

    def first_since_new_chips(self) -> int:
        """Return the number of the latest round that did not start with what the last one left."""
        sql = """SELECT this.number FROM rounds AS this
            LEFT JOIN rounds AS last ON last.purse = this.purse AND last.number = this.number - 1
            WHERE this.purse = ? AND this.bankroll IS NOT last.bankroll + last.net
            ORDER BY this.number DESC LIMIT 1"""
        return max(self._database.numbers(sql, self.purse.name), default=1)

    def bankrolls(self, most: int, since: int = 0) -> dict[int, Cents]:
        """Return the bankroll at the start and after evenly spaced rounds, by round number."""
        rounds = len(self) - since
        numbers = sorted({since + rounds * step // most for step in range(most + 1)} - {since})
        rows = self._read(
            lambda row: (row.get("number", int), row.get("chips", int)),
            f"""SELECT number, bankroll + net AS chips FROM rounds
            WHERE purse = ? AND number IN ({", ".join(map(str, numbers))})""",
            self.purse.name,
        )
        starts = [past.record.bankroll for past in self.between(since + 1, since + 1)]
        return {since: next(filter(None, starts), self.purse.starting)} | dict(rows)

    def costliest(self, most: int) -> list[PastMistake]:
        """Return the costliest mistakes, the worst first."""
        sql = """SELECT * FROM (SELECT * FROM mistakes WHERE purse = ? ORDER BY cost DESC LIMIT ?)
            JOIN rounds USING (purse, number, table_id) JOIN tables ON id = table_id
            ORDER BY cost DESC"""
        return self._read(_decode_mistake, sql, self.purse.name, most)

    def wrong_bets(self, most: int) -> list[WrongBet]:
        """Return the bets that were off the ramp, the latest first."""
        sql = """SELECT number, bet, bet_cost AS cost FROM rounds WHERE purse = ? AND wrong_bets
            ORDER BY number DESC LIMIT ?"""
        return self._database.records(WrongBet, sql, self.purse.name, most)

    def count_checks(self) -> list[tuple[str, bool]]:
        """Return each check of the player's count: its kind, and whether the answer was right."""
        sql = "SELECT * FROM count_checks WHERE purse = ?"
        return self._read(
            lambda row: (row.get("kind", str), bool(row["correct"])), sql, self.purse.name
        )

    def mistake_sums(self) -> dict[Table, list[MistakeSum]]:
        sort = "table_id, subject, best, move, up"
        sql = f"""SELECT * FROM (
                SELECT {sort}, count(*) AS times, sum(cost) AS cost FROM mistakes
                WHERE purse = ? GROUP BY {sort}
            ) JOIN tables ON id = table_id"""
        sums = self._read(lambda r: (table_from(r), r.record(MistakeSum)), sql, self.purse.name)
        return _group_by_table(sums)

    def _read_table(self, table_id: int) -> Table:
        for table in self._read(table_from, "SELECT * FROM tables WHERE id = ?", table_id):
            return table
        raise DamagedError(self.purse.database.path, "some rounds have lost their table")


def _group_by_table(rows: Iterable[tuple[Table, _Value]]) -> dict[Table, list[_Value]]:
    """Group values by table.

    One table may have several rows in the file, if releases wrote its rules differently.
    """
    groups: dict[Table, list[_Value]] = {}
    for table, value in rows:
        groups.setdefault(table, []).append(value)
    return groups


def _decode_round(row: DatabaseRow) -> PastRound:
    ended_at = row.get("ended_at", datetime)
    return PastRound(row.get("number", int), ended_at, row.get("net", int), record_from(row))


def _decode_mistake(row: DatabaseRow) -> PastMistake:
    mistake = row.record(Mistake)
    return PastMistake(row.get("number", int), table_from(row), row.get("bet", int), mistake)
