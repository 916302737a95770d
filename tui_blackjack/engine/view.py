"""What a player can see: of one decision, and of a round. Neither has the hole card or the shoe."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tui_blackjack.engine.amounts import Cents
from tui_blackjack.engine.cards import Card
from tui_blackjack.engine.hands import Hand, Stake
from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.playing import extra_bet, half_of_a_split, hand_moves
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.settlement import Bonus, FiredBoost, HandResult
from tui_blackjack.engine.side_bets import SideBet, SideBetResult
from tui_blackjack.engine.tricks import Trick


class Position(NamedTuple):
    """All that one decision depends on, and nothing that the player has not seen."""

    phase: Phase
    hands: tuple[Hand, ...]  # in play, only the hand whose turn it is
    up: Card
    moves: tuple[Move, ...]
    split_hands: int = 1  # how many hands the starting hand has become
    spare_bets: int = 2  # at the switch, how many of the two hands the chips let double or split

    @property
    def key(self) -> str:
        """A key that is equal for positions with the same choice, ignoring suits and faces.

        Saved lessons are found by it, so a change here needs a migration.
        """
        hands = _unordered(hand.drawn for hand in self.hands)
        if self.phase is Phase.SWITCH:
            (a, b), (c, d) = (hand.drawn for hand in self.hands)
            hands += " or " + _unordered([(a, d), (c, b)])
        moves = " ".join(self.moves)
        free = " free" if self.hands[0].past.is_free else ""
        return f"{hands} {self.up.value} {moves} {self.split_hands} {self.spare_bets}{free}"

    def without(self, *barred: Move) -> "Position":
        return self._replace(moves=tuple(move for move in self.moves if move not in barred))


def _unordered(hands: Iterable[tuple[int, ...]]) -> str:
    return str(sorted(tuple(sorted(hand)) for hand in hands))


def free_moves(rules: Rules, position: Position) -> tuple[Move, ...]:
    """Return the legal moves that the house pays for."""
    return tuple(m for m in position.moves if extra_bet(rules, position.hands[0].facts, m).house)


def pairs_in(position: Position) -> set[int]:
    """Return the values of the pairs that a position holds, came from, or could switch to."""
    if position.split_hands > 1:
        return {position.hands[0].drawn[0]}
    two_cards = [hand.drawn for hand in position.hands if len(hand.drawn) == 2]
    return {first for first, _ in two_cards} & {second for _, second in two_cards}


def play_position(rules: Rules, hand: Hand, up: Card, split_hands: int = 1) -> Position:
    """Build the position for one hand, whose player has the chips for any move.

    A split hand is taken to come from a pair of its first card.
    """
    split_hands = max(split_hands, 2 if hand.past.split else 1)
    if split_hands > 1 and not hand.past.split:
        hand = hand.with_past(half_of_a_split(hand.drawn[0]))
    moves = hand_moves(rules, hand.facts, up.value, split_hands)
    return Position(Phase.PLAY, (hand,), up, moves, split_hands)


def spots_in(rules: Rules, position: Position) -> int:
    """Return the number of spots in a position. One insurance decision covers them all."""
    return max(len(position.hands) // rules.hands, 1)


@dataclass(slots=True)
class HandInPlay:
    """One of the player's hands, with its bet. The round changes its own; a view has copies."""

    hand: Hand
    bet: Cents  # the round's first bet
    origin: int = 0  # the starting hand that it came from
    result: HandResult | None = None  # once it is settled
    net: Cents = 0
    bonus: Bonus | None = None  # if it was paid one
    fired: tuple[FiredBoost, ...] = ()  # the boosts that paid it, in order

    @property
    def stake(self) -> Stake:
        return self.hand.past.stake.of(self.bet)


class RoundOutcome(NamedTuple):
    """A round's net result, and the parts of it that came from insurance and the side bet."""

    net: Cents
    insurance_net: Cents
    side_net: Cents


class RoundView(NamedTuple):
    """A snapshot of all that the player can see of a round."""

    phase: Phase
    hands: tuple[HandInPlay, ...]
    active: int | None
    if_switched: tuple[Hand, ...]  # empty except at the switch
    dealer: Hand
    has_hole_card: bool  # it is face down, and not in `dealer`, until the round is over
    peeked: bool
    insurance: Cents  # its price while it is on offer; afterwards, what was staked
    even_money: bool  # whether insurance would be, or was
    side_stake: Cents
    side_bet: SideBet | None
    side_result: SideBetResult | None
    staked: Cents
    moves: tuple[Move, ...]
    free_moves: tuple[Move, ...]  # those that the house pays for
    outcome: RoundOutcome | None
    others: tuple[tuple[HandInPlay, ...], ...] = ()  # each other player's hands
    tricks: tuple[Trick, ...] = ()  # those that can be played now
    in_sight: Card | None = None  # the next card, after a look at it
