"""The end of a tour, won or lost."""

from functools import partial

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text
from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import Static

from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.play.tour.appraisal import NotYet
from tui_blackjack.play.tour.journey import Journey, Stage
from tui_blackjack.play.tour.tour import Tour, ways_to_start
from tui_blackjack.reports import tour_text
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.felt.canvas import Canvas
from tui_blackjack.ui.felt.moments import Flourish, Moment
from tui_blackjack.ui.felt.ribbon import draw_ribbon, ribbon_rows
from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.screens.tour.following import WORKING
from tui_blackjack.ui.widgets.footer import Footer
from tui_blackjack.ui.widgets.reading import Reading
from tui_blackjack.ui.widgets.route_map import draw_route, route_rows
from tui_blackjack.ui.widgets.title_bar import TitleBar, with_unsaved_mark


class _Finish(Widget):
    """The verdict on a ribbon, over the route with its favours."""

    def __init__(self, journey: Journey) -> None:
        super().__init__()
        self._journey = journey

    def render(self) -> Canvas:
        canvas, pixels = Canvas(*self.size, "felt.plain"), appearance_of(self).pixels
        is_tall, fate = canvas.height > 2 * route_rows(False), tour_text.fate_text(self._journey)
        moment = Moment("GAME OVER", fate, "flame", Flourish.STILL)
        if self._journey.stage is Stage.WON:
            moment = Moment("YOU WIN", fate, "gold", Flourish.SPARKLE)
        rows = ribbon_rows(1 + is_tall, pixels)
        draw_ribbon(canvas, rows, moment, 0.3, pixels, scale=1 + is_tall)
        draw_route(canvas, rows + is_tall, self._journey, is_tall and pixels)
        return canvas


class EndingScreen(GameScreen):
    """Not left by Space, which a player may still be pressing."""

    DEFAULT_CSS = """
    EndingScreen {
        _Finish { height: 10; }
        &.tall _Finish { height: 19; margin-bottom: 1; }
        Reading { align-horizontal: center; }
        Reading Static { width: 78; }
    }
    """
    CONTENT_WIDTH = 0
    BINDINGS = [
        in_order("enter", "again('another_tour')", "Another tour"),
        in_order("p", "again('tour')", "Perks"),
        in_order("c", "copy", "Copy to share"),
    ]

    def __init__(self, tour: Tour) -> None:
        super().__init__()
        self._tour = tour
        self._report = Static(WORKING)
        self._has_ways = False
        self.action_score()

    def on_mount(self) -> None:
        """As in `FollowingScreen`, the solver's thread is given the app."""
        self._tour.appraisal.on_progress = partial(self.app.call_later, self.act, "score")
        if not self._tour.ending:  # the last answer may have come meanwhile
            self.act("score")

    def compose(self) -> ComposeResult:
        note = with_unsaved_mark("", self._tour.player.is_saved)
        yield TitleBar(self._tour.journey.itinerary.title, note)
        yield _Finish(self._tour.journey)
        yield Reading(self._report)
        yield Footer()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return (parameters != ("tour",) or self._has_ways) and super().check_action(
            action, parameters
        )

    def action_score(self) -> None:
        try:
            self._report.update(_report(self._tour))
        except NotYet:
            return
        self._has_ways = bool(ways_to_start(self._tour.player))
        if self.is_mounted:
            self.refresh_bindings()

    async def action_again(self, action: str) -> None:
        if not self._tour.ending:
            raise IllegalMove("your score is still being added up")
        await self.app.run_action(action)

    def action_copy(self) -> None:
        if self._tour.ending:
            self.copy_to_share(tour_text.share_lines(self._tour.ending))


def _report(tour: Tour) -> RenderableType:
    ending = tour.score()
    score, parts = tour_text.score_lines(tour, ending)
    skill = Grid.grid(padding=(0, 1))
    skill.add_column(style="heading")
    for row in tour_text.skill_lines(ending):
        skill.add_row(*row)
    first, *others = tour_text.share_lines(ending)
    for label, line in (("Share", first), *(("", each) for each in others)):
        skill.add_row(label, Text(line, "faint"))
    unlocks = (Text(line, "good") for line in tour_text.unlock_lines(tour))
    return Group(Text(score, "accent"), Text(parts, "faint"), *unlocks, skill)
