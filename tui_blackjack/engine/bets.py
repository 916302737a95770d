"""Which bets a table takes from a bankroll."""

from tui_blackjack.engine.amounts import CHIP, MOST_CHIPS, Cents, chips
from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.side_bets import side_bet_at

USUAL_PACE = 70  # rounds an hour


class OutsideLimits(IllegalMove):
    """A bet outside the table's limits.

    `least` and `most` are the limits, in whole chips, that would allow it.
    """

    def __init__(self, reason: str, least: Cents, most: Cents) -> None:
        super().__init__(reason)
        self.least = least // CHIP
        self.most = -(-most // CHIP)


def check_bets(rules: Rules, bet: Cents, side_stake: Cents, bankroll: Cents | None) -> None:
    """Raise IllegalMove unless the table allows these bets and the bankroll covers them."""
    _check_amount("a bet", bet, rules.min_bet, rules.max_bet)
    side = ""
    if side_stake:
        if not (side_bet := side_bet_at(rules)):
            raise IllegalMove("this table has no side bet")
        _check_amount(f"a {side_bet.title} bet", side_stake, 1, rules.max_bet)
        side = f" and {chips(side_stake)} on {side_bet.title}"
    if bankroll is not None and bet * rules.hands + side_stake > bankroll:
        bets = f"two bets of {chips(bet)}" if rules.hands > 1 else f"a bet of {chips(bet)}"
        raise IllegalMove(f"not enough chips for {bets}{side}: you have {chips(bankroll)}")


def _check_amount(what: str, amount: Cents, low: int, high: int) -> None:
    if amount % CHIP:
        raise IllegalMove(f"{what} must be whole chips, not {chips(amount)}")
    if not low * CHIP <= amount <= high * CHIP:
        reason = f"{what} must be from {low:,} to {high:,} chips, not {chips(amount)}"
        raise OutsideLimits(reason, amount, amount)


def least_stake(rules: Rules) -> Cents:
    """Return the cost of the cheapest round: the minimum bet on every hand."""
    return rules.min_bet * rules.hands * CHIP


def nearest_bet(rules: Rules, bet: Cents, bankroll: Cents = MOST_CHIPS * CHIP) -> Cents:
    """Return the allowed bet closest to `bet`, or the minimum if the bankroll covers none."""
    whole = min(bet // CHIP, rules.max_bet, bankroll // (rules.hands * CHIP))
    return max(whole, rules.min_bet) * CHIP


def stepped_bet(rules: Rules, bet: Cents, direction: int, bankroll: Cents) -> Cents:
    """Raise or lower the bet to the next round number, stopping at a limit.

    From a limit it returns the bet beyond, so that the caller can say why that is refused.
    """
    start = bet - 1 if direction < 0 else bet
    if start < 50 * CHIP:
        step = 5 * CHIP
    elif start < 200 * CHIP:
        step = 25 * CHIP
    else:
        step = 50 * CHIP
    rounded_down = start // step * step
    wanted = rounded_down + step if direction > 0 else rounded_down
    return _stop_at_limit(rules, bet, wanted, bankroll)


def scaled_bet(rules: Rules, bet: Cents, direction: int, bankroll: Cents) -> Cents:
    """Double or halve the bet, stopping at a limit.

    From a limit it returns the bet beyond, so that the caller can say why that is refused.
    """
    wanted = 2 * bet if direction > 0 else bet // (2 * CHIP) * CHIP
    return _stop_at_limit(rules, bet, wanted, bankroll)


def _stop_at_limit(rules: Rules, bet: Cents, wanted: Cents, bankroll: Cents) -> Cents:
    allowed = nearest_bet(rules, wanted, bankroll)
    return wanted if allowed == bet else allowed
