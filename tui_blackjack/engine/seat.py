"""One player's hands, and what each move does to them."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import assert_never

from tui_blackjack.engine import events, playing, settlement
from tui_blackjack.engine.amounts import Cents, chips
from tui_blackjack.engine.cards import Card
from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.hands import NO_CARDS, Hand, hand_of, one_card
from tui_blackjack.engine.moves import IN_PLAY, MOVES_OF, Move, Phase, resolve_move
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.tricks import Play, Trick
from tui_blackjack.engine.view import HandInPlay, Position

_WAITING_FOR = {
    Phase.INSURANCE: "first take or decline insurance",
    Phase.SWITCH: "first switch or keep the cards",
    Phase.PLAY: "a hand is in play",
    Phase.OVER: "the round is over",
}


class CachedRules:
    """Cached rule look-ups for one table.

    A round makes many, and `Rules` is slow to hash as a cache key.
    """

    def __init__(self, rules: Rules) -> None:
        self.moves = lru_cache(4096)(partial(playing.hand_moves, rules))
        self.depends_on_dealer = lru_cache(1024)(partial(settlement.depends_on_dealer, rules))
        self.settled = lru_cache(4096)(partial(settlement.settle, rules))


cached_rules_for = lru_cache(1)(CachedRules)


class Seat:
    """One player's hands and bets in a round, and the moves that change them.

    `bankroll` is the player's chips before the bet, or None for no limit. A `quiet` seat, as in a
    simulation, saves time by not reporting each card.
    """

    phase: Phase
    moves: tuple[Move, ...]  # the legal ones
    tricks: tuple[Trick, ...] = ()  # the legal ones
    up: Card  # the dealer's

    def __init__(
        self, rules: Rules, bet: Cents, hands: int, bankroll: Cents | None, quiet: bool
    ) -> None:
        self.rules = rules
        self.bet = bet
        self.bankroll = bankroll
        self.staked = bet * hands
        self.hands = [HandInPlay(NO_CARDS, bet, origin) for origin in range(hands)]
        self.events: list[events.Event] = []  # of the deal, and then of the latest move
        self._quiet = quiet
        self._cached_rules = cached_rules_for(rules)
        self._hands_from = [1] * hands  # how many hands each starting hand has become
        self._active = 0

    def refusal(self, move: Play) -> str | None:
        """Return why `move` is not legal now, or None if it is."""
        if move in self.moves:
            return None
        if isinstance(move, Trick):
            return f"you do not hold the trick {move}"
        if move.phase is not self.phase:
            return f"cannot {move} now: {_WAITING_FOR[self.phase]}"
        return (
            playing.table_refusal(self.rules, move, self.up.value, self.position().split_hands)
            or playing.hand_refusal(self.rules, self.hands[self._active].hand.facts, move)
            or f"not enough chips to {move}: it takes another {chips(self.bet)}"
        )

    def play(self, move: Play) -> list[events.Event]:
        """Make a move and return its events, or raise IllegalMove and change nothing."""
        if move not in self.moves or type(move) is not Move:
            raise IllegalMove(self.refusal(move))
        self.events = []
        match move:
            case Move.STAND:
                self._play_from(self._active + 1)
            case Move.HIT:
                self._deal_to(self._active)
                self._play_from(self._active)
            case Move.KEEP:
                self._play_from(0)
            case Move.SWITCH:
                self._switch()
            case Move.DOUBLE:
                self._double()
            case Move.SPLIT:
                self._split()
            case Move.SURRENDER | Move.RESCUE:
                self.hands[self._active].result = settlement.GIVING_UP[move]
                self.events.append(events.HandSurrendered(self._active))
                self._play_from(self._active + 1)
            case Move.INSURE | Move.DECLINE:
                self._answer_insurance(move is Move.INSURE)
            case _:
                assert_never(move)
        return self.events

    def position(self) -> Position:
        """Return the decision that the round is waiting for."""
        if self.phase is IN_PLAY:
            each = self.hands[self._active]
            return Position(
                IN_PLAY, (each.hand,), self.up, self.moves, self._hands_from[each.origin]
            )
        if self._can_afford(2 * self.bet):
            spare_bets = 2
        elif self._can_afford(self.bet):
            spare_bets = 1
        else:
            spare_bets = 0
        return Position(self.phase, self._held, self.up, self.moves, 1, spare_bets)

    def deal_each_hand(self) -> None:
        for seat, each in enumerate(self.hands):
            card = self._draw()
            each.hand = each.hand.plus(card) if each.hand.cards else one_card(card)
            if not self._quiet:
                self.events.append(events.CardDealt(seat, each.hand))

    def settle_hands(self, dealer: Hand) -> Cents:
        """Settle each hand against the dealer's, and return the net result."""
        net = 0
        settled = self._cached_rules.settled
        boosts = self.rules.boosts
        ending = dealer.total, dealer.total == 21 and dealer.blackjack
        for each in self.hands:
            facts = each.hand.facts if boosts else each.hand.kind
            each.result, each.net, each.bonus = settled(facts, each.result, *ending, self.bet)
            net += each.net
        if boosts:
            self._report_boosts()
        del self._cached_rules  # or each round that a tour keeps would keep the caches alive
        return net

    def _report_boosts(self) -> None:
        for seat, each in enumerate(self.hands):
            assert each.result
            each.fired = settlement.boosts_fired(self.rules, each.hand.facts, each.result, self.bet)
            self.events += (events.BoostFired(seat, fired) for fired in each.fired)

    def _draw(self) -> Card:
        raise NotImplementedError

    def _answer_insurance(self, is_taken: bool) -> None:
        raise NotImplementedError

    def _finish(self) -> None:
        """End this seat's turn, once no hand has a choice left."""
        self._enter(Phase.OVER)

    def _take_turn(self) -> None:
        if len(self.hands) > 1 and self.rules.can_switch:
            self._enter(Phase.SWITCH)
        else:
            self._play_from(0)

    @property
    def _held(self) -> tuple[Hand, ...]:
        return tuple([each.hand for each in self.hands])

    def _price(self, hand: Hand, move: Move) -> Cents:
        return playing.extra_bet(self.rules, hand.kind, move).own * self.bet

    def _can_afford(self, extra: Cents) -> bool:
        return self.bankroll is None or self.staked + extra <= self.bankroll

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        self.moves = MOVES_OF[phase]

    def _deal_to(self, seat: int) -> None:
        in_play = self.hands[seat]
        in_play.hand = in_play.hand.plus(self._draw())
        if not self._quiet:
            self.events.append(events.CardDealt(seat, in_play.hand))

    def _switch(self) -> None:
        left, right = self.hands
        dealt = self._held
        traded = playing.switched(self.rules, dealt)
        left.hand, right.hand = traded
        if not self._quiet:
            made = sum(hand.blackjack for hand in traded) - sum(hand.blackjack for hand in dealt)
            self.events.append(events.CardsSwitched(traded, max(made, 0)))
        self._play_from(0)

    def _double(self) -> None:
        seat = self._active
        in_play = self.hands[seat]
        self.staked += self._price(in_play.hand, Move.DOUBLE)
        in_play.hand = in_play.hand.with_past(playing.after_double(self.rules, in_play.hand.kind))
        self.events.append(events.BetDoubled(seat, in_play.stake))
        self._deal_to(seat)
        self._play_from(seat)

    def _split(self) -> None:
        seat = self._active
        pair = self.hands[seat]
        parts = zip(pair.hand.cards, playing.after_split(self.rules, pair.hand.kind), strict=True)
        halves = tuple(hand_of(card, past=past) for card, past in parts)
        self.staked += self._price(pair.hand, Move.SPLIT)
        self.hands[seat : seat + 1] = [HandInPlay(half, self.bet, pair.origin) for half in halves]
        self._hands_from[pair.origin] += 1
        self.events.append(events.PairSplit(seat, halves))
        self._deal_to(seat)
        self._deal_to(seat + 1)
        self._play_from(seat)

    def _moves_at(self, seat: int) -> tuple[Move, ...]:
        each = self.hands[seat]
        moves = self._cached_rules.moves(
            each.hand.kind, self.up.value, self._hands_from[each.origin]
        )
        if self.bankroll is None or self._can_afford(self.bet):
            return moves
        return playing.moves_without_extra_bet(self.rules, each.hand.kind, moves)

    def _play_from(self, first: int) -> None:
        """Give the turn to the next hand that has a choice, or finish if there is none."""
        for seat in range(first, len(self.hands)):
            if self.hands[seat].hand.total <= 21 and len(moves := self._moves_at(seat)) > 1:
                self.phase, self.moves = IN_PLAY, moves
                self._active = seat
                return
        self._finish()


Chooser = Callable[[Position], Move]


class Neighbour(Seat):
    """Another player, who never insures and never runs short of chips."""

    def __init__(self, rules: Rules, bet: Cents, choose: Chooser, draw: Callable[[], Card]) -> None:
        super().__init__(rules, bet, rules.hands, bankroll=None, quiet=True)
        self.made: list[Move] = []
        self._choose, self._draw_card = choose, draw

    def turn(self, up: Card) -> Iterator[Move]:
        """Play this player's hands, yielding each move once it is made."""
        self.up = up
        self._take_turn()
        while self.moves:
            move = resolve_move(self._choose(self.position()), self.moves)
            self.play(move)
            self.made.append(move)
            yield move

    def _draw(self) -> Card:
        return self._draw_card()
