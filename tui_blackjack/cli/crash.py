"""What a player sees when the game itself is at fault."""

import sys
import traceback
from datetime import datetime

from tui_blackjack import __version__
from tui_blackjack.config.folders import player_folder


def report_crash(error: BaseException) -> None:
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
