"""What a counter's panel shows. It is made from cards that the player has seen, and no others."""

from typing import NamedTuple

from tui_blackjack.coach.prices import ByTheCount, book_of, by_the_count
from tui_blackjack.counting.systems import Count, System
from tui_blackjack.engine.money import Cents
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.records import Record
from tui_blackjack.engine.shoe import Seen
from tui_blackjack.play.counting import ramps_bet
from tui_blackjack.play.sitting import Sitting
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.exact import Exact, exact_for


class CountView(NamedTuple):
    system: System
    now: Count
    ramps_bet: Cents  # for the round in play, or else for the next; 0 for a past one
    play: ByTheCount | None = None
    exact: Exact | None = None  # not yet solved


def count_view(sitting: Sitting) -> CountView | None:
    """None for a player who is not counting, or is finishing a round that was dealt without it."""
    method, record, position = sitting.method, sitting.record, sitting.position
    if not method:
        return None
    rules, seen = sitting.table_to_play.rules, sitting.seen
    count = method.system.count_of(rules.decks, seen)
    if not (record and position):
        free = sitting.bankroll - sitting.super_match
        return CountView(method.system, count, method.bet(rules, count.true, free))
    if record.system != method.system.name:
        return None
    view = count_at(record, sitting.advisor, position, seen)
    return view._replace(ramps_bet=ramps_bet(sitting.player, record))


def count_at(record: Record, advisor: Advisor, position: Position, seen: Seen) -> CountView:
    """All that a counter's decision is judged by."""
    book, rules = book_of(record), record.rules
    system, play = book.study.system, by_the_count(advisor, book, position, seen)
    return CountView(
        system, system.count_of(rules.decks, seen), 0, play, exact_for(rules, position, seen)
    )
