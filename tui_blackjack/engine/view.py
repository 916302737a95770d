"""What a player can see of a round. It has no hole card and no shoe, so it cannot leak them."""

from dataclasses import dataclass
from typing import NamedTuple

from tui_blackjack.engine.amounts import Cents
from tui_blackjack.engine.cards import Card
from tui_blackjack.engine.hands import Hand, Stake
from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.settlement import Bonus, Fired, Result
from tui_blackjack.engine.side_bets import SideBet, SideResult
from tui_blackjack.engine.tricks import Trick


@dataclass(slots=True)
class HandInPlay:
    """One of the player's hands, with its bet. The round changes its own; a view has copies."""

    hand: Hand
    bet: Cents  # the round's first bet
    origin: int = 0  # the starting hand that it came from
    result: Result | None = None  # once it is settled
    net: Cents = 0
    bonus: Bonus | None = None  # if it was paid one
    fired: tuple[Fired, ...] = ()  # the boosts that paid it, in order

    @property
    def stake(self) -> Stake:
        return self.hand.past.stake.of(self.bet)


class Outcome(NamedTuple):
    net: Cents
    insurance_net: Cents
    side_net: Cents


class View(NamedTuple):
    phase: Phase
    hands: tuple[HandInPlay, ...]
    active: int | None
    if_switched: tuple[Hand, ...]  # empty except at the switch
    dealer: Hand
    has_hole_card: bool  # it is face down, and not in `dealer`, until the round is over
    peeked: bool
    insurance: Cents  # its price while it is on offer; afterwards, what was staked
    even_money: bool  # whether insurance would be, or was
    side_stake: Cents
    side_bet: SideBet | None
    side_result: SideResult | None
    staked: Cents
    moves: tuple[Move, ...]
    free_moves: tuple[Move, ...]  # those that the house pays for
    outcome: Outcome | None
    others: tuple[tuple[HandInPlay, ...], ...] = ()  # each other player's hands
    tricks: tuple[Trick, ...] = ()  # those that can be played now
    in_sight: Card | None = None  # the next card, after a look at it
