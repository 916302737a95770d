"""A screen of fields."""

from textual.binding import Binding

from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.widgets.fields import Chooser


class FormScreen(GameScreen):
    BINDINGS = [
        in_order("tab", "app.focus_next", "Next"),
        in_order("shift+tab", "app.focus_previous"),
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "back" and any(chooser.expanded for chooser in self.query(Chooser)):
            return False  # Esc closes the list first
        return super().check_action(action, parameters)

    def on_input_submitted(self) -> None:
        self.focus_next()
