"""The player: their two purses, preferences and goals, backed by the saved game."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from enum import StrEnum

from tui_blackjack.config.built_in import built_in_tables, recorded_table
from tui_blackjack.config.tables import find_table, reload_table
from tui_blackjack.engine import BadInput, Cents, IllegalMove, Rules, Table
from tui_blackjack.engine.bets import nearest_bet
from tui_blackjack.engine.seating import ALONE, Seating
from tui_blackjack.engine.shoe import random_source
from tui_blackjack.store import preferences
from tui_blackjack.store.database import Database, saved_file
from tui_blackjack.store.entries import ResultTotals, sum_totals
from tui_blackjack.store.errors import UnwritableError
from tui_blackjack.store.goals import Goal, save_goals, saved_goals
from tui_blackjack.store.history import RoundHistory
from tui_blackjack.store.preferences import LAST_TABLE, OTHER_PLAYERS, SPOTS
from tui_blackjack.store.progress import questions_answered
from tui_blackjack.store.purse import Purse, last_table_dealt
from tui_blackjack.store.rehearsals import Rehearsal, begin_rehearsal, unfinished_rehearsal

FEWEST_TO_JUDGE = 100  # rounds, before a player's own mistakes go into a plan
ConflictCheck = Callable[[], str]  # describes another window's change to a game; empty if none


class PracticeStyle(StrEnum):
    """The ways to practise."""

    HINTS = "hints"
    VERDICTS = "verdicts"
    TEST = "test"
    REHEARSAL = "rehearsal"

    @property
    def is_unaided(self) -> bool:
        """Whether this style allows no hints and no chart."""
        return self in (PracticeStyle.TEST, PracticeStyle.REHEARSAL)


class ChangedElsewhere(IllegalMove):
    """Another window changed the game. This one has caught up, and made no move."""


def no_conflict() -> str:
    """Report no conflict. This is the default `ConflictCheck`."""
    return ""


@contextmanager
def checked_transaction(
    database: Database, find_conflict: ConflictCheck, catch_up: Callable[[], None] = lambda: None
) -> Iterator[None]:
    """Open a transaction for a game step, unless another window has changed the game.

    If `find_conflict` returns a message, call `catch_up` and raise ChangedElsewhere with it.
    """
    with database.transaction():
        if not (conflict := find_conflict()):
            yield
            return
    catch_up()
    raise ChangedElsewhere(conflict)


class Player:
    """One player's saved game: purses, preferences, goals and a source of random numbers."""

    def __init__(self, database: Database, seed: int | None = None, points: str = "simple") -> None:
        self.database = database
        self.preferences = preferences.Preferences(database)
        self.points = points  # the list of switch points that they are learning
        self.source = random_source(seed)

    @property
    def is_saved(self) -> bool:
        """Whether the game is kept in a file, and not only in memory."""
        return self.database.path is not None

    def purse(self, practice: bool = False) -> Purse:
        return Purse(self.database, practice)

    def unfinished_table(self, practice: bool) -> Table | None:
        """Return the table of the purse's unfinished round, if it has one."""
        record = self.purse(practice).open_round()
        return recorded_table(record.table, record.rules) if record else None

    def has_only_practised(self) -> bool:
        return not self.purse().rounds() and bool(self.purse(practice=True).rounds())

    def totals_for_rules(self, rules: Rules) -> ResultTotals:
        """Return the player's totals under these rules, or else in the same kind of game.

        The totals are empty if too few rounds have been played to judge by.
        """
        played = [
            (table.rules, account)
            for practice in (False, True)
            for table, account in RoundHistory(self.purse(practice)).by_table().items()
        ]
        here = sum_totals(
            totals
            for played_rules, totals in played
            if played_rules.strategy_key == rules.strategy_key
        )
        alike = sum_totals(
            totals
            for played_rules, totals in played
            if _game_kind(played_rules) == _game_kind(rules)
        )
        enough = (totals for totals in (here, alike) if totals.rounds >= FEWEST_TO_JUDGE)
        return next(enough, ResultTotals())

    def last_table(self) -> Table:
        """Return the table last dealt at, or the first built-in table if there is none."""
        dealt = last_table_dealt(self.database)
        return reload_table(dealt) if dealt else next(iter(built_in_tables().values()))

    def goals(self) -> list[Goal]:
        """Return the player's goals, the selected one first. The list is empty until one is set."""
        saved = saved_goals(self.database)
        with suppress(BadInput):
            if not saved and (name := self.preferences[preferences.LEARNING_FOR]):
                return [Goal(find_table(name))]
        return [goal._replace(table=reload_table(goal.table)) for goal in saved]

    def trip(self) -> Goal | None:
        """Return the first goal that is a casino trip, if there is one."""
        return next((goal for goal in self.goals() if goal.is_a_trip), None)

    def goal_at(self, table: Table) -> Goal:
        """Return the goal whose table has the same strategy, or else a goal with no trip."""
        key = table.rules.strategy_key
        same = (goal for goal in self.goals() if goal.table.rules.strategy_key == key)
        return next(same, Goal(table))

    def select_goal(self, table: Table) -> None:
        """Make this table's goal the selected one.

        If a trip is planned, a table outside it is ignored: only the trip's form adds games to it.
        """
        if (goal := self.goal_at(table)).is_a_trip or not self.trip():
            save_goals(self.database, [goal, *(each for each in self.goals() if each != goal)])

    def set_goals(self, goals: Sequence[Goal]) -> None:
        save_goals(self.database, goals)

    def add_trip(self, goal: Goal, others: Sequence[Goal]) -> None:
        """Put a trip first. Its `others` games take on its bankroll and its hours."""
        key = goal.table.rules.strategy_key
        kept = (each for each in others if each.table.rules.strategy_key != key)
        updated = [each._replace(bankroll=goal.bankroll, hours=goal.hours) for each in kept]
        self.set_goals([goal, *updated])

    def remember_plan(self, fields: Mapping[str, str]) -> None:
        """Save what was typed into the planner, by field name."""
        for field, value in fields.items():
            self.preferences[preferences.planner_field(field, "")] = value

    def remember_flashes(self, choices: Mapping[str, int]) -> None:
        """Save the settings of the flashed-cards drill, by field name."""
        for field, value in choices.items():
            self.preferences[preferences.flash_setting(field, 0)] = value

    @property
    def is_guided(self) -> bool:
        """Whether the player has been through the guided game to its end."""
        has_begun = self.preferences[preferences.HAS_BEEN_GUIDED]
        return bool(has_begun) and not self.preferences[preferences.LEFT_GUIDED_EARLY]

    def note_guided_game(self, is_finished: bool = True) -> None:
        """Record that the guided game was begun, or finished. A finished one stays so."""
        self.preferences[preferences.LEFT_GUIDED_EARLY] = not (is_finished or self.is_guided)
        self.preferences[preferences.HAS_BEEN_GUIDED] = True

    def usual_table(self) -> Table:
        """Return the table to assume when none is shown: the trip's, or else the last one."""
        return trip.table if (trip := self.trip()) else self.last_table()

    def usual_bet(self, rules: Rules, kind: preferences.Preference[int]) -> Cents:
        """Return the bet saved in that preference, brought within the table's limits."""
        return nearest_bet(rules, self.preferences[kind])

    def is_new(self) -> bool:
        """Return whether they have yet to deal, answer a question or open the guided game."""
        begun = self.preferences[LAST_TABLE] or self.preferences[preferences.HAS_BEEN_GUIDED]
        return not (begun or questions_answered(self.database))

    def has_seen_points(self) -> bool:
        """Return whether they have seen the switch points, in a lesson or on the chart."""
        return self.points != "simple" or bool(self.preferences[preferences.KNOWS_POINTS])

    def mark_points_seen(self) -> None:
        """Record that the player has seen the switch points."""
        with suppress(UnwritableError):  # they can still be read
            self.preferences[preferences.KNOWS_POINTS] = True

    def counts_cards(self) -> bool:
        """Return whether they have chosen a counting system, and so see the counting features."""
        return bool(self.preferences[preferences.COUNTING_SYSTEM])

    def counts_at(self, rules: Rules) -> bool:
        """Return whether they count and the table deals from a shoe.

        If so, their pocket card includes the indices.
        """
        return bool(rules.penetration) and self.counts_cards()

    def was_counting_at(self, table: Table) -> bool:
        """Return whether their last deal was at this table, with counting on."""
        is_last = self.preferences[LAST_TABLE] == table.name
        return is_last and bool(self.preferences[preferences.IS_COUNTING])

    def last_seating(self, table: Table) -> Seating:
        """Return the seating of their last deal if it was at this table, or else ALONE."""
        saved = Seating(self.preferences[OTHER_PLAYERS], self.preferences[SPOTS])
        with suppress(BadInput):
            saved.check(table.rules)
            if self.preferences[LAST_TABLE] == table.name:
                return saved
        return ALONE

    def begin_rehearsal(self, wanted: Rehearsal) -> Rehearsal:
        """Continue the unfinished rehearsal if it matches `wanted`, or else start `wanted`."""
        return begin_rehearsal(self.database, wanted)

    def current_rehearsal(self) -> Rehearsal | None:
        """Return the unfinished rehearsal, if they have played nowhere else since."""
        is_last = self.preferences[preferences.WAS_REHEARSING]
        return unfinished_rehearsal(self.database) if is_last else None

    def last_style(self) -> PracticeStyle:
        """Return the practice style that they last used."""
        name = self.preferences[preferences.PRACTICE_STYLE]
        return next((style for style in PracticeStyle if style == name), PracticeStyle.HINTS)


def _game_kind(rules: Rules) -> tuple[bool, ...]:
    """Return a key that groups games which share most of a chart, and so the same mistakes."""
    return rules.can_switch, rules.free_doubles or rules.free_splits, rules.bonus_21


@contextmanager
def saved_player() -> Iterator[Player]:
    """Open the saved player for reading, or a new one in memory if there is no file."""
    path = saved_file()
    with closing(Database(path if os.path.lexists(path) else None)) as database:
        try:
            database.connection()
        except UnwritableError:
            # An earlier release's file that cannot be brought up to date in place.
            database.continue_in_memory()
        yield Player(database)
