"""What the Tour's screens share: keeping up with its solver, and what the player has left."""

from collections.abc import Callable
from functools import partial

from textual.content import Content

from tui_blackjack.engine import Cents, Table, chips
from tui_blackjack.play.tour.keeper import TourKeeper
from tui_blackjack.reports.tour.stop_text import lesson_text
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.keyboard import remappable
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.widgets.bars import ACCENT, Figures

HELP_KEY = remappable("rules", "app.tour_help", "Help")


def follow(screen: GameScreen, tour: TourKeeper, on_progress: Callable[[], None]) -> None:
    """The app is looked up now: the solver's thread could not find it once that has closed."""
    tour.appraisal.on_progress = partial(screen.app.call_later, on_progress)
    tour.appraisal.look_ahead(tour.journey)
    on_progress()


class TourScreen(FeltScreen):
    """The map or a stop. Once the tour has moved on from it, the app shows the next."""

    BINDINGS = [HELP_KEY]
    NO_HELP = "the only help on the Tour is its hints"
    tour: TourKeeper

    @property
    def is_current(self) -> bool:
        raise NotImplementedError

    def table_in_view(self) -> Table:
        return self.tour.journey.table

    def on_mount(self) -> None:
        follow(self, self.tour, self.show_progress)

    def show_progress(self) -> None:
        """To redraw is no action, since that would take away a notice that is being read."""
        if self.is_active and self.is_current and self.key_bar.bound:
            self.redraw()

    async def settle(self) -> None:
        if not self.is_current:
            await self.app.run_action("show_tour")

    def lesson(self) -> Content:
        return Content.styled(lesson_text(self.tour.lesson, appearance_of(self).keys), ACCENT)

    def lives_and_coins(self, purse: Cents) -> Figures:
        """Or the purse, in an edition that has neither."""
        book, held = self.tour.journey.book, self.tour.journey.held
        if not book.pays_early:
            return (("Purse", chips(purse)),)
        hearts = "♥" * held.lives * (appearance_of(self).settings.characters == "unicode")
        return ("Lives", hearts or str(held.lives)), ("Coins", str(held.coins))
