"""A player who counts: their system and ramp, and the coach's checks of their count."""

import re
from random import Random
from typing import NamedTuple

from tui_blackjack.counting.ramps import Ramp, read_ramp
from tui_blackjack.counting.systems import USUAL_SYSTEM, System, find_system
from tui_blackjack.engine.bets import check_bets, nearest_bet
from tui_blackjack.engine.errors import BadInput, quoted
from tui_blackjack.engine.money import Cents, parse_chips
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.engine.rules import Rules, Table
from tui_blackjack.engine.shoe import NONE_SEEN
from tui_blackjack.play.player import Player
from tui_blackjack.store.preferences import COUNTING_SYSTEM, COUNTING_UNIT, IS_COUNTING, ramp_for

_ROUNDS_BETWEEN_CHECKS = 4, 8


class CardCounter(NamedTuple):
    system: System
    ramp: Ramp
    unit: Cents

    def bet(self, rules: Rules, true_count: int, bankroll: Cents) -> Cents:
        """As near to the ramp's as the table's limits and the bankroll allow."""
        return nearest_bet(rules, self.unit * self.ramp.units(true_count), bankroll)

    def next_bet(self, rules: Rules, bet: Cents, direction: int, bankroll: Cents) -> Cents:
        """The ramp's next one up or down; the same, if there is none."""
        bets = {self.bet(rules, count, bankroll) for count in range(len(self.ramp.steps))}
        beyond = [each for each in bets if (each - bet) * direction > 0]
        return min(beyond, key=lambda each: abs(each - bet), default=bet)


def last_system(player: Player) -> System:
    with player.database.decoding():
        return find_system(player.preferences[COUNTING_SYSTEM] or USUAL_SYSTEM)


def counter_for(
    player: Player, rules: Rules, system: str = "", ramp: str | None = None, unit: str | None = None
) -> CardCounter:
    """Whatever is not given is as the player last had it, or as is usual."""
    chosen = find_system(system) if system else last_system(player)
    with player.database.decoding():
        last_ramp = read_ramp(player.preferences[ramp_for(chosen.name)] or str(chosen.ramp))
    bet = player.usual_bet(rules, COUNTING_UNIT) if unit is None else parse_chips(unit, "the unit")
    check_bets(rules, bet, 0, None)
    return CardCounter(chosen, last_ramp if ramp is None else read_ramp(ramp), bet)


def remember_counter(player: Player, counter: CardCounter | None) -> None:
    player.preferences[IS_COUNTING] = counter is not None
    if counter:
        player.preferences[COUNTING_SYSTEM] = counter.system.name
        player.preferences[ramp_for(counter.system.name)] = str(counter.ramp)
        player.preferences[COUNTING_UNIT] = counter.unit


def last_counter(player: Player, table: Table) -> CardCounter | None:
    return counter_for(player, table.rules) if player.was_counting_at(table) else None


def ramps_bet(player: Player, record: RecordedRound) -> Cents:
    """What a counter's ramp asked for in the round that they last dealt; else nothing."""
    if not record.system:
        return 0
    counter = counter_for(player, record.rules, record.system)
    count = counter.system.count_of(record.rules, record.seen or NONE_SEEN)
    return counter.bet(record.rules, count.true, (record.bankroll or 0) - record.side_stake)


def read_count(text: str) -> int:
    if not re.fullmatch("[-+]?[0-9]{1,3}", number := text.replace("−", "-").replace(" ", "")):
        raise BadInput(f"a count is a whole number, such as 3 or -2, not {quoted(text)}")
    return int(number)


class CountChecks:
    """Now and then, a player who has hidden the count is asked for it."""

    def __init__(self) -> None:
        self.is_due = False
        self.asked = self.right = 0
        self._source = Random(0)  # of its own, so that a seeded game deals the same cards
        self._rounds_to_go = self._source.randint(*_ROUNDS_BETWEEN_CHECKS)

    def after_round(self, can_ask: bool) -> None:
        self._rounds_to_go -= can_ask
        self.is_due = can_ask and self._rounds_to_go <= 0

    def answer(self, text: str, running: int) -> bool:
        """No answer, as from a player who was hurrying to deal, is not held against them."""
        is_right = bool(text) and read_count(text) == running
        self.asked, self.right = self.asked + bool(text), self.right + is_right
        self.is_due, self._rounds_to_go = False, self._source.randint(*_ROUNDS_BETWEEN_CHECKS)
        return is_right
