"""The way out for a command whose bets are outside the table's limits."""

import re
from contextlib import suppress

from tui_blackjack.config.tables import find_table
from tui_blackjack.engine.bets import OutsideLimits
from tui_blackjack.engine.errors import BadInput, printable
from tui_blackjack.engine.rules import HIGHEST_BET


def with_way_out(refusal: OutsideLimits, text: str) -> BadInput:
    """A name is offered only once it is seen to give the same table with the wider limits."""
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
