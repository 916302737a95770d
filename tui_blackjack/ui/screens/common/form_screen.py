"""A screen of fields."""

from collections.abc import Mapping, Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, Vertical
from textual.widget import Widget
from textual.widgets import Button, Label, Static

from tui_blackjack.engine.seating import MOST_OTHERS
from tui_blackjack.ui.keyboard import priority_binding
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.widgets.fields import Chooser

OTHERS = {number: str(number or "none") for number in range(MOST_OTHERS + 1)}  # players
_MOST_SPACED = 6  # rows, that fit with a line between them


class FormScreen(GameScreen):
    """The base class of screens with fields and buttons. A button's name is its action."""

    DEFAULT_CSS = """
    FormScreen {
        FormRows HorizontalGroup { margin-top: 1; }
        &.short FormRows.many HorizontalGroup { margin-top: 0; }
        &.short FormRows.many .lead { padding-bottom: 1; }
        FormRows #buttons { margin: 1 0; }
        FormRows Label { width: 20; }
        FormRows Chooser, FormRows Field { width: 48; }
    }
    """
    BINDINGS = [
        priority_binding("tab", "focus_next", "Next"),
        priority_binding("shift+tab", "app.focus_previous"),
        Binding("down", "app.focus_next", show=False),
        Binding("up", "app.focus_previous", show=False),
    ]

    rows: "FormRows"  # unless it has a body of its own

    def body(self) -> ComposeResult:
        yield self.rows

    def is_action_enabled(self, action: str) -> bool:
        if action == "back":  # Esc closes a list first
            return not any(chooser.expanded for chooser in self.query(Chooser))
        return action != "focus_next" or len(self.focus_chain) > 1

    def action_focus_next(self) -> None:
        self.focus_next()

    def on_mount(self) -> None:
        for button in self.query(Button):
            button.active_effect_duration = 0  # while that lasts, it would ignore Enter

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.act(str(event.button.name))

    def on_input_submitted(self) -> None:
        self.focus_next()


class FormRows(Vertical):
    """A form's usual body: a question, a row for each field, the buttons, and a note.

    `actions` gives the action for each button's label.
    """

    def __init__(
        self, lead: str, fields: Sequence[Widget], actions: Mapping[str, str], note: str = ""
    ) -> None:
        self.lead = Static(lead, classes="lead more", markup=False)
        self.note = Static(note, classes="note", markup=False)
        rows = (HorizontalGroup(Label(str(field.name)), field) for field in fields)
        buttons = (Button(label, name=action, compact=True) for label, action in actions.items())
        super().__init__(self.lead, *rows, HorizontalGroup(*buttons, id="buttons"), self.note)
        self.add_class("column")
        if len(fields) > _MOST_SPACED:
            self.add_class("many")
