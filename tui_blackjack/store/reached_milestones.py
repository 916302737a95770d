"""The milestones that a player has reached."""

from datetime import date

from tui_blackjack.store.database import Database
from tui_blackjack.store.rows import day_from


def milestones_reached(database: Database) -> dict[str, date]:
    sql = "SELECT * FROM milestones"
    return dict(database.read(lambda row: (row.get("name", str), day_from(row, "reached_on")), sql))


def reach_milestone(database: Database, name: str) -> None:
    database.insert("milestones", name=name, reached_on=str(date.today()))
