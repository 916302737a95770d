"""Small things that the game remembers for a player. A key is saved, so it never changes."""

from typing import Generic, NamedTuple, TypeVar

from tui_blackjack.engine import CHIP, Cents
from tui_blackjack.store.database import Database

FIRST_BET: Cents = 10 * CHIP
_Value = TypeVar("_Value", str, int)


class Preference(NamedTuple, Generic[_Value]):
    """The key and the default of one remembered value."""

    key: str
    default: _Value


LAST_TABLE = Preference("table", "")
LAST_RULES = Preference("table rules", "")
PRACTICE_STYLE = Preference("style", "")
SHOWS_HINTS = Preference("hints", 0)
KNOWS_SWITCH = Preference("knows switch", 0)
KNOWS_POINTS = Preference("knows points", 0)
HAS_BEEN_GUIDED = Preference("guided", 0)
LEFT_GUIDED_EARLY = Preference("left guided early", 0)
RUN = Preference("run", 0)
LONGEST_RUN = Preference("longest run", 0)
IS_COUNTING = Preference("is counting", 0)
SHOWS_COUNT = Preference("count panel", 1)
COUNTING_SYSTEM = Preference("system", "")
COUNTING_UNIT = Preference("unit", FIRST_BET)
OTHER_PLAYERS = Preference("other players", 0)
SPOTS = Preference("spots", 1)
WAS_REHEARSING = Preference("was rehearsing", 0)
LEARNING_FOR = Preference("learning for", "")  # a table, up to version 6
LAST_TOUR = Preference("last tour", 0)
LAST_PLAYED = Preference("last played", "")  # "tour" or "daily"; empty for a table
TOUR_TAUGHT = Preference("tour taught", "")
TOUR_LEVEL = Preference("tour level", 0)
TOUR_PERK = Preference("tour perk", 0)


def bet_at(table: str, purse: str = "real") -> Preference[int]:
    return Preference(f"{purse} bet at {table}", FIRST_BET)


def side_stake_at(table: str, purse: str) -> Preference[int]:
    return Preference(f"{purse} side bet at {table}", 0)


def planner_field(field: str, default: str) -> Preference[str]:
    return Preference(f"plan {field}", default)


def task_done(task: str, strategy: str) -> Preference[int]:
    return Preference(f"done {task} {strategy}", 0)


def right_answers(skill: str, strategy: str) -> Preference[int]:
    return Preference(f"right answers {skill} {strategy}", 0)


def recent_answers(strategy: str) -> Preference[str]:
    return Preference(f"recent answers {strategy}", "")  # "1" for each sound one, "0" for the rest


def saw_totals(rehearsal_purse: str) -> Preference[int]:
    return Preference(f"saw totals {rehearsal_purse}", 0)


def flash_setting(field: str, default: int) -> Preference[int]:
    return Preference(f"flashes {field}", default)


def ramp_for(system: str) -> Preference[str]:
    return Preference(f"{system} ramp", "")


class Preferences:
    """The saved preferences, read and written like a dict keyed by `Preference`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def __getitem__(self, preference: Preference[_Value]) -> _Value:
        kind = type(preference.default)
        saved = self._saved(preference.key)
        return next((value for value in saved if isinstance(value, kind)), preference.default)

    def __setitem__(self, preference: Preference[_Value], value: _Value) -> None:
        """Save a value, unless it is unchanged, so that this works on a read-only file."""
        if self._saved(preference.key) != [value]:
            replace = "ON CONFLICT (key) DO UPDATE SET value = excluded.value"
            self._database.insert("remembered", replace, key=preference.key, value=value)

    def _saved(self, key: str) -> list[object]:
        rows = self._database.run("SELECT value FROM remembered WHERE key = ?", key)
        return [value for (value,) in rows]
