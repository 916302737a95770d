"""The side panels, in terminals of every size."""

import pytest

from tests.helpers import shipped_study
from tests.ui.driving import playing
from tui_blackjack.counting import analysis_cache as library
from tui_blackjack.counting import derivation
from tui_blackjack.ui.widgets.session_panel import SessionPanel
from tui_blackjack.ui.widgets.side_panel import SidePanel, labelled

SIZES = [(80, 24), (109, 24), (110, 24), (120, 24), (120, 27), (120, 30), (110, 34), (200, 50)]
FIVE_MOVES, SWITCH = ("6D H17 DAS LS 75%", "8h Tc 8d 7s"), ("switch", "5h Tc 6d Ts 6c 9h 7s Kd")


def lines_in(game, widget):
    x, y, width, height = widget.region
    return [line[x : x + width].rstrip() for line in game.text.splitlines()[y : y + height]]


@pytest.mark.slow
@pytest.mark.parametrize("count", [None, "hi-lo", '{"base": "hi-opt-1", "ace_count": true}'])
@pytest.mark.parametrize(("table", "cards"), [FIVE_MOVES, SWITCH])
async def test_a_panel_is_shown_whole_at_every_size(table, cards, count, monkeypatch):
    study = shipped_study("hi-lo")
    monkeypatch.setattr(derivation, "derive", lambda *_: study)  # no shipped table has surrender
    monkeypatch.setattr(library, "_known", {})
    async with playing(table, cards, count=count, hints="values") as game:
        await game.until_showing("Table")
        await game.press("space" if game.app.tables.session.coach.hints_on else "t space")
        await game.work_done()
        (panel,) = (each for each in game.screen.query(SidePanel) if each.display)
        assert game.place_of(panel, action=next(iter(game.keys)))
        for size in SIZES:
            await game.resize(*size)
            parts = panel.parts(panel.size.width)
            held = ["".join(text for text, _ in runs).rstrip() for p in parts for runs, _ in p]
            assert list(filter(None, lines_in(game, panel))) == held, size
            tally = lines_in(game, game.screen.query_one(SessionPanel))
            assert all(line.endswith("0 of 0") for line in tally[2:3]), size
        assert len(tally) > 4


@pytest.mark.parametrize("width", range(12, 33))
def test_a_label_gives_way_to_its_figure(width):
    runs = labelled(("20 20 20 20 against BJ", "faint"), ("+10,000", "good"), width)
    line = "".join(text for text, _ in runs)
    assert len(line) == width
    assert line.startswith("20 ") and line.endswith(" +10,000")
