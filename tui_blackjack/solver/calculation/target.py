"""The chance that a round wins at least a given amount, with play that aims only at that.

A finished hand is a row of payouts, one for each way that the dealer can end. The rows that the
first hand can end in are listed, the later hands are worked backwards for all of them at once, and
then the first hand is. Every card that the player draws has its chance in the shoe as it is now.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from math import ceil
from typing import NamedTuple

import numpy as np

from tui_blackjack.engine import VALUES, Card, Hand, Move, Rules, playing
from tui_blackjack.engine.cards import card_of_value
from tui_blackjack.engine.hands import HandFacts, hand_of
from tui_blackjack.engine.settlement import bets_won_against
from tui_blackjack.solver.calculation.arrays import Floats
from tui_blackjack.solver.calculation.dealer import ENDINGS, dealer_at, ending_chances

MOST_HANDS = 3  # unfinished at once. A later split that would make more is not considered
_MOST_LOST = 4  # bets, by a hand that is split and doubled
_BATCH = 500  # rows, to keep the memory small
_LONGEST_BONUS = 7  # cards
_Ending = tuple[tuple[float, ...], int]  # a hand's payouts, and the extra bets that it took


class UnfinishedHand(NamedTuple):
    """A hand that is still to be played, and how many its starting hand has become."""

    hand: Hand
    split_hands: int = 1


class TargetSolver:
    """The chances of winning `target` bets or more in a round that has no hole card."""

    def __init__(self, rules: Rules, up: Card, unseen: Sequence[int], target: float) -> None:
        self._rules, self._up, self._target = rules, up.value, target
        self._draws = [
            (card_of_value(value), left / sum(unseen))
            for value, left in zip(VALUES, unseen, strict=True)
            if left
        ]
        shoe = np.array([unseen], dtype=float)
        shoe[0, up.value - 1] += 1
        self._dealer = ending_chances(dealer_at(rules), shoe, (up.value,))[0, :, 0]
        lengths = (max(each.least_cards, each.most_cards + 1) for each in rules.boosts)
        self._longest = max(3, rules.charlie, _LONGEST_BONUS if rules.bonus_21 else 0, *lengths)
        self._asked_for = {each.holding for each in rules.boosts}
        self._examples: dict[HandFacts, Hand] = {}
        self._after_each_card = cache(self._after_each_card_uncached)

    def move_chances(
        self, finished: Iterable[Hand], hands: Sequence[UnfinishedHand], spare_bets: int
    ) -> dict[Move, float]:
        """Return each move's chance for the first of `hands`, with the best play after it."""
        won = sum((np.array(self._payouts(each)) for each in finished), np.zeros(len(ENDINGS)))
        by_move = self._by_move(hands, spare_bets, won[None])
        return {move: float(chances[0]) for move, chances in by_move.items()}

    def _best(self, hands: Sequence[UnfinishedHand], spare_bets: int, won: Floats) -> Floats:
        """Return the best chance for each row of what the earlier hands have won."""
        if not hands:
            return np.asarray((won >= self._target) @ self._dealer)
        enough = self._target + _MOST_LOST * len(hands)  # more than that is all alike
        distinct, places = np.unique(won.clip(max=enough), axis=0, return_inverse=True)
        batches = np.array_split(distinct, ceil(len(distinct) / _BATCH))
        best = [np.max([*self._by_move(hands, spare_bets, each).values()], 0) for each in batches]
        return np.asarray(np.concatenate(best)[places.ravel()])

    def _by_move(
        self, hands: Sequence[UnfinishedHand], spare_bets: int, won: Floats
    ) -> dict[Move, Floats]:
        (first, split_hands), *later = hands
        start = self._example(first)

        def moves(hand: Hand) -> Iterable[Move]:
            if len(hand.cards) == 1:  # half of a split takes its second card
                return (Move.HIT,)
            legal = playing.hand_moves(self._rules, hand.facts, self._up, split_hands)
            if not spare_bets:
                legal = playing.moves_without_extra_bet(self._rules, hand.facts, legal)
            may_split = hand is start and len(hands) < MOST_HANDS
            return (move for move in legal if may_split or move is not Move.SPLIT)

        def ending(hand: Hand) -> _Ending:
            return self._payouts(hand), hand.past.stake.own - first.past.stake.own

        reached = {start}
        waiting = [start]
        while waiting:
            hand = waiting.pop()
            for move in {Move.HIT, Move.DOUBLE}.intersection(moves(hand)):
                new = {after for after, _ in self._after_each_card(hand, move)} - reached
                reached |= new
                waiting += new
        standing = self._after_endings(set(map(ending, reached)), later, spare_bets, won)

        def chance(hand: Hand, move: Move) -> Floats:
            if move is Move.STAND:
                return standing[ending(hand)]
            if move is Move.SPLIT:
                price = playing.extra_bet(self._rules, hand.facts, move).own
                halves = self._halves(hand, split_hands)
                return self._best([*halves, *later], spare_bets - price, won)
            return np.asarray(sum(p * best(each) for each, p in self._after_each_card(hand, move)))

        @cache
        def best(hand: Hand) -> Floats:
            return np.asarray(np.max([chance(hand, move) for move in moves(hand)], axis=0))

        chances = {move: chance(start, move) for move in moves(start)}
        best.cache_clear()  # it refers to itself, so its arrays would wait for the collector
        standing.clear()
        return chances

    def _after_endings(
        self, endings: Iterable[_Ending], later: Sequence[UnfinishedHand], spare: int, won: Floats
    ) -> dict[_Ending, Floats]:
        """Return the chances after each way that a hand can end, solving the later hands once."""
        by_extra_bets = defaultdict(list)
        for payouts, extra_bets in endings:
            by_extra_bets[extra_bets].append(payouts)
        found: dict[_Ending, Floats] = {}
        for extra_bets, rows in by_extra_bets.items():
            sums = (np.array(rows)[:, None] + won).reshape(-1, len(ENDINGS))
            chances = self._best(later, spare - extra_bets, sums).reshape(len(rows), -1)
            found |= {(row, extra_bets): each for row, each in zip(rows, chances, strict=True)}
        return found

    def _halves(self, pair: Hand, split_hands: int) -> list[UnfinishedHand]:
        halves = zip(pair.cards, playing.after_split(self._rules, pair.facts), strict=True)
        return [UnfinishedHand(hand_of(card, past=past), split_hands + 1) for card, past in halves]

    def _after_each_card_uncached(self, hand: Hand, move: Move) -> list[tuple[Hand, float]]:
        if move is Move.DOUBLE:
            hand = hand.with_past(playing.after_double(self._rules, hand.facts))
        return [(self._example(hand.plus(card)), chance) for card, chance in self._draws]

    def _example(self, hand: Hand) -> Hand:
        """Return the one hand that stands for all those which these rules cannot tell apart."""
        facts = hand.facts
        holds = tuple(value for value in facts.holds if value in self._asked_for)
        key = facts._replace(cards=min(facts.cards, self._longest), holds=holds)
        return self._examples.setdefault(key, hand)

    def _payouts(self, hand: Hand) -> tuple[float, ...]:
        facts = hand.facts
        return tuple(bets_won_against(self._rules, facts, dealer) for dealer in ENDINGS)
