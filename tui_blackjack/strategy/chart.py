"""The strategy chart: the best play when only a hand's total is looked at, with a few marks."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from tui_blackjack.engine import UP_CARDS, Hand, Move, Phase, Position, Rules, value_name
from tui_blackjack.engine.hands import hand_of, trio_card
from tui_blackjack.engine.moves import IN_PLAY
from tui_blackjack.engine.playing import after_switch
from tui_blackjack.strategy.advisor import Advisor, cached_on_advisor
from tui_blackjack.strategy.chart_rows import (
    EVERY_ROW,
    Cell,
    ChartRow,
    cell_of,
    positions_in,
    two_card_hands,
)

# Each mark for a hand that could make 6-7-8 or 7-7-7: a suit to try it in, and those it covers.
TRIO_MARKS = {"*": ("", ("", *"shdc")), "'": ("h", tuple("shdc")), '"': ("s", ("s",))}
_MOST_CARDS_MARKED = 6
_MIN_GAIN_FOR_MARK = 0.002  # bets, on each hand that it covers


class CellMarks(NamedTuple):
    """The footnotes on one square of the strategy chart, which mark exceptions to its move."""

    cards: int = 0  # with this many or more
    trio: str = ""  # one of TRIO_MARKS
    stands: bool = False

    @property
    def move(self) -> Move:
        return Move.STAND if self.stands else Move.HIT

    def __str__(self) -> str:
        prefix = "s" if self.stands else ""
        return f"{prefix}{self.cards or ''}{self.trio}"

    def apply_to(self, hand: Hand) -> bool:
        """Return whether the marks overrule the cell for this hand."""
        in_suit = self.trio and trio_card(hand.drawn) and hand.suit in TRIO_MARKS[self.trio][1]
        return bool(in_suit or 0 < self.cards <= len(hand.cards))


class ChartException(NamedTuple):
    """A two-card hand whose exact cards call for another move than its row does."""

    hand: Hand
    up: int
    move: Move
    chart_move: Move


class Chart(NamedTuple):
    """A strategy chart: each cell's ranked moves and marks, and the hands that are exceptions."""

    ranked: dict[Cell, tuple[Move, ...]]  # best first; none if no hand can be in the cell
    marks: dict[Cell, CellMarks]
    departures: list[ChartException]

    @property
    def has_free_hands(self) -> bool:
        return any(moves for (row, _), moves in self.ranked.items() if row.free)

    def code(self, row: ChartRow, up: int, without: Collection[Move] = ()) -> str:
        """Return a cell's code: S, H or P; or D or R, with what to do if that is not allowed."""
        if not (ranked := [move for move in self.ranked[row, up] if move not in without]):
            return ""
        otherwise = next(m for m in ranked if m in (Move.HIT, Move.STAND, Move.SPLIT))
        if (best := ranked[0]) is Move.DOUBLE:
            return "Dh" if ranked.index(Move.HIT) < ranked.index(Move.STAND) else "Ds"
        return best.letter.upper() + ("" if best is otherwise else otherwise.letter)

    def marked(self, row: ChartRow, up: int) -> str:
        """Return a cell's code with its marks, as printed: S4, or S6' with both.

        Marks leave no room for the code's small letter.
        """
        code = self.code(row, up)
        marks = str(self.marks[row, up])
        return code[:1] + marks if marks else code


@cached_on_advisor
def chart_for(advisor: Advisor) -> Chart:
    cells = [(row, up) for row in EVERY_ROW for up in UP_CARDS]
    ranked = {cell: _ranked(advisor, cell) for cell in cells}
    departures = []
    for row, up in cells:
        if row.free:
            continue
        for position in positions_in(advisor.rules, (row, up), cards=2):
            best = advisor.best_move(position)
            taught = _chart_move(advisor, (row, up), position)
            if best is not taught:
                departures.append(ChartException(position.hands[0], up, best, taught))
    return Chart(ranked, {cell: marks_in(advisor, cell) for cell in cells}, departures)


@cached_on_advisor
def _ranked(advisor: Advisor, cell: Cell) -> tuple[Move, ...]:
    totals: dict[Move, float] = defaultdict(float)
    positions = positions_in(advisor.rules, cell)
    if advisor.rules.bonus_21:  # the hands that could make 6-7-8 get a mark of their own
        plain = {p: chance for p, chance in positions.items() if not trio_card(p.hands[0].drawn)}
        positions = plain or positions
    for position, chance in positions.items():
        for move, value in advisor.move_values(position).items():
            totals[move] += chance * value
    for_all = [move for move in totals if all(move in each.moves for each in positions)]
    return tuple(sorted(for_all, key=lambda move: -totals[move]))


def has_marks(rules: Rules) -> bool:
    """Return whether a rule may pay for a hand's length or suits, so the chart needs marks."""
    return bool(rules.charlie or rules.bonus_21 or rules.boosts)


@cached_on_advisor
def marks_in(advisor: Advisor, cell: Cell) -> CellMarks:
    """Work out the marks for one cell."""
    rules = advisor.rules
    ranked = _ranked(advisor, cell)
    if not has_marks(rules) or Move.HIT not in ranked:
        return CellMarks()
    stands = bool(rules.boosts) and ranked.index(Move.HIT) < ranked.index(Move.STAND)
    marked = CellMarks(stands=stands).move
    if ranked[0] is marked:
        return CellMarks()

    def gain(position: Position) -> float:
        values = advisor.move_values(position)
        return values[marked] - values[next(move for move in ranked if move in values)]

    gained = 0.0
    covered = 0.0
    best = (0.0, 0)
    for cards in range(_MOST_CARDS_MARKED, 2, -1):
        for position, chance in positions_in(rules, cell, cards).items():
            gained += chance * gain(position)
            covered += chance
        best = max(best, (gained - _MIN_GAIN_FOR_MARK * covered, cards if gained > 0 else 0))
    if stands:
        return CellMarks(best[1], stands=bool(best[1]))
    starts = [each for each in positions_in(rules, cell, 2) if trio_card(each.hands[0].drawn)]
    trios = (
        mark
        for mark, (suit, _) in TRIO_MARKS.items()
        if rules.bonus_21 and starts and gain(in_suit(starts[0], suit)) > 0
    )
    return CellMarks(best[1], next(trios, ""))


def in_suit(position: Position, suit: str) -> Position:
    """Return the position with all of its hand's cards in one suit."""
    (hand,) = position.hands
    cards = tuple(card._replace(suit=suit) for card in hand.cards)
    return position._replace(hands=(replace(hand, cards=cards),))


def is_marked(advisor: Advisor, position: Position) -> bool:
    """Return whether a mark overrules the position's cell."""
    return marks_in(advisor, cell_of(position)).apply_to(position.hands[0])


def _chart_move(advisor: Advisor, cell: Cell, position: Position) -> Move:
    marks, usual = _marks_and_move(advisor, cell, position.moves)
    if marks.apply_to(position.hands[0]) and marks.move in position.moves:
        return marks.move
    return usual or advisor.best_move(position)


@cached_on_advisor
def _marks_and_move(
    advisor: Advisor, cell: Cell, moves: tuple[Move, ...]
) -> tuple[CellMarks, Move | None]:
    return marks_in(advisor, cell), next((m for m in _ranked(advisor, cell) if m in moves), None)


def taught_move(advisor: Advisor, position: Position) -> Move:
    """Return the move of a player who follows the chart and the points, and never insures."""
    if position.phase is IN_PLAY:
        return _chart_move(advisor, cell_of(position), position)
    return advisor.points_choice(position) if position.phase is Phase.SWITCH else Move.DECLINE


def starting_hand_values(advisor: Advisor) -> dict[str, dict[int, float]]:
    """Return every starting hand's EV against every up card, for deciding a switch."""
    rules = advisor.rules
    hands = sorted(two_card_hands(), key=lambda h: (len(set(h.values)) == 1, h.soft, h.total))
    named = {hand_name(hand): hand for hand in hands}
    tells_switched = any(boost.switched is not None for boost in rules.boosts)
    if rules.can_switch:
        for name, hand in list(named.items()):
            if tells_switched or (hand.blackjack and not rules.switched_blackjack):
                named[f"{name} switched"] = hand_of(*hand.cards, past=after_switch(rules))
    return {
        name: {up: advisor.values.starting_value(hand, up) for up in UP_CARDS}
        for name, hand in named.items()
    }


def hand_name(hand: Hand) -> str:
    """Format a hand's values with the higher card first, as "A,7"."""
    return ",".join(map(value_name, sorted(hand.values, key=UP_CARDS.index, reverse=True)))
