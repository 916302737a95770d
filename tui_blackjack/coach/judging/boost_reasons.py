"""Why a move is best, where a boost is the reason. Every figure is asked of the engine."""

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
    """Empty unless the move keeps a boost, or could earn one."""
    now = _prize(rules, hand)
    if best is Move.STAND and now:
        return f"As it is, a win {_pays(rules, hand)}"
    if best is Move.SPLIT:
        half = hand_of(hand.cards[0], past=after_split(rules, hand.facts)[0])
        if richest := _richest(rules, half, 1, 0):
            return f"Each half has its own chance of a win that {_pays(rules, richest, 'up to ')}"
    if best is Move.DOUBLE:
        doubled = hand.with_past(after_double(rules, hand.facts))
        if richest := _richest(rules, doubled, 1, 0):
            return f"With one more card, a win {_pays(rules, richest, 'up to ')}"
    for cards in range(1, _CARDS_AHEAD + 1) if best is Move.HIT else ():
        if (richest := _richest(rules, hand, cards, now)) and cards == 1:
            card = a_card(richest.drawn[-1])
            return f"Draw {card}, and a win {_pays(rules, richest)}"
        if richest and hand.total > 11:
            return f"With more cards, a win {_pays(rules, richest, 'up to ')}"
    return ""


def _fired(rules: Rules, hand: Hand) -> tuple[FiredBoost, ...]:
    result = best_win(rules, hand.facts)
    return boosts_fired(rules, hand.facts, result, CHIP) if result else ()


def _prize(rules: Rules, hand: Hand) -> int:
    """For a bet of one chip; 0 if no boost would fire."""
    return max((each.after for each in _fired(rules, hand)), default=0)


def _richest(rules: Rules, hand: Hand, cards: int, to_beat: int) -> Hand | None:
    """Of the hands that so many more cards can make. The highest total settles a tie."""
    shoe = cards_by_value(rules, hand.drawn)
    draws = combinations_with_replacement([value for value in VALUES if shoe[value] > 0], cards)
    hands = (hand_of(*hand.cards, *map(card_of_value, each), past=hand.past) for each in draws)
    richest = max(hands, key=lambda each: (_prize(rules, each), each.total))
    return richest if _prize(rules, richest) > to_beat else None


def _pays(rules: Rules, hand: Hand, up_to: str = "") -> str:
    fired = _fired(rules, hand)
    names = join_with_and([each.boost.name or boost_condition_text(each.boost) for each in fired])
    result = best_win(rules, hand.facts)
    needs_bust = result is HandResult.DEALER_BUST and any(each.boost.dealer_bust for each in fired)
    when = " if the dealer busts" * needs_bust
    return f"pays {up_to}{fired[-1].after / CHIP:,g} to 1{when}, for {names}."
