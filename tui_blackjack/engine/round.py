"""One round at any table: the state machine that every way of playing goes through."""

from collections.abc import Iterator, Sequence
from copy import copy

from tui_blackjack.engine import events, playing, settlement
from tui_blackjack.engine.amounts import Cents
from tui_blackjack.engine.bets import check_bets
from tui_blackjack.engine.cards import ACE, Card
from tui_blackjack.engine.errors import BadInput
from tui_blackjack.engine.hands import one_card
from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.seat import Chooser, Neighbour, Seat
from tui_blackjack.engine.seating import rules_for_spots
from tui_blackjack.engine.shoe import Seen, seen_so_far
from tui_blackjack.engine.side_bets import side_bet_at
from tui_blackjack.engine.view import RoundOutcome, RoundView, free_moves


class Round(Seat):
    """One round: the player's seat, the dealer and any other players.

    It deals when it is created, and takes moves until `outcome` is set. With no `spots`, the player
    sits the round out.
    """

    def __init__(
        self,
        rules: Rules,
        bet: Cents,
        shoe: Iterator[Card],
        bankroll: Cents | None = None,
        side_stake: Cents = 0,
        quiet: bool = False,
        spots: int = 1,
        others: Sequence[Chooser] = (),
    ) -> None:
        if spots:
            check_bets(
                rules if spots == 1 else rules_for_spots(rules, spots), bet, side_stake, bankroll
            )
        super().__init__(rules, bet, rules.hands * spots, bankroll, quiet)
        self.side_stake = side_stake
        self.staked += side_stake
        self.dealt: list[Card] = []
        self.outcome: RoundOutcome | None = None
        self.others = [Neighbour(rules, bet, each, self._draw) for each in others] if others else []
        self.have_others_played = False
        self._shoe = shoe
        self._insurance = 0
        self._insurance_price = bet * len(self.hands) // 2
        self._peeked = False
        self._deal()

    def seen(self, before: Seen) -> Seen:
        """Count the cards seen: those `before`, and this round's except a face-down hole card."""
        if self._hole is None or self.outcome is not None:
            return seen_so_far(self.rules, before, self.dealt)
        face_up = self.dealt[: self._hole_at] + self.dealt[self._hole_at + 1 :]
        return seen_so_far(self.rules, before, face_up, face_down=1)

    def view(self) -> RoundView:
        """Return a snapshot of what the player can see."""
        return RoundView(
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
            others=tuple(tuple(map(copy, each.hands)) for each in self.others),
        )

    def _draw(self) -> Card:
        card = next(self._shoe, None)
        if card is None:
            raise BadInput(f"too few cards: the round needs more than {len(self.dealt)}")
        self.dealt.append(card)
        return card

    def _deal_to_the_others(self) -> None:
        for number, other in enumerate(self.others):
            other.deal_each_hand()
            self._report_neighbour(number, None)

    def _report_neighbour(self, number: int, move: Move | None) -> None:
        if not self._quiet:
            hands = tuple(each.hand for each in self.others[number].hands)
            self.events.append(events.NeighbourPlayed(number, hands, move))

    def _deal(self) -> None:
        if self.others:
            self._deal_to_the_others()
        self.deal_each_hand()
        self.up = self._draw()
        self.dealer = one_card(self.up)
        if not self._quiet:
            self.events.append(events.UpCardDealt(self.dealer))
        if self.others:
            self._deal_to_the_others()
        self.deal_each_hand()
        self._hole_at = len(self.dealt)
        self._hole = self._draw() if self.rules.has_hole_card else None
        if self._hole and not self._quiet:
            self.events.append(events.HoleCardDealt())
        self._side_result = None
        if self.side_stake and (side_bet := side_bet_at(self.rules)):
            self._side_result = side_bet.result(self._held, self.up)
        if self.up.value == ACE and self.hands and self._can_afford(self._insurance_price):
            self._enter(Phase.INSURANCE)
        else:
            self._peek()

    def _answer_insurance(self, is_taken: bool) -> None:
        self._insurance = self._insurance_price if is_taken else 0
        self.staked += self._insurance
        self._peek()

    def _peek(self) -> None:
        """Check for a dealer blackjack. If there is none, play the others and start the turn."""
        self.have_others_played = True  # or else they never will
        if self._hole and self.rules.peeks_under(self.up.value):
            self._peeked = True
            if self.dealer.plus(self._hole).blackjack:
                self._finish()
                return
        for number, other in enumerate(self.others):
            for move in other.turn(self.up):
                self._report_neighbour(number, move)
        self._take_turn()

    def _show_dealer_card(self, card: Card) -> None:
        self.dealer = self.dealer.plus(card)
        if not self._quiet:
            self.events.append(events.DealerShowed(self.dealer))

    def _finish(self) -> None:
        """Play the dealer's hand, and settle the round."""
        is_live = must_draw = False
        depends = self._cached_rules.depends_on_dealer
        for seat in (self, *self.others):
            for each in seat.hands:
                if each.hand.total <= 21 and not each.result:
                    is_live = True
                    must_draw = must_draw or depends(each.hand.kind)
        if self._hole:
            self._show_dealer_card(self._hole)
        elif self._insurance or is_live:
            self._show_dealer_card(self._draw())
        while must_draw and self.rules.dealer_hits(self.dealer.total, self.dealer.soft):
            self._show_dealer_card(self._draw())
        self._enter(Phase.OVER)
        self._settle()

    def _settle(self) -> None:
        wins = self._insurance and self.dealer.blackjack
        insurance = self._insurance * (settlement.INSURANCE_PAYS if wins else -1)
        side = self.side_stake * self._side_result.pays if self._side_result else 0
        for other in self.others:
            other.settle_hands(self.dealer)
        net = insurance + side + self.settle_hands(self.dealer)
        self.outcome = RoundOutcome(net, insurance, side)


def play_out(round_: Round, choose: Chooser) -> Cents:
    """Play a round to its end, and return the net result.

    It declines insurance, as a house edge assumes.
    """
    while not round_.outcome:
        round_.play(Move.DECLINE if round_.phase is Phase.INSURANCE else choose(round_.position()))
    return round_.outcome.net
