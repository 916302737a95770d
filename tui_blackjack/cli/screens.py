"""Starting the Textual app. No other part of the command line imports it."""

import os
import sys
from contextlib import closing
from typing import TYPE_CHECKING

from tui_blackjack.cli.exit_status import HUNG_UP
from tui_blackjack.config.settings import load_settings
from tui_blackjack.engine import BadInput
from tui_blackjack.play.common.gc_control import pause_gc, resume_gc
from tui_blackjack.play.common.player import Player

if TYPE_CHECKING:
    from tui_blackjack.ui.app import BlackjackApp, Opening


_TEXTUAL_TIMING = {
    # Textual looks every 100 ms for an Esc that has waited this long, and is so not Alt and a key.
    # Its own 100 would often have it wait for a second look.
    "ESCDELAY": "25",
    # A repaint waits for the next tick of this clock, which stops while nothing changes.
    "TEXTUAL_FPS": "250",
}


def open_screens(player: Player, opening: "Opening", save_settings: bool = True) -> int:
    """Run the Textual app, starting with `opening`, and return the exit status."""
    _check_terminal()
    settings = load_settings()
    for name, value in _TEXTUAL_TIMING.items():
        os.environ.setdefault(name, value)
    pause_gc()
    from tui_blackjack.ui.app import BlackjackApp

    async def open_and_resume_gc(app: BlackjackApp) -> None:
        try:
            await opening(app)
        finally:
            resume_gc()

    app = BlackjackApp(player, open_and_resume_gc, settings, save_settings)
    with closing(player.database):
        app.run()
        if not sys.stdin.isatty():  # the terminal has been closed
            return HUNG_UP
        if app.tables.session and app.tables.session.scorer.account.rounds and not app.return_code:
            from tui_blackjack.reports.records.review_text import review_lines

            print(*review_lines(app.tables.session.review()), sep="\n")
        _print_lines_to_share(app)
    if app.failure:
        raise app.failure
    return app.return_code or 0


def _print_lines_to_share(app: "BlackjackApp") -> None:
    """Print the share lines that were copied, and those of a finished daily deal or tour."""
    shared = list(app.copied)
    if app.dailies.daily and app.dailies.daily.is_over and not app.return_code:
        from tui_blackjack.reports.table import daily_text

        shared.append(daily_text.daily_share_lines(app.dailies.daily))
    if app.tours.tour and app.tours.tour.result and not app.return_code:
        from tui_blackjack.reports.tour import ending_text

        shared.append(ending_text.share_lines(app.tours.tour))
    for lines in dict.fromkeys(map(tuple, shared)):
        from tui_blackjack.cli.console import show

        show(*lines)


def _check_terminal() -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise BadInput(
            "the screens need a terminal; for lines of text, use: tui-blackjack play TABLE --plain"
        )
    if sys.platform != "win32" and not (sys.stderr and sys.stderr.isatty()):
        reason = "the screens are drawn on standard error, so run the game without redirecting it"
        if sys.stderr:  # the refusal goes there, where nobody is looking
            print("tui-blackjack:", reason)
        raise BadInput(reason)
