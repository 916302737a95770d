"""A position that a player typed: what it could be, and what each move is worth there."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import chain, combinations_with_replacement
from math import comb, prod
from typing import NamedTuple, TypeVar

from tui_blackjack.engine import (
    ACE,
    TEN,
    UP_CARDS,
    VALUES,
    BadInput,
    Card,
    Hand,
    Move,
    Phase,
    Position,
    Rules,
)
from tui_blackjack.engine.cards import card_of_value, format_cards
from tui_blackjack.engine.hands import blackjack_partner, facts_of, hand_of, total_of
from tui_blackjack.engine.moves import MOVES_OF
from tui_blackjack.engine.playing import (
    after_double,
    after_split,
    hand_moves,
    hand_refusal,
    most_split_hands,
    moves_on,
    switched,
)
from tui_blackjack.engine.rules import most_points_used
from tui_blackjack.engine.shoe import cards_by_value, stacked
from tui_blackjack.engine.view import pairs_in, play_position
from tui_blackjack.strategy.advisor import Advisor, HintRow, advisor_for, hint_rows, solved_advisor
from tui_blackjack.strategy.exact import ExactValues
from tui_blackjack.strategy.hand_parser import HandTotal, read_cards, read_hand, read_up_cards
from tui_blackjack.strategy.odds import (
    Odds,
    could_run_out,
    insurance_value,
    mean_odds,
    odds_of,
    ten_chance,
    unseen_cards,
)

_Key = TypeVar("_Key")


class HintQuestion(NamedTuple):
    """A parsed request for a hint: one position, or all those that a total stands for."""

    rules: Rules
    chances: dict[Position, float]  # one position; or, for a total, each hand that it stands for
    seen: tuple[int, ...]
    total: HandTotal | None = None

    @property
    def position(self) -> Position:
        return next(iter(self.chances))


class HandOrigin(StrEnum):
    """What has been done with the hand."""

    SPLIT = "a split"
    FREE_SPLIT = "a free split"  # and it is the half with the house's chips
    DOUBLE = "a double"


def read_question(
    rules: Rules,
    hands: Sequence[str],
    dealer: str,
    seen: str = "",
    after: Collection[HandOrigin] = (),
) -> HintQuestion:
    """Parse and check the hands, up card and seen cards that a player typed."""
    typed = [read_hand(hand) for hand in hands]
    ups = read_up_cards(dealer)
    out = read_cards(seen)
    if len(typed) > (2 if rules.can_switch else 1):
        deals = "two hands" if rules.can_switch else "one hand at a time"
        raise BadInput(f"this table deals {deals}, but {len(typed)} were given")
    if len(ups) != 1:
        raise BadInput(f"the dealer shows one card, not {len(ups)}")
    values_seen = tuple(card.value for card in out)
    held = [cards for cards in typed if not isinstance(cards, HandTotal)]
    total = typed[0]
    if isinstance(total, HandTotal) and len(typed) == 1 and not after:
        shoe = shoe_without(rules, [*ups, *out])
        question = HintQuestion(
            rules, _positions_for_total(rules, total, ups[0], shoe), values_seen, total
        )
    elif len(held) < len(typed):
        what = next(iter(after), "the switch")
        raise BadInput(f"{what} depends on the very cards, so name those and not a total")
    else:
        position = _position(rules, held, ups[0], after)
        other_half = [card_of_value(held[0][0].value)] * (position.split_hands - 1)
        shoe_without(rules, [*chain(*held), *ups, *out, *other_half])
        question = HintQuestion(rules, {position: 1.0}, values_seen)
    for position in question.chances:
        if problem := unsolvable_reason(rules, position, values_seen):
            raise BadInput(problem)
    return question


def unsolvable_reason(rules: Rules, position: Position, seen: Sequence[int]) -> str | None:
    """Return why this position cannot be valued on the cards left, or None if it can."""
    shoe = unseen_cards(rules, position, seen)
    up = position.up.value
    hands, unseen = list(position.hands), list(shoe.values())
    if position.phase is Phase.SWITCH:
        hands += switched(rules, position.hands)
    for hand in hands:
        moves = hand_moves(rules, hand.facts, up) if len(hands) > 1 else position.moves
        if any(could_run_out(rules, unseen, hand, up, move) for move in moves):
            return too_few_cards_text(shoe)
    if rules.peeks_under(up) and all(v == blackjack_partner(up) for v in shoe if shoe[v]):
        return "every card left gives the dealer blackjack, so the peek ends the round"
    return None


def too_few_cards_text(shoe: dict[int, int]) -> str:
    return f"too few cards are left: the last {sum(shoe.values())} could run out in this round"


def shoe_without(rules: Rules, cards: Sequence[Card]) -> dict[int, int]:
    """Count the shoe's values without these cards, raising BadInput if it lacks any.

    A 10 with no suit is any card that counts ten.
    """
    list(stacked(rules, [card for card in cards if card != card_of_value(TEN)]))
    shoe = cards_by_value(rules, [card.value for card in cards])
    if shoe[TEN] < 0:
        held = cards_by_value(rules)[TEN]
        raise BadInput(f"too many ten-value cards: the shoe holds only {held}")
    return shoe


def hands_totalling(total: HandTotal, cards: int, shoe: dict[int, int]) -> dict[Hand, int]:
    """Return each hand of that total and length, with the number of ways to deal it."""
    ways = {}
    for values in combinations_with_replacement(UP_CARDS[::-1], cards):
        if total_of(values) == total:
            count = prod(comb(shoe[value], n) for value, n in Counter(values).items())
            ways[hand_of(*map(card_of_value, values))] = count
    return {hand: count for hand, count in ways.items() if count and not hand.blackjack}


def _positions_for_total(
    rules: Rules, total: HandTotal, up: Card, shoe: dict[int, int]
) -> dict[Position, float]:
    """Return the positions that a total stands for, with their chances.

    As in the chart, they are two cards that are not a pair; or else a pair, or else three cards.
    """
    two_cards = hands_totalling(total, 2, shoe)
    unpaired = {hand: ways for hand, ways in two_cards.items() if len(set(hand.drawn)) == 2}
    hands = unpaired or two_cards or hands_totalling(total, 3, shoe)
    if not hands:
        raise BadInput(f"the cards that are left cannot make a {total}")
    shares = {hand: ways / sum(hands.values()) for hand, ways in hands.items()}
    return {play_position(rules, hand, up).without(Move.SPLIT): shares[hand] for hand in hands}


def _position(
    rules: Rules, held: Iterable[list[Card]], up: Card, after: Collection[HandOrigin]
) -> Position:
    hands = tuple(hand_of(*cards) for cards in held)
    for hand in hands:
        if len(hand.cards) < 2:
            raise BadInput(f"a hand has at least two cards, not {len(hand.cards)}")
        if 0 < rules.charlie < len(hand.cards):
            raise BadInput(f"a hand stands by itself at {rules.charlie} cards here")
        if hand.total > 21:
            raise BadInput(f"the hand {format_cards(hand.cards[:22])} is bust at {hand.total}")
        if len(hands) == 2 and len(hand.cards) != 2:
            raise BadInput(f"at the switch each hand has two cards, not {len(hand.cards)}")
    if len(hands) == 2 and after:
        raise BadInput("the switch comes before any split or double, so ask about one hand")
    if len(hands) == 2:
        return Position(Phase.SWITCH, hands, up, MOVES_OF[Phase.SWITCH])
    hand = hands[0]
    if {HandOrigin.SPLIT, HandOrigin.FREE_SPLIT} & {*after}:
        hand = _as_split(rules, hand, HandOrigin.FREE_SPLIT in after)
    return play_position(
        rules, _as_doubled(rules, hand) if HandOrigin.DOUBLE in after else hand, up
    )


def _as_split(rules: Rules, hand: Hand, free: bool) -> Hand:
    pair = hand.drawn[0]
    if most_split_hands(rules, pair) == 1:
        raise BadInput("this table allows no split")
    left, right = after_split(rules, facts_of((pair, pair)))
    past = right if free else left
    if free and not past.is_free:
        raise BadInput("the house does not pay for that split at this table")
    before = facts_of(hand.drawn[:2], past)
    if len(hand.cards) > 2 and before.total < 21 and (why := hand_refusal(rules, before, Move.HIT)):
        raise BadInput(why)
    return hand.with_past(past)


def _as_doubled(rules: Rules, hand: Hand) -> Hand:
    if len(hand.cards) < 3:
        raise BadInput("name the card that the double drew too, and name it last")
    before = facts_of(hand.drawn[:-1], hand.past)
    if why := hand_refusal(rules, before, Move.DOUBLE):
        raise BadInput(why)
    doubled = hand.with_past(after_double(rules, before))
    if len(moves_on(rules, doubled.facts)) == 1:
        raise BadInput("this doubled hand has no choice left: it stands")
    return doubled


class HintAnswer(NamedTuple):
    """The answer to a HintQuestion: the moves' values, and the odds behind them."""

    rows: list[HintRow]
    dealer: dict[str, float]  # the chance of each total, given that any peek found no blackjack
    tens: float  # their share of the unseen cards
    insurance: float | None  # its EV, under an ace
    odds: Odds  # for a total, the mean of its hands'
    exceptions: dict[Hand, Move]  # for a total, the hands whose own best move is another


def answer_question(question: HintQuestion, shoe: Sequence[float] = ()) -> HintAnswer:
    """Work out the move values and odds for a question.

    `shoe`, if given, replaces the unseen cards: for example, the average shoe at some count.
    """
    rules, position, seen = question.rules, question.position, question.seen

    def mean(of: Callable[[Position], Mapping[_Key, float]]) -> dict[_Key, float]:
        sums: dict[_Key, float] = defaultdict(float)
        for each, chance in question.chances.items():
            for key, value in of(each).items():
                sums[key] += chance * value
        return dict(sums)

    exceptions = {}
    if shoe and question.total:
        rows = hint_rows(mean(lambda each: ExactValues(rules, each, (), shoe).values()))
    elif shoe:
        rows = ExactValues(rules, position, (), shoe).solve()
    elif question.total:
        advisor = _advisor(rules, seen, set())
        rows = hint_rows(mean(advisor.move_values))
        exceptions = dict(_exceptions(question, question.total, advisor, rows))
    elif position.split_hands > 1 and len(position.moves) == 1:
        # No table holds a split hand that has no choice.
        out = Counter([*seen, *pairs_in(position), *position.hands[0].drawn, position.up.value])
        rows = ExactValues(rules, position, tuple(out[value] for value in VALUES)).solve()
    else:
        rows = _advisor(rules, seen, pairs_in(position)).hint(position)
    tens = mean(lambda each: {TEN: ten_chance(rules, each, seen)})[TEN]
    tens = shoe[TEN - 1] / sum(shoe) if shoe else tens
    insurance = insurance_value(rules, tens) if position.up.value == ACE else None
    odds = mean_odds(
        [(odds_of(rules, each, seen, tuple(shoe)), p) for each, p in question.chances.items()]
    )
    return HintAnswer(rows, _endings(rules, odds), tens, insurance, odds, exceptions)


def edge_without(rules: Rules, cards: Sequence[Card]) -> float:
    """Return the house edge of the next round, with these cards gone."""
    shoe = shoe_without(rules, cards)
    hands = max(rules.split_to, rules.hands)
    if sum(value * left for value, left in shoe.items()) <= most_points_used(hands):
        raise BadInput(too_few_cards_text(shoe))
    from tui_blackjack.solver.calculation.build import solve_edge

    return solve_edge(rules, [card.value for card in cards])


def _advisor(rules: Rules, seen: Sequence[int], pairs: set[int]) -> Advisor:
    return solved_advisor(rules, seen, pairs) if seen else advisor_for(rules)


def _exceptions(
    question: HintQuestion, total: HandTotal, advisor: Advisor, rows: list[HintRow]
) -> Iterator[tuple[Hand, Move]]:
    """Yield the hands of two or three cards whose best move differs from their total's."""
    rules, up = question.rules, question.position.up
    shoe = cards_by_value(rules, [up.value, *question.seen])
    for hand in (*hands_totalling(total, 2, shoe), *hands_totalling(total, 3, shoe)):
        position = play_position(rules, hand, up)
        if unsolvable_reason(rules, position, question.seen):
            continue
        pairs = pairs_in(position)
        hand_advisor = _advisor(rules, question.seen, pairs) if pairs else advisor
        by_total = next(row.move for row in rows if row.move in position.moves)
        if (best := hand_advisor.best_move(position)) is not by_total:
            yield hand, best


def _endings(rules: Rules, odds: Odds) -> dict[str, float]:
    """Return the chance of each dealer ending, by name. A 22 that pushes is not a bust."""
    standing = range(17, 23 if rules.dealer_22_pushes else 22)
    totals = {str(total): odds.dealer_totals[total] for total in standing}
    return totals | {"bust": odds.dealer_between(standing.stop), "blackjack": odds.dealer_blackjack}
