"""Results and the review over a whole history, and starting afresh."""

from collections.abc import Iterable

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text
from textual.binding import Binding

from tui_blackjack.play.player import Player
from tui_blackjack.play.review import Review
from tui_blackjack.reports.results import results
from tui_blackjack.ui.screens.lists import Choice, ChoicePage
from tui_blackjack.ui.screens.reading import Tabs
from tui_blackjack.ui.screens.review import ReviewPage
from tui_blackjack.ui.widgets.bars import Key


class StatsPage(ReviewPage):
    BINDINGS = [Binding("p", "other_purse"), Binding("n", "ask_afresh")]

    def __init__(self, player: Player) -> None:
        self._player = player
        super().__init__(Review(player.purse(player.has_only_practised())))

    def heading(self) -> Text:
        return Text("Stats: practice" if self.review.purse.practice else "Stats", "heading")

    def tabs(self) -> Tabs:
        return {"Results": self._results, **super().tabs()}

    def more_keys(self) -> Iterable[Key]:
        yield Key("P", "Real play" if self.review.purse.practice else "Practice", "other_purse")
        if self.tab == 0:
            yield Key("N", "Start afresh", "ask_afresh")

    def action_other_purse(self) -> None:
        self.review = Review(self._player.purse(not self.review.purse.practice))

    async def action_ask_afresh(self) -> None:
        choices = [
            Choice("No", "Keep everything as it is.", self.game.back),
            Choice("Yes, start afresh", "The old file is kept as a backup.", self._start_afresh),
        ]
        question = "Start afresh? Your chips, history, practice and drills all begin again."
        await self.game.open(ChoicePage("Start afresh", question, choices))

    async def _start_afresh(self) -> None:
        game = self.game
        backup = self._player.database.start_afresh()
        await game.start_over(game.open_home)
        game.page.notice = Text(
            f"The old file is kept as {backup.name}." if backup else "", "accent"
        )

    def _results(self) -> RenderableType:
        return Padding(results(self.review, self.plot_height(16)), (1, 0, 0, 0))
