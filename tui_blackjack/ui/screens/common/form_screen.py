"""A screen of fields."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, Vertical
from textual.widgets import Button, Label, Static

from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.widgets.fields import Chooser, Field
from tui_blackjack.ui.widgets.footer import Footer
from tui_blackjack.ui.widgets.title_bar import TitleBar


class FormScreen(GameScreen):
    BINDINGS = [
        in_order("tab", "focus_next", "Next"),
        in_order("shift+tab", "app.focus_previous"),
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "back" and any(chooser.expanded for chooser in self.query(Chooser)):
            return False  # Esc closes the list first
        if action == "focus_next" and len(self.focus_chain) < 2:
            return False
        return super().check_action(action, parameters)

    def action_focus_next(self) -> None:
        self.focus_next()

    def on_input_submitted(self) -> None:
        self.focus_next()


class RowsScreen(FormScreen):
    """A question, a row for each of its `fields`, some buttons, and a note."""

    DEFAULT_CSS = """
    RowsScreen {
        HorizontalGroup { margin-top: 1; }
        Label { width: 20; }
        Chooser, Field { width: 48; }
    }
    """

    def __init__(self, title: str, lead: str, note: str = "") -> None:
        super().__init__()
        self._title, self._lead = title, lead
        self.note = Static(note, classes="note more", markup=False)
        self.fields: list[Chooser | Field] = []
        self.actions: dict[str, str] = {}  # by the label of their button

    def compose(self) -> ComposeResult:
        yield TitleBar(self._title)
        with Vertical(classes="column"):
            yield Static(self._lead, classes="lead more", markup=False)
            for field in self.fields:
                yield HorizontalGroup(Label(str(field.name)), field)
            yield HorizontalGroup(*(Button(label, compact=True) for label in self.actions))
            yield self.note
        yield Footer()

    def on_mount(self) -> None:
        for button in self.query(Button):
            button.active_effect_duration = 0  # while that lasts, it would ignore Enter

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.act(self.actions[str(event.button.label)])
