"""What the Tour's screens share: keeping up with its solver, and what the player has left."""

from collections.abc import Callable
from functools import partial

from textual.content import Content

from tui_blackjack.engine import Cents, chips
from tui_blackjack.play.tour.controller import TourController
from tui_blackjack.play.tour.state import TourState
from tui_blackjack.reports.tour.stop_text import lesson_text
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.keyboard import remappable_binding
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.widgets.bars import ACCENT, Figures

HELP_KEY = remappable_binding("rules", "tours.help", "Help")
NO_OTHER_HELP = "the only help on the Tour is its hints"


def watch_solver(screen: GameScreen, tour: TourController, on_progress: Callable[[], None]) -> None:
    """Start the tour's background solver, and call `on_progress` now and after each result.

    The app is looked up now, since the solver's thread could not find it once the screen has
    closed.
    """
    tour.evaluator.on_progress = partial(screen.app.call_later, on_progress)
    tour.evaluator.look_ahead(tour.state)
    on_progress()


def lesson(screen: GameScreen, tour: TourController) -> Content:
    """Return the tour's current tutorial message, which may be empty."""
    return Content.styled(lesson_text(tour.lesson, appearance_of(screen).keys), ACCENT)


def lives_and_coins(screen: GameScreen, state: TourState, purse: Cents) -> Figures:
    """Return the title bar's lives and coins, or the purse in an edition that has neither."""
    if not state.config.pays_early:
        return (("Purse", chips(purse)),)
    is_unicode = appearance_of(screen).settings.characters == "unicode"
    hearts = "♥" * state.held.lives if is_unicode else ""
    return ("Lives", hearts or str(state.held.lives)), ("Coins", str(state.held.coins))
