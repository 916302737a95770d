"""What a newcomer meets."""

import re

import pytest

from tests.helpers import TABLES, on_disk, with_a_history
from tests.ui.driving import playing
from tests.ui.test_table_screens import SWITCH
from tui_blackjack.config.settings import load_settings
from tui_blackjack.reports.common.rules_text import table_summary
from tui_blackjack.ui.pages import PaletteCommands


async def test_home_is_short_and_shows_the_next_milestone():
    async with playing(player=with_a_history()) as game:
        assert len(game.screen.menu.options) == 7
        assert len(game.screen.query("FooterKey")) <= 6
        assert "Next milestone: 25 right decisions in a row" in game.text


@pytest.mark.parametrize(
    ("words", "found"),
    [("pocket card", "Save a pocket card"), ("6:5", "Play Six Deck, 6:5"), ("side bet", "Build")],
)
async def test_the_palette_knows_a_players_words(words, found):
    async with playing() as game:
        hits = [hit.text async for hit in PaletteCommands(game.screen).search(words)]
        assert any(text.startswith(found) for text in hits), hits


def test_no_table_is_described_by_an_internal_name_or_jargon():
    for table in TABLES.values():
        assert not re.search(
            r"\w-(deck|peek)|peek|\bEV\b|\bBJ\b|hole", table.title + table_summary(table)
        )


async def test_a_round_ends_with_a_remark_unless_that_is_turned_off():
    async with playing(*SWITCH) as game:
        await game.press("space w d s")
        assert game.notice.startswith("Well played.")
        assert ("Streak", "3 right") in game.title_bar.figures
    for remarks, said in (("on", True), ("off", False)):
        async with playing("switch", "A 5 9 K 6 T T T", remarks=remarks) as game:
            await game.press("space w")
            while game.app.tables.session.rounds.in_round:
                await game.press("s")
            assert bool(re.search(r"Better to .* costs \d+\.\d\d chips", game.notice)) is said


async def test_the_switch_hint_gives_a_reason_and_the_values_key_is_remembered():
    async with playing(*SWITCH, player=on_disk()) as game:
        await game.press("space t")
        said = " ".join(line[56:].strip() for line in game.text.splitlines())
        assert "▶ Switch  15 and 16 both usually lose." in said
        await game.press("v")
    assert load_settings().hints == "values"


@pytest.mark.slow
async def test_the_builder_shows_only_the_rows_that_apply():
    def shown(name):
        return game.field(name).parent.display

    async with playing() as game:
        await game.press("b")
        assert (shown("switched_blackjack"), shown("surrender")) == (True, False)
        await game.choose("hands", 1)
        assert (shown("switched_blackjack"), shown("surrender")) == (False, True)


async def test_a_toast_leaves_homes_menu_in_view():
    async with playing("single-deck", "T T 9 9") as game:
        await game.press("space s escape")
        await game.until(lambda: game.screen.query("Toast"))
        await game.settle()
        assert not game.screen.query_one("Toast").region.overlaps(game.screen.menu.region)
