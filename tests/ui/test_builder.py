import re
import threading

import pytest

from tests.helpers import TABLES, rules_of
from tests.ui.driving import playing
from tui_blackjack.config.tables import all_tables, find_table
from tui_blackjack.engine.figures import percent
from tui_blackjack.play.draft import Draft
from tui_blackjack.solver.calculation import build
from tui_blackjack.strategy.advisor import advisor_for

RITZ = "R i t z"


async def test_a_table_is_built_saved_and_played(home):
    async with playing() as game:
        await game.press(f"8 escape b {RITZ} down down right right down left left down left")
        edge = percent(advisor_for(find_table("8D 6:5 S17").rules).solution.house_edge, 3)
        await game.until(f"{edge}, from 0.615%")
        assert re.search(r"6:5 .* \+1\.3\d\d%", await game.until("+0.0"))
        assert "Ritz" in await game.press("ctrl+s")
        assert "Bets 5-500" in await game.until("Staked")
    assert find_table("ritz").rules == find_table("8D 6:5 S17").rules
    assert 'base = "six-deck"' in (home / "ritz.toml").read_text()


def test_the_effects_of_the_changes_add_up():
    draft = Draft(find_table("european"))
    for key, value in {"decks": 2, "double_on": "any", "max_bet": 50, "ties_lose": False}.items():
        draft.change(key, value)
    while rules := draft.unsolved():
        draft.solve(rules)
    effects = draft.effects()
    assert (list(effects), effects["max_bet"]) == (["decks", "double_on", "max_bet"], 0)
    assert effects["decks"] < effects["double_on"] < 0
    assert draft.edge(draft.start.rules) + sum(effects.values()) == pytest.approx(
        advisor_for(draft.rules).solution.house_edge
    )


async def test_the_form_takes_keys_while_it_solves(monkeypatch):
    go_ahead = threading.Event()
    monkeypatch.setattr(build, "solve_edge", lambda rules: go_ahead.wait(30) and 0.5)
    async with playing() as game:
        assert "best play …" in await game.press("b down down right")
        assert "Ritz" in await game.press(f"up up {RITZ}")
        go_ahead.set()
        await game.until("50.000%")


async def test_rules_that_make_no_table_are_not_saved(home):
    async with playing() as game:
        text = await game.press(f"b {RITZ} down down down down down down right")
        assert "Surrender is offered only at one-hand tables." in text
        await game.press("ctrl+s")
        assert "Leave without saving" in await game.press("q escape")
        assert "More tables" in await game.press("2")
    assert not list(home.glob("*.toml"))


async def test_another_file_is_replaced_only_if_the_player_says_so(home):
    (home / "RITZ.toml").write_text(mine := 'base = "single-deck"')
    async with playing() as game:
        assert "RITZ.toml is there already" in await game.press(f"b {RITZ} ctrl+s")
        await game.press("enter")
        assert (home / "RITZ.toml").read_text() == mine
        await game.press("ctrl+s 2")
    assert [(table.title, table.rules.hands) for table in all_tables()[0][len(TABLES) :]] == [
        ("Ritz", 2)
    ]


async def test_an_own_table_is_edited_and_deleted(home):
    (home / "mine.toml").write_text('title = "[Mine]"\nbase = "switch"\nblackjack_pays = "9:4"')
    async with playing() as game:
        assert "9:4" in await game.press("m end b")
        assert "5-50 " in await game.press("up up up up 5 0 down down enter")
        assert find_table("mine")[1:3] == (
            "[Mine]",
            rules_of("switch", blackjack_pays="9:4", max_bet=50),
        )
        assert "Delete mine.toml?" in await game.press("b up enter")
        assert "[Mine]" not in await game.press("down enter end")
    assert not (home / "mine.toml").exists()
