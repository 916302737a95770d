"""What the Tour's screens share: keeping up with the tour, and with its solver."""

from functools import partial

from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.tour.tour import Tour
from tui_blackjack.ui.keyboard import remappable
from tui_blackjack.ui.screens.common.keyed_screen import KeyedScreen
from tui_blackjack.ui.screens.tour.tour_rules_screen import TourRulesScreen

WORKING = "Working it out…"


class FollowingScreen(KeyedScreen):
    BINDINGS = [remappable("rules", "rules", "Rules")]

    tour: Tour

    @property
    def is_current(self) -> bool:
        """Whether the tour is at a stage that this screen shows."""
        return True

    def on_mount(self) -> None:
        """The app is looked up now: the solver's thread could not find it once this has closed."""
        self.tour.appraisal.on_progress = partial(self.app.call_later, self._show_progress)

    def _show_progress(self) -> None:
        """It is no action, since that would take away a notice that the player is reading."""
        if self.is_active and self.is_current:
            self.redraw()

    def table_in_view(self) -> Table:
        return self.tour.journey.table

    def check_help_allowed(self) -> None:
        raise IllegalMove("the only help on the Tour is its hints")

    async def action_rules(self) -> None:
        await self.app.push_screen(TourRulesScreen(self.tour.journey))

    async def settle(self) -> None:
        if not self.is_current:
            await self.app.run_action("show_tour")
