"""Which bets a table takes from a bankroll."""

from tui_blackjack.engine.amounts import CHIP, MOST_CHIPS, Cents, chips
from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.side_bets import side_bet_at

USUAL_PACE = 70  # rounds an hour


class OutsideLimits(IllegalMove):
    """It knows the whole chips that the limits would have to take in."""

    def __init__(self, reason: str, least: Cents, most: Cents) -> None:
        super().__init__(reason)
        self.least, self.most = least // CHIP, -(-most // CHIP)


def check_bets(rules: Rules, bet: Cents, side_stake: Cents, bankroll: Cents | None) -> None:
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
    return rules.min_bet * rules.hands * CHIP


def nearest_bet(rules: Rules, bet: Cents, bankroll: Cents = MOST_CHIPS * CHIP) -> Cents:
    """The allowed bet closest to `bet`; the minimum if the bankroll cannot cover even that."""
    whole = min(bet // CHIP, rules.max_bet, bankroll // (rules.hands * CHIP))
    return max(whole, rules.min_bet) * CHIP


def stepped_bet(rules: Rules, bet: Cents, direction: int, bankroll: Cents) -> Cents:
    """The next round number, or a limit on the way. From a limit, the bet that it refuses."""
    below = bet - (direction < 0)
    step = (5 if below < 50 * CHIP else 25 if below < 200 * CHIP else 50) * CHIP
    return _towards(rules, bet, (below // step + (direction > 0)) * step, bankroll)


def scaled_bet(rules: Rules, bet: Cents, direction: int, bankroll: Cents) -> Cents:
    """Twice the bet or half of it, or a limit on the way. From a limit, the bet that it refuses."""
    wanted = 2 * bet if direction > 0 else bet // (2 * CHIP) * CHIP
    return _towards(rules, bet, wanted, bankroll)


def _towards(rules: Rules, bet: Cents, wanted: Cents, bankroll: Cents) -> Cents:
    allowed = nearest_bet(rules, wanted, bankroll)
    return wanted if allowed == bet else allowed
