"""Kills the game at random moments, and checks that nothing it had shown is lost.

python -m tools.kills 200
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from random import Random

from tools.terminal import GAME
from tui_blackjack.engine import Cents, parse_chips
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.engine.shoe import NONE_SEEN, with_cards
from tui_blackjack.store.database import Database
from tui_blackjack.store.history import RoundHistory
from tui_blackjack.store.purse import STARTING_CHIPS, Purse

_TABLES = ("switch", "single-deck", "double-deck", "double-deck")
_RESULT = re.compile(r"^You (?:(win|lose) ([\d,.]+)|break even)\.$", re.MULTILINE)


def kill_repeatedly(home: Path, kills: int, seed: int = 1) -> int:
    """Gives the number of rounds that were finished on the way."""
    random = Random(seed)
    nets: list[Cents] = []
    unfinished = None
    for _ in range(kills):
        shown = _play_until_killed(home, random)
        with closing(Database(home / "blackjack.db")) as database:
            purse = Purse(database)
            assert database.run("PRAGMA integrity_check") == [("ok",)]
            rounds = list(RoundHistory(purse))
            before, nets = nets, [past.net for past in rounds]
            assert nets[: len(before) + len(shown)] == before + shown, "a result was lost"
            assert len(nets) <= len(before) + len(shown) + 1, "a round was saved twice"
            assert purse.bankroll() == STARTING_CHIPS + purse.new_chips() + sum(nets)
            for past in rounds[len(before) :]:
                outcome = past.record.replay().outcome
                assert outcome and outcome.net == past.net
            for earlier, later in pairwise(past.record for past in rounds):
                assert _goes_on(earlier, later), "a shoe was lost, or a card dealt twice"
            if unfinished and len(nets) > len(before):
                resumed = rounds[len(before)].record
                assert resumed.cards == unfinished.cards[: len(resumed.cards)], "a card changed"
                assert resumed.moves[: len(unfinished.moves)] == unfinished.moves
            unfinished = purse.open_round()
    return len(nets)


def _goes_on(earlier: RecordedRound, later: RecordedRound) -> bool:
    """The later round has the earlier one's shoe, unless that was due for a shuffle."""
    if earlier.seen is None or earlier.table != later.table:
        return later.seen in (None, NONE_SEEN)
    seen, rules = with_cards(earlier.seen, earlier.cards), earlier.rules
    is_due = 100 * sum(seen) >= rules.penetration * rules.shoe_size
    return later.seen == (NONE_SEEN if is_due else seen)


def _play_until_killed(home: Path, random: Random) -> list[Cents]:
    """The results that the game showed."""
    with tempfile.TemporaryFile("w+") as keys, tempfile.TemporaryFile("w+") as output:
        keys.write("\n".join(random.choices(["", "", *"hssdpwkyn"], k=50_000)))
        keys.seek(0)
        command = [*GAME, "play", random.choice(_TABLES), "--plain"]
        env = os.environ | {"TUI_BLACKJACK_HOME": str(home)}
        with subprocess.Popen(command, stdin=keys, stdout=output, env=env) as game:
            # Most kills fall in play; the rest fall in start-up, and so in recovery.
            in_play = random.random() < 0.85
            while in_play and game.poll() is None and not os.fstat(output.fileno()).st_size:
                time.sleep(0.005)
            time.sleep(random.uniform(0, 0.15))
            assert game.poll() is None, "the game stopped by itself"
            game.kill()
        output.seek(0)
        return [
            parse_chips(amount or 0, "a result") * (-1 if word == "lose" else 1)
            for word, amount in _RESULT.findall(output.read())
        ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        count = int(sys.argv[1])
        print(f"{count} kills over {kill_repeatedly(Path(folder), count):,} rounds: nothing lost")
