"""Every way that a small shoe can fall, played through the real round with the best moves.

Nothing here knows a rule or asks the solver. Rounds that look the same to the player are weighed
together, so a move is chosen without sight of the hole card.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from tui_blackjack.engine import CHIP, Move, Phase, Round
from tui_blackjack.engine.cards import card_of_value
from tui_blackjack.engine.trick_round import TrickRound
from tui_blackjack.engine.tricks import Trick
from tui_blackjack.engine.view import HandInPlay

ALL_HANDS = None


class _NeedsACard(Exception):
    pass


class _Script:
    """A shoe that deals what it is told to."""

    cards = iter(())

    def __next__(self):
        for card in self.cards:
            return card
        raise _NeedsACard


class Way(NamedTuple):
    round_: Round
    left: tuple  # the shoe, as pairs of a card and how many it holds
    chance: float


def _twin(round_):
    """Several times as fast as a deep copy."""
    twin = object.__new__(type(round_))
    vars(twin).update({k: v.copy() if type(v) is list else v for k, v in vars(round_).items()})
    twin.hands = [HandInPlay(h.hand, h.bet, h.origin, h.result, h.net) for h in round_.hands]
    return twin


class EveryWay:
    """`seat` is the hand that is played and paid, while any other stands; or `ALL_HANDS`.

    One seat is played as the solver states it: a half of a split does not see the other half, and
    is not split again. With all hands, the player sees and may do everything.
    """

    def __init__(self, rules, shoe, top=(), tricks=()):
        self._tricks = tricks
        self._rules, self._script, self._bet = rules, _Script(), rules.min_bet * CHIP
        left = Counter({card_of_value(value): held for value, held in shoe.items()})
        left.subtract(top := [card_of_value(value) for value in top])
        self._dealt = list(self._ways(self._new_round, tuple(left.items()), 1.0, top))
        self.decisions = {}  # by what is seen: the position, the other hand, and each move's value

    def mean(self, seat):
        """What the seat wins in a round, in bets."""
        return self._won(self._dealt, seat)

    def play(self, *plays):
        """From here on, the round is as these leave it."""
        for each in plays:
            self._dealt = list(self._after(self._dealt, each))
        return self

    @property
    def rounds(self):
        return [way.round_ for way in self._dealt]

    def deal(self, *values):
        """Keeps only the way in which those were the last cards dealt, and the round goes on."""
        (way,) = (
            way
            for way in self._dealt
            if way.round_.moves
            and [card.value for card in way.round_.dealt[-len(values) :]] == list(values)
        )
        self._dealt = [way._replace(chance=1.0)]
        return self

    def _new_round(self):
        if self._tricks:
            return TrickRound(self._tricks, self._rules, self._bet, self._script, quiet=True)
        return Round(self._rules, self._bet, self._script, quiet=True)

    def _ways(self, step, left, chance, cards=()):
        """Runs the step with each card that it could be dealt next."""
        self._script.cards = iter(cards)
        try:
            yield Way(step(), left, chance)
        except _NeedsACard:
            size = sum(held for _, held in left)
            assert size, "the shoe is too small"
            for at, (card, held) in enumerate(left):
                if held:
                    after = (*left[:at], (card, held - 1), *left[at + 1 :])
                    yield from self._ways(step, after, chance * held / size, (*cards, card))

    def _after(self, ways, move):
        for round_, left, chance in ways:

            def step(round_=round_):
                (twin := _twin(round_)).play(move)
                return twin

            yield from self._ways(step, left, chance)

    def _won(self, ways, seat):
        """Each way's winnings, times its chance."""
        won, alike = 0.0, defaultdict(list)
        for way in (waiting := list(ways)):
            round_ = way.round_
            if round_.outcome:
                net = round_.outcome.net if seat is ALL_HANDS else round_.hands[seat].net
                won += way.chance * net / self._bet
            elif round_.phase is Phase.INSURANCE:
                waiting += self._after([way], Move.DECLINE)
            elif round_.phase is Phase.PLAY and not self._is_to_play(round_, seat):
                waiting += self._after([way], Move.STAND)
            else:
                alike[self._sight(round_, seat)].append(way)
        for sight, same in alike.items():
            chance = sum(way.chance for way in same)
            if sight not in self.decisions:
                self.decisions[sight] = self._decided(same, seat, chance)
            won += chance * max(self.decisions[sight].values.values())
        return won

    def _decided(self, ways, seat, chance):
        round_, values = ways[0].round_, {}
        position = round_.position()
        for move in (*round_.moves, *{Trick.LEAVE} & {*round_.tricks}):
            if move is not Move.SPLIT or seat is ALL_HANDS:
                values[move] = self._won(self._after(ways, move), seat) / chance
            elif position.split_hands == 1:
                split = list(self._after(ways, move))
                values[move] = (self._won(split, seat) + self._won(split, seat + 1)) / chance
        return Decided(position, _other_hands(round_), values)

    def _is_to_play(self, round_, seat):
        return seat is ALL_HANDS or round_._active == seat

    def _sight(self, round_, seat):
        position = round_.position()
        hands = position.hands if seat is not ALL_HANDS else [each.hand for each in round_.hands]
        turn = round_._active if seat is ALL_HANDS else None
        seen = [(h.drawn[0] * h.past.split, h.values, h.past) for h in hands]
        cards = [h.drawn for h in hands if position.phase is Phase.SWITCH]
        if self._tricks:  # burnt cards are seen, and no hand is split
            cards = [*sorted(card.value for card in round_.dealt), round_.moves, round_.tricks]
            cards.append(round_.face_up.in_sight)
        return position.up, _other_hands(round_), turn, *seen, *cards


class Decided(NamedTuple):
    position: object
    other_cards: tuple  # the values in the other starting hand
    values: dict


def _other_hands(round_):
    return tuple(sorted(value for each in round_.hands if each.origin for value in each.hand.drawn))
