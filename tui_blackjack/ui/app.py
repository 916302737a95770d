"""The app: which screen follows which. Screens ask for it by these actions, and never import it.

Each screen is imported when it is opened, to keep start-up short.
"""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.binding import Binding
from textual.filter import LineFilter

from tui_blackjack.config.settings import Settings, save_settings
from tui_blackjack.config.tables import as_it_is_now
from tui_blackjack.engine import BadInput, Card, Table
from tui_blackjack.engine.seating import ALONE, Seating
from tui_blackjack.play.common.player import Player, Style
from tui_blackjack.store.faults import StoreFault
from tui_blackjack.store.rehearsals import Rehearsal, begin_rehearsal, unfinished_rehearsal
from tui_blackjack.ui.appearance import Appearance
from tui_blackjack.ui.keyboard import MODIFIER_KEYS, in_order, key_display
from tui_blackjack.ui.pages import PAGES, Destinations, Here, Needs
from tui_blackjack.ui.screen_stack import ScreenStack
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.sturdy_app import SturdyApp

if TYPE_CHECKING:
    from tui_blackjack.counting.systems import System
    from tui_blackjack.play.counting.card_counter import CardCounter
    from tui_blackjack.play.table.daily import Daily
    from tui_blackjack.play.table.sitting import Sitting
    from tui_blackjack.play.tour.keeper import TourKeeper
    from tui_blackjack.play.tour.starting import Wanted
    from tui_blackjack.ui.screens.table.occasion import Occasion
    from tui_blackjack.ui.screens.table.table_screen import TableScreen

Opening = Callable[["BlackjackApp"], Awaitable[None]]
_FEWEST_REVIEWED = 3  # rounds


class BlackjackApp(SturdyApp):
    CSS_PATH = "app.tcss"
    COMMANDS = {Destinations}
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
        super().__init__()
        self.player = player
        player.points = settings.points
        self.appearance = Appearance(self, settings)
        self.sitting: Sitting | None = None  # the last one, for a review on the way out
        self.daily: Daily | None = None  # likewise, for its lines to share
        self.tour: TourKeeper | None = None  # likewise
        self.copied: list[list[str]] = []  # lines to share, which are printed on the way out
        self._stack = ScreenStack(self)
        self._table_screen: TableScreen | None = None
        self._opening = opening
        self._saves_settings = saves_settings
        self._has_toast = False

    def on_load(self) -> None:
        self.call_later(self.run_action, "begin")  # so it is ahead of any key

    def on_unmount(self) -> None:
        if self.tour:
            self.tour.appraisal.close()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self.appearance.line_filters

    def get_key_display(self, binding: Binding) -> str:
        return binding.key_display or key_display(binding.key)

    def notify(self, message: str, **options: Any) -> None:
        """One at a time, until the next action; and never markup, as it may quote a player."""
        self.clear_notifications()
        self._has_toast = True
        options["markup"] = False
        super().notify(message, **options)

    async def run_action(self, action: Any, *namespaces: Any, **named: Any) -> bool:
        """Any action may be refused, or find that the saved game cannot be used."""
        if self.return_code is not None or action == "ignore":  # a key behind Q, or Shift alone
            return True
        if self._has_toast:
            self._has_toast = False
            self.clear_notifications()
        try:
            return await super().run_action(action, *namespaces, **named)
        except BadInput as refusal:
            self.refuse(refusal)
        except StoreFault as fault:
            from tui_blackjack.ui.screens.common.fault_screen import FaultScreen

            with self._changing_tour(None):
                self.sitting = self.daily = None
                await self._stack.show_only(FaultScreen(fault, self.player.database))
        return True

    def action_change_settings(self, settings: Settings) -> None:
        old = self.appearance.settings
        self.appearance.change(settings)
        self.player.points = settings.points
        if self._saves_settings:
            save_settings(old, settings)

    def action_toggle_values(self, on: bool = False) -> None:
        settings = self.appearance.settings
        shown = "values" if on or settings.hints == "words" else "words"
        self.action_change_settings(settings._replace(hints=shown))

    def action_copy_to_share(self, lines: list[str]) -> None:
        self.copied.append(lines)
        self.copy_to_clipboard("\n".join(lines))
        self.notify("Copied, if your terminal allows it. They are also printed when you quit.")

    async def action_begin(self) -> None:
        """What the command asked for; after a fault, the last table."""
        await self._opening(self)

    async def open_home(self) -> None:
        self._opening = BlackjackApp.open_home
        rehearsal = self.player.rehearsal_in_hand()
        if rehearsal and rehearsal.purse(self.player.database).open_round():
            await self.action_rehearse(rehearsal)
            return
        for practice in (False, True):
            if table := self.player.unfinished_table(practice):
                await self.action_carry_on(table, self.player.last_style() if practice else None)
                return
        await self.action_home()

    async def action_home(self) -> None:
        from tui_blackjack.ui.screens.lobby.home_screen import HomeScreen

        sitting, just_left = self.sitting, None
        if sitting and sitting.is_at_the_usual_table:
            just_left = as_it_is_now(sitting.chosen_table)
        await self._stack.show_only(HomeScreen(self.player, just_left))

    async def action_choose_table(self, at: Table | None = None) -> None:
        from tui_blackjack.ui.screens.lobby.list_screens import TableSelectionScreen

        at = at or (self.sitting.chosen_table if self.sitting else self.player.last_table())
        await self._stack.show_only(TableSelectionScreen(self.player, at))

    async def action_daily(self, day: date | None = None) -> None:
        from tui_blackjack.ui.screens.table.daily_screen import first_screen

        self._opening = lambda app: app.action_daily(day)
        self.daily, screen = first_screen(self.player, day)
        await self._stack.show_only(screen)

    async def action_today(self) -> None:
        from tui_blackjack.ui.screens.lobby.home_screen import TodayScreen

        await self._stack.show_only(TodayScreen(self.player))

    async def action_tour(self, wanted: "Wanted" = None) -> None:
        """It first asks whatever there is to ask."""
        from tui_blackjack.ui.screens.tour.setting_out import question_before

        self._opening = lambda app: app.action_tour(wanted)
        start = partial(self.action_another_tour, wanted)
        await self._after_asking(question_before(self.player, wanted, start), start)

    async def _after_asking(
        self, question: GameScreen | None, start: Callable[[], Awaitable[None]]
    ) -> None:
        await (self._stack.show_only(question) if question else start())

    async def action_another_tour(self, wanted: "Wanted" = None) -> None:
        from tui_blackjack.play.tour.starting import open_tour

        self._opening = lambda app: app.action_tour(wanted)
        with self._changing_tour(open_tour(self.player, wanted)):
            await self.action_show_tour()

    @contextmanager
    def _changing_tour(self, tour: "TourKeeper | None") -> Iterator[None]:
        """The old one keeps its answers until its screen has gone, which may yet be drawn."""
        old, self.tour = self.tour, tour
        yield
        if old:
            old.appraisal.close()

    async def action_show_tour(self) -> None:
        from tui_blackjack.ui.screens.tour.setting_out import screen_for

        assert self.tour
        await self._stack.show_only(screen_for(self.tour))

    async def action_tour_help(self) -> None:
        from tui_blackjack.ui.screens.tour.tour_pages import TourHelpScreen

        assert self.tour
        await self.push_screen(TourHelpScreen(self.tour))

    async def action_sit(
        self,
        table: Table,
        style: Style | None = None,
        counter: "CardCounter | None" = None,
        top: Sequence[Card] = (),
        seating: Seating = ALONE,
    ) -> None:
        from tui_blackjack.play.table.sitting import Sitting
        from tui_blackjack.ui.screens.table.occasion import Occasion

        self._opening = lambda app: app.action_sit(table, style, counter, seating=seating)
        sitting = Sitting(self.player, table, style, top, counter, seating)
        sitting.asks_every_switch = False
        await self._seat(sitting, Occasion)

    async def action_begin_rehearsal(self, wanted: Rehearsal, **seat: Any) -> None:
        """It first asks, if an unfinished one would be given up."""
        from tui_blackjack.ui.screens.table.rehearsal_screens import question_before

        async def begin() -> None:
            await self.action_rehearse(begin_rehearsal(self.player.database, wanted), **seat)

        await self._after_asking(question_before(self.player, wanted, begin), begin)

    async def action_rehearse_trip(self) -> None:
        from tui_blackjack.play.table.rehearsing import rehearsal_of

        if trip := self.player.trip():
            await self.action_begin_rehearsal(rehearsal_of(trip))
        else:
            await self._ask_for_a_trip("rehearse_trip")

    async def _ask_for_a_trip(self, then: object) -> None:
        from tui_blackjack.ui.screens.learning.goal_screens import TripScreen

        await self.push_screen(TripScreen(self.player, then))

    async def action_rehearse(self, rehearsal: Rehearsal | None = None, **seat: Any) -> None:
        """By default, the unfinished one."""
        from tui_blackjack.play.table.rehearsing import sit_to_rehearse
        from tui_blackjack.ui.screens.table.rehearsal_screens import Rehearsed

        if rehearsal := rehearsal or unfinished_rehearsal(self.player.database):
            await self._seat(sit_to_rehearse(self.player, rehearsal, **seat), Rehearsed)
        else:
            await self.action_home()

    async def action_verdict(self) -> None:
        from tui_blackjack.play.table.rehearsing import Rehearsing
        from tui_blackjack.ui.screens.table.rehearsal_screens import VerdictScreen

        assert isinstance(self.sitting, Rehearsing)
        await self._stack.show_only(VerdictScreen(self.player, self.sitting.finish()))

    async def _seat(self, sitting: "Sitting", occasion: "type[Occasion]") -> None:
        self.sitting, self._occasion, self._table_screen = sitting, occasion, None
        await self.action_reseat()

    async def action_play(self, style: str = "") -> None:
        await self.action_sit(self._table, Style(style) if style else None)

    async def action_carry_on(self, table: Table | None = None, style: Style | None = None) -> None:
        from tui_blackjack.play.counting.card_counter import last_counter

        table = as_it_is_now(table or self._table)
        counter, seating = last_counter(self.player, table), self.player.last_seating(table)
        await self.action_sit(table, style, counter, seating=seating)

    async def action_reseat(self) -> None:
        """Show the table that the sitting plays at next, once it has been worked out."""
        from tui_blackjack.solver.edges import known_edge
        from tui_blackjack.ui.screens.table.table_screen import TableScreen

        assert self.sitting
        table = self.sitting.table_to_play
        if known_edge(table.rules) is None:
            from tui_blackjack.ui.screens.common.waiting_screens import solved

            await solved(self, table)
        if system := self.sitting.system_to_analyse:
            from tui_blackjack.ui.screens.common.waiting_screens import AnalysisScreen

            await self._stack.show_only(AnalysisScreen(table, system, self.action_reseat))
            return
        self.sitting.skip_an_empty_switch()  # an unfinished round may be waiting at one
        before, self._table_screen = self._table_screen, TableScreen(self.sitting, self._occasion)
        if before:
            self._table_screen.news = before.news
        await self._stack.show_only(self._table_screen)

    async def action_back(self) -> None:
        if self._stack.has_a_page:
            await self.pop_screen()
        else:
            await self.action_home()

    async def action_review(self) -> None:
        from tui_blackjack.reports.records.review_text import grade_text, result_text
        from tui_blackjack.ui.screens.records.review_screen import ReviewScreen

        assert self.sitting
        if (review := self.sitting.review()).account.rounds >= _FEWEST_REVIEWED:
            await self._stack.show_only(ReviewScreen(review))
        else:
            await self.action_home()
            self.notify(f"{result_text(review.account)} {grade_text(review)}")

    async def action_start_afresh(self) -> None:
        from tui_blackjack.store.backups import start_afresh

        backup, self.sitting = start_afresh(self.player.database), None
        await self.open_home()
        if backup:
            self.notify(f"The old file is kept as {backup.name}.")

    async def action_open(
        self, name: str, table: Table | None = None, system: "System | None" = None
    ) -> None:
        """One of the pages; by default, for what is in view."""
        from tui_blackjack.play.counting.card_counter import last_system

        page, counter = PAGES[name], self._seated and self._seated.counter
        if page.is_for_a_trip:
            if not (trip := self.player.trip()):
                await self._ask_for_a_trip(("app", "open", (name, table, system)))
                return
            table = table or trip.table
        table = table or (self._table if page.needs >= Needs.TABLE else self.player.usual_table())
        system = system or (counter.system if counter else last_system(self.player))
        practice = self._seated.purse.practice if self._seated else None
        here = Here(self.player, table, self._stack.position, system.at(table.rules), practice)
        await self._stack.open(page, here)

    async def action_learn(self, table: Table | None = None) -> None:
        """The first time, it asks what for."""
        if table:
            self.player.turn_to(table)
        table = table or next((goal.table for goal in self.player.goals()), None)
        await self.action_open("learn" if table else "learning_for", table)

    async def action_save_card(self) -> None:
        await self.action_open("chart")
        await self.run_action("save_card", self.screen)

    async def action_jump(self, action: Any) -> None:
        """First close the pages, so that they do not pile up."""
        await self._stack.close_pages()
        await self.run_action(action)

    @property
    def _seated(self) -> "Sitting | None":
        """The sitting, while its table is open."""
        return self.sitting if self._table_screen in self.screen_stack else None

    @property
    def _table(self) -> Table:
        return self._stack.table or self.player.usual_table()
