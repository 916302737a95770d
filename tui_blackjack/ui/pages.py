"""The screens that open on top of another, by a key or from the palette."""

from collections.abc import Awaitable, Callable, Iterator
from enum import IntEnum, auto
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tui_blackjack.config.tables import all_tables
from tui_blackjack.engine import Position, Table
from tui_blackjack.play.common.player import Player

if TYPE_CHECKING:
    from tui_blackjack.counting.systems import CountingSystem


class PageContext(NamedTuple):
    """What a page is opened for. Each page's screen is made from this alone."""

    player: Player
    table: Table
    position: Position | None
    system: "CountingSystem"
    practice: bool | None = None  # whether the open table is for practice; None if none is open

    @property
    def shows_practice(self) -> bool:
        """Whether the stats and the history open with the practice rounds."""
        return self.player.has_only_practised() if self.practice is None else self.practice


class PageNeeds(IntEnum):
    """What must be ready before a page opens. Each level includes those before it."""

    NOTHING = auto()
    TABLE = auto()
    VALUES = auto()  # such a page counts as help, which a test does not allow
    INDICES = auto()


class Page(NamedTuple):
    """A screen that opens on top of another, with its entry in the menus and the palette."""

    title: str
    screen: str  # in ui/screens. It is imported when it is opened, to keep start-up short
    needs: PageNeeds
    about: str  # the palette searches these words too
    cards: str = "As Kh"  # shown as its picture in a menu
    action: str = ""  # the app's, if it takes more than to open its screen
    is_for_a_trip: bool = False  # which is first asked for, if there is none


PAGES = {
    "more": Page("Everything else", "lobby.list_screens:MoreScreen", PageNeeds.NOTHING,
        "The list of all that the game has."),
    "guided": Page("The guided game", "learning.guided_screen:GuidedChoiceScreen",
        PageNeeds.NOTHING,
        "How to play, from the very start: a tutorial of about five minutes.", "Ts 9h"),
    "learning_for": Page("Learn another game", "learning.goal_screens:PurposeScreen",
        PageNeeds.NOTHING, "Choose what the lessons are for: fun, or a trip to a casino."),
    "learn": Page("Learn", "learning.course_screen:CourseScreen", PageNeeds.VALUES,
        "The course of lessons, the drills and the exam.", action="learning.open"),
    "knowledge": Page("What you know", "learning.course_screen:KnowledgeScreen", PageNeeds.VALUES,
        "A map of the hands that you have learnt, and your past exams.", "Ts 6h|Td"),
    "practise": Page("Practise", "table.seating_screens:PracticeScreen", PageNeeds.TABLE,
        "Play with hints, with a coach, or as a test. Your real chips are safe.", "9c 2d"),
    "drill": Page("Drills", "learning.topics_screen:TopicsScreen", PageNeeds.VALUES,
        "One decision after another, like flash cards. What you miss comes back.", "Ah 7c"),
    "chart": Page("Basic strategy chart", "learning.chart_screen:ChartScreen", PageNeeds.VALUES,
        "The best move for every hand.", "Td 6s|9h"),
    "ask": Page("Ask about a hand", "learning.ask_screen:AskScreen", PageNeeds.VALUES,
        "Type any hand for a hint: the best move, its odds, and the reason.", "Ac 7d|9s"),
    "rules": Page("Rules", "table.rules_screen:RulesScreen", PageNeeds.TABLE,
        "Help with the table's rules, its keys, and what the words mean."),
    "build": Page("Build a table", "lobby.builder_screen:BuilderScreen", PageNeeds.TABLE,
        "Set any casino's rules, payout, limits and side bet, and see what each costs.", "8s 8h"),
    "count": Page("Count cards", "counting.counter_screen:CounterScreen", PageNeeds.TABLE,
        "Play from a shoe with the count, and a bet to suit it.", "2c 5h Kd"),
    "learn_counting": Page("Learn to count", "counting.lesson_screens:CountingCourseScreen",
        PageNeeds.INDICES, "Lessons in counting cards, for when you know the chart.", "2c 5h Kd"),
    "counting_drills": Page("Counting drills", "counting.lesson_screens:CountingDrillsScreen",
        PageNeeds.INDICES, "Flashed cards, the tray, bets and indices, without end.", "3d 6s Qh"),
    "first_visit": Page("Table etiquette",
        "learning.first_visit_screen:first_visit_screen", PageNeeds.NOTHING,
        "Casino etiquette: buying in, the hand signals, and tipping.", "6h 5c|6d"),
    "company": Page("Play with others", "table.seating_screens:OtherPlayersScreen", PageNeeds.TABLE,
        "Up to five other players at your table, and two spots for you.", "9h|Kc|4s"),
    "rehearsal": Page("Rehearse a visit", "", PageNeeds.TABLE,
        "A few rounds at your casino's table, with your own money and no hints. Are you ready?",
        "Th 6s|7d", action="tables.rehearse_trip"),
    "plan": Page("Plan a trip", "lobby.planner_screen:PlannerScreen", PageNeeds.TABLE,
        "Whether your money will last at a casino, and what bankroll to bring.", "Qh Qs",
        is_for_a_trip=True),
    "set_out": Page("Play a tour's code", "tour.new_tour:new_tour_page", PageNeeds.NOTHING,
        "Type a friend's code or seed, or choose a harder road and a perk.", "Jc Jh"),
    "collection": Page("Your collection", "tour.tour_pages:CollectionScreen", PageNeeds.NOTHING,
        "The favours, tricks and places that you have met on the Tour.", "Kd Qs Jh"),
    "history": Page("History", "records.history_screen:HistoryScreen", PageNeeds.NOTHING,
        "Replay any round that you have played.", "4c 7h Ks"),
    "stats": Page("Stats", "records.review_screen:stats_screen", PageNeeds.NOTHING,
        "Your results, how much was luck, and the mistakes to work on.", "Jd Ac"),
    "records": Page("Records and milestones", "records.review_screen:records_screen",
        PageNeeds.NOTHING,
        "Your best scores, your streak, and the achievements still to earn.", "7s 7h 7d"),
    "settings": Page("Settings", "lobby.settings_screen:SettingsScreen", PageNeeds.NOTHING,
        "Options: the theme and colours, the speed of the cards, and the keys.", "Qs Qd"),
}  # fmt: skip


def action_for(name: str) -> str:
    """Return the action that opens the named page."""
    return PAGES[name].action or f"app.open('{name}')"


_SCREENS = {
    "Home": ("lobby.home", ""),
    "The Tour": ("tours.open", "A run of eight stops, with favours and tolls."),
    "Today's deal": ("dailies.open", "The daily challenge, the same for everyone."),
    "Today's tour": ("lobby.today", "The day's tour, the same for everyone."),
    "Choose a table": ("lobby.choose_table", "More games and variants."),
    **{page.title: (action_for(name), page.about) for name, page in PAGES.items()},
    "Save a pocket card": ("learning.save_card", "The chart as a cheat sheet, to print."),
    "Quit": ("quit", "Exit. Everything is saved."),
}
_DESCRIPTION_MATCH_SCORE = 0.1  # a score below that of any name


class PaletteCommands(Provider):
    """The command palette's entries: every table, and every screen.

    A table's name is the player's text, so every entry is Content and never markup.
    """

    async def discover(self) -> Hits:
        for name, _, command in self._commands():
            yield DiscoveryHit(Content(name), command)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for name, about, command in self._commands():
            score, offsets = matcher.fuzzy_search.match(query, name)
            text = Content(name)
            for offset in offsets if score else ():
                text = text.stylize(matcher.match_style, offset, offset + 1)
            if len(query) > 2 and query.strip().lower() in f"{name} {about}".lower():
                score += _DESCRIPTION_MATCH_SCORE
            if score:
                yield Hit(score, text, command)

    def _commands(self) -> Iterator[tuple[str, str, Callable[[], Awaitable[bool]]]]:
        from tui_blackjack.reports.common.rules_text import search_terms

        run = self.app.run_action
        for table in all_tables()[0]:
            sit = partial(run, ("tables", "sit", (table,)))
            yield f"Play {table.title}", search_terms(table), sit
        for name, (action, about) in _SCREENS.items():
            yield name, about, partial(run, ("app", "jump", (action,)))
