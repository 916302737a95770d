"""One round at any table: the state machine that every way of playing goes through."""

from collections.abc import Iterator
from itertools import filterfalse

from tui_blackjack.engine.bets import check_bets
from tui_blackjack.engine.cards import ACE, Card
from tui_blackjack.engine.errors import BadInput, IllegalMove
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.money import Cents, chips
from tui_blackjack.engine.moves import (
    DOUBLE,
    EXTRA_BET_MOVES,
    HIT,
    INSURE,
    INSURING,
    MOVES_OF,
    OVER,
    PLAYING,
    SPLIT,
    STAND,
    SWITCH,
    SWITCHING,
    Move,
    Phase,
    Position,
    hand_refusal,
    switched,
)
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.settlement import INSURANCE_PAYS, depends_on_dealer, net_of, result_of
from tui_blackjack.engine.super_match import match_of
from tui_blackjack.engine.view import Outcome, View

_WAITING_FOR = {
    INSURING: "first take or decline insurance",
    SWITCHING: "first switch or keep the cards",
    PLAYING: "a hand is in play",
    OVER: "the round is over",
}


class Round:
    """Deals when it is made, then takes moves until `outcome` is set.

    `bankroll` is the player's chips before the bet, or None for no limit.
    """

    phase: Phase
    moves: tuple[Move, ...]  # the legal ones

    def __init__(
        self,
        rules: Rules,
        bet: Cents,
        shoe: Iterator[Card],
        bankroll: Cents | None = None,
        super_match: Cents = 0,
    ) -> None:
        check_bets(rules, bet, super_match, bankroll)
        self.rules = rules
        self.bet = bet
        self.bankroll = bankroll
        self.super_match = super_match
        self.staked = bet * rules.hands + super_match
        self.dealt: list[Card] = []
        self.outcome: Outcome | None = None
        self._shoe = shoe
        self._stakes = [bet] * rules.hands
        self._origins = list(range(rules.hands))  # the starting hand that each hand came from
        self._active = 0
        self._insurance = 0
        self._peeked = False

        firsts = [self._draw() for _ in self._origins]
        self._up = self._draw()
        self.hands = [hand_of(first, self._draw()) for first in firsts]
        self.dealer = hand_of(self._up)
        self._hole = None if rules.peek == "never" else self._draw()
        self._match = match_of(c for h in self.hands for c in h.cards) if super_match else None

        if self._up.value == ACE and self._can_afford(self._insurance_price):
            self._enter(INSURING)
        else:
            self._peek()

    def refusal(self, move: Move) -> str | None:
        """Why `move` is not legal now; None if it is."""
        if move not in MOVES_OF[self.phase]:
            return f"cannot {move} now: {_WAITING_FOR[self.phase]}"
        return self._extra_bet_refusal(move) if move in EXTRA_BET_MOVES else None

    def play(self, move: Move) -> None:
        """Make a move, or raise IllegalMove and change nothing."""
        if move not in self.moves:
            raise IllegalMove(self.refusal(move))
        if move is STAND:
            self._play_from(self._active + 1)
        elif move is HIT:
            self._take_card()
            self._play_from(self._active)
        elif move is DOUBLE:
            self.staked += self.bet
            self._stakes[self._active] += self.bet
            self._take_card()
            self._play_from(self._active + 1)
        elif move is SPLIT:
            self._split()
        elif self.phase is SWITCHING:
            if move is SWITCH:
                self.hands = list(switched(self.rules, tuple(self.hands)))
            self._play_from(0)
        else:
            self._insurance = self._insurance_price if move is INSURE else 0
            self.staked += self._insurance
            self._peek()

    def position(self) -> Position:
        """The decision that the round is waiting for."""
        if self.phase is PLAYING:
            hand = self.hands[self._active]
            return Position(self.phase, (hand,), self._up, self.moves, self._split_hands)
        spare_bets = self._can_afford(self.bet) + self._can_afford(2 * self.bet)
        return Position(self.phase, tuple(self.hands), self._up, self.moves, spare_bets=spare_bets)

    def view(self) -> View:
        hands = tuple(self.hands)
        return View(
            phase=self.phase,
            hands=hands,
            stakes=tuple(self._stakes),
            active=self._active if self.phase is PLAYING else None,
            if_switched=switched(self.rules, hands) if self.phase is SWITCHING else (),
            dealer=self.dealer,
            has_hole_card=self._hole is not None,
            peeked=self._peeked,
            insurance=self._insurance_price if self.phase is INSURING else self._insurance,
            super_match=self.super_match,
            match=self._match,
            staked=self.staked,
            moves=self.moves,
            outcome=self.outcome,
        )

    @property
    def _insurance_price(self) -> Cents:
        return self.bet * self.rules.hands // 2

    @property
    def _split_hands(self) -> int:
        return self._origins.count(self._origins[self._active])

    def _can_afford(self, extra: Cents) -> bool:
        return self.bankroll is None or self.staked + extra <= self.bankroll

    def _extra_bet_refusal(self, move: Move) -> str | None:
        reason = hand_refusal(self.rules, self.hands[self._active], self._split_hands, move)
        if reason is None and not self._can_afford(self.bet):
            return f"not enough chips to {move}: it takes another {chips(self.bet)}"
        return reason

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        self.moves = MOVES_OF[phase]
        if phase is PLAYING:
            self.moves = (HIT, STAND, *filterfalse(self._extra_bet_refusal, EXTRA_BET_MOVES))

    def _draw(self) -> Card:
        card = next(self._shoe, None)
        if card is None:
            raise BadInput(f"too few cards: the round needs more than {len(self.dealt)}")
        self.dealt.append(card)
        return card

    def _take_card(self) -> None:
        self.hands[self._active] = self.hands[self._active].plus(self._draw())

    def _peek(self) -> None:
        if self._hole and self.rules.peeks_under(self._up.value):
            self._peeked = True
            if self.dealer.plus(self._hole).blackjack:
                self._finish()
                return
        if self.rules.can_switch:
            self._enter(SWITCHING)
        else:
            self._play_from(0)

    def _split(self) -> None:
        at = self._active
        pair = self.hands[at].cards
        self.staked += self.bet
        self.hands[at : at + 1] = [hand_of(c, self._draw(), may_be_blackjack=False) for c in pair]
        self._stakes.insert(at, self.bet)
        self._origins.insert(at, self._origins[at])
        self._play_from(at + 2 if pair[0].value == ACE else at)

    def _play_from(self, first: int) -> None:
        """Give the turn to the next hand that has a choice, or else to the dealer."""
        for index in range(first, len(self.hands)):
            if self.hands[index].total < 21:
                self._active = index
                self._enter(PLAYING)
                return
        self._finish()

    def _finish(self) -> None:
        rules, dealer = self.rules, self.dealer
        if self._hole:
            dealer = dealer.plus(self._hole)
        elif self._insurance or any(hand.total <= 21 for hand in self.hands):
            dealer = dealer.plus(self._draw())
        if any(depends_on_dealer(rules, hand) for hand in self.hands):
            while rules.dealer_hits(dealer.total, dealer.soft):
                dealer = dealer.plus(self._draw())
        self.dealer = dealer
        self._enter(OVER)
        self.outcome = self._settle()

    def _settle(self) -> Outcome:
        rules = self.rules
        results = [result_of(rules, hand, self.dealer) for hand in self.hands]
        nets = [net_of(rules, r, stake) for r, stake in zip(results, self._stakes, strict=True)]
        insurance = self._insurance * (INSURANCE_PAYS if self.dealer.blackjack else -1)
        side = self.super_match * self._match.pays if self._match else 0
        return Outcome(sum(nets) + insurance + side, tuple(results), tuple(nets), insurance, side)
