"""Values on the very cards that are left, with every card that the player has seen taken out."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from threading import Lock

from tui_blackjack.engine import TEN, Card, Hand, Move, Phase, Position, Rules, Seen
from tui_blackjack.engine.playing import without_chips
from tui_blackjack.engine.shoe import unseen
from tui_blackjack.engine.view import play_position
from tui_blackjack.strategy.advisor import (
    Advisor,
    HintRow,
    advisor_for,
    hint_rows,
    insurance_values,
)
from tui_blackjack.strategy.odds import could_run_out


class Exact:
    """One position's values, solved once, by whichever thread first asks for them."""

    def __init__(
        self, rules: Rules, position: Position, seen: Seen, left: Sequence[float] = ()
    ) -> None:
        """`left` stands in for the unseen cards, and may hold fractions of them."""
        self.position = position
        self.unseen = left or unseen(rules, seen)
        self.rows: list[HintRow] | None = None  # once it is solved
        self.inexact: set[Move] = set()  # too few cards are left, so a full shoe's value stands in
        self._advisor = advisor_for(rules)
        self._solving = Lock()

    def solve(self) -> list[HintRow]:
        """The legal moves, best first."""
        with self._solving:
            self.rows = self.rows or self._hint()
        return self.rows

    def values(self) -> Mapping[Move, float]:
        return {row.move: row.value for row in self.solve()}

    def _hint(self) -> list[HintRow]:
        position, advisor = self.position, self._advisor
        if position.phase is Phase.INSURANCE:
            tens = self.unseen[TEN - 1] / sum(self.unseen)
            return hint_rows(insurance_values(advisor.rules, position, tens))
        hands = position.hands
        if position.phase is Phase.SWITCH:
            hands = sum(advisor.switch_options(position).values(), ())
        solved = self._solved(advisor, hands)
        if position.phase is Phase.PLAY:
            return hint_rows({move: solved[hands[0]][move] for move in position.moves})

        def starting_value(hand: Hand, up: Card, funded: bool) -> float:
            values = solved[hand]
            moves = values if funded else without_chips(advisor.rules, hand.facts, values)
            return max(values[move] for move in moves)

        return advisor.switch_rows(position, starting_value)

    def _solved(self, advisor: Advisor, hands: tuple[Hand, ...]) -> dict[Hand, dict[Move, float]]:
        from tui_blackjack.solver.calculation.positions import solve_hands

        rules, up, split_hands = advisor.rules, self.position.up, self.position.split_hands
        values = solve_hands(rules, self.unseen, up, hands, split_hands)
        for hand, by_move in zip(hands, values, strict=True):
            for move in by_move:
                # The discards would then come back, so a full shoe is the nearer.
                if could_run_out(rules, self.unseen, hand, up.value, move):
                    usual = advisor.move_values(play_position(rules, hand, up, split_hands))
                    by_move[move] = usual[move]
                    self.inexact.add(move)
        return dict(zip(hands, values, strict=True))


@lru_cache(maxsize=128)
def exact_for(rules: Rules, position: Position, seen: Seen) -> Exact:
    """The panel, the coach and a replay all ask here, so they share one solve."""
    return Exact(rules, position, seen)


def load_solver() -> None:
    """It takes far longer than any position, so a screen has it done before the first."""
    from tui_blackjack.solver.calculation.arrays import all_hands

    all_hands()
