"""One player: their two purses, and what the game remembers for them."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import StrEnum
from typing import TypeVar

from tui_blackjack.config.built_in import built_in_tables, recorded_table
from tui_blackjack.config.tables import as_it_is_now
from tui_blackjack.engine.bets import nearest_bet
from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.money import CHIP, MOST_CHIPS, Cents
from tui_blackjack.engine.rules import Rules, Table
from tui_blackjack.engine.shoe import random_source
from tui_blackjack.store import remembered
from tui_blackjack.store.database import Database, saved_file
from tui_blackjack.store.faults import Unwritable
from tui_blackjack.store.history import History
from tui_blackjack.store.progress import questions_answered
from tui_blackjack.store.purse import Purse, table_dealt_as
from tui_blackjack.store.records import Account, total

FIRST_BET: Cents = 10 * CHIP
_Value = TypeVar("_Value", str, int)


class Style(StrEnum):
    """The ways to practise."""

    HINTS = "hints"
    VERDICTS = "verdicts"
    TEST = "test"


class PlayedElsewhere(IllegalMove):
    """Another window changed the round. This one has caught up, and made no move."""


class Player:
    def __init__(self, database: Database, seed: int | None = None, points: str = "simple") -> None:
        self.database = database
        self.points = points  # the count for the switch that they are learning
        self.source = random_source(seed)

    @property
    def is_saved(self) -> bool:
        return self.database.path is not None

    def purse(self, practice: bool = False) -> Purse:
        return Purse(self.database, practice)

    def unfinished_table(self, practice: bool) -> Table | None:
        record = self.purse(practice).open_round()
        return recorded_table(record.table, record.rules) if record else None

    def has_only_practised(self) -> bool:
        return not self.purse().rounds() and bool(self.purse(practice=True).rounds())

    def record_at(self, rules: Rules) -> Account:
        """Real and practice rounds under these rules; or, if there are none, at any table."""
        played = [
            each
            for practice in (False, True)
            for each in History(self.purse(practice)).by_table().items()
        ]
        here = [at for table, at in played if table.rules.strategy_key == rules.strategy_key]
        return total(here or (at for _, at in played))

    def last_table(self) -> Table:
        """The first of the games, if there was none."""
        dealt = table_dealt_as(self.database, self.recall("table", ""))
        return as_it_is_now(dealt) if dealt else next(iter(built_in_tables().values()))

    def usual_bet(self, rules: Rules, name: str = "real bet") -> Cents:
        return nearest_bet(rules, self.recall(name, FIRST_BET), MOST_CHIPS * CHIP)

    def is_new(self) -> bool:
        """They have not yet dealt a hand, answered a question or opened the guided game."""
        begun = self.recall("table", "") or self.recall("guided", 0)
        return not (begun or questions_answered(self.database))

    def was_counting_at(self, table: Table) -> bool:
        """When they last dealt."""
        return self.recall("table", "") == table.name and bool(self.recall("is counting", 0))

    def last_style(self) -> Style:
        name = self.recall("style", "")
        return next((style for style in Style if style == name), Style.HINTS)

    def recall(self, key: str, default: _Value) -> _Value:
        return remembered.recall(self.database, key, default)

    def remember(self, key: str, value: str | int) -> None:
        remembered.remember(self.database, key, value)


@contextmanager
def saved_player() -> Iterator[Player]:
    """For looking at what is saved. If nothing is, a new player, and no file is made."""
    path = saved_file()
    with closing(Database(path if os.path.lexists(path) else None)) as database:
        try:
            database.connection()
        except Unwritable:  # an earlier release's file that cannot be brought up to date in place
            database.go_on_in_memory()
        yield Player(database)
