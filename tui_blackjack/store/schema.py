"""The layout of the saved file.

`MIGRATIONS[n]` takes a file from version n to n + 1. Never edit a released one: add another.
Money is in cents and costs are in millionths of a chip. A purse is "real", "practice" or a
rehearsal's.
"""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress

from tui_blackjack.engine import BadInput, micros
from tui_blackjack.engine.side_bets import side_bet_edge
from tui_blackjack.store.rows import DatabaseRow, position_from, record_from

APPLICATION_ID = int.from_bytes(b"TUBJ")

_Migration = tuple[str | Callable[[sqlite3.Connection], None], ...]
_ROUNDS = "open_rounds", "rounds"


def _add_columns(tables: Iterable[str], *columns: str) -> list[str]:
    return [f"ALTER TABLE {table} ADD COLUMN {column}" for table in tables for column in columns]


def _add_sum_columns(*names: str) -> list[str]:
    return _add_columns(
        ("rounds", "totals"), *(f"{name} INTEGER NOT NULL DEFAULT 0" for name in names)
    )


_FIRST = (
    """CREATE TABLE tables (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, rules TEXT NOT NULL, strategy TEXT NOT NULL,
        UNIQUE (name, rules)
    )""",
    # `cards` is the whole shoe here, so that the round goes on with the same cards to come.
    """CREATE TABLE open_rounds (
        purse TEXT PRIMARY KEY, table_id INTEGER NOT NULL REFERENCES tables,
        bet INTEGER NOT NULL, cards TEXT NOT NULL, moves TEXT NOT NULL,
        first_choices TEXT NOT NULL, bankroll INTEGER NOT NULL, super_match INTEGER NOT NULL
    )""",
    """CREATE TABLE rounds (
        purse TEXT, number INTEGER, ended_at TEXT NOT NULL,
        table_id INTEGER NOT NULL REFERENCES tables,
        bet INTEGER NOT NULL, cards TEXT NOT NULL, moves TEXT NOT NULL,
        first_choices TEXT NOT NULL, bankroll INTEGER NOT NULL, super_match INTEGER NOT NULL,
        wagered INTEGER NOT NULL, net INTEGER NOT NULL, edge_cost INTEGER NOT NULL,
        mistake_cost INTEGER NOT NULL, decisions INTEGER NOT NULL, mistakes INTEGER NOT NULL,
        luck_squares REAL NOT NULL,
        PRIMARY KEY (purse, number)
    ) WITHOUT ROWID""",
    # The sums of `rounds`, so that the bankroll costs the same to read after any history.
    """CREATE TABLE totals (
        purse TEXT, table_id INTEGER REFERENCES tables, rounds INTEGER, wagered INTEGER,
        net INTEGER, edge_cost INTEGER, mistake_cost INTEGER, decisions INTEGER,
        mistakes INTEGER, luck_squares REAL,
        PRIMARY KEY (purse, table_id)
    ) WITHOUT ROWID""",
    """CREATE TRIGGER add_to_totals AFTER INSERT ON rounds BEGIN
        INSERT INTO totals VALUES (
            new.purse, new.table_id, 1, new.wagered, new.net, new.edge_cost, new.mistake_cost,
            new.decisions, new.mistakes, new.luck_squares
        ) ON CONFLICT (purse, table_id) DO UPDATE SET
            rounds = rounds + 1, wagered = wagered + new.wagered, net = net + new.net,
            edge_cost = edge_cost + new.edge_cost, mistake_cost = mistake_cost + new.mistake_cost,
            decisions = decisions + new.decisions, mistakes = mistakes + new.mistakes,
            luck_squares = luck_squares + new.luck_squares;
    END""",
    """CREATE TABLE new_chips (
        purse TEXT NOT NULL, given_at TEXT NOT NULL, amount INTEGER NOT NULL
    )""",
    """CREATE TABLE mistakes (
        purse TEXT NOT NULL, number INTEGER NOT NULL, table_id INTEGER NOT NULL REFERENCES tables,
        subject TEXT NOT NULL, up INTEGER NOT NULL, position TEXT NOT NULL, move TEXT NOT NULL,
        best TEXT NOT NULL, loss REAL NOT NULL, cost INTEGER NOT NULL
    )""",
    "CREATE INDEX mistakes_by_round ON mistakes (purse, number)",
    "CREATE INDEX mistakes_by_cost ON mistakes (purse, cost, number)",
    """CREATE INDEX mistakes_by_sort
        ON mistakes (purse, table_id, subject, best, move, up, cost, number)""",
    """CREATE TABLE lessons (
        strategy TEXT, key TEXT, position TEXT NOT NULL, weight REAL NOT NULL,
        streak INTEGER NOT NULL, due INTEGER NOT NULL,
        PRIMARY KEY (strategy, key)
    ) WITHOUT ROWID""",
    "CREATE TABLE drill_clocks (strategy TEXT PRIMARY KEY, answered INTEGER NOT NULL)",
    "CREATE TABLE remembered (key TEXT PRIMARY KEY, value NOT NULL)",
)


def _rekey_lessons(connection: sqlite3.Connection) -> None:
    """Recompute the lessons' keys, which in version 1 left out the card order at the switch."""
    lessons = connection.execute("SELECT strategy, key, CAST(position AS TEXT) FROM lessons")
    for strategy, key, position in lessons.fetchall():
        with suppress(BadInput):  # a damaged lesson is reported when a drill meets it
            connection.execute(
                "UPDATE OR IGNORE lessons SET key = ? WHERE strategy = ? AND key = ?",
                (position_from(position).key, strategy, key),
            )


_SECOND = (
    _rekey_lessons,
    # `totals` is kept by `PurseTotals`, with a checksum. Having none, it is summed anew.
    "DROP TRIGGER add_to_totals",
    "CREATE TABLE checksums (purse TEXT PRIMARY KEY, checksum INTEGER NOT NULL)",
)

_THIRD = (
    # `streak` is the right answers in a row, counted from -1 after a mistake.
    """CREATE TABLE knowledge (
        strategy TEXT, subject TEXT, up INTEGER, streak INTEGER NOT NULL,
        PRIMARY KEY (strategy, subject, up)
    ) WITHOUT ROWID""",
    # Finished drills, lessons and exams.
    """CREATE TABLE scores (
        strategy TEXT NOT NULL, ended_at TEXT NOT NULL, topic TEXT NOT NULL,
        asked INTEGER NOT NULL, correct INTEGER NOT NULL, seconds REAL NOT NULL,
        given_up REAL NOT NULL
    )""",
)

_FOURTH = (
    # The first attempt at each daily deal. `rounds` lists the moves of each round that was dealt,
    # and `given_up` is set when the last is finished.
    """CREATE TABLE dailies (
        day TEXT PRIMARY KEY, begun_on TEXT NOT NULL, rounds TEXT NOT NULL, given_up INTEGER
    )""",
    "CREATE TABLE milestones (name TEXT PRIMARY KEY, reached_on TEXT NOT NULL)",
    # The shoe as the last finished round left it.
    """CREATE TABLE shoes (
        purse TEXT PRIMARY KEY, table_id INTEGER NOT NULL REFERENCES tables,
        to_come TEXT NOT NULL, discards TEXT NOT NULL
    )""",
    *_add_columns(_ROUNDS, "seen TEXT NOT NULL DEFAULT ''", "system TEXT NOT NULL DEFAULT ''"),
    *_add_sum_columns("counted", "count_gain", "bet_cost"),
)


def _backfill_side_bets(connection: sqlite3.Connection) -> None:
    """Fill in the side bet columns by replaying the rounds that had a Super Match bet."""
    cursor = connection.cursor()
    cursor.row_factory = DatabaseRow
    sql = "SELECT * FROM rounds JOIN tables ON id = table_id WHERE super_match"
    for row in cursor.execute(sql).fetchall():
        with suppress(BadInput):  # a damaged round is reported when the history meets it
            record = record_from(row)
            if outcome := record.replay().outcome:
                cost = micros(side_bet_edge(record.rules), record.side_stake)
                connection.execute(
                    """UPDATE rounds SET side_wagered = super_match, side_net = ?, side_cost = ?
                    WHERE purse = ? AND number = ?""",
                    (outcome.side_net, cost, row["purse"], row["number"]),
                )


_FIFTH: _Migration = (
    *_add_sum_columns("side_wagered", "side_net", "side_cost"),
    _backfill_side_bets,
    # The paper of an unfinished exam. `move` and `seconds` are set when a question is answered.
    """CREATE TABLE exam_questions (
        strategy TEXT, number INTEGER, position TEXT NOT NULL, weight REAL NOT NULL,
        move TEXT, seconds REAL NOT NULL,
        PRIMARY KEY (strategy, number)
    ) WITHOUT ROWID""",
)

_SIXTH = (
    # `steps` has a line for each thing that the player did. The columns from `level` on are set
    # when the tour is scored, which one that was given up never is.
    """CREATE TABLE tours (
        id INTEGER PRIMARY KEY, itinerary TEXT NOT NULL, steps TEXT NOT NULL,
        is_open INTEGER NOT NULL, level INTEGER, stops INTEGER, won INTEGER, decisions INTEGER,
        correct INTEGER, score INTEGER
    )""",
    *_add_columns(_ROUNDS, "spots INTEGER NOT NULL DEFAULT 1", "others TEXT NOT NULL DEFAULT '[]'"),
    *_add_columns(_ROUNDS, "red_sevens INTEGER NOT NULL DEFAULT 0"),
    *_add_sum_columns("strays", "strays_helped", "strays_hurt", "strays_net"),
    *_add_sum_columns("hesitations", "wrong_bets"),
    # The times that a counter was asked for the running count, the true count or the decks left.
    "CREATE TABLE count_checks (purse TEXT NOT NULL, kind TEXT NOT NULL, correct INTEGER NOT NULL)",
    # Each has a purse of its own, "rehearsal ID".
    """CREATE TABLE rehearsals (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, rules TEXT NOT NULL, bankroll INTEGER NOT NULL,
        others INTEGER NOT NULL, rounds INTEGER NOT NULL, is_open INTEGER NOT NULL
    )""",
)

_SEVENTH = (
    # The player's place in a rehearsal.
    *_add_columns(
        ["rehearsals"],
        "spots INTEGER NOT NULL DEFAULT 1",
        "bet INTEGER NOT NULL DEFAULT 0",
        "side_stake INTEGER NOT NULL DEFAULT 0",
        "system TEXT NOT NULL DEFAULT ''",
        "ramp TEXT NOT NULL DEFAULT ''",
        "unit INTEGER NOT NULL DEFAULT 0",
        "sat_out INTEGER NOT NULL DEFAULT 0",
        "looks INTEGER NOT NULL DEFAULT 0",
    ),
    # An unfinished one's is as in its last round: the open one, if there is one.
    *(
        f"""UPDATE rehearsals SET (spots, bet, side_stake, system) = (
            SELECT spots, bet, super_match, system FROM {table}
            WHERE purse = 'rehearsal ' || rehearsals.id {order}
        ) WHERE is_open AND 'rehearsal ' || id IN (SELECT purse FROM {table})"""
        for table, order in (("rounds", "ORDER BY number DESC"), ("open_rounds", ""))
    ),
    # A tour is known by its seed, since its edition's file never changes.
    "ALTER TABLE tours ADD COLUMN seed INTEGER",
    """UPDATE tours SET seed = json_extract(itinerary, '$.seed') WHERE json_valid(itinerary)""",
    *_add_columns(
        ["tours"],
        "counts INTEGER NOT NULL DEFAULT 1",
        "day TEXT",
        "keeps_streak INTEGER NOT NULL DEFAULT 0",
        "edition INTEGER NOT NULL DEFAULT 1",
        "sharp INTEGER NOT NULL DEFAULT 0",
    ),
    "CREATE TABLE collection (name TEXT PRIMARY KEY, won INTEGER NOT NULL)",
    # The games that the player is learning, with the one in view first.
    """CREATE TABLE goals (
        name TEXT NOT NULL, rules TEXT NOT NULL, bet INTEGER NOT NULL, bankroll INTEGER NOT NULL,
        hours REAL NOT NULL
    )""",
)

_EIGHTH = (
    # Each table has its own bet. Those that were played start with the one that they shared.
    """INSERT OR IGNORE INTO remembered
        SELECT purse || ' bet at ' || name, value
        FROM (SELECT purse, table_id FROM rounds UNION SELECT purse, table_id FROM open_rounds)
        JOIN tables ON id = table_id JOIN remembered ON key = purse || ' bet'""",
    "DELETE FROM remembered WHERE key IN ('real bet', 'practice bet')",
    # Earlier exams were judged by their cost alone, and so stay passed.
    "ALTER TABLE scores ADD COLUMN clear_mistakes INTEGER NOT NULL DEFAULT 0",
)

_NINTH = (
    "ALTER TABLE tours ADD COLUMN furthest INTEGER NOT NULL DEFAULT 0",
    # A lost tour got at least as far as the number of stops that it passed.
    "UPDATE tours SET furthest = CASE WHEN won THEN 8 ELSE coalesce(stops, 0) END",
)

MIGRATIONS: list[_Migration] = [
    _FIRST,
    _SECOND,
    _THIRD,
    _FOURTH,
    _FIFTH,
    _SIXTH,
    _SEVENTH,
    _EIGHTH,
    _NINTH,
]
LAYOUT_CHECKSUM = 722723374  # of the newest layout, by `database.layout_checksum`


def migrate(connection: sqlite3.Connection, version: int, to_version: int) -> None:
    """Run the migrations from `version` to `to_version`, and mark the file with the latter."""
    for migration in MIGRATIONS[version:to_version]:
        for step in migration:
            if isinstance(step, str):
                connection.execute(step)
            else:
                step(connection)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {to_version}")
