"""The app: which screen follows which. Screens ask for it by these actions, and never import it.

Each screen is imported when it is opened, to keep start-up short.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING

from textual.actions import ActionParseResult
from textual.binding import Binding
from textual.dom import DOMNode

from tui_blackjack.config.built_in import built_in_tables
from tui_blackjack.config.settings import CHOICES, Settings
from tui_blackjack.config.tables import as_it_is_now
from tui_blackjack.engine.cards import Card
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.player import Player, Style
from tui_blackjack.store.faults import StoreFault
from tui_blackjack.ui.keyboard import MODIFIER_KEYS, in_order
from tui_blackjack.ui.palette import Places
from tui_blackjack.ui.screens.base import GameScreen
from tui_blackjack.ui.themed_app import ThemedApp

if TYPE_CHECKING:
    from tui_blackjack.counting.systems import System
    from tui_blackjack.play.counting import Method
    from tui_blackjack.play.daily import Daily
    from tui_blackjack.play.sitting import Sitting
    from tui_blackjack.strategy.advisor import Advisor
    from tui_blackjack.ui.screens.settings import SettingsScreen
    from tui_blackjack.ui.screens.table import TableScreen

Opening = Callable[["BlackjackApp"], Awaitable[None]]


class BlackjackApp(ThemedApp):
    CSS_PATH = "app.tcss"
    COMMANDS = {Places}
    ALLOW_SELECT = False
    BINDINGS = [
        # Declared here so that they are listed last. Only a GameScreen has these two actions.
        in_order("escape", "screen.back", "Back"),
        in_order("q", "screen.quit", "Quit"),
        in_order("ctrl+c,ctrl+q,ctrl+с", "quit"),  # the last is C on a Cyrillic layout
        in_order("ctrl+z", "suspend_process"),
        in_order(MODIFIER_KEYS, "ignore"),
        Binding("ctrl+p", "command_palette", "Find", show=False, priority=True),
    ]

    def __init__(
        self, player: Player, opening: Opening, settings: Settings, saves_settings: bool = True
    ) -> None:
        super().__init__(settings, saves_settings)
        self.player = player
        player.points = settings.points
        self.sitting: Sitting | None = None  # the last one, for a review on the way out
        self.daily: Daily | None = None  # likewise, for its lines to share
        self._table_screen: TableScreen | None = None
        self._opening = opening

    def on_load(self) -> None:
        self.call_later(self.run_action, "begin")  # so it is ahead of any key

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Any action may find that the saved game cannot be used."""
        if self.return_code is not None:  # a key typed behind Q
            return True
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except StoreFault as fault:
            from tui_blackjack.ui.screens.fault import FaultScreen

            self.sitting = self.daily = None
            await self._show_only(FaultScreen(fault, self.player.database))
        return True

    def on_settings_screen_changed(self, event: "SettingsScreen.Changed") -> None:
        self.change_settings(event.settings)

    def change_settings(self, settings: Settings) -> None:
        super().change_settings(settings)
        self.player.points = settings.points

    def action_other_count(self) -> None:
        (other,) = set(CHOICES["points"]) - {self.settings.points}
        self.change_settings(self.settings._replace(points=other))

    # The first screen

    async def action_begin(self) -> None:
        """What the command asked for; after a fault, the last table."""
        await self._opening(self)

    async def open_home(self) -> None:
        self._opening = BlackjackApp.open_home
        for practice in (False, True):
            if table := self.player.unfinished_table(practice):
                await self.action_carry_on(table, self.player.last_style() if practice else None)
                return
        await self.action_home()

    async def open_table(
        self,
        table: Table,
        style: Style | None = None,
        top: Sequence[Card] = (),
        method: "Method | None" = None,
    ) -> None:
        from tui_blackjack.play.sitting import Sitting

        self._opening = lambda app: app.open_table(table, style, method=method)
        self.sitting = Sitting(self.player, table, style, top, method)
        self._table_screen = None
        await self.action_reseat()

    async def open_drills(self, table: Table | None) -> None:
        from tui_blackjack.play.learner import Learner
        from tui_blackjack.ui.screens.topics import TopicsScreen

        table = table or self.player.last_table()
        await self._solved(table)
        await self.push_screen(TopicsScreen(Learner(self.player, table)))

    async def open_course(self, table: Table | None) -> None:
        from tui_blackjack.play.learner import Learner
        from tui_blackjack.ui.screens.course import CourseScreen

        table = table or self.player.last_table()
        await self._solved(table)
        await self.push_screen(CourseScreen(Learner(self.player, table)))

    async def open_daily(self, day: date | None) -> None:
        from tui_blackjack.play.daily import Daily
        from tui_blackjack.store.dailies import Dailies
        from tui_blackjack.ui.screens.daily import DailyResultScreen, DailyScreen, LeftOverScreen

        self._opening = lambda app: app.open_daily(day)
        if not day and (attempt := Dailies(self.player.database).left_from_yesterday(date.today())):
            await self._show_only(LeftOverScreen(attempt))
            return
        self.daily = Daily(self.player, day or date.today())
        screen = DailyResultScreen if self.daily.is_over else DailyScreen
        await self._show_only(screen(self.daily, Dailies(self.player.database)))

    # Sitting down and leaving

    async def action_home(self) -> None:
        from tui_blackjack.ui.screens.home import HomeScreen

        just_left = as_it_is_now(self.sitting.chosen_table) if self.sitting else None
        await self._show_only(HomeScreen(self.player, just_left))

    async def action_daily(self, day: str = "") -> None:
        await self.open_daily(date.fromisoformat(day) if day else None)

    async def action_choose_table(self, at: Table | None = None) -> None:
        from tui_blackjack.ui.screens.table_selection import TableSelectionScreen

        at = at or (self.sitting.chosen_table if self.sitting else self.player.last_table())
        await self._show_only(TableSelectionScreen(self.player, at))

    async def action_play(self, style: str = "") -> None:
        await self.open_table(self._table(), Style(style) if style else None)

    async def action_sit(
        self, table: Table, style: Style | None = None, method: "Method | None" = None
    ) -> None:
        await self.open_table(table, style, method=method)

    async def action_carry_on(self, table: Table | None = None, style: Style | None = None) -> None:
        from tui_blackjack.play.counting import last_method

        table = as_it_is_now(table or self._table())
        await self.open_table(table, style, method=last_method(self.player, table))

    async def action_reseat(self) -> None:
        """Show the screen for the game that the sitting plays next."""
        from tui_blackjack.ui.screens.single_deck import SingleDeckScreen
        from tui_blackjack.ui.screens.switch import SwitchScreen

        assert self.sitting
        table = self.sitting.table_to_play
        await self._solved(table)
        if system := self.sitting.system_to_study:
            from tui_blackjack.ui.screens.study import StudyScreen

            await self._show_only(StudyScreen(table, system, self.action_reseat))
            return
        game = SwitchScreen if table.rules.can_switch else SingleDeckScreen
        screen = game(self.sitting)
        if self._table_screen:
            screen.news = self._table_screen.news
        self._table_screen = screen
        await self._show_only(screen)

    async def action_back(self) -> None:
        if len(self.screen_stack) > 2:
            await self.pop_screen()
        elif self._seated and self._seated.rounds_played:
            from tui_blackjack.ui.screens.review import ReviewScreen

            await self._show_only(ReviewScreen(self._seated.review(), "Review of this sitting"))
        else:
            await self.action_home()

    async def action_start_afresh(self) -> None:
        from tui_blackjack.store.backups import start_afresh

        backup, self.sitting = start_afresh(self.player.database), None
        await self.open_home()
        if backup:
            self.notify(f"The old file is kept as {backup.name}.")

    # The other screens

    async def action_jump(self, action: str) -> None:
        """From the palette: first close all but the bottom screen, so that they do not pile up."""
        await self._close_upper_screens()
        await self.run_action(action)

    async def action_practise(self) -> None:
        from tui_blackjack.ui.screens.practice import PracticeScreen

        await self.push_screen(PracticeScreen(self._table()))

    async def action_drills(self) -> None:
        await self.open_drills(self._table_to_study())

    async def action_learn(self) -> None:
        await self.open_course(self._table_to_study())

    async def action_learn_switch(self) -> None:
        await self.action_home()
        await self.open_course(built_in_tables()["switch"])

    async def action_guided(self) -> None:
        from tui_blackjack.ui.screens.guided import GuidedChoiceScreen

        self.player.remember("guided", 1)
        await self.push_screen(GuidedChoiceScreen())

    async def action_chart(self) -> None:
        from tui_blackjack.ui.screens.chart import ChartScreen

        table, position = self._table_to_study(), self._position()
        await self.push_screen(
            ChartScreen(table, await self._solved(table), position, self._system())
        )

    async def action_count(self) -> None:
        from tui_blackjack.ui.screens.counter import CounterScreen

        await self.push_screen(CounterScreen(self.player, self._table()))

    async def action_learn_counting(self, chosen: "System | None" = None) -> None:
        from tui_blackjack.counting.book import book_for
        from tui_blackjack.counting.library import ready_study
        from tui_blackjack.ui.screens.counting_course import CountingCourseScreen
        from tui_blackjack.ui.screens.study import StudyScreen

        table, system = self._table_to_study(), chosen or self._system()

        def course() -> GameScreen:
            return CountingCourseScreen(self.player, table, book_for(table.rules, system))

        await self._solved(table)
        waiting = StudyScreen(table, system, lambda: self.switch_screen(course()))
        await self.push_screen(course() if ready_study(table.rules, system) else waiting)

    async def action_ask(self) -> None:
        from tui_blackjack.ui.screens.ask import AskScreen

        await self._solved(table := self._table_to_study())
        await self.push_screen(AskScreen(table, self.player))

    async def action_rules(self) -> None:
        from tui_blackjack.ui.screens.rules import RulesScreen

        await self.push_screen(RulesScreen(self._table(), self.settings.keys))

    async def action_build(self) -> None:
        from tui_blackjack.ui.screens.builder import BuilderScreen

        await self.push_screen(BuilderScreen(self._table()))

    async def action_plan(self) -> None:
        from tui_blackjack.ui.screens.planner import PlannerScreen

        await self.push_screen(PlannerScreen(self._table(), self.player))

    async def action_history(self) -> None:
        from tui_blackjack.ui.screens.history import HistoryScreen

        await self.push_screen(HistoryScreen(self.player))

    async def action_stats(self, records_first: bool = False) -> None:
        from tui_blackjack.ui.screens.stats import StatsScreen

        await self.push_screen(StatsScreen(self.player, records_first))

    async def action_settings(self) -> None:
        from tui_blackjack.ui.screens.settings import SettingsScreen

        await self.push_screen(SettingsScreen(self.settings))

    @property
    def _seated(self) -> "Sitting | None":
        """The sitting, while its table is open."""
        return self.sitting if self._table_screen in self.screen_stack else None

    def _table(self) -> Table:
        in_view = self.screen.table_in_view() if isinstance(self.screen, GameScreen) else None
        return in_view or self.player.last_table()

    async def _solved(self, table: Table) -> "Advisor":
        from tui_blackjack.ui.screens.solving import solved

        return await solved(self, table)

    def _system(self) -> "System":
        from tui_blackjack.play.counting import method_for

        method = self._seated.method if self._seated else None
        return (method or method_for(self.player, self._table().rules)).system

    def _position(self) -> Position | None:
        return self.screen.position_in_view() if isinstance(self.screen, GameScreen) else None

    def _table_to_study(self) -> Table:
        for screen in self.screen_stack:
            if isinstance(screen, GameScreen):
                screen.check_help_allowed()
        return self._table()

    async def _close_upper_screens(self) -> None:
        with self.batch_update():
            while len(self.screen_stack) > 2:  # Textual's own default screen is beneath ours
                await self.pop_screen()

    async def _show_only(self, screen: GameScreen) -> None:
        await self._close_upper_screens()
        await (self.switch_screen if len(self.screen_stack) == 2 else self.push_screen)(screen)
