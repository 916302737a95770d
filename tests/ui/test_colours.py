"""Terminals that have only 16 or 256 colours."""

from collections import Counter

import pytest
from rich.color import ColorSystem

from tests.ui.driving import make_app
from tui_blackjack.config.settings import CHOICES
from tui_blackjack.play.tour.seeds import EDITIONS
from tui_blackjack.play.tour.tour_config import places_of
from tui_blackjack.ui.cloths import contrast, nearest_in_256
from tui_blackjack.ui.themes import INKS, PALETTES, named_styles

APART = [
    [f"move.{code}" for code in "HSDPR"] + ["here"],
    ["won", "lost", "even", "chosen"],
    ["page.good", "page.bad", "page.faint", "page.plain", "page.accent"],
    ["felt.good", "felt.bad", "felt.plain", "felt.unlit"],
    [f"suit.{suit}" for suit in "shdc"],
]


@pytest.mark.parametrize("theme", CHOICES["theme"])
@pytest.mark.parametrize(
    ("colours", "system"), [("standard", ColorSystem.STANDARD), ("256", ColorSystem.EIGHT_BIT)]
)
def test_every_style_can_be_read_and_told_from_its_fellows(theme, colours, system):
    app = make_app(colours=colours, theme=theme, deck="four-colour")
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


CLOTHS = {place.colour for edition in EDITIONS for place in places_of(edition).values()}


@pytest.mark.parametrize("theme", CHOICES["theme"])
@pytest.mark.parametrize(("colours", "shown"), [("truecolor", str), ("256", nearest_in_256)])
def test_text_can_be_read_on_every_cloth_and_no_ink_is_lost_in_it(theme, colours, shown):
    look = make_app(colours=colours, theme=theme).appearance
    for cloth in CLOTHS:
        p = look.palette(cloth)
        for text in (p.text, p.faint, p.accent, p.good, p.bad, p.print):
            assert contrast(shown(text), shown(p.felt)) >= 3, (cloth, text)
        behind_emblems = {look.tile(cloth), p.felt} - {PALETTES["high-contrast"].felt}
        assert not set(map(shown, behind_emblems)) & set(map(shown, INKS.values()))


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_most_cloths_stay_apart_in_256_colours(theme):
    look = make_app(colours="256", theme=theme).appearance
    felts = Counter(
        nearest_in_256(look.palette(place.colour).felt) for place in places_of(2).values()
    )
    assert len(felts) >= 16
    assert max(felts.values()) <= 2


def test_contrast_is_the_wcag_ratio():
    assert contrast("#ffffff", "#000000") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)
