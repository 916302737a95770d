"""A round for a player who holds tricks. Any other player gets a plain Round."""

from collections.abc import Iterable
from typing import Any

from tui_blackjack.engine import events, tricks
from tui_blackjack.engine.cards import Card
from tui_blackjack.engine.errors import BadInput, IllegalMove
from tui_blackjack.engine.hands import Hand, hand_of
from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.view import RoundView


class TrickRound(Round):
    """A round in which the player may also play tricks.

    When a card busts a hand, or leaves a double under 21, and a trick could help, the round waits.
    Standing is then the only move, and accepts the hand as it is.
    """

    def __init__(
        self, held: Iterable[tricks.Trick], rules: Rules, *deal: Any, **named: Any
    ) -> None:
        self.held = list(held)
        self.has_tricked = False
        self._undrawn: Hand | None = None
        self._in_sight: Card | None = None
        super().__init__(rules, *deal, **named)
        if rules.has_hole_card or rules.surrender != "never" or rules.rescue or self.others:
            raise BadInput("tricks are for one player, with no hole card, surrender or rescue")
        self._offer_tricks()

    @property
    def face_up(self) -> tricks.VisibleCards:
        return tricks.VisibleCards(self._held, self._active, self.up, self._undrawn, self._in_sight)

    @property
    def split_hands(self) -> list[int]:
        """For each hand, how many its starting hand has become."""
        return [self._hands_from[each.origin] for each in self.hands]

    def refusal(self, move: tricks.Play) -> str | None:
        if move in self.tricks or move in self.moves:
            return None
        if isinstance(move, tricks.Trick) and move in (*self.held, tricks.Trick.LEAVE):
            if self.phase is not Phase.PLAY:
                return "a trick is for a hand in play"
            return self._trick_refusal(move, len(self.moves) > 1)
        if self._in_sight and move is Move.SPLIT:
            return self._trick_refusal(tricks.Trick.UNDO, True)
        return super().refusal(move)

    def play(self, move: tricks.Play) -> list[events.Event]:
        if reason := self.refusal(move):
            raise IllegalMove(reason)
        if isinstance(move, tricks.Trick):
            self._play_trick(move)
        else:
            draws = move in (Move.HIT, Move.DOUBLE)
            self._undrawn = self.hands[self._active].hand if draws else None
            self._in_sight = self._in_sight if draws else None
            super().play(move)
        self._offer_tricks()
        return self.events

    def view(self) -> RoundView:
        return super().view()._replace(tricks=self.tricks, in_sight=self._in_sight)

    def _play_trick(self, trick: tricks.Trick) -> None:
        before, self.has_tricked = self.face_up, True
        after = tricks.after_trick(self.rules, before, trick, self._draw)
        if trick is not tricks.Trick.LEAVE:
            self.held.remove(trick)
        for each, hand in zip(self.hands, after.hands, strict=True):
            self.staked += (hand.past.stake.own - each.hand.past.stake.own) * self.bet
            each.hand = hand
        self.up = after.up
        self.dealer = hand_of(after.up)
        self._undrawn, self._in_sight = after.undrawn, after.in_sight
        self.events = [events.TrickPlayed(trick, before, after)]
        self._play_from(after.turn)

    def _draw(self) -> Card:
        card, self._in_sight = self._in_sight, None
        return card or super()._draw()

    def _play_from(self, first: int) -> None:
        if self._undrawn and len(self._moves_at(first)) == 1:
            if self._trick_could_help():
                self.phase = Phase.PLAY
                self.moves = (Move.STAND,)
                return
            self._undrawn = None
        super()._play_from(first)
        if self._in_sight:
            self.moves = tuple(move for move in self.moves if move in tricks.WITH_A_CARD_IN_SIGHT)

    def _trick_could_help(self) -> bool:
        hand = self.hands[self._active].hand
        is_poor = hand.total > 21 or (hand.past.doubled and hand.total < 21)
        return is_poor and any(not self._trick_refusal(each, False) for each in self.held)

    def _offer_tricks(self) -> None:
        if self.phase is not Phase.PLAY:
            self.tricks = ()
            return
        known = dict.fromkeys((*self.held, tricks.Trick.LEAVE))
        self.tricks = tuple(t for t in known if not self._trick_refusal(t, len(self.moves) > 1))

    def _trick_refusal(self, trick: tricks.Trick, has_a_choice: bool) -> str | None:
        return tricks.trick_refusal(self.rules, self.face_up, trick, has_a_choice)
