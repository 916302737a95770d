"""What a player is learning for: one game or two, for fun or for a trip to a casino."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from tui_blackjack.config.built_in import recorded_table
from tui_blackjack.engine import BadInput, Cents, Rules, Table
from tui_blackjack.store.database import Database
from tui_blackjack.store.preferences import LEARNING_FOR, Preferences
from tui_blackjack.store.rows import DatabaseRow

MOST_GAMES = 2


class Goal(NamedTuple):
    """A game that the player is learning, with the trip's figures unless it is just for fun."""

    table: Table
    bet: Cents = 0  # the lowest that the casino takes
    bankroll: Cents = 0
    hours: float = 0.0

    @property
    def is_a_trip(self) -> bool:
        return bool(self.bankroll)


def saved_goals(database: Database) -> list[Goal]:
    def decode(row: DatabaseRow) -> Goal:
        table = recorded_table(row.get("name", str), row.get("rules", Rules))
        goal = Goal(table, row.get("bet", int), row.get("bankroll", int), row.get("hours", float))
        if any(goal[1:]) and min(goal[1:]) <= 0:
            raise BadInput("a trip's figures make no sense")
        return goal

    return database.read(decode, "SELECT * FROM goals ORDER BY rowid")


def save_goals(database: Database, goals: Sequence[Goal]) -> None:
    """Replace the saved goals.

    It writes nothing if nothing has changed, so that it works on a read-only file.
    """
    kept = list(goals[:MOST_GAMES])
    if kept and kept == saved_goals(database):
        return
    with database.transaction():
        database.run("DELETE FROM goals")
        Preferences(database)[LEARNING_FOR] = ""
        for table, *figures in kept:
            columns = dict(zip(Goal._fields[1:], figures, strict=True))
            rules = json.dumps(table.rules.to_data())
            database.insert("goals", name=table.name, rules=rules, **columns)
