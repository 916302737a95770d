"""How a stop's favours and twist change the right play."""

from collections import defaultdict
from collections.abc import Iterator

from tui_blackjack.coach.judging.phrases import up_cards
from tui_blackjack.engine.cards import UP_CARDS
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.rules import Rules
from tui_blackjack.play.tour.valuing import advisor_at, ordinary_advisor
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import chart_for
from tui_blackjack.strategy.chart_rows import ROWS, Cell, Row, positions_in


def new_play(rules: Rules) -> str:
    """The one that gains most on the ordinary chart, such as "hit 17 against 2 to 6".

    Empty if no play changes.
    """
    ordinary, here = ordinary_advisor(), advisor_at(rules)
    gains: dict[tuple[Row, Move], dict[int, float]] = defaultdict(dict)
    for cell in ((row, up) for row in ROWS for up in UP_CARDS):
        values = dict(_values_in(here, cell))
        move, usual = (
            max(values, key=values.__getitem__, default=None),
            chart_for(ordinary).ranked[cell],
        )
        was = next((each for each in usual if each in values), None)
        if move and was and move is not was:
            gains[cell[0], move][cell[1]] = values[move] - values[was]
    if not gains:
        return ""
    (row, move), ups = max(gains.items(), key=lambda each: sum(each[1].values()))
    hand = row.label if row.section == "hard" else row
    against = "anything" if len(ups) == len(UP_CARDS) else up_cards(list(ups))
    return f"{move}{' on' * (move is Move.STAND)} {hand} against {against}"


def _values_in(advisor: Advisor, cell: Cell) -> Iterator[tuple[Move, float]]:
    """Each move's, weighted by the chance of the hands in the cell."""
    positions = positions_in(advisor.rules, cell)
    for move in next(iter(positions)).moves if positions else ():
        yield move, sum(advisor.move_values(p)[move] * chance for p, chance in positions.items())
