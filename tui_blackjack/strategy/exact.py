"""EVs on the exact cards that are left: for a counter, and for a round with tricks.

Every card that the player has seen is out. No value counts on a trick being played later.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from tui_blackjack.engine import TEN, VALUES, Card, Hand, Move, Phase, Position, Rules, Seen
from tui_blackjack.engine.cards import card_of_value
from tui_blackjack.engine.playing import after_double, moves_without_extra_bet
from tui_blackjack.engine.settlement import HandResult, bets_won
from tui_blackjack.engine.shoe import NONE_SEEN, unseen
from tui_blackjack.engine.trick_round import TrickRound
from tui_blackjack.engine.tricks import Play, Trick, VisibleCards, after_trick
from tui_blackjack.engine.view import play_position
from tui_blackjack.strategy.advisor import (
    Advisor,
    HintRow,
    advisor_for,
    hint_rows,
    insurance_values,
)
from tui_blackjack.strategy.odds import could_run_out

_PLACES = 10  # processors differ in the last bits, which must not choose between equal plays
_DRAWING = Trick.LOOK, Trick.REDRAW


class ExactValues:
    """One position's values, solved once, by whichever thread first asks for them."""

    def __init__(
        self, rules: Rules, position: Position, seen: Seen, left: Sequence[float] = ()
    ) -> None:
        """Set up the position. `left` replaces the unseen cards, and may hold fractions."""
        self.position = position
        self.unseen = left or unseen(rules, seen)
        self.rows: list[HintRow] | None = None  # once it is solved
        self.inexact: set[Move] = set()  # too few cards are left, so a full shoe's value stands in
        self._advisor = advisor_for(rules)
        self._solving = Lock()

    def solve(self) -> list[HintRow]:
        """Return the legal moves with their values, best first, solving them if need be."""
        with self._solving:
            self.rows = self.rows or self._hint()
        return self.rows

    def values(self) -> Mapping[Move, float]:
        return {row.move: row.value for row in self.solve()}

    def _hint(self) -> list[HintRow]:
        position, advisor = self.position, self._advisor
        if position.phase is Phase.INSURANCE:
            tens = self.unseen[TEN - 1] / sum(self.unseen)
            return hint_rows(insurance_values(advisor.rules, position, tens))
        hands = position.hands
        if position.phase is Phase.SWITCH:
            hands = sum(advisor.switch_options(position).values(), ())
        solved = self._solved(advisor, hands)
        if position.phase is Phase.PLAY:
            return hint_rows({move: solved[hands[0]][move] for move in position.moves})

        def starting_value(hand: Hand, up: Card, funded: bool) -> float:
            values = solved[hand]
            moves = values if funded else moves_without_extra_bet(advisor.rules, hand.facts, values)
            return max(values[move] for move in moves)

        return advisor.switch_rows(position, starting_value)

    def _solved(self, advisor: Advisor, hands: tuple[Hand, ...]) -> dict[Hand, dict[Move, float]]:
        from tui_blackjack.solver.calculation.positions import solve_hands

        rules, up, split_hands = advisor.rules, self.position.up, self.position.split_hands
        values = solve_hands(rules, self.unseen, up, hands, split_hands)
        for hand, by_move in zip(hands, values, strict=True):
            for move in by_move:
                # The discards would then come back, so a full shoe is the nearer.
                if could_run_out(rules, self.unseen, hand, up.value, move):
                    usual = advisor.move_values(play_position(rules, hand, up, split_hands))
                    by_move[move] = usual[move]
                    self.inexact.add(move)
        return dict(zip(hands, values, strict=True))


@lru_cache(maxsize=128)
def exact_for(rules: Rules, position: Position, seen: Seen) -> ExactValues:
    """Return a position's shared ExactValues, so the panel, coach and replay solve it once."""
    return ExactValues(rules, position, seen)


def load_solver() -> None:
    """Import and warm up the solver.

    That takes far longer than any position, so a screen does it before the first.
    """
    from tui_blackjack.solver.calculation.arrays import all_hands

    all_hands()


class TrickPosition(NamedTuple):
    """All that the player knows in a round with tricks, and nothing of the cards to come."""

    rules: Rules
    cards: VisibleCards
    split_hands: tuple[int, ...]
    moves: tuple[Move, ...]
    unseen: tuple[int, ...]
    spare_bets: int  # that the chips would still cover


class _Holding(NamedTuple):
    """One hand to value, with its up card and all else that its value depends on."""

    up: Card
    hand: Hand
    split_hands: int
    drawn: int  # a value that the trick took from the unseen cards; 0 for none
    is_finished: bool
    is_funded: bool


_Outcome = list[list[_Holding]]  # the sum over these lists, of the best in each


def trick_position(round_: TrickRound) -> TrickPosition:
    spare = 1 if round_.bankroll is None else (round_.bankroll - round_.staked) // round_.bet
    left = unseen(round_.rules, round_.seen(NONE_SEEN))
    hands = tuple(round_.split_hands)
    return TrickPosition(round_.rules, round_.face_up, hands, round_.moves, left, min(spare, 1))


@lru_cache(maxsize=64)
def play_values(sight: TrickPosition) -> Mapping[Play, float]:
    """Return the EV of each move on the active hand, best first.

    After a look at the next card, leaving that card is among them.
    """
    if sight.cards.in_sight:
        ways = _options_after_look(sight, sight.cards, 0)
        worth = _value_function(sight, ways.values())
        values = {play: worth(each) for play, each in ways.items()}
    else:
        holding = _holding(sight, sight.cards, sight.cards.turn, 0)
        by_move = _solved(sight, [holding])[holding]
        values = {move: by_move[move] for move in sight.moves}
    rounded = {play: round(value, _PLACES) for play, value in values.items()}
    return dict(sorted(rounded.items(), key=lambda each: -each[1]))


@lru_cache(maxsize=64)
def trick_gains(sight: TrickPosition, tricks: tuple[Trick, ...]) -> Mapping[Trick, float]:
    """Return what each trick would add to the EV of all the hands together, in bets."""
    size = sum(sight.unseen)
    ways: dict[Trick, list[tuple[float, _Outcome]]] = defaultdict(list)
    for trick in tricks:
        drawn = [v for v in VALUES if sight.unseen[v - 1]] if trick in _DRAWING else [0]
        for value in drawn:
            chance = sight.unseen[value - 1] / size if value else 1.0
            before, after = _before_and_after(sight, trick, value)
            ways[trick] += [(-chance, before), (chance, after)]
    every_way = (way for each in ways.values() for _, way in each)
    worth = _value_function(
        sight, (holding for way in every_way for each in way for holding in each)
    )
    gains = {
        trick: sum(weight * max(map(worth, best_of)) for weight, way in each for best_of in way)
        for trick, each in ways.items()
    }
    return {trick: round(gain, _PLACES) for trick, gain in gains.items()}


def _before_and_after(sight: TrickPosition, trick: Trick, drawn: int) -> tuple[_Outcome, _Outcome]:
    """Return the hands that a trick changes, as they are before it and after it.

    On average, a card that is merely seen changes no other hand.
    """
    before = sight.cards
    after = after_trick(sight.rules, before, trick, lambda: card_of_value(drawn))
    if after.in_sight:
        was = _holding(sight, before, before.turn, 0)
        return [[was]], [list(_options_after_look(sight, after, drawn).values())]
    old = [_holding(sight, before, seat, 0) for seat in range(len(before.hands))]
    new = [
        _holding(sight, after, seat, drawn if seat == after.turn else 0)
        for seat in range(len(after.hands))
    ]
    changed = [(was, now) for was, now in zip(old, new, strict=True) if was != now]
    return [[was] for was, _ in changed], [[now] for _, now in changed]


def _options_after_look(
    sight: TrickPosition, cards: VisibleCards, drawn: int
) -> dict[Play, _Holding]:
    assert cards.in_sight
    left = _holding(sight, cards, cards.turn, drawn)
    hand = cards.hand
    doubled = hand.with_past(after_double(sight.rules, hand.facts))
    ways: dict[Play, _Holding] = {
        Move.STAND: left._replace(is_finished=True),
        Move.HIT: left._replace(hand=hand.plus(cards.in_sight)),
        Move.DOUBLE: left._replace(hand=doubled.plus(cards.in_sight)),
        Trick.LEAVE: left,
    }
    return {play: way for play, way in ways.items() if play in (*sight.moves, Trick.LEAVE)}


def _holding(sight: TrickPosition, cards: VisibleCards, seat: int, drawn: int) -> _Holding:
    hand = cards.hands[seat]
    returned = sight.cards.hands[seat].past.stake.own - hand.past.stake.own
    is_funded = sight.spare_bets + returned > 0
    return _Holding(cards.up, hand, sight.split_hands[seat], drawn, seat < cards.turn, is_funded)


def _value_function(
    sight: TrickPosition, holdings: Iterable[_Holding]
) -> Callable[[_Holding], float]:
    solved = _solved(sight, holdings)
    return lambda holding: max(solved[holding].values())


def _solved(
    sight: TrickPosition, holdings: Iterable[_Holding]
) -> dict[_Holding, dict[Move, float]]:
    from tui_blackjack.solver.calculation.positions import PositionRequest, solve_requests

    rules = sight.rules
    values = {}
    by_up = defaultdict(list)
    for each in dict.fromkeys(holdings):
        if each.hand.total > 21:
            values[each] = {Move.STAND: bets_won(rules, each.hand.facts, HandResult.BUST)}
        else:
            by_up[each.up].append(each)
    for up, alike in by_up.items():
        asked = [
            PositionRequest(each.hand, each.split_hands, each.drawn, each.is_finished)
            for each in alike
        ]
        for each, by_move in zip(
            alike, solve_requests(rules, sight.unseen, up, asked), strict=True
        ):
            moves = (
                by_move
                if each.is_funded
                else moves_without_extra_bet(rules, each.hand.facts, by_move)
            )
            values[each] = {move: by_move[move] for move in moves}
    return values
