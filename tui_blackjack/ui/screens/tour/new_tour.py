"""Starting a tour, or carrying on with one: which screen it takes."""

from collections.abc import Awaitable, Callable

from textual import on
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, Vertical
from textual.message import Message
from textual.widgets import Button, Input, Label, Static

from tui_blackjack.play.common.player import Player
from tui_blackjack.play.tour import starting
from tui_blackjack.play.tour.controller import TourController
from tui_blackjack.play.tour.state import STOP_STAGES
from tui_blackjack.reports.tour.ending_text import ASK_TO_GIVE_UP
from tui_blackjack.ui.pages import PageContext
from tui_blackjack.ui.screens.common.form_screen import FormScreen
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.screens.common.menu_screen import ConfirmScreen
from tui_blackjack.ui.screens.tour.ending_screen import EndingScreen
from tui_blackjack.ui.screens.tour.map_screen import MapScreen
from tui_blackjack.ui.screens.tour.stop_screen import StopScreen
from tui_blackjack.ui.widgets.bars import with_unsaved_mark
from tui_blackjack.ui.widgets.fields import Chooser, Field


def screen_before_tour(
    player: Player, wanted: starting.TourRequest, start: Callable[[], Awaitable[None]]
) -> GameScreen | None:
    """Return the confirmation or the form that must come before a tour starts, if any."""
    if starting.would_give_up(player, wanted):
        return ConfirmScreen("The Tour", ASK_TO_GIVE_UP, "Yes, give it up", start)
    is_new = wanted is None and not starting.unfinished_tour(player)
    return NewTourScreen(player) if is_new and starting.start_options(player) else None


def screen_for(tour: TourController) -> GameScreen:
    """Return the screen for the tour's current stage."""
    if tour.state.is_over:
        return EndingScreen(tour)
    screen = StopScreen(tour) if tour.state.stage in STOP_STAGES else MapScreen(tour)
    screen.title_bar.note = with_unsaved_mark(screen.title_bar.note, tour.player.is_saved)
    return screen


def new_tour_page(context: PageContext) -> GameScreen:
    return NewTourScreen(context.player)


class NewTourScreen(FormScreen):
    """The form that starts a tour: a friend's code, or an unlocked road and perk."""

    DEFAULT_CSS = """
    NewTourScreen {
        HorizontalGroup { margin-top: 1; }
        Label { width: 7; }
        Chooser { width: 70; }
        Field { width: 24; }
    }
    """

    def __init__(self, player: Player) -> None:
        super().__init__("The Tour", with_unsaved_mark("", player.is_saved))
        self._player, self._start_options = player, starting.start_options(player)
        self._code = Field("code", example="a friend's, if any", longest=300)
        self._choosers = []
        for kind, options in self._start_options.items():
            labels = {option.number: f"{option.name}. {option.sentence}" for option in options}
            self._choosers.append(Chooser(kind, labels, starting.chosen_option(player, kind)))

    def body(self) -> ComposeResult:
        with Vertical(classes="column"):
            said = "Choose from what you have unlocked, or type" if self._start_options else "Type"
            yield Static(f"{said} a code to play someone else's tour.", classes="more")
            for each in self._choosers:
                yield HorizontalGroup(Label("Road" if each.name == "levels" else "Perk"), each)
            yield HorizontalGroup(Label("Code"), self._code)
            yield HorizontalGroup(Button("Set out", name="set_out", compact=True))

    def on_mount(self) -> None:
        self.set_focus(self.query_one(Button) if self._start_options else self._code)

    @on(Input.Submitted)
    def set_out(self, event: Message) -> None:
        event.prevent_default()  # the focus stays on a code that is refused
        self.act("set_out")

    async def action_set_out(self) -> None:
        for chooser, options in zip(self._choosers, self._start_options.values(), strict=True):
            starting.choose_option(
                self._player, next(w for w in options if w.number == chooser.value)
            )
        if code := self._code.value.strip():
            await self.run_app_action("tours.open", starting.parse_tour_request(self._player, code))
        else:
            await self.app.run_action("tours.start")
