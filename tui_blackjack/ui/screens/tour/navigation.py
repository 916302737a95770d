"""Opening the Tour's screens."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from tui_blackjack.ui.navigation import Navigator

if TYPE_CHECKING:
    from tui_blackjack.play.tour.controller import TourController
    from tui_blackjack.play.tour.starting import TourRequest


class TourNavigator(Navigator):
    """Opens the Tour's screens, and remembers the tour that was last opened."""

    tour: "TourController | None" = None

    async def action_open(self, wanted: "TourRequest" = None) -> None:
        """Start or continue a tour, after asking whatever there is to ask."""
        from tui_blackjack.ui.screens.tour.new_tour import screen_before_tour

        self.stack.restart = partial(self.action_open, wanted)
        start = partial(self.action_start, wanted)
        await self.confirm_then(screen_before_tour(self.player, wanted, start), start)

    async def action_start(self, wanted: "TourRequest" = None) -> None:
        """Start or continue a tour, with no question."""
        from tui_blackjack.play.tour.starting import open_tour

        self.stack.restart = partial(self.action_open, wanted)
        with self.changing_to(open_tour(self.player, wanted)):
            await self.action_show()

    async def action_show(self) -> None:
        """Show the screen for wherever the tour has got to."""
        from tui_blackjack.ui.screens.tour.new_tour import screen_for

        assert self.tour
        await self.stack.show_only(screen_for(self.tour))

    async def action_help(self) -> None:
        from tui_blackjack.ui.screens.tour.tour_pages import TourHelpScreen

        assert self.tour
        await self.app.push_screen(TourHelpScreen(self.tour))

    @contextmanager
    def changing_to(self, tour: "TourController | None") -> Iterator[None]:
        """Replace the tour. The old one is closed last, since its screen may yet be drawn."""
        old, self.tour = self.tour, tour
        yield
        if old:
            old.evaluator.close()
