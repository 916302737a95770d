"""Learn: the guided game, the lessons for one game, the drills and the exam."""

from collections.abc import Iterator

from tui_blackjack.coach.teaching.course import PASS_MARK, Lesson, course_for
from tui_blackjack.coach.teaching.topics import QUESTIONS
from tui_blackjack.config.built_in import built_in_tables
from tui_blackjack.engine.cards import spell
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.learner import Learner
from tui_blackjack.reports.learning import example_of, saving_text
from tui_blackjack.reports.table_costs import choosing_a_table
from tui_blackjack.store.preferences import HAS_BEEN_GUIDED, LEARNING_FOR
from tui_blackjack.ui.pages import PAGES, Here
from tui_blackjack.ui.screens.common.browse_screen import BrowseScreen, Entry
from tui_blackjack.ui.screens.common.menu_screen import NUMBER_KEYS, Choice, ChoiceScreen
from tui_blackjack.ui.screens.common.reading_screens import SummaryScreen
from tui_blackjack.ui.screens.learning.drill_screen import lesson_screen
from tui_blackjack.ui.screens.learning.readiness_screen import ReadinessScreen

_GAMES = {
    "switch": "Two hands, and you may trade their second cards.",
    "single-deck": "One hand, from one deck. The simplest, if you are new.",
    "six-deck": "Ordinary blackjack, as most casinos deal it.",
}


class WhichGameScreen(ChoiceScreen):
    def __init__(self, here: Here) -> None:
        self._player = here.player
        choices = [
            Choice(built_in_tables()[name].title, about, f"learn('{name}')")
            for name, about in _GAMES.items()
        ]
        choices.append(
            Choice("Another", "Point at it in the list, and press L.", "app.choose_table")
        )
        super().__init__("Learn", "Which game are you learning for?", choices)
        self.menu.highlighted = int(here.player.is_new())

    async def action_learn(self, name: str) -> None:
        self._player.preferences[LEARNING_FOR] = name
        await self.app.run_action(("app", "jump", ("learn",)))


class CourseScreen(BrowseScreen):
    BINDINGS = NUMBER_KEYS

    def __init__(self, here: Here) -> None:
        self._learner = Learner(here.player, here.table)
        super().__init__("Learn", f"For {here.table.title}.")
        self.title_bar.note = here.table.title

    def table_in_view(self) -> Table:
        return self._learner.table

    def entries(self) -> Iterator[Entry]:
        is_guided = self._learner.player.preferences[HAS_BEEN_GUIDED]
        yield _page("guided")._replace(note="done" if is_guided else "start here")
        yield Entry("Lessons")
        for number, lesson in enumerate(course_for(self._learner.advisor)):
            yield self._lesson(number, lesson)
        yield Entry("Then")
        yield _page("drill")
        about = f"A map of what you know, and the exam.\n\n{self._learner.next_step().words}"
        yield Entry("The exam: am I ready?", "readiness", about, "Ts 6h|Td")
        yield Entry("For a real casino")
        about = "What each game costs, and which tables and side bets to walk past."
        yield Entry("Choosing a table", "tables", about, "As Kh")
        yield from map(_page, ("first_visit", "rehearsal", "learn_counting"))
        yield Entry("")
        yield _page("learning_for")

    def first_row(self) -> int:
        """At what is next."""
        learner = self._learner
        if learner.player.is_new():
            return 0
        topics = [each.topic for each in course_for(learner.advisor)]
        topic = learner.next_step().topic
        action = f"lesson({topics.index(topic)})" if topic in topics else "readiness"
        return [each.action for each in self.listed].index(action)

    async def action_pick(self, number: int) -> None:
        if number <= len(course_for(self._learner.advisor)):
            await self.action_lesson(number - 1)

    async def action_lesson(self, number: int) -> None:
        lesson = course_for(self._learner.advisor)[number]
        await self.app.push_screen(lesson_screen(self._learner, lesson))

    async def action_tables(self) -> None:
        table = self._learner.table
        await self.app.push_screen(SummaryScreen("Choosing a table", table, choosing_a_table()))

    async def action_readiness(self) -> None:
        await self.app.push_screen(ReadinessScreen(self._learner))

    def _lesson(self, number: int, lesson: Lesson) -> Entry:
        best = self._learner.best_score(lesson.topic)
        example = example_of(self._learner.advisor, lesson)
        about = f"A few rules, then {QUESTIONS} questions. {PASS_MARK} right is a pass."
        return Entry(
            label=lesson.topic.title,
            action=f"lesson({number})",
            about=f"{saving_text(lesson)}\n\n{about}",
            cards="|".join([*(spell(hand.cards) for hand in example.hands), str(example.up)]),
            key=str(number + 1) if number < 9 else "",
            note=""
            if best is None
            else "passed"
            if best >= PASS_MARK
            else f"{best} of {QUESTIONS}",
        )


def _page(name: str) -> Entry:
    return Entry(PAGES[name].title, f"app.open('{name}')", PAGES[name].about, PAGES[name].cards)
