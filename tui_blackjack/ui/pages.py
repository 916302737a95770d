"""The screens that open on top of another, by a key or from the palette."""

from enum import IntEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from tui_blackjack.engine.position import Position
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.player import Player

if TYPE_CHECKING:
    from tui_blackjack.counting.systems import System


class Here(NamedTuple):
    """What a page is opened for. Each page's screen is made from this alone."""

    player: Player
    table: Table
    position: Position | None
    system: "System"


class Needs(IntEnum):
    """Each takes in those before it."""

    NOTHING = auto()
    TABLE = auto()
    VALUES = auto()  # so it is help, which a test does not allow
    INDICES = auto()


class Page(NamedTuple):
    title: str
    screen: str  # in ui/screens. It is imported when it is opened, to keep start-up short
    needs: Needs = Needs.NOTHING


PAGES = {
    "guided": Page("The guided game", "learning.guided_screen:GuidedChoiceScreen"),
    "learn": Page(
        "Learn: the course and the exam", "learning.course_screen:CourseScreen", Needs.VALUES
    ),
    "practise": Page("Practise", "table.practice_screen:PracticeScreen", Needs.TABLE),
    "drill": Page("Drills", "learning.topics_screen:TopicsScreen", Needs.VALUES),
    "chart": Page("Chart", "learning.chart_screen:ChartScreen", Needs.VALUES),
    "ask": Page("Ask a hint", "learning.ask_screen:AskScreen", Needs.VALUES),
    "rules": Page("Rules", "table.rules_screen:rules_screen", Needs.TABLE),
    "build": Page("Build or edit a table", "lobby.builder_screen:BuilderScreen", Needs.TABLE),
    "count": Page("Count cards", "counting.counter_screen:CounterScreen", Needs.TABLE),
    "learn_counting": Page(
        "Learn to count", "counting.counting_course_screen:CountingCourseScreen", Needs.INDICES
    ),
    "plan": Page("Plan a trip", "lobby.planner_screen:PlannerScreen", Needs.TABLE),
    "history": Page("History", "records.history_screen:HistoryScreen"),
    "stats": Page("Stats", "records.stats_screen:StatsScreen"),
    "records": Page("Records and milestones", "records.stats_screen:RecordsScreen"),
    "settings": Page("Settings", "lobby.settings_screen:SettingsScreen"),
}
