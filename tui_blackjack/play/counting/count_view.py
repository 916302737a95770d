"""The data for the count panel, made only from cards that the player has seen."""

from typing import NamedTuple

from tui_blackjack.coach.judging.prices import CountAdvice, count_advice, index_chart_of
from tui_blackjack.counting.systems import Count, CountingSystem
from tui_blackjack.engine import Position, Seen
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.play.counting.card_counter import Wager, ramp_wager
from tui_blackjack.play.table.session import TableSession
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.exact import ExactValues, exact_for


class CountView(NamedTuple):
    """The count at one moment, with the bet and the play that it calls for."""

    system: CountingSystem
    now: Count
    wager: Wager | None  # the ramp's, for the round in play or else the next; not for a past one
    play: CountAdvice | None = None
    exact: ExactValues | None = None  # not yet solved


def count_view(session: TableSession) -> CountView | None:
    """Return the count panel's data for a session.

    Return None if the player is not counting, or is finishing a round that was dealt without this
    counting system.
    """
    counter = session.counter
    record, position = session.rounds.record, session.rounds.position
    if not counter:
        return None
    rules, seen = session.table_to_play.rules, session.seen
    count = counter.system.count_of(rules, seen)
    if not (record and position):
        available = session.chips.available_for_hands
        return CountView(count.system, count, counter.wager(rules, count.betting.true, available))
    if record.system != counter.system.name:
        return None
    view = count_at(record, session.advisor, position, seen)
    return view._replace(wager=ramp_wager(session.player, record, counter))


def count_at(record: RecordedRound, advisor: Advisor, position: Position, seen: Seen) -> CountView:
    """Return the count, advice and exact values by which a counter's decision is judged."""
    index_chart = index_chart_of(record)
    rules = record.rules
    system = index_chart.analysis.system
    play = count_advice(advisor, index_chart, position, seen)
    count = system.count_of(rules, seen)
    return CountView(system, count, None, play, exact_for(rules, position, seen))
