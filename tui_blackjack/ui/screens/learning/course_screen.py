"""Learn: one path, from the guided game to the exam or a casino; and what is known so far."""

from collections.abc import Iterator

from textual.widget import Widget
from textual.widgets import Static

from tui_blackjack.coach.teaching.course import course_for
from tui_blackjack.coach.teaching.exam import EXAM
from tui_blackjack.coach.teaching.lesson_drills import PLACEMENT
from tui_blackjack.coach.teaching.topics import JUST_MISSED
from tui_blackjack.engine.cards import format_cards
from tui_blackjack.play.learning.learner import Learner
from tui_blackjack.play.learning.path import (
    Task,
    TaskKind,
    learning_path,
    minutes_left,
    next_task,
    offers_placement,
)
from tui_blackjack.reports.learning.course_text import (
    ABOUT_PLACEMENT,
    ABOUT_THE_EXAM,
    exam_results,
    example_of,
    knowledge_map,
    saving_text,
)
from tui_blackjack.reports.lobby.plan_text import trip_text
from tui_blackjack.ui.pages import PAGES, PageContext, action_for
from tui_blackjack.ui.screens.common.browse_screen import BrowseScreen, MenuEntry
from tui_blackjack.ui.screens.common.menu_screen import NUMBER_KEYS
from tui_blackjack.ui.screens.common.tabbed_screen import TabbedScreen
from tui_blackjack.ui.screens.learning.card_screen import SavedCardScreen, save_pocket_card
from tui_blackjack.ui.screens.learning.drill_screen import drill_screen, lesson_screen
from tui_blackjack.ui.screens.learning.goal_screens import TripScreen
from tui_blackjack.ui.widgets.scrolling_text import ScrollingText


def _page_entry(name: str) -> MenuEntry:
    return MenuEntry(PAGES[name].title, action_for(name), PAGES[name].about, PAGES[name].cards)


_ENTRIES = {
    TaskKind.GUIDED: _page_entry("guided"),
    TaskKind.FIRST_VISIT: _page_entry("first_visit"),
    TaskKind.MISSED: MenuEntry(
        "What you missed", "missed", "Those hands, until you know them.", "Ah 7c"
    ),
    TaskKind.EXAM: MenuEntry("The exam", "exam", ABOUT_THE_EXAM, "Ts 6h|Td"),
    TaskKind.REHEARSAL: _page_entry("rehearsal"),
    TaskKind.CARD: MenuEntry(
        "Your pocket card", "card", "Save one page to print, and take to the table.", "Td 6s|9h"
    ),
    TaskKind.BUDGET: _page_entry("plan")._replace(label="Your budget"),
}


class CourseScreen(BrowseScreen):
    """The Learn screen: the tasks of the player's course, with the cursor on the next one."""

    BINDINGS = NUMBER_KEYS

    def __init__(self, context: PageContext) -> None:
        self._page_context, self._learner = context, Learner(context.player, context.table)
        self._goal = context.player.goal_at(context.table)
        super().__init__("Learn", trip_text(self._goal), context.table)
        self.title_bar.note = context.table.title

    def entries(self) -> Iterator[MenuEntry]:
        path, goals = learning_path(self._learner), self._page_context.player.goals()
        upcoming = next_task(path)
        self.title_bar.figures = (("Minutes left", str(minutes_left(path))),) if upcoming else ()
        for task in path:
            if task is upcoming:
                note = f"next, {task.minutes} min"
            elif not task.is_done:
                note = task.so_far or ("skipped" if task.is_needless else f"{task.minutes} min")
            elif task.kind in (TaskKind.LESSON, TaskKind.EXAM, TaskKind.REHEARSAL):
                note = "passed"
            else:
                note = "done"
            yield self._entry(task)._replace(note=note)
            if task.kind is TaskKind.GUIDED and offers_placement(self._learner, path):
                yield MenuEntry(
                    PLACEMENT.title, "placement", ABOUT_PLACEMENT, "As Kh", note="optional"
                )
        if not upcoming:
            yield MenuEntry("Play it", "tables.play", "You are ready.", "As Kh", note="next")
        yield from (MenuEntry(""), _page_entry("drill"), _page_entry("knowledge"))
        if self._page_context.player.counts_cards():
            yield _page_entry("learn_counting")
        for goal in goals:
            if goal != self._goal:
                about = f"Your other game. {trip_text(goal)}"
                yield MenuEntry(f"Turn to {goal.table.title}", f"turn({goals.index(goal)})", about)
        if not self._goal.is_a_trip:
            yield _page_entry("learning_for")
            return
        yield MenuEntry("Change your trip", "change(False)", trip_text(self._goal), "Qh Qs")
        if len(goals) == 1:
            yield MenuEntry(
                "Add a second game", "change(True)", "To play on the same trip.", "8s 8h"
            )

    def first_row(self) -> int:
        return next(row for row, each in enumerate(self.listed) if each.note.startswith("next"))

    async def action_pick(self, number: int) -> None:
        for lesson in course_for(self._learner.advisor)[number - 1 : number]:
            await self.app.push_screen(lesson_screen(self._learner, lesson))

    async def action_missed(self) -> None:
        await self.app.push_screen(drill_screen(self._learner, JUST_MISSED))

    async def action_placement(self) -> None:
        await self.app.push_screen(drill_screen(self._learner, PLACEMENT))

    async def action_exam(self) -> None:
        await self.app.push_screen(drill_screen(self._learner, EXAM))

    async def action_card(self) -> None:
        context = self._page_context
        system = context.system if context.player.counts_at(context.table.rules) else None
        advisor = self._learner.advisor
        path = save_pocket_card(context.table, advisor, system, self._goal)
        self._learner.note_done(TaskKind.CARD)
        await self.app.push_screen(SavedCardScreen(self._goal, advisor, path))

    async def action_turn(self, number: int) -> None:
        """Change to the course for another of the player's goals."""
        for goal in self._page_context.player.goals()[number : number + 1]:
            self._page_context.player.select_goal(goal.table)
        await self.app.run_action("jump('learning.open')")

    async def action_change(self, is_another_game: bool) -> None:
        """Open the trip form, to change the trip or to add a second game."""
        await self.app.push_screen(
            TripScreen(self._page_context.player, "learning.budget", is_another_game)
        )

    def _entry(self, task: Task) -> MenuEntry:
        if not (lesson := task.lesson):
            return _ENTRIES[task.kind]
        advisor = self._learner.advisor
        number = [each.name for each in course_for(advisor)].index(lesson.name) + 1
        example = example_of(advisor, lesson)
        about = "A few rules, then questions until you know each of them."
        return MenuEntry(
            label=lesson.topic.title,
            action=f"pick({number})",
            about=f"{saving_text(lesson)}\n\n{about}",
            cards="|".join(
                [*(format_cards(hand.cards) for hand in example.hands), str(example.up)]
            ),
            key=str(number) if number <= len(NUMBER_KEYS) else "",
        )


class KnowledgeScreen(TabbedScreen):
    """A chart of the hands that the player has learnt, and their past exam results."""

    def __init__(self, context: PageContext) -> None:
        tabs = {"The chart": self._chart_tab, "Exams": self._exams_tab}
        super().__init__("What you know", context.table.title, tabs)
        self._learner = Learner(context.player, context.table)

    async def _chart_tab(self) -> Widget:
        return ScrollingText(
            Static(knowledge_map(self._learner.table.rules, self._learner.knowledge()))
        )

    async def _exams_tab(self) -> Widget:
        results = exam_results(self._learner.scores(EXAM))
        return ScrollingText(Static(results, classes="more"))
