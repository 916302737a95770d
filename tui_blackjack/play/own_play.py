"""A player's own play for a script, which can judge for itself how far to trust it."""

from tui_blackjack.engine.rules import Rules
from tui_blackjack.play.player import Player
from tui_blackjack.store.entries import Account, total
from tui_blackjack.store.history import History


def however_little(player: Player, rules: Rules) -> Account:
    """As `account_at`; failing that, any rounds under these rules, or else at any table."""
    if (enough := player.account_at(rules)).decisions:
        return enough
    played = [
        each
        for practice in (False, True)
        for each in History(player.purse(practice)).by_table().items()
    ]
    here = [at for table, at in played if table.rules.strategy_key == rules.strategy_key]
    return total(here or (at for _, at in played))
