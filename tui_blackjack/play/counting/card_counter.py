"""A player who counts: their system and ramp, and the coach's checks of their count."""

from typing import NamedTuple

from tui_blackjack.counting.betting_plans import betting_plan_for, usual_ramp
from tui_blackjack.counting.ramps import Ramp, lowest_in_chips, read_ramp
from tui_blackjack.counting.system_files import find_system
from tui_blackjack.counting.systems import USUAL_SYSTEM, CountingSystem
from tui_blackjack.engine import Cents, Rules, Table, parse_chips
from tui_blackjack.engine.bets import check_bets, least_stake, nearest_bet
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.engine.seating import rules_for_spots
from tui_blackjack.engine.shoe import NONE_SEEN
from tui_blackjack.play.common.player import Player
from tui_blackjack.store.preferences import COUNTING_SYSTEM, COUNTING_UNIT, IS_COUNTING, ramp_for


class Wager(NamedTuple):
    bet: Cents  # on each hand; 0 to sit out
    spots: int = 1

    @property
    def total(self) -> Cents:
        return self.bet * self.spots


class CardCounter(NamedTuple):
    system: CountingSystem
    written: str  # the ramp as it was asked for, which means the same at any table
    ramp: Ramp
    unit: Cents

    def wager(self, rules: Rules, count: int, bankroll: Cents) -> Wager:
        """As near to the ramp's as the table's limits and the bankroll allow."""
        bet = self.ramp.bet_at(count)
        if not bet.units:
            return Wager(0)
        spots = bet.spots if rules.hands == 1 and bankroll >= bet.spots * least_stake(rules) else 1
        return Wager(
            nearest_bet(rules_for_spots(rules, spots), bet.in_cents(self.unit), bankroll), spots
        )

    def next_wager(self, rules: Rules, now: Wager, direction: int, bankroll: Cents) -> Wager:
        """The ramp's next one up or down; the same, if there is none."""
        wagers = {self.wager(rules, count, bankroll) for count, _ in self.ramp.steps}
        beyond = [each for each in wagers if each.bet and (each.total - now.total) * direction > 0]
        return min(beyond, key=lambda each: abs(each.total - now.total), default=now)


def last_system(player: Player) -> CountingSystem:
    with player.database.decoding():
        return find_system(player.preferences[COUNTING_SYSTEM] or USUAL_SYSTEM)


def counter_for(
    player: Player, rules: Rules, system: str = "", ramp: str | None = None, unit: str | None = None
) -> CardCounter:
    """Whatever is not given is as the player last had it, or as is usual."""
    chosen = (find_system(system) if system else last_system(player)).at(rules)
    if ramp is None:
        ramp = player.preferences[ramp_for(chosen.family)]
        with player.database.decoding():
            written = read_ramp(ramp) if ramp else usual_ramp(chosen)
    else:
        written = read_ramp(ramp)
    bet = lowest_in_chips(written) or player.usual_bet(rules, COUNTING_UNIT)
    bet = bet if unit is None else parse_chips(unit, "the unit")
    if not (unit is None and written.is_in_chips):
        check_bets(rules, bet, 0, None)
    staking = betting_plan_for(rules, chosen, written, bet)
    return CardCounter(chosen, ramp or str(written), *staking)


def remember_counter(player: Player, counter: CardCounter | None, is_counting: bool = True) -> None:
    """`is_counting` is false for one who has only been set up, to learn or to plan."""
    if is_counting:
        player.preferences[IS_COUNTING] = counter is not None
    if counter:
        player.preferences[COUNTING_SYSTEM] = counter.system.name
        player.preferences[ramp_for(counter.system.family)] = counter.written
        player.preferences[COUNTING_UNIT] = counter.unit


def last_counter(player: Player, table: Table) -> CardCounter | None:
    return counter_for(player, table.rules) if player.was_counting_at(table) else None


def ramps_wager(player: Player, record: RecordedRound, counter: CardCounter | None = None) -> Wager:
    """What a counter's ramp asked for in the round that they last dealt; by default, their usual.

    Their own wager is right too if it goes by the decks left to the nearest half.
    """
    made = Wager(record.bet, record.spots)
    if not record.system:
        return made
    rules, free = record.rules, (record.bankroll or 0) - record.side_stake
    if not (counter and counter.system.name == record.system):
        counter = counter_for(player, rules, record.system)
    count = counter.system.count_of(rules, record.seen or NONE_SEEN).betting
    exact, rough = (counter.wager(rules, each, free) for each in (count.true, count.rough))
    return made if made == rough else exact
