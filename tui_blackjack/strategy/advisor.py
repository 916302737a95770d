"""One set of rules with its values: all advice comes through here."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property, lru_cache, partial, wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, assert_never
from weakref import proxy

from tui_blackjack.engine import VALUES, Card, Hand, Move, Phase, Position, Rules
from tui_blackjack.engine.moves import IN_PLAY
from tui_blackjack.engine.playing import switched
from tui_blackjack.engine.view import play_position, spots_in
from tui_blackjack.solver.ev_table import EvTable, Layer, layer_of, suited_share
from tui_blackjack.solver.solution import Solution, SwitchPoints
from tui_blackjack.strategy.odds import insurance_value, ten_chance

# Which of the two hands may double or split, by the number of spare bets.
_FUNDED = {0: [(False, False)], 1: [(True, False), (False, True)], 2: [(True, True)]}
POINT_LISTS = {"simple": "simple-points", "full": "points"}  # their names in a solution
StartingValue = Callable[[Hand, Card, bool], float]  # against an up card, with chips or without

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")


class HintRow(NamedTuple):
    move: Move
    value: float
    hands: list[tuple[Hand, float]]  # at the switch, the two that make up the value


class Advisor:
    """The table is read, or solved, when it is first needed. `values` stands in for its own.

    `points` is the list of switch points that the player is learning. It `keeps` so many answers.
    """

    def __init__(
        self, rules: Rules, values: EvTable | None = None, points: str = "simple", keeps: int = 8192
    ) -> None:
        self.rules = rules
        self.points = points
        self._given_values = values
        self._play_values = lru_cache(keeps)(partial(Advisor._ranked_values, proxy(self)))
        self.remembered: dict[object, Any] = {}  # what follows from its values, for `remembered`

    @cached_property
    def solution(self) -> Solution:
        from tui_blackjack.solver.solution_cache import solution_for  # zipfile is slow to import

        return solution_for(self.rules)

    @cached_property
    def values(self) -> EvTable:
        return self._given_values or self.solution.values

    @property
    def point_list(self) -> SwitchPoints:
        return self.solution.point_lists[POINT_LISTS[self.points]]

    @property
    def is_ready(self) -> bool:
        """Whether it can answer without waiting for the solver."""
        from tui_blackjack.solver.solution_cache import ready_solution

        if "solution" not in vars(self) and (solution := ready_solution(self.rules)):
            self.solution = solution
        return "solution" in vars(self)

    def solve(self) -> Solution:
        """For waiting now, and not at the first question."""
        return self.solution

    def move_values(self, position: Position) -> Mapping[Move, float]:
        """Each legal move's EV in bets, best first. In a dead heat, keep and decline come first."""
        if position.phase is IN_PLAY:
            return self._on_a_hand(position)
        match position.phase:
            case Phase.SWITCH:
                both = self.switch_values(position, self._starting_value)
                (keep, (a, b)), (switch, (c, d)) = both.items()
                if c + d > a + b:
                    return {switch: c + d, keep: a + b}
                return {keep: a + b, switch: c + d}
            case Phase.INSURANCE:
                return insurance_values(self.rules, position, ten_chance(self.rules, position))
            case Phase.OVER:
                return {}
            case _:
                assert_never(position.phase)

    def _on_a_hand(self, position: Position) -> Mapping[Move, float]:
        table, (_, (hand,), up, moves, split_hands, _) = self.values, position
        layer = layer_of(hand, split_hands)
        values = self._play_values(hand.values, up.value, moves, layer)
        in_suit = table.heeds_suits and Move.HIT in values and suited_share(self.rules, hand, [up])
        if in_suit:
            gain = in_suit * table.suited_gain(hand.values, hand.suit, up.value, layer)
            return best_first({**values, Move.HIT: values[Move.HIT] + gain})
        return values

    def _ranked_values(
        self, hand: tuple[int, ...], up: int, moves: tuple[Move, ...], layer: Layer
    ) -> Mapping[Move, float]:
        values = self.values.values(hand, up, layer)
        return best_first({move: values[move] for move in moves})

    def _starting_value(self, hand: Hand, up: Card, funded: bool) -> float:
        value = (table := self.values).starting_value(hand, up.value, funded)
        if table.heeds_suits and suited_share(self.rules, hand):
            return max(value, self._on_a_hand(play_position(self.rules, hand, up))[Move.HIT])
        return value

    def best_move(self, position: Position) -> Move:
        return next(iter(self.move_values(position)))

    def hint(self, position: Position) -> list[HintRow]:
        """The legal moves, best first."""
        if position.phase is Phase.SWITCH:
            return self.switch_rows(position, self._starting_value)
        return hint_rows(self.move_values(position))

    def switch_rows(self, position: Position, value: StartingValue) -> list[HintRow]:
        values, options = self.switch_values(position, value), self.switch_options(position)
        return [
            HintRow(move, whole, list(zip(options[move], values[move], strict=True)))
            for move, whole in best_first({m: sum(each) for m, each in values.items()}).items()
        ]

    def switch_options(self, position: Position) -> dict[Move, tuple[Hand, ...]]:
        return {Move.KEEP: position.hands, Move.SWITCH: switched(self.rules, position.hands)}

    def switch_values(self, position: Position, value: StartingValue) -> dict[Move, list[float]]:
        """The two hands' values if kept, and if switched."""
        values: dict[Move, list[float]] = {}
        up = position.up
        for move, (left, right) in self.switch_options(position).items():
            for left_funded, right_funded in _FUNDED[position.spare_bets]:
                way = [value(left, up, left_funded), value(right, up, right_funded)]
                if move not in values or sum(way) > sum(values[move]):
                    values[move] = way
        return values

    def switch_points(self, position: Position) -> dict[Move, list[int]]:
        """The two hands' points if kept, and if switched."""
        score, up = self.point_list.score, position.up.value
        options = self.switch_options(position)
        return {move: [score(hand, up) for hand in hands] for move, hands in options.items()}

    def points_choice(self, position: Position) -> Move:
        points = self.switch_points(position)
        return Move.SWITCH if sum(points[Move.SWITCH]) > sum(points[Move.KEEP]) else Move.KEEP


def advisor_for(rules: Rules, points: str = "simple") -> Advisor:
    return shared_advisor(rules, points if rules.can_switch else "simple")


@lru_cache(maxsize=32)
def shared_advisor(rules: Rules, points: str) -> Advisor:
    return Advisor(rules, points=points)


def solved_advisor(
    rules: Rules, seen: Iterable[int] = (), pairs: Collection[int] = VALUES
) -> Advisor:
    """From a new solve, which is neither shared nor saved."""
    from tui_blackjack.solver.calculation.build import solve

    return Advisor(rules, solve(rules, seen, pairs))


def best_first(values: Mapping[Move, float]) -> Mapping[Move, float]:
    """Values that differ only in their last bits keep their order, on any processor."""
    return dict(sorted(values.items(), key=lambda item: -round(item[1], 10)))


def hint_rows(values: Mapping[Move, float]) -> list[HintRow]:
    return [HintRow(move, value, []) for move, value in best_first(values).items()]


def insurance_values(rules: Rules, position: Position, tens: float) -> Mapping[Move, float]:
    insure = insurance_value(rules, tens) * spots_in(rules, position)
    return best_first({Move.DECLINE: 0.0, Move.INSURE: insure})


def cached_on_advisor(
    work_out: Callable[Concatenate[Advisor, _Arguments], _Answer],
) -> Callable[Concatenate[Advisor, _Arguments], _Answer]:
    """The answers are kept by the advisor, so that they do not keep it in memory."""

    @wraps(work_out)
    def recall(advisor: Advisor, /, *args: _Arguments.args, **_: _Arguments.kwargs) -> _Answer:
        if (key := (work_out, args)) not in advisor.remembered:
            advisor.remembered[key] = work_out(advisor, *args, **_)
        answer: _Answer = advisor.remembered[key]
        return answer

    return recall
