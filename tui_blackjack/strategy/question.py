"""A position that a player typed, and the answer to it."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_blackjack.engine.cards import Card, parse_cards, spell
from tui_blackjack.engine.errors import BadInput
from tui_blackjack.engine.hands import blackjack_partner, hand_of
from tui_blackjack.engine.moves import MOVES_OF, Phase
from tui_blackjack.engine.position import Position, play_position
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import stacked, value_counts
from tui_blackjack.strategy.advisor import Advisor, HintRow, advisor_for

# The most that one hand and the dealer can draw, counting aces as one. A pair needs that for
# each hand that it can become.
_POINTS_FOR_A_HAND = 30
_POINTS_FOR_THE_DEALER = 26


class Question(NamedTuple):
    rules: Rules
    position: Position
    seen: tuple[Card, ...]

    def hint(self) -> list[HintRow]:
        """From the table's own values, or with seen cards from a new solve."""
        if not self.seen:
            return advisor_for(self.rules).hint(self.position)
        from tui_blackjack.solver.calculation.values import solve

        values = solve(self.rules, [card.value for card in self.seen], _pairs(self.position))
        return Advisor(self.rules, values).hint(self.position)


def read_question(rules: Rules, hands: Sequence[str], dealer: str, seen: str = "") -> Question:
    held = [hand_of(*parse_cards(hand)) for hand in hands]
    ups, out = parse_cards(dealer), parse_cards(seen)
    if len(held) > rules.hands:
        deals = "two hands" if rules.can_switch else "one hand"
        raise BadInput(f"this table deals {deals}, but {len(held)} were given")
    if len(ups) != 1:
        raise BadInput(f"the dealer shows one card, not {len(ups)}")
    known = list(stacked(rules.decks, [*(c for hand in held for c in hand.cards), *ups, *out]))
    for hand in held:
        if len(hand.cards) < 2:
            raise BadInput(f"a hand has at least two cards, not {len(hand.cards)}")
        if hand.total > 21:
            raise BadInput(f"the hand {spell(hand.cards[:22])} is bust at {hand.total}")
        if len(held) == 2 and len(hand.cards) != 2:
            raise BadInput(f"at the switch each hand has two cards, not {len(hand.cards)}")
    if len(held) == 2:
        position = Position(Phase.SWITCH, tuple(held), ups[0], MOVES_OF[Phase.SWITCH])
    else:
        position = play_position(rules, held[0], ups[0])
    _check_shoe(rules, position, value_counts(rules.decks, [card.value for card in known]))
    return Question(rules, position, tuple(out))


def _pairs(position: Position) -> set[int]:
    """The values of the pairs that the position holds, or that a switch would make."""
    two_cards = [hand.cards for hand in position.hands if len(hand.cards) == 2]
    return {cards[0].value for cards in two_cards} & {cards[1].value for cards in two_cards}


def _check_shoe(rules: Rules, position: Position, left: dict[int, int]) -> None:
    hands = rules.split_to if _pairs(position) else 1
    points = sum(value * count for value, count in left.items())
    if points < hands * _POINTS_FOR_A_HAND + _POINTS_FOR_THE_DEALER:
        raise BadInput(f"too many cards are seen: the {sum(left.values())} left could run out")
    up = position.up.value
    if rules.peeks_under(up) and all(v == blackjack_partner(up) for v in left if left[v]):
        raise BadInput("every card left gives the dealer blackjack, so the peek ends the round")
