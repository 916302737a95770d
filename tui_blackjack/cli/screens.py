"""Starting the Textual app. No other part of the command line imports it."""

import gc
import os
import sys
from contextlib import closing
from typing import TYPE_CHECKING

from tui_blackjack.engine.errors import BadInput
from tui_blackjack.player import Player
from tui_blackjack.store.settings import load_settings

if TYPE_CHECKING:
    from tui_blackjack.ui.app import Opening


def open_screens(player: Player, opening: "Opening", save_settings: bool = True) -> int:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise BadInput(
            "the screens need a terminal; for lines of text, use: tui-blackjack play TABLE --plain"
        )
    settings = load_settings()
    # A key this soon after Esc (in milliseconds) is read as Alt and that key. Textual's 100 is
    # slow enough for a fast player to meet.
    os.environ.setdefault("ESCDELAY", "25")
    # Importing makes many objects and no garbage, so collecting during or after it is wasted.
    gc.disable()
    from tui_blackjack.ui.app import BlackjackApp

    gc.freeze()
    gc.enable()
    app = BlackjackApp(player, opening, settings, save_settings)
    with closing(player.database):
        app.run()
        if app.sitting and app.sitting.rounds_played and not app.return_code:
            from tui_blackjack.text.review import review_lines

            print(*review_lines(app.sitting.review()), sep="\n")
    if app.failure:
        raise app.failure
    return app.return_code or 0
