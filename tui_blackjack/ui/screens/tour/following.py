"""What the Tour's screens share: keeping up with the tour, and with its solver."""

from functools import partial

from textual.content import Content

from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.tour.journey import THE_HOUSES
from tui_blackjack.play.tour.keeper import TourKeeper
from tui_blackjack.reports.tour.stop_text import lesson_text
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.keyboard import key_display, remappable
from tui_blackjack.ui.screens.common.keyed_screen import KeyedScreen
from tui_blackjack.ui.screens.tour.tour_help_screen import TourHelpScreen
from tui_blackjack.ui.widgets.line import ACCENT
from tui_blackjack.ui.widgets.title_bar import Figures


class FollowingScreen(KeyedScreen):
    BINDINGS = [remappable("rules", "help", "Help")]

    tour: TourKeeper

    @property
    def is_current(self) -> bool:
        """Whether the tour is at a stage that this screen shows."""
        return True

    def on_mount(self) -> None:
        """The app is looked up now: the solver's thread could not find it once this has closed."""
        self.tour.appraisal.on_progress = partial(self.app.call_later, self._show_progress)
        self.tour.appraisal.look_ahead(self.tour.journey)
        self._show_progress()

    def _show_progress(self) -> None:
        """To redraw is no action, since that would take away a notice that is being read."""
        if self.tour.journey.stage in THE_HOUSES and self.is_running:
            self.act("house")
        elif self.is_active and self.is_current and self._offers:
            self.redraw()

    async def action_house(self) -> None:
        """Its steps wait until their screen is in view."""

    def lesson(self) -> Content:
        keys = {name: key_display(key) for name, key in appearance_of(self).settings.keys.items()}
        return Content.styled(lesson_text(self.tour.lesson, keys), ACCENT)

    def lives_and_coins(self) -> Figures:
        """None in an edition that has neither."""
        journey, has_hearts = (
            self.tour.journey,
            appearance_of(self).settings.characters == "unicode",
        )
        lives = "♥" * journey.held.lives if has_hearts else str(journey.held.lives)
        return (
            ("Lives", lives or "0"),
            ("Coins", str(journey.held.coins)),
        ) * journey.book.pays_early

    def table_in_view(self) -> Table:
        return self.tour.journey.table

    def check_help_allowed(self) -> None:
        raise IllegalMove("the only help on the Tour is its hints")

    async def action_help(self) -> None:
        await self.app.push_screen(TourHelpScreen(self.tour))

    async def settle(self) -> None:
        if not self.is_current:
            await self.app.run_action("show_tour")
