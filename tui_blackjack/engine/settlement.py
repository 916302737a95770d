"""How a hand ends against the dealer's, and its payout. Shared by the round and the solver."""

from collections.abc import Iterable
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple, assert_never

from tui_blackjack.engine.allowed import Ratio
from tui_blackjack.engine.amounts import Cents
from tui_blackjack.engine.boosts import Boost, boosted
from tui_blackjack.engine.hands import BLACKJACK, Hand, HandFacts
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.rules import Rules

INSURANCE_PAYS = 2
_WIN = Ratio(1, 1)
_PUSH = Ratio(0, 1)
_LOSS = Ratio(-1, 1)
_HALF_LOST = Ratio(-1, 2)
_BONUSES = Ratio(3, 2), Ratio(2, 1), Ratio(3, 1)


class HandResult(StrEnum):
    """The reason that a hand won, lost or pushed."""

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
    """A bonus payout for a special 21, such as 7-7-7."""

    name: str
    pays: Ratio

    def __str__(self) -> str:
        return f"{self.name} pays {self.pays}"


class FiredBoost(NamedTuple):
    """A boost that applied to a hand, with the payout before and after it."""

    boost: Boost
    before: Cents  # what the hand's first bet was to win
    after: Cents


# The moves that settle a hand at once.
GIVING_UP = {Move.SURRENDER: HandResult.SURRENDER, Move.RESCUE: HandResult.RESCUE}


def result_of(rules: Rules, hand: HandFacts, dealer: Hand) -> HandResult:
    if hand.total > 21:
        return HandResult.BUST
    if rules.player_21_wins and hand.total == 21:
        return HandResult.BLACKJACK if hand.blackjack else HandResult.TWENTY_ONE
    if dealer.blackjack:
        return HandResult.TIE if hand.blackjack else HandResult.DEALER_BLACKJACK
    if rules.charlie and is_charlie(rules, hand):
        return HandResult.CHARLIE
    if dealer.total == 22 and pushed_by_22(rules, hand):
        return HandResult.DEALER_22
    if hand.blackjack:
        return HandResult.BLACKJACK
    if dealer.total > 21:
        return HandResult.DEALER_BUST
    if hand.total == dealer.total:
        return HandResult.TIE
    return HandResult.HIGHER if hand.total > dealer.total else HandResult.LOWER


def is_charlie(rules: Rules, hand: HandFacts) -> bool:
    return 0 < rules.charlie <= hand.cards and hand.total <= 21


def bonus_for(rules: Rules, hand: HandFacts) -> Bonus | None:
    """Return the bonus that replaces even money if this hand wins, or None."""
    if not rules.bonus_21 or hand.total != 21 or hand.past.doubled:
        return None
    if hand.trio:
        mixed, suited, spades = _BONUSES
        if hand.suit == "s":
            return Bonus(hand.trio, spades)
        return Bonus(hand.trio, suited if hand.suit else mixed)
    if hand.cards < 5:
        return None
    return Bonus(f"{hand.cards}-card 21", _BONUSES[min(hand.cards, 7) - 5])


def pushed_by_22(rules: Rules, hand: HandFacts) -> bool:
    return rules.dealer_22_pushes and not (hand.blackjack and rules.blackjack_beats_22)


def depends_on_dealer(rules: Rules, hand: HandFacts) -> bool:
    """Return whether the dealer's third and later cards can change this hand's result."""
    if hand.total > 21 or (rules.player_21_wins and hand.total == 21) or is_charlie(rules, hand):
        return False
    return not hand.blackjack or pushed_by_22(rules, hand)


@lru_cache(maxsize=256)
def _odds(rules: Rules, result: HandResult) -> Ratio:
    match result:
        case HandResult.BLACKJACK:
            return rules.blackjack_pays
        case (
            HandResult.HIGHER | HandResult.DEALER_BUST | HandResult.TWENTY_ONE | HandResult.CHARLIE
        ):
            return _WIN
        case HandResult.DEALER_22:
            return _PUSH
        case HandResult.TIE:
            return _LOSS if rules.ties_lose else _PUSH
        case HandResult.LOWER | HandResult.BUST | HandResult.DEALER_BLACKJACK | HandResult.RESCUE:
            return _LOSS
        case HandResult.SURRENDER:
            return _HALF_LOST
        case _:
            assert_never(result)


def _unboosted_odds(rules: Rules, hand: HandFacts, result: HandResult) -> Ratio:
    odds = _odds(rules, result)
    if odds.wins > 0 and (bonus := bonus_for(rules, hand)):
        return bonus.pays
    return odds


def fires(boost: Boost, hand: HandFacts, result: HandResult) -> bool:
    """Return whether a boost applies to a hand that wins with that result."""
    return boost.fires_on(hand, result is HandResult.DEALER_BUST)


def _won(rules: Rules, hand: HandFacts, result: HandResult) -> tuple[int, int]:
    """Return the net win in initial bets, as a numerator and a denominator."""
    wins, per = _unboosted_odds(rules, hand, result)
    own, house = hand.past.stake
    if wins <= 0:
        at_risk = own - 1 if result is HandResult.RESCUE else own  # a rescue takes the double back
        return wins * at_risk, per
    if not rules.boosts:
        return wins * (own + house), per
    fired = (each for each in rules.boosts if fires(each, hand, result))
    return boosted(wins, per, fired) + wins * (own + house - 1), per  # only the first bet


def boosts_fired(
    rules: Rules, hand: HandFacts, result: HandResult, bet: Cents
) -> tuple[FiredBoost, ...]:
    """Return the boosts that apply to a hand, each with the payout before and after it.

    Those that add come first, so that each works on the amount before it.
    """
    wins, per = _unboosted_odds(rules, hand, result)
    fired = [each for each in rules.boosts if wins > 0 and fires(each, hand, result)]
    fired.sort(key=lambda each: (each.times > 1, not each.plus))
    amounts = [bet * boosted(wins, per, fired[:n]) // per for n in range(len(fired) + 1)]
    return tuple(map(FiredBoost, fired, amounts, amounts[1:]))


def best_win(rules: Rules, hand: HandFacts) -> HandResult | None:
    """Return the winning result that would pay this hand most, or None if it is bust."""
    results = dict.fromkeys(result_of(rules, hand, Hand(total=total)) for total in (17, 23))
    best = max(results, key=lambda result: bets_won(rules, hand, result))
    return best if bets_won(rules, hand, best) > 0 else None


def net_of(rules: Rules, hand: HandFacts, result: HandResult, bet: Cents) -> Cents:
    """Return what a hand wins or loses in cents, rounded down."""
    wins, per = _won(rules, hand, result)
    return bet * wins // per


def settle(
    rules: Rules,
    hand: HandFacts,
    given_up: HandResult | None,
    total: int,
    is_blackjack: bool,
    bet: Cents,
) -> tuple[HandResult, Cents, Bonus | None]:
    """Return a hand's result, net win and any bonus, against the dealer's `total`."""
    result = given_up or result_of(rules, hand, BLACKJACK if is_blackjack else Hand(total=total))
    net = net_of(rules, hand, result, bet)
    return result, net, bonus_for(rules, hand) if net > 0 else None


def bets_won(rules: Rules, hand: HandFacts, result: HandResult) -> float:
    """Return what a hand wins or loses with that result, in initial bets."""
    wins, per = _won(rules, hand, result)
    return wins / per


def bets_won_against(rules: Rules, hand: HandFacts, dealer: Hand) -> float:
    """Return what a hand wins or loses against the dealer's final hand, in initial bets."""
    return bets_won(rules, hand, result_of(rules, hand, dealer))


def is_even_money(rules: Rules, hands: Iterable[Hand]) -> bool:
    """Return whether insuring these hands wins even money, whatever the dealer has."""
    wins, stake = rules.blackjack_pays
    certain = all(
        hand.blackjack
        and not pushed_by_22(rules, hand.facts)
        and not any(fires(each, hand.facts, HandResult.BLACKJACK) for each in rules.boosts)
        for hand in hands
    )
    return certain and 2 * wins == 3 * stake and not (rules.ties_lose or rules.player_21_wins)


def pays_short(rules: Rules) -> bool:
    """Return whether a blackjack pays less than 3:2, with no switch to make up for it."""
    wins, stake = rules.blackjack_pays
    return 2 * wins < 3 * stake and not rules.can_switch


def with_3_to_2_payout(rules: Rules) -> Rules:
    """Return the rules with a blackjack paying 3:2."""
    return rules._replace(blackjack_pays=Ratio(3, 2))
