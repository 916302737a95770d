"""What a suit adds to two cards that could make a trio. The other values are for mixed suits."""

from functools import lru_cache

import numpy as np

from tui_blackjack.engine import HandHistory, Move, Rules
from tui_blackjack.engine.cards import SUITS
from tui_blackjack.engine.hands import facts_of, trio_card
from tui_blackjack.engine.settlement import bets_won_against
from tui_blackjack.solver.calculation.arrays import ONE_CARD, Floats, all_hands, safe_divide
from tui_blackjack.solver.calculation.dealer import ENDINGS, Dealer, Ups, dealer_at, ending_chances
from tui_blackjack.solver.calculation.hand_values import HandValues
from tui_blackjack.solver.calculation.rulings import bare, rulings_for
from tui_blackjack.solver.calculation.state_index import CaseName
from tui_blackjack.solver.ev_table import TRIO_STARTS, hand_rows, suited_chances


def suited_gains(
    solved: HandValues, name: CaseName, past: HandHistory, hand: tuple[int, ...]
) -> Floats:
    """Return `EvTable.suited_gain` for one hand, as [suit, up card]."""
    rules = solved.rules
    value = trio_card(hand)
    row = hand_rows(0)[hand]
    more = _suit_bonus(rules, past, (*hand, value))
    places = solved.places
    if not (more.any() and places.cases[name, past].wanted[row]):
        return np.zeros((len(SUITS), len(places.ups)))
    left = (places.shoe - places.cases[name, past].out - all_hands().counts[row]).clip(0)
    drawable = (left[value - 1] - np.equal(places.ups, value)).clip(0)
    shoe = tuple((left - ONE_CARD[value - 1]).clip(0).tolist())
    endings = _endings(dealer_at(rules), shoe, places.ups)
    unpeeked = solved.unpeeked(name, past, np.array([row]))
    return safe_divide(more @ endings.T * drawable, unpeeked * (left.sum() - 1))


def heeds_suits(rules: Rules) -> bool:
    """Return whether any payout at this table depends on suits."""
    return _heeds_suits(bare(rules))


@lru_cache(maxsize=64)
def _heeds_suits(rules: Rules) -> bool:
    trios = [(*hand, trio_card(hand)) for hand in TRIO_STARTS]
    pasts = rulings_for(rules).pasts
    return any(_suit_bonus(rules, past, trio).any() for past in pasts for trio in trios)


@lru_cache(maxsize=128)
def _suit_bonus(rules: Rules, past: HandHistory, trio: tuple[int, ...]) -> Floats:
    """Return what a suited trio wins beyond one of mixed suits, as [suit, ending]."""
    hands = (facts_of(tuple(sorted(trio)), past)._replace(suit=suit) for suit in ("", *SUITS))
    mixed, *suited = ([bets_won_against(rules, h, ending) for ending in ENDINGS] for h in hands)
    return np.asarray(np.subtract(suited, mixed))


@lru_cache(maxsize=64)
def _endings(dealer: Dealer, shoe: tuple[float, ...], ups: Ups) -> Floats:
    """Return the dealer's chances, as [up card, ending]. Many trios leave the same shoe."""
    return ending_chances(dealer, np.array([shoe]), ups)[:, :, 0]


def average_gain(
    solved: HandValues, name: CaseName, past: HandHistory, hand: tuple[int, ...]
) -> Floats:
    """Return what suits add on average to a hand's best move, against each up card.

    It is not yet divided by `unpeeked`.
    """
    at = name, past, np.array([hand_rows(0)[hand]])
    unpeeked = solved.unpeeked(*at)[0]
    gains = suited_gains(solved, name, past, hand)
    behind = solved.best(*at)[0] - solved.value(Move.HIT, *at)[0] * unpeeked
    ways = zip(suited_chances(solved.places.rules, *hand), gains * unpeeked, strict=True)
    gained = [chance * (part * gain - behind).clip(0) for (_, chance, part), gain in ways]
    return np.asarray(np.sum(gained, axis=0))
