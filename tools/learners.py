"""Simulated learners who take the real learning path: `python -m tools.learners [TABLE ...]`."""

import argparse
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from random import Random
from statistics import median
from typing import NamedTuple

from tui_blackjack.coach.judging.prices import price_move
from tui_blackjack.coach.teaching.course import course_for
from tui_blackjack.coach.teaching.drills import DRILL_BET, Drill, similarity_key
from tui_blackjack.coach.teaching.exam import EXAM, Exam, passes
from tui_blackjack.coach.teaching.first_visit import etiquette_questions
from tui_blackjack.coach.teaching.lesson_drills import PLACEMENT
from tui_blackjack.coach.teaching.topics import JUST_MISSED, Subject, Topic, subject_at
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine import CHIP, Move, Phase, Position, Round, shuffled
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.learning.learner import Learner
from tui_blackjack.play.learning.path import TaskKind, learning_path, next_task
from tui_blackjack.play.lobby.plans import read_goal
from tui_blackjack.play.table.rehearsal import open_rehearsal_session, rehearsal_of
from tui_blackjack.reports.learning.course_text import MISSES_EXPLAINED
from tui_blackjack.store.database import Database
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import taught_move

_CORRECTIONS_TO_LEARN = 2
_ROUNDS_PRICED = 3_000
_GOOD, _POOR = 0.0025, 0.02  # of the bets, lost to mistakes


class Student:
    """A player who has a share of the chart's cells wrong, and slips now and then.

    In a wrong cell they make the second-best move. Two corrections on a rule teach all its cells.
    The switch counts as one rule, with a cell for each card that the dealer shows. A player who
    goes by feel instead has a fixed error in each move's value, of deviation `misjudges_by` bets.
    """

    def __init__(
        self,
        advisor: Advisor,
        seed: int,
        wrong_share: float,
        slip_rate: float,
        misjudges_by: float = 0.0,
    ) -> None:
        self.slip_rate = slip_rate
        self._advisor, self._misjudges_by = advisor, misjudges_by
        self._source = source = Random(seed)
        self._is_wrong = defaultdict[object, bool](lambda: source.random() < wrong_share)
        self._errors = defaultdict[object, float](lambda: source.gauss(0, misjudges_by))
        self._corrections = Counter[object]()

    def choose(self, position: Position) -> Move:
        usual = self.usual_move(position)
        others = [move for move in position.moves if move is not usual]
        return self._source.choice(others) if self._source.random() < self.slip_rate else usual

    def usual_move(self, position: Position) -> Move:
        subject, right, values = _facts(self._advisor, position)
        cell = subject, position.up.value
        if self._misjudges_by:
            return max(values, key=lambda move: values[move] + self._errors[cell, move])
        if not self._is_wrong[cell]:
            return right
        has_learnt = self._corrections[self._rule_for(position)] >= _CORRECTIONS_TO_LEARN
        return right if has_learnt else next(move for move in values if move is not right)

    def correct(self, position: Position) -> None:
        self._corrections[self._rule_for(position)] += 1

    def _rule_for(self, position: Position) -> object:
        subject = subject_at(position)
        if isinstance(subject, Phase):
            return subject
        return _rules_by_row(self._advisor).get(subject[0], subject[0])


@cache
def _facts(advisor: Advisor, position: Position) -> tuple[Subject, Move, dict[Move, float]]:
    """Return a position's subject, its taught move, and each legal move's value, best first."""
    values = advisor.move_values(position)
    legal = {move: value for move, value in values.items() if move in position.moves}
    return subject_at(position), taught_move(advisor, position), legal


@cache
def _rules_by_row(advisor: Advisor) -> dict[object, str]:
    """Map each row of the chart to the last rule of thumb that covers it."""
    skills = (skill for lesson in course_for(advisor) for skill in lesson.skills)
    return {row: skill.rule for skill in skills for row, _ in skill.cells}


def _learner_with_a_trip(name: str, seed: int) -> Learner:
    player, table = Player(Database(None), seed), find_table(name)
    player.add_trip(read_goal(table, "15", "4000", "4"), [])
    return Learner(player, table)


def _take(learner: Learner, student: Student, topic: Topic) -> Drill:
    """Answer a drill to its end. An exam corrects only the misses that its result explains."""
    drill = learner.drill(topic)
    while position := drill.next_position():
        verdict = drill.answer(position, student.choose(position))
        if verdict.decision.is_mistake and topic != EXAM:
            student.correct(position)
    if isinstance(drill, Exam):
        for miss, _ in drill.costs[:MISSES_EXPLAINED]:
            student.correct(miss.position)
    learner.finish(drill)
    return drill


def _rehearse(learner: Learner, student: Student) -> None:
    player = learner.player
    rehearsal = player.begin_rehearsal(rehearsal_of(player.goal_at(learner.table)))
    session = open_rehearsal_session(player, rehearsal)
    while not session.is_finished:
        if position := session.rounds.position:
            session.play(student.choose(position))
        else:
            session.deal()
    for past in session.finish().mistakes:
        student.correct(past.mistake.position)


def walk_path(name: str, wrong_share: float, slip_rate: float, seed: int) -> tuple[int, int]:
    """Return the answers and the rehearsals that a student needs to finish the path."""
    learner = _learner_with_a_trip(name, seed)
    student = Student(learner.advisor, seed, wrong_share, slip_rate)
    answers = 0 if wrong_share else len(_take(learner, student, PLACEMENT).decisions)
    rehearsals = 0
    topics = {TaskKind.EXAM: EXAM, TaskKind.MISSED: JUST_MISSED}
    while task := next_task(learning_path(learner)):
        if topic := task.lesson.topic if task.lesson else topics.get(task.kind):
            answers += len(_take(learner, student, topic).decisions)
        elif task.kind is TaskKind.REHEARSAL:
            _rehearse(learner, student)
            rehearsals += 1
        elif task.kind is TaskKind.GUIDED:
            learner.player.note_guided_game()
        else:
            if task.kind is TaskKind.FIRST_VISIT:
                answers += len(etiquette_questions(learner.table.rules))
            learner.note_done(task.kind)
    return answers, rehearsals


class _Choice(NamedTuple):
    """A position's share of the hands played, and what each wrong move there loses."""

    position: Position
    share: float
    losses: dict[Move, float]


@cache
def _choices_met(advisor: Advisor) -> list[_Choice]:
    """Return the decisions of many rounds, with one example of each play on each chart cell."""
    rules, source = advisor.rules, Random(0)
    met: dict[object, list[Position]] = {}
    for _ in range(_ROUNDS_PRICED):
        round_ = Round(rules, rules.min_bet * CHIP, shuffled(rules, source))
        while not round_.outcome:
            position = round_.position()
            met.setdefault((similarity_key(position), position.moves), []).append(position)
            round_.play(taught_move(advisor, position))

    def losses(position: Position) -> dict[Move, float]:
        priced = (price_move(advisor, position, move, DRILL_BET) for move in position.moves)
        return {each.move: each.loss if each.is_mistake else 0.0 for each in priced}

    hands = _ROUNDS_PRICED * rules.hands
    return [_Choice(alike[0], len(alike) / hands, losses(alike[0])) for alike in met.values()]


def _true_cost(advisor: Advisor, student: Student) -> float:
    """Return the share of their bets that a student's mistakes cost in the long run."""
    cost = 0.0
    for position, share, losses in _choices_met(advisor):
        slip = sum(losses.values()) / max(len(losses) - 1, 1)
        usual = losses[student.usual_move(position)]
        cost += share * (usual + student.slip_rate * (slip - usual))
    return cost


def draw_student(advisor: Advisor, is_good: bool, seed: int) -> tuple[Student, float]:
    """Draw a good or a poor player, with their true cost. Odd seeds play by feel."""
    source = Random(seed)
    while True:
        traits = advisor, source.getrandbits(32)
        slip_rate = source.uniform(0, 1 / 200)
        if seed % 2:
            misjudges_by = source.uniform(0, 0.05) if is_good else source.uniform(0.1, 0.3)
            student = Student(*traits, 0, slip_rate, misjudges_by)
        else:
            wrong_share = source.uniform(0, 0.02) if is_good else source.uniform(0.03, 1 / 3)
            student = Student(*traits, wrong_share, slip_rate)
        cost = _true_cost(advisor, student)
        if cost < _GOOD if is_good else cost > _POOR:
            return student, cost


def first_try(name: str, is_good: bool, seed: int) -> tuple[float, bool]:
    """Return a good or a poor player's true cost, and whether they pass their first exam."""
    learner = _learner_with_a_trip(name, seed)
    student, cost = draw_student(learner.advisor, is_good, seed)
    _take(learner, student, EXAM)
    return cost, passes(learner.scores(EXAM)[0])


def report(name: str, seeds: range, pool: ProcessPoolExecutor) -> None:
    print(name)
    for who, traits in (("knows everything", (0, 0)), ("a third wrong", (1 / 3, 1 / 200))):
        answers, rehearsals = zip(*pool.map(partial(walk_path, name, *traits), seeds), strict=True)
        print(
            f"  {who}: median {median(answers):g} answers, most {max(answers)}; "
            f"{rehearsals.count(1) / len(seeds):.1%} need one rehearsal",
            flush=True,
        )
    for who, is_good in ((f"under {_GOOD:.2%}", True), (f"over {_POOR:.0%}", False)):
        costs, results = zip(*pool.map(partial(first_try, name, is_good), seeds), strict=True)
        print(
            f"  mistakes cost {who} (median {median(costs):.2%}): "
            f"{sum(results) / len(seeds):.1%} pass the first exam",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=["switch-vegas", "single-deck"])
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=0)
    args = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for name in args.tables:
            report(name, range(args.first_seed, args.first_seed + args.seeds), pool)


if __name__ == "__main__":
    main()
