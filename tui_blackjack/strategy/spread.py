"""How one round's result is spread under best play, from whole rounds through the engine.

Those of the built-in tables are shipped: python -m tui_blackjack.strategy.spread rebuilds them.
"""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from random import Random

from tui_blackjack.config.built_in import built_in_tables
from tui_blackjack.config.files import write_whole
from tui_blackjack.config.folders import assets_folder
from tui_blackjack.engine.cards import Card
from tui_blackjack.engine.money import Cents
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import shuffled
from tui_blackjack.solver.library import cache_file
from tui_blackjack.solver.solution import solution_key
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.simulation import play_out, with_an_exact_bet

SHIPPED_ROUNDS = 500_000
_OWN_ROUNDS = 100_000
MOST_SPARE_BETS = 4  # with more, a player is all but never short of a double or a split

# For each number of spare bets from none up, the chance of each net result, in bets.
Spread = list[dict[float, float]]


@lru_cache(maxsize=16)
def spread_for(rules: Rules) -> Spread:
    """Shipped, cached, or else played now, which takes some seconds."""
    cached = cache_file(rules).with_suffix(".json")
    for path in (shipped_spreads(), cached):
        with suppress(OSError, ValueError, LookupError, TypeError):
            levels = json.loads(path.read_bytes())[solution_key(rules)]
            if len({sum(times for _, times in level) for level in levels}) == 1:  # else damaged
                return _chances(levels)
    levels = count_results(rules, _OWN_ROUNDS)
    with suppress(OSError):
        write_whole(cached, json.dumps({solution_key(rules): levels}).encode())
    return _chances(levels)


def count_results(rules: Rules, rounds: int) -> list[list[tuple[float, int]]]:
    """A round that took extra bets is dealt again to a player who cannot afford them all."""
    advisor, source = advisor_for(rules), Random(0)
    rules, bet = with_an_exact_bet(rules)

    def dealt(top: Sequence[Card], bankroll: Cents | None) -> Round:
        return Round(rules, bet, shuffled(rules.decks, source, top), bankroll, quiet=True)

    levels: list[Counter[float]] = [Counter() for _ in range(MOST_SPARE_BETS + 1)]
    for _ in range(rounds):
        rich = dealt((), None)
        net = play_out(rich, advisor)
        for spare, results in enumerate(levels):
            bankroll = (rules.hands + spare) * bet
            short = spare < MOST_SPARE_BETS and rich.staked > bankroll
            results[(play_out(dealt(rich.dealt, bankroll), advisor) if short else net) / bet] += 1
    return [sorted(results.items()) for results in levels]


def shipped_spreads() -> Path:
    return assets_folder() / "ev" / "spreads.json"


def _chances(levels: list[list[tuple[float, int]]]) -> Spread:
    rounds = sum(times for _, times in levels[MOST_SPARE_BETS])
    return [{float(net): times / rounds for net, times in level} for level in levels]


if __name__ == "__main__":
    lines = [
        f'"{solution_key(table.rules)}":\n{json.dumps(count_results(table.rules, SHIPPED_ROUNDS))}'
        for table in built_in_tables().values()
    ]
    write_whole(shipped_spreads(), ("{\n" + ",\n".join(lines) + "\n}\n").encode())
