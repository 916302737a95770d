"""Opening home, and the lists that it leads to."""

from typing import Any

from textual.app import App

from tui_blackjack.config.tables import reload_table
from tui_blackjack.engine import Table
from tui_blackjack.play.common.player import Player
from tui_blackjack.ui.navigation import Navigator
from tui_blackjack.ui.screen_stack import ScreenStack
from tui_blackjack.ui.screens.table.navigation import TableNavigator


class LobbyNavigator(Navigator):
    """Opens the home screen, the list of tables and the Today screen."""

    def __init__(
        self, app: App[Any], player: Player, stack: ScreenStack, tables: TableNavigator
    ) -> None:
        super().__init__(app, player, stack)
        self._tables = tables

    async def action_start(self) -> None:
        """Go back into an unfinished round, if there is one, and else show home."""
        self.stack.restart = self.action_start
        player = self.player
        rehearsal = player.current_rehearsal()
        if rehearsal and rehearsal.purse(player.database).open_round():
            await self._tables.action_rehearse(rehearsal)
        elif table := player.unfinished_table(practice=False):
            await self._tables.action_resume(table)
        elif table := player.unfinished_table(practice=True):
            await self._tables.action_resume(table, player.last_style())
        else:
            await self.action_home()

    async def action_home(self) -> None:
        from tui_blackjack.ui.screens.lobby.home_screen import HomeScreen

        session, just_left = self._tables.session, None
        if session and session.is_at_the_usual_table:
            just_left = reload_table(session.chosen_table)
        await self.stack.show_only(HomeScreen(self.player, just_left))

    async def action_choose_table(self, at: Table | None = None) -> None:
        """Show the list of tables, with the cursor `at` one; by default, the last."""
        from tui_blackjack.ui.screens.lobby.list_screens import TableSelectionScreen

        session = self._tables.session
        at = at or (session.chosen_table if session else self.player.last_table())
        await self.stack.show_only(TableSelectionScreen(self.player, at))

    async def action_today(self) -> None:
        from tui_blackjack.ui.screens.lobby.home_screen import TodayScreen

        await self.stack.show_only(TodayScreen(self.player))

    async def action_start_afresh(self) -> None:
        """Reset the saved game, keeping a backup, and start again."""
        from tui_blackjack.play.common import recovery

        backup = recovery.reset(self.player)
        self._tables.session = None
        await self.action_start()
        if backup:
            self.app.notify(f"The old file is kept as {backup.name}.")
