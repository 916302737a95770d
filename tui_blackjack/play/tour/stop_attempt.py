"""One try at one stop: its rounds, and whether they raise the toll."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from tui_blackjack.engine import (
    VALUES,
    Cents,
    IllegalMove,
    Move,
    Phase,
    Round,
    Rules,
    chips,
    playing,
)
from tui_blackjack.engine.bets import least_stake, nearest_bet
from tui_blackjack.engine.events import Event
from tui_blackjack.engine.hands import AS_DEALT, HandFacts
from tui_blackjack.engine.moves import resolve_move
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.engine.settlement import best_win, net_of
from tui_blackjack.engine.shoe import named_shoe
from tui_blackjack.engine.tricks import Play, Trick
from tui_blackjack.play.tour.inventory import Inventory
from tui_blackjack.play.tour.tour_config import Place, Stop, TourConfig

TABLE = "tour"
_LONGEST_THAT_MATTERS = 7  # cards: no rule or favour asks for more


class TourRound(NamedTuple):
    record: RecordedRound
    round_: Round
    hinted: frozenset[int] = frozenset()  # the numbers of those moves
    sharp: frozenset[int] = frozenset()
    unasked: int = 0  # the first moves, which were made for the player

    @property
    def net(self) -> Cents:
        return self.round_.outcome.net if self.round_.outcome else 0

    @property
    def is_as_dealt(self) -> bool:
        """The player has made no move of their own yet."""
        return len(self.record.moves) == self.unasked

    @property
    def skipped_switch(self) -> bool:
        return bool({Move.KEEP, Move.SWITCH} & {*self.record.moves[: self.unasked]})

    @property
    def events(self) -> list[Event]:
        """Of the player's latest step, with those of any moves that were made for them."""
        if not (self.unasked and self.is_as_dealt):
            return self.round_.events
        return [event for round_ in self.record.steps() for event in round_.events]

    @property
    def default_play(self) -> Play | None:
        """What leaves a card that is in sight, or a hand that only a trick could change."""
        if Trick.LEAVE in self.round_.tricks:
            return Trick.LEAVE
        return Move.STAND if len(self.round_.moves) == 1 else None

    def after(self, play: Play) -> "TourRound":
        if reason := self.round_.refusal(play := resolve_move(play, self.round_.moves)):
            raise IllegalMove(reason)
        moves = (*self.record.moves, play)
        record, round_ = _replayed(self.record._replace(moves=moves, first_choices=moves))
        return self._replace(record=record, round_=round_)


class StopAttempt(NamedTuple):
    number: int  # of the stop, from 0
    stop: Stop  # with the toll as the twist leaves it
    place: Place
    held: Inventory  # on arriving
    rules: Rules
    opening: Cents  # the purse
    most_rounds: int
    rounds: tuple[TourRound, ...] = ()
    is_paid: bool = False

    @property
    def latest(self) -> TourRound | None:
        return self.rounds[-1] if self.rounds else None

    @property
    def purse(self) -> Cents:
        """With any chips that are staked, and before the toll is paid."""
        return self.opening + sum(each.net for each in self.rounds)

    @property
    def rounds_left(self) -> int:
        return self.most_rounds - len(self.rounds)

    @property
    def stakes(self) -> list[Cents]:
        """All that is left stands in for one that is too high."""
        return sorted({nearest_bet(self.rules, each, self.purse) for each in self.stop.stakes})

    @property
    def is_broke(self) -> bool:
        return self.purse < least_stake(self.rules)

    @property
    def is_in_reach(self) -> bool:
        """Whether the best of cards could raise the toll in the rounds that are left."""
        short, rounds = self.stop.toll - self.purse, self.rounds_left
        best = _richest_rounds(self.rules, self.stop.stakes[-1])
        return bool(rounds) and not self.is_broke and any(rounds * each >= short for each in best)

    def dealt(
        self, config: TourConfig, name: str, bet: Cents, tricks: tuple[Trick, ...]
    ) -> TourRound:
        """Each round has a shoe of its own, which its name settles."""
        if bet not in self.stakes:
            raise IllegalMove(f"the stake here is {' or '.join(map(chips, self.stakes))}")
        shoe = named_shoe(self.rules, f"{name} {len(self.rounds) + 1}")
        tricks = () if self.place.twist.bars_tricks else tricks
        record = RecordedRound(TABLE, self.rules, bet, shoe, bankroll=self.purse, tricks=tricks)
        played = TourRound(*_replayed(record))
        while not config.asks_everything and (move := _empty_question(played.round_)):
            played = played.after(move)._replace(unasked=played.unasked + 1)
        return played


def _replayed(record: RecordedRound) -> tuple[RecordedRound, Round]:
    """A finished round needs only the cards that it used."""
    round_ = record.replay()
    return record._replace(cards=tuple(round_.dealt)) if round_.outcome else record, round_


def _empty_question(round_: Round) -> Move | None:
    """The answer to insurance, or to a switch that leaves the same hands."""
    if round_.phase is Phase.INSURANCE:
        return Move.DECLINE
    hands, rules = round_.position().hands, round_.rules
    if round_.phase is Phase.SWITCH and playing.are_alike(hands, playing.switched(rules, hands)):
        wanted = {boost.switched for boost in rules.boosts} - {None}
        return None if len(wanted) > 1 else Move.SWITCH if True in wanted else Move.KEEP
    return None


def _richest_rounds(rules: Rules, bet: Cents) -> Iterator[Cents]:
    """For each kind of hand, what a round would win if all its hands were such. It errs high."""
    pasts = [AS_DEALT, *[playing.after_switch(rules)] * rules.can_switch]
    pasts = [*[playing.half_of_a_split(2)] * (rules.split_to > 1), *pasts]
    lengths = range(_LONGEST_THAT_MATTERS, 1, -1)
    for total, past, cards, soft in product(range(21, 11, -1), pasts, lengths, (True, False)):
        hand = HandFacts(total, soft, cards, 0, tuple(VALUES), past)
        for each in (hand._replace(past=playing.after_double(rules, hand)), hand):
            if result := best_win(rules, each):
                hands = rules.hands * (rules.split_to if past.split else 1)
                yield hands * net_of(rules, each, result, bet)
