"""Exit statuses, and the messages for a crash or for a bet outside the table's limits."""

import re
import sys
from contextlib import suppress
from datetime import datetime

from tui_blackjack import __version__
from tui_blackjack.engine import BadInput, printable
from tui_blackjack.engine.bets import OutsideLimits
from tui_blackjack.engine.rules import HIGHEST_BET

FAILED = 1
BAD_INPUT = 2
HUNG_UP = 129
INTERRUPTED = 130
PIPE_CLOSED = 141


def report_crash(error: BaseException) -> None:
    """Append the traceback to the crash log, and tell the player where that is."""
    import traceback

    from tui_blackjack.config.files import player_folder  # only once Ctrl+C is handled

    log = player_folder("log") / "crash.log"
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S} {__version__} {sys.platform} {sys.version}\n"
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8", errors="replace") as file:
            file.writelines([heading, *traceback.format_exception(error), "\n"])
        details = f"The details are in {log}"
    except OSError as failure:
        details = f"No log could be written to {log}: {failure.strerror}"
    print(f"tui-blackjack hit a fault ({type(error).__name__}). {details}", file=sys.stderr)


def suggest_wider_limits(refusal: OutsideLimits, text: str) -> BadInput:
    """Return the error for a bet outside the limits, with advice on how to widen them.

    A table name is suggested only after checking that it gives the same rules with wider limits.
    """
    from tui_blackjack.config.tables import find_table

    table = find_table(text)
    rules = table.rules
    low, high = min(refusal.least, rules.min_bet), max(refusal.most, rules.max_bet)
    advice = f"{refusal}: {'raise' if low < rules.min_bet else 'lower'} the bet"
    if low < 1 or high > HIGHEST_BET:
        return BadInput(advice)
    for name in (table.name, text):
        bare = re.sub(rf" \$?{rules.min_bet}-\$?{rules.max_bet}\b", "", name)
        with suppress(BadInput):
            wider = f"{bare} {low}-{high}"
            if find_table(wider).rules == rules._replace(min_bet=low, max_bet=high):
                return BadInput(f'{advice}, or set the limits, as in "{printable(wider)}"')
    return BadInput(f"{advice}, or set min_bet = {low} and max_bet = {high} in a table file")
