"""How a hand ends against the dealer's, and what that pays. Round and solver ask here."""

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


class FiredBoost(NamedTuple):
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
    """What the hand is paid if it wins, in place of even money."""
    if not rules.bonus_21 or hand.total != 21 or hand.past.doubled:
        return None
    if hand.trio:
        pays = _BONUSES[2 if hand.suit == "s" else 1 if hand.suit else 0]
        return Bonus(hand.trio, pays)
    if hand.cards < 5:
        return None
    return Bonus(f"{hand.cards}-card 21", _BONUSES[min(hand.cards, 7) - 5])


def pushed_by_22(rules: Rules, hand: HandFacts) -> bool:
    return rules.dealer_22_pushes and not (hand.blackjack and rules.blackjack_beats_22)


def depends_on_dealer(rules: Rules, hand: HandFacts) -> bool:
    """Whether the dealer's third and later cards can change this hand's result."""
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


def _unboosted(rules: Rules, hand: HandFacts, result: HandResult) -> Ratio:
    odds = _odds(rules, result)
    return bonus.pays if odds.wins > 0 and (bonus := bonus_for(rules, hand)) else odds


def fires(boost: Boost, hand: HandFacts, result: HandResult) -> bool:
    """On a hand that wins with that result."""
    return boost.fires_on(hand, result is HandResult.DEALER_BUST)


def _won(rules: Rules, hand: HandFacts, result: HandResult) -> tuple[int, int]:
    """In first bets, as a fraction."""
    (wins, per), (own, house) = _unboosted(rules, hand, result), hand.past.stake
    if wins <= 0:
        return wins * (own - (result is HandResult.RESCUE)), per  # a rescue takes the double back
    if not rules.boosts:
        return wins * (own + house), per
    fired = (each for each in rules.boosts if fires(each, hand, result))
    return boosted(wins, per, fired) + wins * (own + house - 1), per  # only the first bet


def boosts_fired(
    rules: Rules, hand: HandFacts, result: HandResult, bet: Cents
) -> tuple[FiredBoost, ...]:
    """Those that add come first, so that each works on the amount before it."""
    wins, per = _unboosted(rules, hand, result)
    fired = [each for each in rules.boosts if wins > 0 and fires(each, hand, result)]
    fired.sort(key=lambda each: (each.times > 1, not each.plus))
    amounts = [bet * boosted(wins, per, fired[:n]) // per for n in range(len(fired) + 1)]
    return tuple(map(FiredBoost, fired, amounts, amounts[1:]))


def best_win(rules: Rules, hand: HandFacts) -> HandResult | None:
    """The way of winning that would pay this hand most as it stands; None if it is bust."""
    results = dict.fromkeys(result_of(rules, hand, Hand(total=total)) for total in (17, 23))
    best = max(results, key=lambda result: bets_won(rules, hand, result))
    return best if bets_won(rules, hand, best) > 0 else None


def net_of(rules: Rules, hand: HandFacts, result: HandResult, bet: Cents) -> Cents:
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
    """Against a dealer's `total`."""
    result = given_up or result_of(rules, hand, BLACKJACK if is_blackjack else Hand(total=total))
    net = net_of(rules, hand, result, bet)
    return result, net, bonus_for(rules, hand) if net > 0 else None


def bets_won(rules: Rules, hand: HandFacts, result: HandResult) -> float:
    wins, per = _won(rules, hand, result)
    return wins / per


def bets_won_against(rules: Rules, hand: HandFacts, dealer: Hand) -> float:
    return bets_won(rules, hand, result_of(rules, hand, dealer))


def is_even_money(rules: Rules, hands: Iterable[Hand]) -> bool:
    """Whether insuring these hands wins the bets, whatever the dealer has."""
    wins, stake = rules.blackjack_pays
    certain = all(
        hand.blackjack
        and not pushed_by_22(rules, hand.facts)
        and not any(fires(each, hand.facts, HandResult.BLACKJACK) for each in rules.boosts)
        for hand in hands
    )
    return certain and 2 * wins == 3 * stake and not (rules.ties_lose or rules.player_21_wins)


def pays_short(rules: Rules) -> bool:
    """A blackjack pays less than 3:2, and no switch makes up for it."""
    wins, stake = rules.blackjack_pays
    return 2 * wins < 3 * stake and not rules.can_switch


def with_a_fair_payout(rules: Rules) -> Rules:
    return rules._replace(blackjack_pays=Ratio(3, 2))
