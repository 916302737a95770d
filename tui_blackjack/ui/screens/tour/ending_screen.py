"""The end of a tour, won or lost."""

from functools import partial

from rich.console import Group, RenderableType
from rich.table import Column
from rich.text import Text
from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Static

from tui_blackjack.play.tour.controller import TourController
from tui_blackjack.play.tour.evaluator import NotReady
from tui_blackjack.play.tour.seeds import NEWEST
from tui_blackjack.play.tour.state import TourState
from tui_blackjack.play.tour.steps import DRIVE_ON
from tui_blackjack.play.tour.tour_config import favours_of
from tui_blackjack.reports.common.columns import aligned_columns
from tui_blackjack.reports.tour import ending_text
from tui_blackjack.reports.tour.choices import ChoiceCard, favour_card
from tui_blackjack.reports.tour.stop_text import WORKING
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.felt.announcements import Announcement, Effect, draw_ribbon, ribbon_rows
from tui_blackjack.ui.felt.canvas import Canvas
from tui_blackjack.ui.keyboard import priority_binding
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.screens.tour.parts.tour_board import BoardCard, draw_cards, draw_route
from tui_blackjack.ui.screens.tour.shared import watch_solver
from tui_blackjack.ui.widgets.bars import with_unsaved_mark
from tui_blackjack.ui.widgets.scrolling_text import ScrollingText

_FAVOURS_SHOWN = 3  # favours at a time


class _Outcome(Widget):
    """A ribbon that says whether the tour was won, above the route that it took."""

    def __init__(self, state: TourState) -> None:
        super().__init__()
        self._state = state

    def render(self) -> Canvas:
        canvas, pixels = Canvas(*self.size, "felt.plain"), appearance_of(self).pixels
        state, is_tall = self._state, canvas.height > 10
        caption = f"{ending_text.outcome_text(state)} {ending_text.boss_farewell(state)}".strip()
        if len(caption) > canvas.width:
            caption = ending_text.outcome_text(state)
        announcement = Announcement("GAME OVER", caption, "flame", Effect.STILL)
        if state.has_won:
            announcement = Announcement("YOU WIN", caption, "gold", Effect.SPARKLE)
        scale = 2 if is_tall else 1
        rows = ribbon_rows(scale, pixels)
        draw_ribbon(canvas, rows, announcement, 0.3, pixels, scale=scale)
        route_top = rows + 1 if is_tall else rows
        draw_route(canvas, route_top, state, is_tall and pixels, appearance_of(self))
        return canvas


class _NewFavours(Widget):
    """Some favours that have just been unlocked."""

    def __init__(self, cards: list[ChoiceCard]) -> None:
        super().__init__()
        self._cards = [BoardCard(card, "", "New", "felt.accent", "") for card in cards]

    def render(self) -> Canvas:
        canvas = Canvas(*self.size, "felt.plain")
        draw_cards(canvas, 0, canvas.height - 1, self._cards, "", appearance_of(self))
        return canvas


class EndingScreen(GameScreen):
    """A finished tour's score, summary and newly unlocked favours.

    Space does not close it, as a player may still be pressing that.
    """

    DEFAULT_CSS = """
    EndingScreen {
        _Outcome { height: 8; }
        &.tall _Outcome { height: 17; margin-bottom: 1; }
        _NewFavours { width: 78; height: 12; }
        ScrollingText { align-horizontal: center; }
        ScrollingText Static { width: 78; }
    }
    """
    CONTENT_WIDTH = 0
    IGNORES_HELD_KEYS = True
    BINDINGS = [
        priority_binding("enter", "go_on", "Continue"),
        priority_binding("enter", "again(False)", "New"),
        priority_binding("d", "drive_on"),
        priority_binding("r", "again(True)", "Retry"),
        priority_binding("p", "open('set_out')", "Options"),
        priority_binding("f", "open('collection')", "Collection"),
        priority_binding("c", "copy", "Copy"),
    ]

    def __init__(self, tour: TourController) -> None:
        super().__init__(tour.state.config.title, with_unsaved_mark("", tour.player.is_saved))
        self._tour = tour
        self._report = Static(WORKING)
        self._page = ScrollingText(self._report)
        self._unseen: list[ChoiceCard] | None = None  # new favours; None until it is scored

    def on_mount(self) -> None:
        watch_solver(self, self._tour, partial(self.act, "score"))

    def body(self) -> ComposeResult:
        yield _Outcome(self._tour.state)
        yield self._page

    def is_action_enabled(self, action: str) -> bool:
        """Allow only going on while new favours are shown, and the other keys after that."""
        if action == "go_on":
            return bool(self._unseen)
        if action == "drive_on":
            return self._tour.state.may_drive_on and not self._unseen
        if action in ("again", "copy", "open"):
            return not self._unseen
        return True

    async def action_open(self, page: str) -> None:
        await self.app.run_action(f"open('{page}')")

    async def action_score(self) -> None:
        """Show the score and any new favours, once the solver has what they need."""
        if self._unseen is None:
            try:
                self._report.update(_report(self._tour))
            except NotReady:
                return
            names = (name for each in self._tour.new_unlocks() for name in each.favours)
            self._unseen = [favour_card(favours_of(NEWEST)[name]) for name in names]
            await self._show_new_favours()

    async def action_go_on(self) -> None:
        self._unseen = (self._unseen or [])[_FAVOURS_SHOWN:]
        await self._show_new_favours()

    async def _show_new_favours(self) -> None:
        await self._page.remove_children(_NewFavours)
        if self._unseen:
            await self._page.mount(_NewFavours(self._unseen[:_FAVOURS_SHOWN]), before=0)
        self.refresh_bindings()

    async def action_again(self, same_seed: bool) -> None:
        tour = self._tour
        if same_seed:
            await self.run_app_action("tours.open", tour.day or tour.state.config.seed)
        else:
            await self.app.run_action("tours.start")

    async def action_drive_on(self) -> None:
        self._tour.take(DRIVE_ON)
        await self.app.run_action("tours.show")

    async def action_copy(self) -> None:
        await self.run_app_action("copy_to_share", ending_text.share_lines(self._tour))


def _report(tour: TourController) -> RenderableType:
    ending = tour.ending()
    score, parts = ending_text.score_lines(tour, ending)
    story = aligned_columns(
        ending_text.highlight_lines(ending), Column(style="heading", no_wrap=True)
    )
    for number, line in enumerate(ending_text.share_lines(tour)):
        story.add_row("" if number else "Share", Text(line, "faint"))
    drive_on = f"Press D {ending_text.DRIVE_ON_TEXT}" if tour.state.may_drive_on else ""
    lines = (
        (score, "accent"),
        (parts, "faint"),
        (ending_text.unlock_text(tour), "good"),
        (drive_on, "heading"),
    )
    return Group(*(Text(*each) for each in lines if each[0]), story)
