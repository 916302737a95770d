"""What a counter's panel shows. It is made from cards that the player has seen, and no others."""

from typing import NamedTuple

from tui_blackjack.coach.judging.prices import ByTheCount, by_the_count, index_chart_of
from tui_blackjack.counting.systems import Count, System
from tui_blackjack.engine import Position, Seen
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.play.counting.card_counter import Wager, ramps_wager
from tui_blackjack.play.table.sitting import Sitting
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.exact import Exact, exact_for


class CountView(NamedTuple):
    system: System
    now: Count
    wager: Wager | None  # the ramp's, for the round in play or else the next; not for a past one
    play: ByTheCount | None = None
    exact: Exact | None = None  # not yet solved


def count_view(sitting: Sitting) -> CountView | None:
    """None for a player who is not counting, or is finishing a round that was dealt without it."""
    counter, record, position = sitting.counter, sitting.rounds.record, sitting.rounds.position
    if not counter:
        return None
    rules, seen = sitting.table_to_play.rules, sitting.seen
    count = counter.system.count_of(rules, seen)
    if not (record and position):
        free = sitting.chips.for_hands
        return CountView(count.system, count, counter.wager(rules, count.betting.true, free))
    if record.system != counter.system.name:
        return None
    view = count_at(record, sitting.advisor, position, seen)
    return view._replace(wager=ramps_wager(sitting.player, record, counter))


def count_at(record: RecordedRound, advisor: Advisor, position: Position, seen: Seen) -> CountView:
    """All that a counter's decision is judged by."""
    index_chart, rules = index_chart_of(record), record.rules
    system, play = index_chart.analysis.system, by_the_count(advisor, index_chart, position, seen)
    count = system.count_of(rules, seen)
    return CountView(system, count, None, play, exact_for(rules, position, seen))
