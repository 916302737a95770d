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
    """One legal move in a hint, with its EV."""

    move: Move
    value: float
    hands: list[tuple[Hand, float]]  # at the switch, the two that make up the value


class Advisor:
    """The source of move values and hints for one set of rules.

    The table is read or solved when it is first needed, unless `values` is given. `points` names
    the switch points that the player is learning, and `keeps` is the size of the cache of answers.
    """

    def __init__(
        self, rules: Rules, values: EvTable | None = None, points: str = "simple", keeps: int = 8192
    ) -> None:
        self.rules = rules
        self.points = points
        self._given_values = values
        self._play_values = lru_cache(keeps)(partial(Advisor._ranked_values, proxy(self)))
        self.remembered: dict[object, Any] = {}  # the cache of `cached_on_advisor`

    @cached_property
    def solution(self) -> Solution:
        from tui_blackjack.solver.solution_cache import solution_for  # zipfile is slow to import

        return solution_for(self.rules)

    @cached_property
    def values(self) -> EvTable:
        return self._given_values or self.solution.values

    @property
    def point_list(self) -> SwitchPoints:
        """The switch points that the player is learning."""
        return self.solution.point_lists[POINT_LISTS[self.points]]

    @property
    def is_ready(self) -> bool:
        """Whether it can answer without waiting for the solver."""
        from tui_blackjack.solver.solution_cache import ready_solution

        if "solution" not in vars(self) and (solution := ready_solution(self.rules)):
            self.solution = solution
        return "solution" in vars(self)

    def solve(self) -> Solution:
        """Load or solve the table now, so that the first question does not wait."""
        return self.solution

    def move_values(self, position: Position) -> Mapping[Move, float]:
        """Return each legal move's EV in bets, best first. Keep and decline win ties."""
        if position.phase is IN_PLAY:
            return self._hand_move_values(position)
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

    def _hand_move_values(self, position: Position) -> Mapping[Move, float]:
        table = self.values
        _, (hand,), up, moves, split_hands, _ = position
        layer = layer_of(hand, split_hands)
        values = self._play_values(hand.values, up.value, moves, layer)
        if not table.heeds_suits or Move.HIT not in values:
            return values
        if in_suit := suited_share(self.rules, hand, [up]):
            gain = in_suit * table.suited_gain(hand.values, hand.suit, up.value, layer)
            return best_first({**values, Move.HIT: values[Move.HIT] + gain})
        return values

    def _ranked_values(
        self, hand: tuple[int, ...], up: int, moves: tuple[Move, ...], layer: Layer
    ) -> Mapping[Move, float]:
        values = self.values.values(hand, up, layer)
        return best_first({move: values[move] for move in moves})

    def _starting_value(self, hand: Hand, up: Card, funded: bool) -> float:
        table = self.values
        value = table.starting_value(hand, up.value, funded)
        if table.heeds_suits and suited_share(self.rules, hand):
            return max(value, self._hand_move_values(play_position(self.rules, hand, up))[Move.HIT])
        return value

    def best_move(self, position: Position) -> Move:
        return next(iter(self.move_values(position)))

    def hint(self, position: Position) -> list[HintRow]:
        """Return the legal moves with their values, best first."""
        if position.phase is Phase.SWITCH:
            return self.switch_rows(position, self._starting_value)
        return hint_rows(self.move_values(position))

    def switch_rows(self, position: Position, value: StartingValue) -> list[HintRow]:
        """Return the hint for keeping or switching, with each hand valued by `value`."""
        values = self.switch_values(position, value)
        options = self.switch_options(position)
        return [
            HintRow(move, whole, list(zip(options[move], values[move], strict=True)))
            for move, whole in best_first({m: sum(each) for m, each in values.items()}).items()
        ]

    def switch_options(self, position: Position) -> dict[Move, tuple[Hand, ...]]:
        """Return the two hands if kept, and if switched."""
        return {Move.KEEP: position.hands, Move.SWITCH: switched(self.rules, position.hands)}

    def switch_values(self, position: Position, value: StartingValue) -> dict[Move, list[float]]:
        """Return the two hands' values if kept, and if switched."""
        values: dict[Move, list[float]] = {}
        up = position.up
        for move, (left, right) in self.switch_options(position).items():
            for left_funded, right_funded in _FUNDED[position.spare_bets]:
                way = [value(left, up, left_funded), value(right, up, right_funded)]
                if move not in values or sum(way) > sum(values[move]):
                    values[move] = way
        return values

    def switch_points(self, position: Position) -> dict[Move, list[int]]:
        """Return the two hands' points if kept, and if switched."""
        score, up = self.point_list.score, position.up.value
        options = self.switch_options(position)
        return {move: [score(hand, up) for hand in hands] for move, hands in options.items()}

    def points_choice(self, position: Position) -> Move:
        """Return whether to switch or keep, going by the switch points."""
        points = self.switch_points(position)
        return Move.SWITCH if sum(points[Move.SWITCH]) > sum(points[Move.KEEP]) else Move.KEEP


def advisor_for(rules: Rules, points: str = "simple") -> Advisor:
    """Return the shared advisor for these rules."""
    return shared_advisor(rules, points if rules.can_switch else "simple")


@lru_cache(maxsize=32)
def shared_advisor(rules: Rules, points: str) -> Advisor:
    """Return a cached advisor. Call `advisor_for`, which normalises the arguments."""
    return Advisor(rules, points=points)


def solved_advisor(
    rules: Rules, seen: Iterable[int] = (), pairs: Collection[int] = VALUES
) -> Advisor:
    """Return an advisor from a new solve, which is neither shared nor saved."""
    from tui_blackjack.solver.calculation.build import solve

    return Advisor(rules, solve(rules, seen, pairs))


def best_first(values: Mapping[Move, float]) -> Mapping[Move, float]:
    """Sort moves by value, best first.

    Values that differ only in their last bits keep their order, on any processor.
    """
    return dict(sorted(values.items(), key=lambda item: -round(item[1], 10)))


def hint_rows(values: Mapping[Move, float]) -> list[HintRow]:
    return [HintRow(move, value, []) for move, value in best_first(values).items()]


def insurance_values(rules: Rules, position: Position, tens: float) -> Mapping[Move, float]:
    """Return the EVs of insuring and declining, given the share of tens unseen."""
    insure = insurance_value(rules, tens) * spots_in(rules, position)
    return best_first({Move.DECLINE: 0.0, Move.INSURE: insure})


def cached_on_advisor(
    compute: Callable[Concatenate[Advisor, _Arguments], _Answer],
) -> Callable[Concatenate[Advisor, _Arguments], _Answer]:
    """Cache a function's results on its advisor, so the cache does not keep that alive."""

    @wraps(compute)
    def cached(advisor: Advisor, /, *args: _Arguments.args, **named: _Arguments.kwargs) -> _Answer:
        if (key := (compute, args, *named.items())) not in advisor.remembered:
            advisor.remembered[key] = compute(advisor, *args, **named)
        answer: _Answer = advisor.remembered[key]
        return answer

    return cached
