"""What a player can see of a round. It has no hole card and no shoe, so it cannot leak them."""

from typing import NamedTuple

from tui_blackjack.engine.hands import Hand
from tui_blackjack.engine.money import Cents
from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.settlement import Result
from tui_blackjack.engine.super_match import Match


class Outcome(NamedTuple):
    net: Cents
    results: tuple[Result, ...]
    hand_nets: tuple[Cents, ...]
    insurance_net: Cents
    super_match_net: Cents


class View(NamedTuple):
    phase: Phase
    hands: tuple[Hand, ...]
    stakes: tuple[Cents, ...]
    active: int | None
    if_switched: tuple[Hand, ...]  # empty except at the switch
    dealer: Hand
    has_hole_card: bool  # it is face down, and not in `dealer`, until the round is over
    peeked: bool
    insurance: Cents  # its price while it is on offer; afterwards, what was staked
    super_match: Cents
    match: Match | None
    staked: Cents
    moves: tuple[Move, ...]
    outcome: Outcome | None
