"""One player: their two purses, and what the game remembers for them."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import StrEnum

from tui_blackjack.config.built_in import built_in_tables, recorded_table
from tui_blackjack.config.tables import as_it_is_now
from tui_blackjack.engine.bets import nearest_bet
from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.money import Cents
from tui_blackjack.engine.rules import Rules, Table
from tui_blackjack.engine.shoe import random_source
from tui_blackjack.store import preferences
from tui_blackjack.store.database import Database, saved_file
from tui_blackjack.store.entries import Account, total
from tui_blackjack.store.faults import Unwritable
from tui_blackjack.store.history import History
from tui_blackjack.store.progress import questions_answered
from tui_blackjack.store.purse import Purse, table_dealt_as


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
        self.preferences = preferences.Preferences(database)
        self.points = points  # the list of switch points that they are learning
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

    def account_at(self, rules: Rules) -> Account:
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
        dealt = table_dealt_as(self.database, self.preferences[preferences.LAST_TABLE])
        return as_it_is_now(dealt) if dealt else next(iter(built_in_tables().values()))

    def usual_bet(
        self, rules: Rules, kind: preferences.Preference[int] = preferences.REAL_BET
    ) -> Cents:
        return nearest_bet(rules, self.preferences[kind])

    def is_new(self) -> bool:
        """They have not yet dealt a hand, answered a question or opened the guided game."""
        begun = (
            self.preferences[preferences.LAST_TABLE]
            or self.preferences[preferences.HAS_BEEN_GUIDED]
        )
        return not (begun or questions_answered(self.database))

    def was_counting_at(self, table: Table) -> bool:
        """When they last dealt."""
        return self.preferences[preferences.LAST_TABLE] == table.name and bool(
            self.preferences[preferences.IS_COUNTING]
        )

    def last_style(self) -> Style:
        name = self.preferences[preferences.PRACTICE_STYLE]
        return next((style for style in Style if style == name), Style.HINTS)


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
