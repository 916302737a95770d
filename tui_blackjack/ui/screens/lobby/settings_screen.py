"""How the game looks, and its keys. A change takes effect, and is saved, at once."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Label, OptionList, Select
from textual.widgets.option_list import Option

from tui_blackjack.config.settings import CHOICES, DEFAULT_KEYS, Settings, action_name
from tui_blackjack.engine import BadInput, sentence
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.keyboard import key_display
from tui_blackjack.ui.pages import PageContext
from tui_blackjack.ui.screens.common.form_screen import FormScreen
from tui_blackjack.ui.widgets.fields import Chooser
from tui_blackjack.ui.widgets.pictures import SampleCards

_LABELS = {
    "deck": "Suit colours",
    "speed": "Animation",
    "points": "Switch points",
    "faces": "Card faces",
    "dealer": "Dealer's pace",
    "clock": "Decision clock",
    "remarks": "Remarks on play",
}


class _KeyList(OptionList):
    BINDINGS = [Binding("enter,space", "select", "Change")]

    def show(self, keys: Mapping[str, str]) -> None:
        row = self.highlighted or 0
        self.set_options(
            Option(Content(f" {_label(name):<14}{key_display(key)}"), id=name)
            for name, key in keys.items()
        )
        self.add_option(" Restore the usual keys")
        self.highlighted = row

    def action_cursor_up(self) -> None:
        if self.highlighted:
            super().action_cursor_up()
        else:
            self.screen.focus_previous()


class KeyPrompt(ModalScreen[str | None], inherit_bindings=False):
    """A dialog that returns the next key pressed, as the settings name it, or None for Esc."""

    DEFAULT_CSS = """
    KeyPrompt {
        align: center middle;
        Label { padding: 1 2; border: round $primary; background: $background; }
    }
    """

    def __init__(self, action: str) -> None:
        super().__init__()
        self._action = action

    def compose(self) -> ComposeResult:
        yield Label(f"Press a key for {_label(self._action).lower()}. Esc keeps the old one.")

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if self.is_active:
            self.dismiss(None if event.key == "escape" else _key_name(event))


class SettingsScreen(FormScreen):
    """The form for the game's look and its keys."""

    DEFAULT_CSS = """
    SettingsScreen {
        #look { width: 45; padding-top: 1; }
        #look Label { width: 17; }
        #keys { padding: 1 0 0 4; }
        #keys OptionList { height: 1fr; }
        #keys Label { color: $faint; }
        #keys OptionList:blur > .option-list--option-highlighted { background: $background; }
    }
    """

    def __init__(self, context: PageContext) -> None:
        super().__init__("Settings")
        self._settings = appearance_of(self).settings
        self._keys = _KeyList()
        self._keys.show(self._settings.keys)

    def body(self) -> ComposeResult:
        with Horizontal(classes="column"):
            with Vertical(id="look"):
                for name in CHOICES:
                    choices = {choice: choice for choice in CHOICES[name]}
                    setting = Chooser(name, choices, getattr(self._settings, name))
                    yield HorizontalGroup(Label(_label(name)), setting)
                yield SampleCards()
            with Vertical(id="keys"):
                yield Label(" Keys at the table")
                yield self._keys

    def on_select_changed(self, event: Select.Changed) -> None:
        change: dict[str, Any] = {str(event.select.name): event.value}
        self._change(self._settings._replace(**change))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if action := event.option_id:
            self.app.push_screen(KeyPrompt(action), partial(self._bind, action))
        else:
            self._change(self._settings._replace(keys=DEFAULT_KEYS))

    def _bind(self, action: str, key: str | None) -> None:
        try:
            if key:
                self._change(self._settings.with_key(action, key))
        except BadInput as refusal:
            self.notify(sentence(refusal), severity="error")

    def _change(self, settings: Settings) -> None:
        if settings != self._settings:
            self._settings = settings
            self._keys.show(settings.keys)
            self.app.call_later(self.app.run_action, ("app", "change_settings", (settings,)))


def _key_name(event: events.Key) -> str:
    is_plain = event.is_printable and event.key != "space" and "+" not in event.key
    return (event.character if is_plain and event.character else event.key).lower()


def _label(name: str) -> str:
    return _LABELS.get(name) or action_name(name).capitalize()
