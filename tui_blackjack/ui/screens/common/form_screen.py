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

_MOST_SPACED = 6  # rows, that fit with a line between them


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
        &.short.many HorizontalGroup { margin-top: 0; }
        &.short.many .lead { padding-bottom: 1; }
        #buttons { margin: 1 0; }
        Label { width: 20; }
        Chooser, Field { width: 48; }
    }
    """

    def __init__(self, title: str, lead: str, note: str = "") -> None:
        super().__init__()
        self._title, self.lead = title, Static(lead, classes="lead more", markup=False)
        self.note = Static(note, classes="note", markup=False)
        self.fields: list[Chooser | Field] = []
        self.actions: dict[str, str] = {}  # by the label of their button

    def compose(self) -> ComposeResult:
        yield TitleBar(self._title)
        with Vertical(classes="column"):
            yield self.lead
            for field in self.fields:
                yield HorizontalGroup(Label(str(field.name)), field)
            buttons = (
                Button(label, name=does, compact=True) for label, does in self.actions.items()
            )
            yield HorizontalGroup(*buttons, id="buttons")
            yield self.note
        yield Footer()

    def on_mount(self) -> None:
        self.set_class(len(self.fields) > _MOST_SPACED, "many")
        for button in self.query(Button):
            button.active_effect_duration = 0  # while that lasts, it would ignore Enter

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.act(str(event.button.name))
