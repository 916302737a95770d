"""How a hand ends against the dealer's, and what that pays. Round and solver ask here."""

from collections.abc import Iterable
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple, assert_never

from tui_blackjack.engine.allowed import Ratio
from tui_blackjack.engine.hands import Facts, Hand
from tui_blackjack.engine.money import Cents
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.rules import Rules

INSURANCE_PAYS = 2
_WIN = Ratio(1, 1)
_PUSH = Ratio(0, 1)
_LOSS = Ratio(-1, 1)
_HALF_LOST = Ratio(-1, 2)
_BONUSES = Ratio(3, 2), Ratio(2, 1), Ratio(3, 1)


class Result(StrEnum):
    BUST = auto()
    DEALER_BLACKJACK = auto()
    DEALER_22 = auto()
    BLACKJACK = auto()
    DEALER_BUST = auto()
    HIGHER = auto()
    TIE = auto()
    LOWER = auto()
    SURRENDER = auto()
    RESCUE = auto()
    TWENTY_ONE = auto()
    CHARLIE = auto()


class Bonus(NamedTuple):
    name: str
    pays: Ratio

    def __str__(self) -> str:
        return f"{self.name} pays {self.pays}"


# The moves that settle a hand at once.
GIVING_UP = {Move.SURRENDER: Result.SURRENDER, Move.RESCUE: Result.RESCUE}


def result_of(rules: Rules, hand: Facts, dealer: Hand) -> Result:
    if hand.total > 21:
        return Result.BUST
    if rules.player_21_wins and hand.total == 21:
        return Result.BLACKJACK if hand.blackjack else Result.TWENTY_ONE
    if dealer.blackjack:
        return Result.TIE if hand.blackjack else Result.DEALER_BLACKJACK
    if rules.charlie and is_charlie(rules, hand):
        return Result.CHARLIE
    if dealer.total == 22 and pushed_by_22(rules, hand):
        return Result.DEALER_22
    if hand.blackjack:
        return Result.BLACKJACK
    if dealer.total > 21:
        return Result.DEALER_BUST
    if hand.total == dealer.total:
        return Result.TIE
    return Result.HIGHER if hand.total > dealer.total else Result.LOWER


def is_charlie(rules: Rules, hand: Facts) -> bool:
    return 0 < rules.charlie <= hand.cards and hand.total <= 21


def bonus_for(rules: Rules, hand: Facts) -> Bonus | None:
    """What the hand is paid if it wins, in place of even money."""
    if not rules.bonus_21 or hand.total != 21 or hand.past.doubled:
        return None
    if hand.trio:
        pays = _BONUSES[2 if hand.suit == "s" else 1 if hand.suit else 0]
        return Bonus(hand.trio, pays)
    return (
        Bonus(f"{hand.cards}-card 21", _BONUSES[min(hand.cards, 7) - 5])
        if hand.cards >= 5
        else None
    )


def pushed_by_22(rules: Rules, hand: Facts) -> bool:
    return rules.dealer_22_pushes and not (hand.blackjack and rules.blackjack_beats_22)


def depends_on_dealer(rules: Rules, hand: Facts) -> bool:
    """Whether the dealer's third and later cards can change this hand's result."""
    if hand.total > 21 or (rules.player_21_wins and hand.total == 21) or is_charlie(rules, hand):
        return False
    return not hand.blackjack or pushed_by_22(rules, hand)


@lru_cache(maxsize=256)
def _odds(rules: Rules, result: Result) -> Ratio:
    match result:
        case Result.BLACKJACK:
            return rules.blackjack_pays
        case Result.HIGHER | Result.DEALER_BUST | Result.TWENTY_ONE | Result.CHARLIE:
            return _WIN
        case Result.DEALER_22:
            return _PUSH
        case Result.TIE:
            return _LOSS if rules.ties_lose else _PUSH
        case Result.LOWER | Result.BUST | Result.DEALER_BLACKJACK | Result.RESCUE:
            return _LOSS
        case Result.SURRENDER:
            return _HALF_LOST
        case _:
            assert_never(result)


def _won(rules: Rules, hand: Facts, result: Result) -> tuple[int, int]:
    """In first bets, as a fraction."""
    (wins, per), (own, house) = _odds(rules, result), hand.past.stake
    if result is Result.RESCUE:
        own -= 1  # the double is taken back
    elif wins > 0 and (bonus := bonus_for(rules, hand)):
        wins, per = bonus.pays
    return wins * (own + house if wins > 0 else own), per


def net_of(rules: Rules, hand: Facts, result: Result, bet: Cents) -> Cents:
    wins, per = _won(rules, hand, result)
    return bet * wins // per


def bets_won(rules: Rules, hand: Facts, result: Result) -> float:
    wins, per = _won(rules, hand, result)
    return wins / per


def bets_won_against(rules: Rules, hand: Facts, dealer: Hand) -> float:
    return bets_won(rules, hand, result_of(rules, hand, dealer))


def is_even_money(rules: Rules, hands: Iterable[Hand]) -> bool:
    """Whether insuring these hands wins the bets, whatever the dealer has."""
    wins, stake = rules.blackjack_pays
    certain = all(hand.blackjack and not pushed_by_22(rules, hand.facts) for hand in hands)
    return certain and 2 * wins == 3 * stake and not (rules.ties_lose or rules.player_21_wins)


def pays_short(rules: Rules) -> bool:
    """A blackjack pays less than 3:2, and no switch makes up for it."""
    wins, stake = rules.blackjack_pays
    return 2 * wins < 3 * stake and not rules.can_switch


def with_a_fair_payout(rules: Rules) -> Rules:
    return rules._replace(blackjack_pays=Ratio(3, 2))
