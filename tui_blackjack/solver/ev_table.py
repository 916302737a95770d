"""The EV of every move on every hand under one set of rules, as the solver leaves it.

Values are kept in layers, each a flat array of integers: for each move, for each up card, for
each hand. A layer holds the hands with one past. Those that were switched, or came from splitting
one pair into so many hands, are small differences from the same hands as dealt.
"""

from array import array
from bisect import bisect
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, lru_cache, partial
from itertools import combinations_with_replacement
from typing import NamedTuple
from weakref import proxy

from tui_blackjack.engine import TEN, VALUES, Card, Hand, HandHistory, Move, Phase, Rules
from tui_blackjack.engine.cards import SUITS, card_of_value
from tui_blackjack.engine.hands import AS_DEALT, facts_of, hand_of, total_of, trio_card
from tui_blackjack.engine.moves import MOVES_OF
from tui_blackjack.engine.playing import barred_moves, hand_moves, moves_on, moves_without_extra_bet
from tui_blackjack.engine.settlement import GIVING_UP, bets_won
from tui_blackjack.engine.shoe import cards_by_value

# Raise it whenever the solver's results or their layout change: cached tables are named by it.
SOLVER_VERSION = 2

SUITED_UNIT = 1e-7
TRIO_STARTS: list[tuple[int, ...]] = [*filter(trio_card, combinations_with_replacement(VALUES, 2))]
STORED_MOVES = tuple(move for move in MOVES_OF[Phase.PLAY] if move not in GIVING_UP)


class Layer(NamedTuple):
    """The key of one layer of an EV table: a hand history, and any split that it came from."""

    past: HandHistory = AS_DEALT
    pair: int = 0
    split_hands: int = 1

    @property
    def base(self) -> "Layer":
        """The layer that this one is stored as a difference from, or itself if there is none."""
        return Layer(
            self.past._replace(split=False, split_aces=False, switched=False, natural=True)
        )

    @property
    def unit(self) -> float:
        """The value, in bets, of 1 in this layer's stored integers."""
        return 1e-6 if self.pair else 1e-7


_layer = cache(Layer)


@cache
def layer_name(layer: Layer) -> str:
    """Return the name that a layer is stored under."""
    *flags, stake = layer.past
    return "-".join(str(int(each)) for each in (layer.pair, layer.split_hands, *flags, *stake))


def layer_of(hand: Hand, split_hands: int = 1) -> Layer:
    return _layer(hand.past, hand.cards[0].value if hand.past.split else 0, split_hands)


@cache
def every_hand() -> list[tuple[int, ...]]:
    """List every hand that is not bust, as sorted values. Short hands come first."""
    hands: list[tuple[int, ...]] = [(value,) for value in VALUES]
    for hand in hands:
        hands += [(*hand, value) for value in range(hand[-1], min(TEN, 21 - sum(hand)) + 1)]
    # Like totals side by side have like values, which compress well.
    return sorted(hands, key=lambda hand: (len(hand) > 2, total_of(hand)))


@cache
def hands_with(pair: int) -> list[int]:
    """List a layer's hands as indices into `every_hand`; `pair` is 0 if it is not split.

    A split hand of 21 needs no value, so it is left out.
    """
    if not pair:
        return list(range(len(every_hand())))
    hands = every_hand()
    return [place for place in _under_21() if pair in hands[place]]


@cache
def _under_21() -> list[int]:
    return [place for place, hand in enumerate(every_hand()) if total_of(hand)[0] < 21]


@cache
def hand_rows(pair: int) -> dict[tuple[int, ...], int]:
    """Map each hand of a layer to its row there."""
    hands = every_hand()
    return {hands[place]: row for row, place in enumerate(hands_with(pair))}


@cache
def move_blocks(pair: int, long_moves: tuple[Move, ...]) -> dict[Move, tuple[int, int]]:
    """Return where each move's values start in a layer, and its number of hands per up card."""
    places = hands_with(pair)
    every = len(places)
    short = bisect(places, 2, key=lambda place: len(every_hand()[place]))
    blocks = {}
    start = 0
    for move in STORED_MOVES:
        blocks[move] = start, every if move in long_moves else short
        start += blocks[move][1] * len(VALUES)
    return blocks


class NotSolved(LookupError):
    """A value was asked for that the solver did not work out. This is always a bug."""


class EvTable:
    """The EV of every move on every hand against every up card, for one set of rules."""

    def __init__(
        self,
        rules: Rules,
        layers: Collection[str],
        read: Callable[[str], Sequence[int]],
        long_moves: tuple[Move, ...],
        pairs: Collection[int] = VALUES,
        scale: int = 1,
    ) -> None:
        self.rules = rules
        self._unboosted = rules.unboosted  # which allow the same moves, so tables share the answers
        self.layers = layers  # by name
        self.read = read
        self.long_moves = long_moves  # those that a hand of more than two cards may make
        self.pairs = pairs  # those whose splits were solved
        self.scale = scale  # of every unit: above 1 only where boosts pay hundreds of bets
        self.heeds_suits = any(name.endswith(" suited") for name in layers)
        # Its own, since a shared cache would keep every table that was ever asked in memory.
        self._by_move = lru_cache(1024)(partial(_values_by_up_card, proxy(self)))
        self._starting = lru_cache(1024)(partial(_starting_values, proxy(self)))

    def values(self, hand: tuple[int, ...], up: int, layer: Layer) -> dict[Move, float]:
        """Return the EV of each legal move on a hand, given as its sorted values."""
        by_up = self._by_move(hand, layer)
        facts = facts_of(hand, layer.past)
        moves = hand_moves(self._unboosted, facts, up, layer.split_hands)
        return {move: by_up[move][up - 1] for move in moves if move in by_up}

    def stored(self, move: Move, hand: tuple[int, ...], layer: Layer) -> list[float]:
        """Return a layer's stored values for one move and hand, against each up card."""
        start, hands = move_blocks(layer.pair, self.long_moves)[move]
        first = start + hand_rows(layer.pair)[hand]
        unit = layer.unit * self.scale
        units = self.read(layer_name(layer))[first : first + hands * len(VALUES) : hands]
        return [each * unit for each in units]

    def suited_gain(self, hand: tuple[int, ...], suit: str, up: int, layer: Layer) -> float:
        """Return what a hit would gain if every card that completes the trio were in `suit`."""
        if (name := f"{layer_name(layer)} suited") not in self.layers:
            return 0.0
        place = TRIO_STARTS.index(hand) * len(SUITS) + SUITS.index(suit)
        return self.read(name)[place * len(VALUES) + up - 1] * SUITED_UNIT * self.scale

    def starting_value(self, hand: Hand, up: int, funded: bool = True) -> float:
        """Return a starting hand's best EV, with or without the chips to double or split."""
        return self._starting(hand.values, hand.past, funded)[up - 1]


def _values_by_up_card(
    table: EvTable, hand: tuple[int, ...], layer: Layer
) -> "dict[Move, array[float]]":
    rules = table.rules
    facts = facts_of(hand, layer.past)
    by_up = {}
    parts = dict.fromkeys((layer.base, layer))
    if any(layer_name(each) not in table.layers for each in parts):
        raise NotSolved(f"no hand like {hand} with the past {layer.past} was solved")
    for move in moves_on(table._unboosted, facts):
        if move in GIVING_UP:
            by_up[move] = array("d", [bets_won(rules, facts, GIVING_UP[move])] * len(VALUES))
        elif move is not Move.SPLIT or facts.pair in table.pairs:
            by_up[move] = array(
                "d", map(sum, zip(*(table.stored(move, hand, p) for p in parts), strict=True))
            )
    return by_up


def _starting_values(
    table: EvTable, hand: tuple[int, ...], past: HandHistory, funded: bool
) -> list[float]:
    rules = table._unboosted
    by_up = table._by_move(hand, Layer(past))
    moves = by_up if funded else moves_without_extra_bet(rules, facts_of(hand, past), by_up)
    barred = enumerate(barred_moves(rules, up) for up in VALUES)
    return [max([by_up[move][at] for move in moves if move not in each]) for at, each in barred]


def suited_share(rules: Rules, hand: Hand, others: Iterable[Card] = ()) -> float:
    """Return the share of the cards left to complete a trio that match the hand's suit.

    It is 0 for a hand of mixed suits, or one that cannot make a trio.
    """
    value = trio_card(hand.drawn)
    if not value or not hand.suit:
        return 0.0
    held = cards_by_value(rules)[value]
    gone = [card.suit for card in (*hand.cards, *others) if card.value == value and card.suit]
    return max(held / len(SUITS) - gone.count(hand.suit), 0) / max(held - len(gone), 1)


@lru_cache(maxsize=32)
def suited_chances(rules: Rules, low: int, high: int) -> list[tuple[str, float, float]]:
    """List each suit, the chance that both cards have it, and their `suited_share`."""
    held = cards_by_value(rules)[low]
    second = max(held / len(SUITS) - 1, 0) / max(held - 1, 1) if low == high else 1 / len(SUITS)
    hands = (
        hand_of(*(card_of_value(v)._replace(suit=suit) for v in (low, high))) for suit in SUITS
    )
    return [(hand.suit, second / len(SUITS), suited_share(rules, hand)) for hand in hands]
