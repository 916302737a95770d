"""How the screens look. After a wanted change, update them (docs/architecture.md) and look."""

from functools import partial

import pytest

from tests.helpers import sit
from tests.ui import driving
from tests.ui.driving import Game
from tests.ui.test_table_screens import EIGHT_HANDS, EIGHT_HANDS_KEYS, SWITCH
from tools.players import play_rounds
from tui_blackjack.play.common.player import PracticeStyle

pytestmark = pytest.mark.slow

make_app = partial(driving.make_app, faces="pictures")


def careless_player():
    session = sit("switch")
    play_rounds(session, 40, lambda session: session.rounds.view.moves[1])
    return session.player


SMALL, LARGE = (80, 24), (140, 40)
PICTURES = {
    "home": (make_app, "", SMALL),
    "menu": (make_app, "m", SMALL),
    "first-visit": (lambda: make_app("switch"), "", SMALL),
    "switch": (lambda: make_app(*SWITCH), "space t", SMALL),
    "result-large": (lambda: make_app(*SWITCH), "space w d s", LARGE),
    "eight-hands": (lambda: make_app(*EIGHT_HANDS, PracticeStyle.HINTS), EIGHT_HANDS_KEYS, SMALL),
    "insurance-light": (
        lambda: make_app("single-deck", "Qc As Jd 5c", theme="light", deck="four-colour"),
        "t space",
        SMALL,
    ),
    "verdict-high-contrast": (
        lambda: make_app(
            "single-deck", "6h 6d 5s Tc", PracticeStyle.VERDICTS, theme="high-contrast"
        ),
        "space s",
        SMALL,
    ),
    "free-chips": (lambda: make_app("free-bet", "8h 6d 8s Tc 3c 2d 9h"), "space p d", SMALL),
    "marked-chart": (lambda: make_app("spanish-21"), "c", SMALL),
    "ascii": (lambda: make_app(*SWITCH, characters="ascii"), "space w t", SMALL),
    "chart": (lambda: make_app(*SWITCH), "space w c", SMALL),
    "stats": (lambda: make_app(player=careless_player()), "s", SMALL),
    "review": (lambda: make_app(player=careless_player()), "s right", SMALL),
    "learn": (make_app, "l 1 1", SMALL),
    "tour": (lambda: make_app(opening=lambda app: app.tours.action_open(5)), "", SMALL),
    "full-table": (lambda: make_app("switch", others=5), "space", SMALL),
    "settings": (make_app, "o", SMALL),
}


@pytest.mark.parametrize("name", PICTURES)
def test_picture(snap_compare, name):
    app, keys, size = PICTURES[name]

    async def press(pilot):
        await Game(pilot).press(keys)

    assert snap_compare(app(), terminal_size=size, run_before=press)
