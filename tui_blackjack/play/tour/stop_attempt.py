"""One try at one stop: its rounds, and whether they raise the toll."""

from collections import Counter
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
_LONGEST_HAND = 7  # cards: no rule or favour asks for more


class TourRound(NamedTuple):
    """One round of a tour, with which of its moves were hinted, sharp or automatic."""

    record: RecordedRound
    round_: Round
    hinted: frozenset[int] = frozenset()  # the numbers of those moves
    sharp: frozenset[int] = frozenset()
    unasked: int = 0  # the first moves, which were made for the player
    sharp_hands: frozenset[int] = frozenset()  # the starting hands that had a sharp move

    @property
    def hand_in_play(self) -> int:
        """The number of the starting hand that is being played. The switch counts as the first."""
        active = self.round_.view().active
        return self.round_.hands[active or 0].origin

    @property
    def net(self) -> Cents:
        return self.round_.outcome.net if self.round_.outcome else 0

    @property
    def is_as_dealt(self) -> bool:
        """Whether the player has yet to make a move of their own."""
        return len(self.record.moves) == self.unasked

    @property
    def skipped_switch(self) -> bool:
        """Whether the switch was decided automatically."""
        return bool({Move.KEEP, Move.SWITCH} & {*self.record.moves[: self.unasked]})

    @property
    def events(self) -> list[Event]:
        """The events of the player's latest step, and of any moves made for them."""
        if not (self.unasked and self.is_as_dealt):
            return self.round_.events
        return [event for round_ in self.record.steps() for event in round_.events]

    @property
    def default_play(self) -> Play | None:
        """The play that declines a card in sight, or stands where only a trick could help."""
        if Trick.LEAVE in self.round_.tricks:
            return Trick.LEAVE
        return Move.STAND if len(self.round_.moves) == 1 else None

    def after(self, play: Play) -> "TourRound":
        """Return the round after a play. Raise IllegalMove if it is not allowed."""
        play = resolve_move(play, self.round_.moves)
        if reason := self.round_.refusal(play):
            raise IllegalMove(reason)
        moves = (*self.record.moves, play)
        record, round_ = _replay(self.record._replace(moves=moves, first_choices=moves))
        return self._replace(record=record, round_=round_)


class StopAttempt(NamedTuple):
    """One try at one stop: its place, rules, opening purse and rounds so far."""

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
        """The player's chips, including any that are staked, before the toll is paid."""
        return self.opening + sum(each.net for each in self.rounds)

    @property
    def rounds_left(self) -> int:
        return self.most_rounds - len(self.rounds)

    @property
    def target(self) -> Cents:
        """What there was to win on arriving."""
        return self.stop.toll - self.opening

    @property
    def doublings(self) -> int:
        """How many times the target could be doubled and still have been won."""
        return max((self.purse - self.opening) // max(self.target, 1), 1).bit_length() - 1

    @property
    def paid_by_favours(self) -> Counter[str]:
        """What each boost has added to the wins here, by its name."""
        paid = Counter[str]()
        for hand in (hand for each in self.rounds for hand in each.round_.hands):
            paid.update({each.boost.name: each.after - each.before for each in hand.fired})
        return paid

    @property
    def stakes(self) -> list[Cents]:
        """The stakes on offer. One that is too high is lowered to what the purse covers."""
        return sorted({nearest_bet(self.rules, each, self.purse) for each in self.stop.stakes})

    @property
    def is_broke(self) -> bool:
        return self.purse < least_stake(self.rules)

    @property
    def is_in_reach(self) -> bool:
        """Whether the best possible cards could raise the toll in the rounds that are left."""
        shortfall = self.stop.toll - self.purse
        rounds = self.rounds_left
        best = _best_round_wins(self.rules, self.stop.stakes[-1])
        return (
            bool(rounds) and not self.is_broke and any(rounds * each >= shortfall for each in best)
        )

    def dealt(
        self, config: TourConfig, name: str, bet: Cents, tricks: tuple[Trick, ...]
    ) -> TourRound:
        """Deal the next round, from a shoe of its own that is seeded by `name` and its number."""
        if bet not in self.stakes:
            raise IllegalMove(f"the stake here is {' or '.join(map(chips, self.stakes))}")
        shoe = named_shoe(self.rules, f"{name} {len(self.rounds) + 1}")
        tricks = () if self.place.twist.bars_tricks else tricks
        record = RecordedRound(TABLE, self.rules, bet, shoe, bankroll=self.purse, tricks=tricks)
        played = TourRound(*_replay(record))
        while not config.asks_everything and (move := _automatic_move(played.round_)):
            played = played.after(move)._replace(unasked=played.unasked + 1)
        return played


def _replay(record: RecordedRound) -> tuple[RecordedRound, Round]:
    """Replay a record, and trim its cards to those used if the round is over."""
    round_ = record.replay()
    if round_.outcome:
        record = record._replace(cards=tuple(round_.dealt))
    return record, round_


def _automatic_move(round_: Round) -> Move | None:
    """Return the automatic answer to insurance, or to a switch that leaves the same hands."""
    if round_.phase is Phase.INSURANCE:
        return Move.DECLINE
    hands, rules = round_.position().hands, round_.rules
    if round_.phase is Phase.SWITCH and playing.are_alike(hands, playing.switched(rules, hands)):
        wanted = {boost.switched for boost in rules.boosts} - {None}
        if len(wanted) > 1:  # some boosts need a switch and others need none, so the player chooses
            return None
        return Move.SWITCH if True in wanted else Move.KEEP
    return None


def _best_round_wins(rules: Rules, bet: Cents) -> Iterator[Cents]:
    """Yield, for each kind of hand, an upper bound on the win from a round of such hands."""
    pasts = [playing.half_of_a_split(2)] if rules.split_to > 1 else []
    pasts.append(AS_DEALT)
    if rules.can_switch:
        pasts.append(playing.after_switch(rules))
    lengths = range(_LONGEST_HAND, 1, -1)
    for total, past, cards, soft in product(range(21, 11, -1), pasts, lengths, (True, False)):
        hand = HandFacts(total, soft, cards, 0, tuple(VALUES), past)
        for each in (hand._replace(past=playing.after_double(rules, hand)), hand):
            if result := best_win(rules, each):
                hands = rules.hands * (rules.split_to if past.split else 1)
                yield hands * net_of(rules, each, result, bet)
