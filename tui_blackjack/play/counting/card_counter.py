"""A card counter's system and betting ramp, and how they are saved and restored."""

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
    """A bet, and the number of spots that it is placed on."""

    bet: Cents  # on each hand; 0 to sit out
    spots: int = 1

    @property
    def total(self) -> Cents:
        return self.bet * self.spots


class CardCounter(NamedTuple):
    """A counter's setup at one table: their system, betting ramp and unit."""

    system: CountingSystem
    written: str  # the ramp as it was asked for, which means the same at any table
    ramp: Ramp
    unit: Cents

    def wager(self, rules: Rules, count: int, bankroll: Cents) -> Wager:
        """Return the ramp's wager at this count, as nearly as the limits and bankroll allow."""
        bet = self.ramp.bet_at(count)
        if not bet.units:
            return Wager(0)
        can_spread = rules.hands == 1 and bankroll >= bet.spots * least_stake(rules)
        spots = bet.spots if can_spread else 1
        amount = nearest_bet(rules_for_spots(rules, spots), bet.in_cents(self.unit), bankroll)
        return Wager(amount, spots)

    def next_wager(self, rules: Rules, now: Wager, direction: int, bankroll: Cents) -> Wager:
        """Return the ramp's next wager up or down from `now`, or `now` if there is none."""
        wagers = {self.wager(rules, count, bankroll) for count, _ in self.ramp.steps}
        beyond = [each for each in wagers if each.bet and (each.total - now.total) * direction > 0]
        return min(beyond, key=lambda each: abs(each.total - now.total), default=now)


def last_system(player: Player) -> CountingSystem:
    with player.database.decoding():
        return find_system(player.preferences[COUNTING_SYSTEM] or USUAL_SYSTEM)


def counter_for(
    player: Player, rules: Rules, system: str = "", ramp: str | None = None, unit: str | None = None
) -> CardCounter:
    """Build a counter for these rules.

    Whatever is not given is as the player last had it, or else the default.
    """
    chosen = (find_system(system) if system else last_system(player)).at(rules)
    if ramp is None:
        ramp = player.preferences[ramp_for(chosen.family)]
        with player.database.decoding():
            written = read_ramp(ramp) if ramp else usual_ramp(chosen)
    else:
        written = read_ramp(ramp)
    bet = lowest_in_chips(written) or player.usual_bet(rules, COUNTING_UNIT)
    if unit is not None:
        bet = parse_chips(unit, "the unit")
    if not (unit is None and written.is_in_chips):
        check_bets(rules, bet, 0, None)
    betting_plan = betting_plan_for(rules, chosen, written, bet)
    return CardCounter(chosen, ramp or str(written), *betting_plan)


def remember_counter(player: Player, counter: CardCounter | None, is_counting: bool = True) -> None:
    """Save the counter's system, ramp and unit as the player's preferences.

    Pass `is_counting=False` for a counter that was set up only to learn or to plan.
    """
    if is_counting:
        player.preferences[IS_COUNTING] = counter is not None
    if counter:
        player.preferences[COUNTING_SYSTEM] = counter.system.name
        player.preferences[ramp_for(counter.system.family)] = counter.written
        player.preferences[COUNTING_UNIT] = counter.unit


def last_counter(player: Player, table: Table) -> CardCounter | None:
    """Return the player's counter, if they were counting when they last dealt at this table."""
    return counter_for(player, table.rules) if player.was_counting_at(table) else None


def ramp_wager(player: Player, record: RecordedRound, counter: CardCounter | None = None) -> Wager:
    """Return the wager that the ramp called for in the round that was last dealt.

    `counter` defaults to the player's usual one. The wager actually made is also accepted if it
    follows from rounding the decks left to the nearest half.
    """
    made = Wager(record.bet, record.spots)
    if not record.system:
        return made
    rules = record.rules
    available = (record.bankroll or 0) - record.side_stake
    if not (counter and counter.system.name == record.system):
        counter = counter_for(player, rules, record.system)
    count = counter.system.count_of(rules, record.seen or NONE_SEEN).betting
    exact, rough = (counter.wager(rules, each, available) for each in (count.true, count.rough))
    return made if made == rough else exact
