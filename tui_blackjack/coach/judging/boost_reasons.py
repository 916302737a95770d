"""Explaining a best move that is due to a boost. Every figure comes from the engine."""

from itertools import combinations_with_replacement

from tui_blackjack.coach.judging.phrases import a_card, join_with_and
from tui_blackjack.config.boost_words import boost_condition_text
from tui_blackjack.engine import CHIP, VALUES, Hand, Move, Rules
from tui_blackjack.engine.cards import card_of_value
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.playing import after_double, after_split
from tui_blackjack.engine.settlement import FiredBoost, HandResult, best_win, boosts_fired
from tui_blackjack.engine.shoe import cards_by_value

_CARDS_AHEAD = 3


def boost_reason(rules: Rules, hand: Hand, best: Move) -> str:
    """Return why the best move keeps a boost or could earn one, or "" if it does neither."""
    now = _boosted_payout(rules, hand)
    if best is Move.STAND and now:
        return f"As it is, a win {_payout_text(rules, hand)}"
    if best is Move.SPLIT:
        half = hand_of(hand.cards[0], past=after_split(rules, hand.facts)[0])
        if richest := _best_paying_hand(rules, half, 1, 0):
            pays = _payout_text(rules, richest, "up to ")
            return f"Each half has its own chance of a win that {pays}"
    if best is Move.DOUBLE:
        doubled = hand.with_past(after_double(rules, hand.facts))
        if richest := _best_paying_hand(rules, doubled, 1, 0):
            return f"With one more card, a win {_payout_text(rules, richest, 'up to ')}"
    if best is not Move.HIT:
        return ""
    for cards in range(1, _CARDS_AHEAD + 1):
        richest = _best_paying_hand(rules, hand, cards, now)
        if richest and cards == 1:
            card = a_card(richest.drawn[-1])
            return f"Draw {card}, and a win {_payout_text(rules, richest)}"
        if richest and hand.total > 11:
            return f"With more cards, a win {_payout_text(rules, richest, 'up to ')}"
    return ""


def _boosts_on_win(rules: Rules, hand: Hand) -> tuple[FiredBoost, ...]:
    result = best_win(rules, hand.facts)
    return boosts_fired(rules, hand.facts, result, CHIP) if result else ()


def _boosted_payout(rules: Rules, hand: Hand) -> int:
    """Return the boosted payout on a bet of one chip, or 0 if no boost would fire."""
    return max((each.after for each in _boosts_on_win(rules, hand)), default=0)


def _best_paying_hand(rules: Rules, hand: Hand, cards: int, to_beat: int) -> Hand | None:
    """Return the best-paying hand that `cards` more cards can make, if it pays over `to_beat`.

    The highest total settles a tie.
    """
    shoe = cards_by_value(rules, hand.drawn)
    draws = combinations_with_replacement([value for value in VALUES if shoe[value] > 0], cards)
    hands = (hand_of(*hand.cards, *map(card_of_value, each), past=hand.past) for each in draws)
    richest = max(hands, key=lambda each: (_boosted_payout(rules, each), each.total))
    return richest if _boosted_payout(rules, richest) > to_beat else None


def _payout_text(rules: Rules, hand: Hand, up_to: str = "") -> str:
    fired = _boosts_on_win(rules, hand)
    names = join_with_and([each.boost.name or boost_condition_text(each.boost) for each in fired])
    result = best_win(rules, hand.facts)
    needs_bust = result is HandResult.DEALER_BUST and any(each.boost.dealer_bust for each in fired)
    when = " if the dealer busts" if needs_bust else ""
    return f"pays {up_to}{fired[-1].after / CHIP:,g} to 1{when}, for {names}."
