"""Terminals that have only 16 or 256 colours."""

import pytest
from rich.color import ColorSystem

from tests.ui.driving import make_app
from tui_blackjack.config.settings import CHOICES
from tui_blackjack.ui.themes import PALETTES, named_styles

APART = [
    [f"move.{code}" for code in "HSDPR"] + ["here"],
    ["won", "lost", "even", "chosen"],
    ["page.good", "page.bad", "page.faint", "page.plain", "page.accent"],
    ["felt.good", "felt.bad", "felt.plain", "felt.unlit"],
    [f"suit.{suit}" for suit in "shdc"],
]


@pytest.mark.parametrize("theme", CHOICES["theme"])
@pytest.mark.parametrize(
    ("term", "system"), [("xterm", ColorSystem.STANDARD), ("xterm-256color", ColorSystem.EIGHT_BIT)]
)
def test_every_style_can_be_read_and_told_from_its_fellows(theme, term, system):
    app = make_app(term=term, theme=theme, deck="four-colour")
    every_name = named_styles(PALETTES[theme], app.appearance.settings.deck).styles
    styles = {name: app.console.get_style(name) for name in every_name}
    shown = {
        name: (style.color.downgrade(system).number, style.bgcolor.downgrade(system).number)
        for name, style in styles.items()
        if style.color and style.bgcolor and not style.color.is_default
    }
    assert [name for name, (ink, paper) in shown.items() if ink == paper] == []
    for names in APART:
        assert len({shown[name] for name in names}) == len(names), names
