"""The learning path, in lines of text."""

from collections.abc import Callable, Iterator
from functools import partial

from tui_blackjack.cli.plain.plain_drills import PlainDrill, PlainEtiquette, numbered, read_number
from tui_blackjack.cli.plain.plain_game import PlainRehearsal, choose_rehearsal
from tui_blackjack.cli.plain.plain_mode import PlainMode, run_plain_mode, say, say_topics
from tui_blackjack.cli.plain.text import chart_lines
from tui_blackjack.coach.teaching.course import Lesson
from tui_blackjack.coach.teaching.exam import EXAM
from tui_blackjack.coach.teaching.lesson_drills import PLACEMENT
from tui_blackjack.coach.teaching.topics import JUST_MISSED
from tui_blackjack.config.table_files import save_card
from tui_blackjack.config.tables import with_minimum
from tui_blackjack.engine import Phase, Table, chips, pluralise
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.learning import path
from tui_blackjack.play.learning.learner import Learner
from tui_blackjack.play.learning.path import Task, TaskKind
from tui_blackjack.play.lobby.plans import plan_trip, read_goal
from tui_blackjack.play.lobby.safer_trips import safer_trips
from tui_blackjack.play.table.rehearsal import open_rehearsal_session, rehearsal_of
from tui_blackjack.reports.common.rules_text import glossary, rules_in_full
from tui_blackjack.reports.learning.chart_tables import how_to_add_points, points_list
from tui_blackjack.reports.learning.course_text import ABOUT_THE_EXAM, next_text
from tui_blackjack.reports.learning.pocket_card import pocket_card
from tui_blackjack.reports.lobby import plan_text
from tui_blackjack.store.goals import Goal
from tui_blackjack.strategy.trips import read_trip

_TRIP_QUESTIONS = "The lowest bet?", "How much do you bring?", "How many hours of play?"


def learn_plain(player: Player, table: Table | None) -> None:
    """Offer a learning path in plain mode: by default, that of the game being learnt."""

    def play(lines: Iterator[str]) -> None:
        learnt = next((goal.table for goal in player.goals()), player.usual_table())
        _PlainCourse(player, table or learnt, lines).play(lines)

    run_plain_mode(player, play)


class _PlainCourse(PlainMode):
    def __init__(self, player: Player, table: Table, lines: Iterator[str]) -> None:
        self._player, self._lines = player, lines
        self._learner = Learner(player, table)

    @property
    def is_over(self) -> bool:
        return False

    @property
    def _goal(self) -> Goal:
        return self._player.goal_at(self._learner.table)

    def welcome(self) -> None:
        self._player.select_goal(self._learner.table)
        say(f"Learn. {plan_text.trip_text(self._goal)}")
        self._list_steps()

    def prompt(self) -> None:
        keys = "An empty line goes on, a number takes that step, ? lists them, and Q quits."
        say(f"{next_text(self._learner)} {keys}")

    def handle_line(self, line: str) -> None:
        if line in ("?", "help"):
            self._list_steps()
        elif line:
            steps = self._steps()
            _, take = steps[read_number(line, len(steps)) - 1]
            take()
        elif task := path.next_task(path.learning_path(self._learner)):
            self._take(task)

    def _list_steps(self) -> None:
        say(*numbered([label for label, _ in self._steps()]))
        if minutes := path.minutes_left(path.learning_path(self._learner)):
            say(f"About {pluralise(minutes, 'minute')} left.")

    def _steps(self) -> list[tuple[str, Callable[[], None]]]:
        tasks = path.learning_path(self._learner)
        steps: list[tuple[str, Callable[[], None]]] = [
            (_label(task), partial(self._take, task)) for task in tasks
        ]
        if path.offers_placement(self._learner, tasks):
            label = "Skip what you know, by a short test of ordinary blackjack."
            steps.append((label, lambda: PlainDrill(self._learner, PLACEMENT).play(self._lines)))
        trip = "Change your trip." if self._goal.is_a_trip else "Get ready for a casino trip."
        return [*steps, (trip, self._ask_for_a_trip)]

    def _take(self, task: Task) -> None:
        learner, lines = self._learner, self._lines
        match task.kind:
            case TaskKind.BUDGET:
                self._budget()
            case TaskKind.GUIDED:
                say_topics([*rules_in_full(learner.table), *glossary().items()])
                self._player.note_guided_game()
            case TaskKind.LESSON if task.lesson:
                self._read_out(task.lesson)
                PlainDrill(learner, task.lesson.topic).play(lines)
            case TaskKind.FIRST_VISIT:
                PlainEtiquette(learner).play(lines)
            case TaskKind.MISSED:
                PlainDrill(learner, JUST_MISSED).play(lines)
            case TaskKind.EXAM:
                say(ABOUT_THE_EXAM)
                PlainDrill(learner, EXAM).play(lines)
            case TaskKind.REHEARSAL:
                if chosen := choose_rehearsal(self._player, rehearsal_of(self._goal), lines):
                    rehearsal = self._player.begin_rehearsal(chosen)
                    PlainRehearsal(open_rehearsal_session(self._player, rehearsal)).play(lines)
            case TaskKind.CARD:
                self._card()

    def _read_out(self, lesson: Lesson) -> None:
        advisor = self._learner.advisor
        say(lesson.introduction, *(f"{rule}." for rule in lesson.rules))
        if lesson.topic.phase is Phase.SWITCH:
            say(f"For a close call: {how_to_add_points(advisor)}", points_list(advisor).plain)
            self._player.mark_points_seen()
        elif lesson.differences and self._learner.knows_ordinary_blackjack():
            say("This differs from the six-deck game:", *(f"{d}." for d in lesson.differences))

    def _ask_for_a_trip(self) -> None:
        figures = []
        for question in _TRIP_QUESTIONS:
            say(question)
            if (answer := next(self._lines, "q")) in ("q", "quit"):
                return
            figures.append(answer)
        self._change_trip(read_goal(self._learner.table, *figures))
        self._budget()

    def _change_trip(self, goal: Goal) -> None:
        others = [each for each in self._player.goals() if each.is_a_trip and each != self._goal]
        self._player.add_trip(goal, others)
        self._learner = Learner(self._player, goal.table)

    def _budget(self) -> None:
        table, bet, bankroll, hours = self._goal
        rules = with_minimum(table, bet).rules
        trip = read_trip(rules, chips(bet), str(hours), None, chips(bankroll), None)
        plan, safer = (
            plan_trip(trip, self._player.totals_for_rules(rules)),
            safer_trips(table, trip),
        )
        say(plan_text.risk_lead(plan), *plan_text.plan_lines(plan))
        say(plan_text.safer_heading(plan, safer))
        if safer:
            say(*numbered([f"{plan_text.safer_text(each, trip)}." for each in safer]))
            say("Type a number to take one. An empty line keeps your plan.")
            if (answer := next(self._lines, "q")) in ("q", "quit"):
                return
            if answer:
                self._change_trip(safer[read_number(answer, len(safer)) - 1].goal)
                say(plan_text.trip_text(self._goal))
        self._learner.note_done(TaskKind.BUDGET)

    def _card(self) -> None:
        table, advisor = self._learner.table, self._learner.advisor
        saved = save_card(table.title, pocket_card(table, advisor, goal=self._goal))
        say(plan_text.budget_text(self._goal), *chart_lines(advisor))
        say(f"To print it, open this in a browser: {saved}")
        self._learner.note_done(TaskKind.CARD)


def _label(task: Task) -> str:
    state = "done" if task.is_done else pluralise(task.minutes, "minute")
    return f"{task.doing.capitalize()}: {state}."
