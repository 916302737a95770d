"""Results and the review over a whole history, and starting afresh."""

from datetime import date
from functools import partial

from textual.widget import Widget
from textual.widgets import Static

from tui_blackjack.coach.judging.milestones import Milestone
from tui_blackjack.engine.money import CHIP, chips
from tui_blackjack.play.honours import Honours
from tui_blackjack.play.review import Review
from tui_blackjack.reports.columns import SideBySide
from tui_blackjack.reports.daily_text import month_of
from tui_blackjack.reports.honours_report import next_milestone_text, records_report
from tui_blackjack.reports.results import results, standing
from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.pages import Here
from tui_blackjack.ui.screens.common.game_screen import TALL
from tui_blackjack.ui.screens.common.menu_screen import ConfirmScreen
from tui_blackjack.ui.screens.records.review_screen import ReviewScreen
from tui_blackjack.ui.widgets.pictures import Headline
from tui_blackjack.ui.widgets.reading import Reading

_RESULTS = "Results"
_RECORDS = "Records"


class StatsScreen(ReviewScreen):
    BINDINGS = [
        in_order("p", "other_purse", "Practice"),
        in_order("n", "ask_afresh", "Start again"),
    ]

    FIRST_TAB = _RESULTS

    def __init__(self, here: Here) -> None:
        player = here.player
        review = Review(player.purse(player.has_only_practised()))
        ends = {_RESULTS: self._results}, {_RECORDS: self._records}
        super().__init__(review, _title(review), *ends, first=self.FIRST_TAB)
        self._player = player

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "ask_afresh" and self.tab != _RESULTS:
            return False
        return super().check_action(action, parameters)

    async def action_other_purse(self) -> None:
        review = Review(self._player.purse(not self.review.purse.practice))
        self.title_bar.heading = _title(review)
        await self.show_review(review)

    async def action_ask_afresh(self) -> None:
        question = (
            "Start afresh? Your chips, history, practice and drills all begin again. "
            "The old file is kept as a backup."
        )
        start = partial(self.app.run_action, "start_afresh")
        await self.app.push_screen(
            ConfirmScreen("Start afresh", question, "Yes, start afresh", start)
        )

    async def _results(self) -> Widget:
        held, is_tall = self.review.purse.bankroll(), self.app.size.height >= TALL
        top = Headline(chips(held // CHIP * CHIP), *standing(self.review), stake=held)
        return Reading(top, Static(results(self.review, self.plot_height(23 if is_tall else 18))))

    async def _records(self) -> Widget:
        honours, today = Honours(self._player), date.today()
        month = month_of(today, honours.dailies.finished(), honours.dailies.streak(today))
        reached = f"{len(honours.reached())}/{len(Milestone)}"
        top = Headline(
            reached, "milestones reached.", next_milestone_text(honours), stake=130 * CHIP
        )
        return Reading(top, Static(SideBySide(records_report(honours), month, (76, 30))))


class RecordsScreen(StatsScreen):
    FIRST_TAB = _RECORDS


def _title(review: Review) -> str:
    return "Stats: practice" if review.purse.practice else "Stats"
