"""One player: their two purses, and what the game remembers for them."""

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
from tui_blackjack.store.entries import ResultTotals, sum_accounts
from tui_blackjack.store.errors import UnwritableError
from tui_blackjack.store.goals import Goal, save_goals, saved_goals
from tui_blackjack.store.history import RoundHistory
from tui_blackjack.store.preferences import LAST_TABLE, OTHER_PLAYERS, SPOTS
from tui_blackjack.store.progress import questions_answered
from tui_blackjack.store.purse import Purse, last_table_dealt
from tui_blackjack.store.rehearsals import Rehearsal, begin_rehearsal, unfinished_rehearsal

FEWEST_TO_JUDGE = 100  # rounds, before a player's own mistakes go into a plan
ConflictCheck = Callable[[], str]  # says what another window has done to a game, if anything


class PracticeStyle(StrEnum):
    """The ways to practise."""

    HINTS = "hints"
    VERDICTS = "verdicts"
    TEST = "test"
    REHEARSAL = "rehearsal"

    @property
    def is_unaided(self) -> bool:
        return self in (PracticeStyle.TEST, PracticeStyle.REHEARSAL)


class ChangedElsewhere(IllegalMove):
    """Another window changed the game. This one has caught up, and made no move."""


def no_conflict() -> str:
    return ""


@contextmanager
def checked_transaction(
    database: Database, news: ConflictCheck, catch_up: Callable[[], None] = lambda: None
) -> Iterator[None]:
    """The transaction for a step of any game, which is not taken if another window has `news`."""
    with database.transaction():
        if not (said := news()):
            yield
            return
    catch_up()
    raise ChangedElsewhere(said)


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

    def account_at(self, rules: Rules) -> ResultTotals:
        """Under these rules, or else in the same kind of game. Empty from too few rounds."""
        played = [
            (table.rules, account)
            for practice in (False, True)
            for table, account in RoundHistory(self.purse(practice)).by_table().items()
        ]
        here = sum_accounts(
            at for theirs, at in played if theirs.strategy_key == rules.strategy_key
        )
        alike = sum_accounts(at for theirs, at in played if _kind_of(theirs) == _kind_of(rules))
        enough = (at for at in (here, alike) if at.rounds >= FEWEST_TO_JUDGE)
        return next(enough, ResultTotals())

    def last_table(self) -> Table:
        """The first of the games, if there was none."""
        dealt = last_table_dealt(self.database)
        return reload_table(dealt) if dealt else next(iter(built_in_tables().values()))

    def goals(self) -> list[Goal]:
        """The one in view is first. There are none until the player has said."""
        saved = saved_goals(self.database)
        with suppress(BadInput):
            if not saved and (name := self.preferences[preferences.LEARNING_FOR]):
                return [Goal(find_table(name))]
        return [goal._replace(table=reload_table(goal.table)) for goal in saved]

    def trip(self) -> Goal | None:
        return next((goal for goal in self.goals() if goal.is_a_trip), None)

    def goal_at(self, table: Table) -> Goal:
        """For fun, unless it is played as a game of their trip is."""
        key = table.rules.strategy_key
        same = (goal for goal in self.goals() if goal.table.rules.strategy_key == key)
        return next(same, Goal(table))

    def select_goal(self, table: Table) -> None:
        """A trip takes on another game only by its own form."""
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
        """Keep what was typed into the planner, by the name of each field."""
        for field, value in fields.items():
            self.preferences[preferences.planner_field(field, "")] = value

    def remember_flashes(self, choices: Mapping[str, int]) -> None:
        """Keep what was chosen for the drill of flashed cards, by the name of each field."""
        for field, value in choices.items():
            self.preferences[preferences.flash_setting(field, 0)] = value

    def note_guided_game(self) -> None:
        self.preferences[preferences.HAS_BEEN_GUIDED] = True

    def usual_table(self) -> Table:
        """For whatever is asked where no table is in view."""
        return trip.table if (trip := self.trip()) else self.last_table()

    def usual_bet(self, rules: Rules, kind: preferences.Preference[int]) -> Cents:
        return nearest_bet(rules, self.preferences[kind])

    def is_new(self) -> bool:
        """They have not yet dealt a hand, answered a question or opened the guided game."""
        begun = self.preferences[LAST_TABLE] or self.preferences[preferences.HAS_BEEN_GUIDED]
        return not (begun or questions_answered(self.database))

    def knows_the_points(self) -> bool:
        """Whether they have met the points for the switch, in a lesson or on the chart."""
        return self.points != "simple" or bool(self.preferences[preferences.KNOWS_POINTS])

    def meet_the_points(self) -> None:
        with suppress(UnwritableError):  # they can still be read
            self.preferences[preferences.KNOWS_POINTS] = True

    def counts_cards(self) -> bool:
        """Only such a player is shown what is there for counters."""
        return bool(self.preferences[preferences.COUNTING_SYSTEM])

    def counts_at(self, rules: Rules) -> bool:
        """So their pocket card has the indices."""
        return bool(rules.penetration) and self.counts_cards()

    def was_counting_at(self, table: Table) -> bool:
        """When they last dealt."""
        is_last = self.preferences[LAST_TABLE] == table.name
        return is_last and bool(self.preferences[preferences.IS_COUNTING])

    def last_seating(self, table: Table) -> Seating:
        """As when they last dealt, if it was at this table."""
        saved = Seating(self.preferences[OTHER_PLAYERS], self.preferences[SPOTS])
        with suppress(BadInput):
            saved.check(table.rules)
            if self.preferences[LAST_TABLE] == table.name:
                return saved
        return ALONE

    def begin_rehearsal(self, wanted: Rehearsal) -> Rehearsal:
        """Continue the unfinished rehearsal if it is that one, and else start it."""
        return begin_rehearsal(self.database, wanted)

    def current_rehearsal(self) -> Rehearsal | None:
        """An unfinished one, if they have played nowhere else since."""
        is_last = self.preferences[preferences.WAS_REHEARSING]
        return unfinished_rehearsal(self.database) if is_last else None

    def last_style(self) -> PracticeStyle:
        name = self.preferences[preferences.PRACTICE_STYLE]
        return next((style for style in PracticeStyle if style == name), PracticeStyle.HINTS)


def _kind_of(rules: Rules) -> tuple[bool, ...]:
    """Games of one kind share most of a chart, and so a player's mistakes."""
    return rules.can_switch, rules.free_doubles or rules.free_splits, rules.bonus_21


@contextmanager
def saved_player() -> Iterator[Player]:
    """For looking at what is saved. If nothing is, a new player, and no file is made."""
    path = saved_file()
    with closing(Database(path if os.path.lexists(path) else None)) as database:
        try:
            database.connection()
        except (
            UnwritableError
        ):  # an earlier release's file that cannot be brought up to date in place
            database.continue_in_memory()
        yield Player(database)
