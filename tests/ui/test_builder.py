import re
import threading

import pytest

from tests.helpers import TABLES, rules_of
from tests.ui.driving import playing
from tui_blackjack.config.tables import all_tables, find_table
from tui_blackjack.engine import percent
from tui_blackjack.play.lobby.draft import TableDraft
from tui_blackjack.solver.calculation import build
from tui_blackjack.strategy.advisor import advisor_for

pytestmark = pytest.mark.slow

RITZ = "R i t z"


def edges(game):
    """The house edge, if it is known, and then what it was before any change."""
    return re.findall(r"[-\d.]+%", str(game.screen.query_one("#edge").content))


def effect_of(game, rule):
    return float(str(game.field(rule).parent.query_one(".effect").content).rstrip("%"))


async def test_a_table_is_built_saved_and_played(home):
    rules = find_table("8D 6:5 S17").rules
    async with playing() as game:
        await game.point_at("six-deck")
        await game.press(f"b {RITZ}")
        for key in (changed := ("decks", "blackjack_pays", "dealer_hits_soft_17")):
            await game.choose(key, rules.every_rule()[key])
        await game.work_done()
        effects = [effect_of(game, key) for key in changed]
        assert effects == pytest.approx([0.03, 1.35, -0.22], abs=0.02)
        shown = edges(game)
        await game.press("ctrl+s")
        await game.until_showing("Table")
        assert game.title_bar.heading == "Ritz"
    assert shown == [percent(advisor_for(rules).solution.house_edge, 3), "0.615%"]
    assert find_table("ritz").rules == rules
    assert 'base = "six-deck"' in (home / "ritz.toml").read_text()


async def test_a_side_bets_odds_are_typed_valued_and_saved(home):
    async with playing() as game:
        await game.point_at("six-five")
        await game.press(f"b {RITZ}")
        odds = game.field("side_pays")
        assert odds.placeholder == "100/40/30/10/5, best first"
        odds.focus()
        await game.press("9")
        await game.until(lambda: "21+3 3.239%" in game.text)
        await game.choose("side_bet", "perfect-pairs")
        assert (odds.value, odds.placeholder) == ("", "25/12/6, best first")
        odds.focus()
        await game.press("3 0 , 1 0")
        await game.until(lambda: "1 number or 3, not 2" in game.text)
        await game.press(", 5 ctrl+s")
        await game.until_showing("Table")
    assert find_table("ritz").rules == find_table("six-five PP 30/10/5").rules


def test_odds_go_with_their_side_bet_unless_they_are_typed_again():
    draft = TableDraft(find_table("21+3 9:1"))
    draft.change("side_bet", "perfect-pairs")
    assert draft.rules.side_pays == ()
    draft.type_in("side_pays", "9")
    assert draft.rules.side_pays == (9,)
    draft.change("side_bet", "none")
    assert draft.rules.side_pays == ()


def test_the_effects_of_the_changes_add_up():
    draft = TableDraft(find_table("european"))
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
        await game.press("b")
        await game.work_done()
        (before,) = edges(game)
        await game.focus("decks")
        await game.press("right")
        await game.focus("title")
        await game.press(RITZ)
        assert (game.field("title").value, edges(game)) == ("Ritz", [before])
        go_ahead.set()
        await game.work_done()
        assert edges(game) == ["50.000%", before]


async def test_rules_that_make_no_table_are_not_saved(home):
    async with playing() as game:
        await game.press(f"b {RITZ}")
        await game.focus("surrender")
        await game.press("right")
        assert "surrender" in game.complaint.lower()
        await game.press("ctrl+s")
        await game.press("q escape")
        assert game.showing == "Confirm"
        await game.pick("yes")
        assert game.showing == "Home"
    assert not list(home.glob("*.toml"))


async def test_another_file_is_replaced_only_if_the_player_says_so(home):
    (home / "RITZ.toml").write_text(mine := 'base = "single-deck"')
    async with playing() as game:
        await game.press(f"b {RITZ} ctrl+s")
        assert "RITZ.toml" in game.screen.question.content
        await game.press("enter")
        assert (home / "RITZ.toml").read_text() == mine
        await game.press("ctrl+s 2")
    assert [(table.title, table.rules.hands) for table in all_tables()[0][len(TABLES) :]] == [
        ("Ritz", 2)
    ]


async def test_an_own_table_is_edited_and_deleted(home, monkeypatch):
    monkeypatch.setattr(build, "solve_edge", lambda rules: 0.0)  # no edge is looked at
    (home / "mine.toml").write_text('title = "[Mine]"\nbase = "switch"\nblackjack_pays = "9:4"')
    async with playing() as game:
        await game.point_at("mine")
        await game.press("b")
        assert game.field("blackjack_pays").value == "9:4"
        await game.focus("max_bet")
        await game.press("5 0")
        await game.focus("save(False)")
        await game.press("enter")
        assert game.showing == "TableSelection"
        assert (
            game.screen.table_in_view()[1:3]
            == find_table("mine")[1:3]
            == (
                "[Mine]",
                rules_of("switch", blackjack_pays="9:4", max_bet=50),
            )
        )
        rows = game.screen.menu.option_count
        await game.press("b")
        await game.focus("ask_delete")
        await game.press("enter")
        assert "mine.toml" in game.screen.question.content
        await game.pick("yes")
        assert game.screen.menu.option_count < rows
    assert not (home / "mine.toml").exists()
