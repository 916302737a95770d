"""The player's settings, applied to every screen."""

import os
from collections.abc import Sequence
from typing import cast

from textual.app import App
from textual.binding import Binding
from textual.dom import DOMNode
from textual.filter import LineFilter, NoColor

from tui_blackjack.config.settings import Settings, save_settings
from tui_blackjack.engine.errors import BadInput
from tui_blackjack.ui.keyboard import key_display, keymap
from tui_blackjack.ui.look import AsciiOnly, named_styles, palettes_for, textual_theme
from tui_blackjack.ui.toasting_app import ToastingApp


class ThemedApp(ToastingApp):
    def __init__(self, settings: Settings, saves_settings: bool) -> None:
        super().__init__()
        self._saves_settings = saves_settings
        self.no_color = bool(os.environ.get("NO_COLOR"))  # Textual counts an empty one as set
        self.animation_level = "none"  # only the cards move
        self._palettes = palettes_for(self.console.color_system)
        for name, palette in self._palettes.items():
            self.register_theme(textual_theme(name, palette))
        self._apply(settings)
        # Not by assignment, which would have the stylesheet parsed twice.
        self.set_reactive(App.theme, settings.theme)
        self.stylesheet.set_variables(self.get_css_variables())

    def change_settings(self, settings: Settings) -> None:
        self.console.pop_theme()
        self._apply(settings)
        self.theme = settings.theme
        self.refresh_css(animate=False)
        try:
            if self._saves_settings:
                save_settings(settings)
        except BadInput as refusal:
            self.refuse(refusal)

    @property
    def pixels(self) -> bool:
        """Whether to draw in half blocks, which are nothing without colour."""
        can = self.settings.characters == "unicode" and not self.no_color
        return can and self.settings.faces == "pictures"

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._line_filters

    def get_key_display(self, binding: Binding) -> str:
        return binding.key_display or key_display(binding.key)

    def _apply(self, settings: Settings) -> None:
        self.settings = settings
        self.console.push_theme(named_styles(self._palettes[settings.theme], settings.deck))
        self.set_keymap(keymap(settings.keys))
        # Textual's own answer to NO_COLOR is shades of grey.
        self._line_filters: list[LineFilter] = [NoColor()] if self.no_color else []
        if settings.characters == "ascii":
            self._line_filters.append(AsciiOnly())


def themed(node: DOMNode) -> ThemedApp:
    return cast(ThemedApp, node.app)
