"""The player's settings, applied to every screen."""

import os
from typing import Any, Protocol, cast

from textual.app import App
from textual.dom import DOMNode
from textual.filter import LineFilter, NoColor

from tui_blackjack.config.settings import Settings
from tui_blackjack.ui import themes
from tui_blackjack.ui.keyboard import key_display, keymap


class Appearance:
    """The current settings, and the theme, keymap and line filters that they give the app."""

    settings: Settings

    def __init__(self, app: App[Any], settings: Settings) -> None:
        self._app = app
        app.no_color = bool(os.environ.get("NO_COLOR"))  # Textual counts an empty one as set
        app.animation_level = "none"  # only the cards move
        self._palettes = themes.palettes_for(app.console.color_system)
        for name, palette in self._palettes.items():
            app.register_theme(themes.textual_theme(name, palette))
        self._apply(settings)
        # Not by assignment, which would have the stylesheet parsed twice.
        app.set_reactive(App.theme, settings.theme)
        app.stylesheet.set_variables(app.get_css_variables())

    def change(self, settings: Settings) -> None:
        """Apply new settings, and restyle the app unless only the hints have changed."""
        if settings._replace(hints=self.settings.hints) == self.settings:  # a key at the table
            self.settings = settings
            return
        self._app.console.pop_theme()
        self._apply(settings)
        self._app.theme = settings.theme
        self._app.refresh_css(animate=False)

    def palette(self, cloth: str = "") -> themes.Palette:
        """Return the theme's palette, with the felt in the colour `cloth` if one is given."""
        palette = self._palettes[self.settings.theme]
        return self._palette_with_cloth(palette, cloth) if cloth else palette

    def tile(self, cloth: str) -> str:
        """Return the colour behind a place's emblem on the map, which is dark in any theme."""
        return self._palette_with_cloth(themes.PALETTES["dark"], cloth).felt

    def _palette_with_cloth(self, palette: themes.Palette, cloth: str) -> themes.Palette:
        if self._app.console.color_system != "256" or palette.felt == "#000000":
            return themes.with_cloth(palette, cloth)
        from tui_blackjack.ui.cloths import palettes_in_256

        return palettes_in_256(palette)[cloth]

    @property
    def pixels(self) -> bool:
        """Whether to draw pictures in half blocks, which need Unicode and colour."""
        has_half_blocks = self.settings.characters == "unicode" and not self._app.no_color
        return has_half_blocks and self.settings.faces == "pictures"

    @property
    def keys(self) -> dict[str, str]:
        """The key for each action, as it is written on the screen."""
        return {name: key_display(key) for name, key in self.settings.keys.items()}

    def _apply(self, settings: Settings) -> None:
        self.settings = settings
        self._app.console.push_theme(
            themes.named_styles(self._palettes[settings.theme], settings.deck)
        )
        self._app.set_keymap(keymap(settings.keys))
        # Textual's own answer to NO_COLOR is shades of grey.
        self.line_filters: list[LineFilter] = [NoColor()] if self._app.no_color else []
        if settings.characters == "ascii":
            self.line_filters.append(themes.AsciiOnly())


class _HasAppearance(Protocol):
    appearance: Appearance


def appearance_of(node: DOMNode) -> Appearance:
    return cast(_HasAppearance, node.app).appearance
