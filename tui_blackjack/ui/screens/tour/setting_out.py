"""Starting a tour, or carrying on with one: which screen it takes."""

from collections.abc import Awaitable, Callable

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, Vertical
from textual.widgets import Button, Label, Static

from tui_blackjack.play.player import Player
from tui_blackjack.play.tour.journey import Stage
from tui_blackjack.play.tour.tour import Tour, choose_way, chosen_way, ways_to_start, would_give_up
from tui_blackjack.reports.tour_text import GIVE_UP
from tui_blackjack.store.tours import Tours
from tui_blackjack.ui.screens.common.form_screen import FormScreen
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.screens.common.menu_screen import ConfirmScreen
from tui_blackjack.ui.screens.tour.ending_screen import EndingScreen
from tui_blackjack.ui.screens.tour.map_screen import MapScreen
from tui_blackjack.ui.screens.tour.stop_screen import StopScreen
from tui_blackjack.ui.widgets.fields import Chooser
from tui_blackjack.ui.widgets.footer import Footer
from tui_blackjack.ui.widgets.title_bar import TitleBar, with_unsaved_mark


def question_before(
    player: Player, seed: int | None, start: Callable[[], Awaitable[None]]
) -> GameScreen | None:
    if would_give_up(player, seed):
        return ConfirmScreen("The Tour", GIVE_UP, "Yes, give it up", start)
    is_new = seed is None and not Tours(player.database).unfinished()
    return SettingOutScreen(player) if is_new and ways_to_start(player) else None


def screen_for(tour: Tour) -> GameScreen:
    if tour.journey.is_over:
        return EndingScreen(tour)
    screen = MapScreen(tour) if tour.journey.stage is Stage.PICK else StopScreen(tour)
    screen.title_bar.note = with_unsaved_mark(screen.title_bar.note, tour.player.is_saved)
    return screen


class SettingOutScreen(FormScreen):
    """For a player who has unlocked a perk or a harder tour."""

    DEFAULT_CSS = """
    SettingOutScreen {
        HorizontalGroup { margin-top: 1; }
        Label { width: 7; }
        Chooser { width: 64; }
    }
    """
    AUTO_FOCUS = "Button"

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player, self._ways = player, ways_to_start(player)
        self._choosers = [
            Chooser(
                kind,
                {way.number: f"{way.name}. {way.sentence}" for way in ways},
                chosen_way(player, kind),
            )
            for kind, ways in self._ways.items()
        ]

    def compose(self) -> ComposeResult:
        yield TitleBar("The Tour", with_unsaved_mark("", self._player.is_saved))
        with Vertical(classes="column"):
            yield Static("Choose from what you have unlocked.", classes="more")
            for each in self._choosers:
                yield HorizontalGroup(Label("Road" if each.name == "levels" else "Perk"), each)
            yield HorizontalGroup(Button("Set out", compact=True))
        yield Footer()

    def on_button_pressed(self) -> None:
        self.act("set_out")

    async def action_set_out(self) -> None:
        for chooser, ways in zip(self._choosers, self._ways.values(), strict=True):
            choose_way(self._player, next(way for way in ways if way.number == chooser.value))
        await self.app.run_action("another_tour")
