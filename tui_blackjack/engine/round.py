"""One round at any table: the state machine that every way of playing goes through."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import assert_never

from tui_blackjack.engine import events, playing, settlement
from tui_blackjack.engine.bets import check_bets
from tui_blackjack.engine.cards import ACE, Card
from tui_blackjack.engine.errors import BadInput, IllegalMove
from tui_blackjack.engine.hands import NO_CARDS, Hand, hand_of
from tui_blackjack.engine.money import Cents, chips
from tui_blackjack.engine.moves import MOVES_OF, Move, Phase
from tui_blackjack.engine.position import Position, free_moves
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import Seen, seen_so_far
from tui_blackjack.engine.side_bets import side_bet_at
from tui_blackjack.engine.view import HandInPlay, Outcome, View

_WAITING_FOR = {
    Phase.INSURANCE: "first take or decline insurance",
    Phase.SWITCH: "first switch or keep the cards",
    Phase.PLAY: "a hand is in play",
    Phase.OVER: "the round is over",
}


class Round:
    """Deals when it is made, then takes moves until `outcome` is set.

    `bankroll` is the player's chips before the bet, or None for no limit. A `quiet` round, as
    in a simulation, saves the time of reporting each card.
    """

    phase: Phase
    moves: tuple[Move, ...]  # the legal ones

    def __init__(
        self,
        rules: Rules,
        bet: Cents,
        shoe: Iterator[Card],
        bankroll: Cents | None = None,
        side_stake: Cents = 0,
        quiet: bool = False,
    ) -> None:
        check_bets(rules, bet, side_stake, bankroll)
        self.rules = rules
        self.bet = bet
        self.bankroll = bankroll
        self.side_stake = side_stake
        self.staked = bet * rules.hands + side_stake
        self.dealt: list[Card] = []
        self.hands = [HandInPlay(NO_CARDS, bet, origin) for origin in range(rules.hands)]
        self.events: list[events.Event] = []  # of the deal, and then of the latest move
        self.outcome: Outcome | None = None
        self._shoe = shoe
        self._quiet = quiet
        self._hands_from = [1] * rules.hands  # how many hands each starting hand has become
        self._active = 0
        self._insurance = 0
        self._peeked = False
        self._deal()

    def refusal(self, move: Move) -> str | None:
        """Why `move` is not legal now; None if it is."""
        if move in self.moves:
            return None
        if move.phase is not self.phase:
            return f"cannot {move} now: {_WAITING_FOR[self.phase]}"
        return (
            playing.table_refusal(self.rules, move, self._up.value, self._split_hands)
            or playing.hand_refusal(self.rules, self.hands[self._active].hand.facts, move)
            or f"not enough chips to {move}: it takes another {chips(self.bet)}"
        )

    def play(self, move: Move) -> list[events.Event]:
        """Make a move and say what happened, or raise IllegalMove and change nothing."""
        if move not in self.moves:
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
            case Move.INSURE:
                self._insurance = self._insurance_price
                self.staked += self._insurance
                self._peek()
            case Move.DECLINE:
                self._peek()
            case _:
                assert_never(move)
        return self.events

    def position(self) -> Position:
        """The decision that the round is waiting for."""
        if self.phase is Phase.PLAY:
            hand = self.hands[self._active].hand
            return Position(self.phase, (hand,), self._up, self.moves, self._split_hands)
        spare_bets = 2 if self._can_afford(2 * self.bet) else 1 if self._can_afford(self.bet) else 0
        return Position(self.phase, self._held, self._up, self.moves, spare_bets=spare_bets)

    def seen(self, before: Seen) -> Seen:
        """Those of earlier rounds, and all of this one's but a hole card that is face down."""
        cards, face_down = self.dealt, self._hole is not None and self.outcome is None
        if face_down:
            place = 2 * self.rules.hands + 1
            cards = cards[:place] + cards[place + 1 :]
        return seen_so_far(self.rules, before, cards, face_down)

    def view(self) -> View:
        return View(
            phase=self.phase,
            hands=tuple(map(copy, self.hands)),
            active=self._active if self.phase is Phase.PLAY else None,
            if_switched=playing.switched(self.rules, self._held)
            if self.phase is Phase.SWITCH
            else (),
            dealer=self.dealer,
            has_hole_card=self._hole is not None,
            peeked=self._peeked,
            insurance=self._insurance_price if self.phase is Phase.INSURANCE else self._insurance,
            even_money=settlement.is_even_money(self.rules, self._held),
            side_stake=self.side_stake,
            side_bet=side_bet_at(self.rules),
            side_result=self._side_result,
            staked=self.staked,
            moves=self.moves,
            free_moves=free_moves(self.rules, self.position()),
            outcome=self.outcome,
        )

    @property
    def _split_hands(self) -> int:
        return self._hands_from[self.hands[self._active].origin]

    @property
    def _held(self) -> tuple[Hand, ...]:
        return tuple([each.hand for each in self.hands])

    @property
    def _insurance_price(self) -> Cents:
        return self.bet * self.rules.hands // 2

    def _price(self, hand: Hand, move: Move) -> Cents:
        return playing.extra_bet(self.rules, hand.facts, move).own * self.bet

    def _can_afford(self, extra: Cents) -> bool:
        return self.bankroll is None or self.staked + extra <= self.bankroll

    def _enter(self, phase: Phase) -> None:
        self.phase, self.moves = phase, MOVES_OF[phase]

    def _draw(self) -> Card:
        card = next(self._shoe, None)
        if card is None:
            raise BadInput(f"too few cards: the round needs more than {len(self.dealt)}")
        self.dealt.append(card)
        return card

    def _deal_to(self, seat: int) -> None:
        in_play = self.hands[seat]
        in_play.hand = in_play.hand.plus(self._draw())
        if not self._quiet:
            self.events.append(events.CardDealt(seat, in_play.hand))

    def _deal(self) -> None:
        seats = range(len(self.hands))
        for seat in seats:
            self._deal_to(seat)
        self._up = self._draw()
        self.dealer = NO_CARDS.plus(self._up)
        if not self._quiet:
            self.events.append(events.UpCardDealt(self.dealer))
        for seat in seats:
            self._deal_to(seat)
        self._hole = self._draw() if self.rules.has_hole_card else None
        if self._hole and not self._quiet:
            self.events.append(events.HoleCardDealt())
        self._side_result = None
        if self.side_stake and (side_bet := side_bet_at(self.rules)):
            self._side_result = side_bet.result(self._held, self._up)
        if self._up.value == ACE and self._can_afford(self._insurance_price):
            self._enter(Phase.INSURANCE)
        else:
            self._peek()

    def _peek(self) -> None:
        if self._hole and self.rules.peeks_under(self._up.value):
            self._peeked = True
            if self.dealer.plus(self._hole).blackjack:
                self._finish()
                return
        if self.rules.can_switch:
            self._enter(Phase.SWITCH)
        else:
            self._play_from(0)

    def _switch(self) -> None:
        left, right = self.hands
        dealt = left.hand.blackjack + right.hand.blackjack
        left.hand, right.hand = traded = playing.switched(self.rules, (left.hand, right.hand))
        made = left.hand.blackjack + right.hand.blackjack - dealt
        self.events.append(events.CardsSwitched(traded, max(made, 0)))
        self._play_from(0)

    def _double(self) -> None:
        in_play = self.hands[seat := self._active]
        self.staked += self._price(in_play.hand, Move.DOUBLE)
        in_play.hand = replace(
            in_play.hand, past=playing.after_double(self.rules, in_play.hand.facts)
        )
        self.events.append(events.BetDoubled(seat, in_play.stake))
        self._deal_to(seat)
        self._play_from(seat)

    def _split(self) -> None:
        pair = self.hands[seat := self._active]
        parts = zip(pair.hand.cards, playing.after_split(self.rules, pair.hand.facts), strict=True)
        halves = tuple(hand_of(card, past=past) for card, past in parts)
        self.staked += self._price(pair.hand, Move.SPLIT)
        self.hands[seat : seat + 1] = [HandInPlay(half, self.bet, pair.origin) for half in halves]
        self._hands_from[pair.origin] += 1
        self.events.append(events.PairSplit(seat, halves))
        self._deal_to(seat)
        self._deal_to(seat + 1)
        self._play_from(seat)

    def _play_from(self, first: int) -> None:
        """Give the turn to the next hand that has a choice, or else to the dealer."""
        for seat in range(first, len(self.hands)):
            hand, split_hands = self.hands[seat].hand, self._hands_from[self.hands[seat].origin]
            moves = playing.hand_moves(self.rules, hand.facts, self._up.value, split_hands)
            if not self._can_afford(self.bet):
                moves = playing.without_chips(self.rules, hand.facts, moves)
            if len(moves) > 1:
                self.phase, self.moves = Phase.PLAY, moves
                self._active = seat
                return
        self._finish()

    def _dealer_shows(self, card: Card) -> None:
        self.dealer = self.dealer.plus(card)
        if not self._quiet:
            self.events.append(events.DealerShowed(self.dealer))

    def _finish(self) -> None:
        rules = self.rules
        live = [each.hand for each in self.hands if each.hand.total <= 21 and not each.result]
        if self._hole:
            self._dealer_shows(self._hole)
        elif self._insurance or live:
            self._dealer_shows(self._draw())
        if any(settlement.depends_on_dealer(rules, hand.facts) for hand in live):
            while rules.dealer_hits(self.dealer.total, self.dealer.soft):
                self._dealer_shows(self._draw())
        self._enter(Phase.OVER)
        self._settle()

    def _settle(self) -> None:
        insurance = self._insurance * (settlement.INSURANCE_PAYS if self.dealer.blackjack else -1)
        side = self.side_stake * self._side_result.pays if self._side_result else 0
        net = insurance + side
        for each in self.hands:
            facts = each.hand.facts
            each.result = each.result or settlement.result_of(self.rules, facts, self.dealer)
            each.net = settlement.net_of(self.rules, facts, each.result, self.bet)
            each.bonus = settlement.bonus_for(self.rules, facts) if each.net > 0 else None
            net += each.net
        self.outcome = Outcome(net, insurance, side)
