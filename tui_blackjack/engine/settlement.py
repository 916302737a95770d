"""How a finished hand ends against the dealer's, and what that pays."""

from enum import StrEnum, auto

from tui_blackjack.engine.hands import Hand
from tui_blackjack.engine.money import Cents
from tui_blackjack.engine.rules import Ratio, Rules

INSURANCE_PAYS = 2


class Result(StrEnum):
    BUST = auto()
    DEALER_BLACKJACK = auto()
    DEALER_22 = auto()
    BLACKJACK = auto()
    DEALER_BUST = auto()
    HIGHER = auto()
    TIE = auto()
    LOWER = auto()


# Looked up once, as the moves are, for the simulation's sake.
BUST, DEALER_BLACKJACK, DEALER_22, BLACKJACK, DEALER_BUST, HIGHER, TIE, LOWER = Result


def result_of(rules: Rules, hand: Hand, dealer: Hand) -> Result:
    if hand.total > 21:
        return BUST
    if dealer.blackjack:
        return TIE if hand.blackjack else DEALER_BLACKJACK
    if dealer.total == 22 and pushed_by_22(rules, hand):
        return DEALER_22
    if hand.blackjack:
        return BLACKJACK
    if dealer.total > 21:
        return DEALER_BUST
    if hand.total == dealer.total:
        return TIE
    return HIGHER if hand.total > dealer.total else LOWER


def pushed_by_22(rules: Rules, hand: Hand) -> bool:
    return rules.dealer_22_pushes and not (hand.blackjack and rules.blackjack_beats_22)


def depends_on_dealer(rules: Rules, hand: Hand) -> bool:
    """Whether the dealer's third and later cards can change this hand's result."""
    return hand.total <= 21 and (not hand.blackjack or pushed_by_22(rules, hand))


_WIN, _PUSH, _LOSS = Ratio(1, 1), Ratio(0, 1), Ratio(-1, 1)
_PAYS = {DEALER_BUST: _WIN, HIGHER: _WIN, DEALER_22: _PUSH}


def pays(rules: Rules, result: Result) -> Ratio:
    if result is BLACKJACK:
        return rules.blackjack_pays
    if result is TIE:
        return _LOSS if rules.ties_lose else _PUSH
    return _PAYS.get(result, _LOSS)


def net_of(rules: Rules, result: Result, stake: Cents) -> Cents:
    ratio = pays(rules, result)
    return stake * ratio.wins // ratio.stake
