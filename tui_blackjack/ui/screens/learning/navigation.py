"""Opening the course, the trip form and the pocket card."""

from tui_blackjack.engine import Table
from tui_blackjack.ui.navigation import Navigator


class LearningNavigator(Navigator):
    """Opens the course, the trip form and the pocket card."""

    async def action_open(self, table: Table | None = None) -> None:
        """Open the course. The first time, ask what it is for."""
        if table:
            self.player.select_goal(table)
        table = table or next((goal.table for goal in self.player.goals()), None)
        await self.app.run_action(("app", "open", ("learn" if table else "learning_for", table)))

    async def action_budget(self) -> None:
        """Open the course, and the trip's budget over it."""
        await self.action_open()
        await self.app.run_action("open('plan')")

    async def action_budget_then_rehearse(self) -> None:
        """Show the trip's budget, and start its rehearsal once a plan is chosen."""
        from tui_blackjack.ui.screens.lobby.planner_screen import PlannerScreen

        await self.app.run_action("open('plan')")
        if isinstance(self.app.screen, PlannerScreen):
            self.app.screen.then = "tables.rehearse_trip"

    async def action_ask_for_a_trip(self, then: object) -> None:
        """Show the trip form. `then` is the action to run once it is filled in."""
        from tui_blackjack.ui.screens.learning.goal_screens import TripScreen

        await self.app.push_screen(TripScreen(self.player, then))

    async def action_save_card(self) -> None:
        """Open the chart, and save its pocket card."""
        below = self.app.screen
        await self.app.run_action("open('chart')")
        if self.app.screen is not below:  # it is refused where no help is allowed
            await self.app.run_action("save_card", self.app.screen)
