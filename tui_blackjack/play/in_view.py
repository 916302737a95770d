"""The round on a sitting's table. It is only ever a replay of its record."""

from typing import NamedTuple

from tui_blackjack.coach.prices import Decision, price_in, priced_replay
from tui_blackjack.counting.book import book_for
from tui_blackjack.counting.systems import find_system
from tui_blackjack.engine.cards import DECK
from tui_blackjack.engine.errors import BadInput, IllegalMove
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.records import Record
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.rules import Rules
from tui_blackjack.engine.shoe import stacked
from tui_blackjack.strategy.advisor import advisor_for


class InView(NamedTuple):
    record: Record  # with the whole shoe
    round_: Round
    decisions: tuple[Decision, ...] | None = ()  # None until a resumed round has been priced

    def after(self, move: Move, points: str, stop_a_mistake: bool) -> tuple["InView", Decision]:
        """Each move is priced once. After a second try, the first choice is the one that counts."""
        record, round_, decisions = self
        if reason := round_.refusal(move):
            raise IllegalMove(reason)
        solve_for(record.rules, record.system)
        if decisions is None:
            decisions = tuple(priced_replay(record, points)[1])
        decision = price_in(record, advisor_for(record.rules, points), round_, move)
        after = record._replace(moves=(*record.moves, move))
        if not record.awaits_second_try:
            decisions += (decision,)
            after = after._replace(first_choices=(*record.first_choices, move))
            if stop_a_mistake and decision.is_mistake:
                after = after._replace(moves=record.moves)
        return InView(after, after.replay(), decisions), decision


def resumed(record: Record) -> InView:
    shoe, round_ = list(stacked(record.rules.decks, record.cards)), record.replay()
    if record.system:
        find_system(record.system)
    if round_.outcome or len(shoe) != record.rules.decks * len(DECK):
        raise BadInput("its unfinished round cannot go on")
    return InView(record, round_, None)


def solve_for(rules: Rules, system: str) -> None:
    """Before saving a round, since nothing may be solved while other windows are locked out."""
    advisor_for(rules).solve()
    if system:
        book_for(rules, find_system(system))
