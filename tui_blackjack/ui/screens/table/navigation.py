"""Opening a table, a rehearsal or the daily deal, and the screens that follow them."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any

from tui_blackjack.config.tables import reload_table
from tui_blackjack.engine import Card, Table
from tui_blackjack.engine.seating import ALONE, Seating
from tui_blackjack.play.common.player import PracticeStyle
from tui_blackjack.store.rehearsals import Rehearsal, unfinished_rehearsal
from tui_blackjack.ui.navigation import Navigator

if TYPE_CHECKING:
    from tui_blackjack.play.counting.card_counter import CardCounter
    from tui_blackjack.play.table.daily import DailyDeal
    from tui_blackjack.play.table.session import TableSession
    from tui_blackjack.ui.screens.table.table_mode import TableMode
    from tui_blackjack.ui.screens.table.table_screen import TableScreen

_FEWEST_REVIEWED = 3  # rounds


class TableNavigator(Navigator):
    """Opens tables and rehearsals, and reviews the last session when the player leaves it."""

    session: "TableSession | None" = None
    _screen: "TableScreen | None" = None

    @property
    def open_session(self) -> "TableSession | None":
        """The session, for as long as its table is open."""
        return self.session if self._screen in self.app.screen_stack else None

    @property
    def table_in_view(self) -> Table:
        return self.stack.table or self.player.usual_table()

    async def action_sit(
        self,
        table: Table,
        style: PracticeStyle | None = None,
        counter: "CardCounter | None" = None,
        top: Sequence[Card] = (),
        seating: Seating = ALONE,
    ) -> None:
        """Start a session at a table, and show it. `top` is cards to put on top of the shoe."""
        from tui_blackjack.play.table.session import TableSession
        from tui_blackjack.ui.screens.table.table_mode import TableMode

        self.stack.restart = partial(self.action_sit, table, style, counter, seating=seating)
        session = TableSession(self.player, table, style, top, counter, seating)
        session.asks_every_switch = False
        await self._begin(session, TableMode)

    async def action_play(self, style: str = "") -> None:
        """Sit down at the table in view."""
        await self.action_sit(self.table_in_view, PracticeStyle(style) if style else None)

    async def action_resume(
        self, table: Table | None = None, style: PracticeStyle | None = None
    ) -> None:
        """Sit down as the player last sat there: with their count, and the same other players."""
        from tui_blackjack.play.counting.card_counter import last_counter

        table = reload_table(table or self.table_in_view)
        counter, seating = last_counter(self.player, table), self.player.last_seating(table)
        await self.action_sit(table, style, counter, seating=seating)

    async def action_show(self) -> None:
        """Show the table that the session plays at next, once it has been worked out."""
        from tui_blackjack.solver.edges import known_edge
        from tui_blackjack.ui.screens.table.table_screen import TableScreen

        assert self.session
        table = self.session.table_to_play
        if known_edge(table.rules) is None:
            from tui_blackjack.ui.screens.common.waiting_screens import wait_for_solver

            await wait_for_solver(self.app, table)
        if system := self.session.system_to_analyse:
            from tui_blackjack.ui.screens.common.waiting_screens import AnalysisScreen

            await self.stack.show_only(AnalysisScreen(table, system, self.action_show))
            return
        self.session.skip_an_empty_switch()  # an unfinished round may be waiting at one
        before = self._screen
        self._screen = TableScreen(self.session, self._mode)
        if before:
            self._screen.news = before.news
        await self.stack.show_only(self._screen)

    async def action_review(self) -> None:
        """Review the session. A round or two get just a line, at home."""
        from tui_blackjack.reports.records.review_text import grade_text, session_result_text
        from tui_blackjack.ui.screens.records.review_screen import ReviewScreen

        assert self.session
        if (review := self.session.review()).account.rounds >= _FEWEST_REVIEWED:
            await self.stack.show_only(ReviewScreen(review))
        else:
            await self.app.run_action("lobby.home")
            self.app.notify(f"{session_result_text(review.account)} {grade_text(review)}")

    async def action_begin_rehearsal(self, wanted: Rehearsal, **seat: Any) -> None:
        """Start a rehearsal, after asking if an unfinished one would be given up."""
        from tui_blackjack.ui.screens.table.rehearsal_screens import rehearsal_confirmation

        async def begin() -> None:
            await self.action_rehearse(self.player.begin_rehearsal(wanted), **seat)

        await self.confirm_then(rehearsal_confirmation(self.player, wanted, begin), begin)

    async def action_rehearse_trip(self) -> None:
        """Start a rehearsal of the player's trip, first asking for a trip if there is none."""
        from tui_blackjack.play.table.rehearsal import rehearsal_of

        if trip := self.player.trip():
            await self.action_begin_rehearsal(rehearsal_of(trip))
        else:
            await self.app.run_action("learning.ask_for_a_trip('learning.budget_then_rehearse')")

    async def action_rehearse(self, rehearsal: Rehearsal | None = None, **seat: Any) -> None:
        """Sit down to a rehearsal; by default, the unfinished one."""
        from tui_blackjack.play.table.rehearsal import open_rehearsal_session
        from tui_blackjack.ui.screens.table.rehearsal_screens import RehearsalMode

        if rehearsal := rehearsal or unfinished_rehearsal(self.player.database):
            await self._begin(open_rehearsal_session(self.player, rehearsal, **seat), RehearsalMode)
        else:
            await self.app.run_action("lobby.home")

    async def action_verdict(self) -> None:
        """End the rehearsal, and show how it went."""
        from tui_blackjack.play.table.rehearsal import RehearsalSession
        from tui_blackjack.ui.screens.table.rehearsal_screens import VerdictScreen

        assert isinstance(self.session, RehearsalSession)
        await self.stack.show_only(VerdictScreen(self.player, self.session.finish()))

    async def _begin(self, session: "TableSession", mode: "type[TableMode]") -> None:
        self.session, self._mode, self._screen = session, mode, None
        await self.action_show()


class DailyNavigator(Navigator):
    """Opens a daily deal, and remembers the one that was last opened."""

    daily: "DailyDeal | None" = None

    async def action_open(self, day: date | None = None) -> None:
        from tui_blackjack.ui.screens.table.daily_screen import open_daily_deal

        self.stack.restart = partial(self.action_open, day)
        self.daily, screen = open_daily_deal(self.player, day)
        await self.stack.show_only(screen)
