"""The map between stops: the way ahead, three favours to pick from, and what each was worth."""

from contextlib import suppress

from textual.app import ComposeResult
from textual.content import Content

from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.money import chips
from tui_blackjack.play.tour.appraisal import NotYet
from tui_blackjack.play.tour.journey import OFFERS, Stage
from tui_blackjack.play.tour.tour import Tour
from tui_blackjack.reports import tour_text
from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.screens.common.keyed_screen import redrawing
from tui_blackjack.ui.screens.tour.following import WORKING, FollowingScreen
from tui_blackjack.ui.widgets.key_bar import Offer
from tui_blackjack.ui.widgets.line import ACCENT
from tui_blackjack.ui.widgets.tour_board import Board, Laid, TourBoard


class MapScreen(FollowingScreen):
    BINDINGS = [in_order(str(n), f"pick({n})") for n in range(1, OFFERS + 1)]

    def __init__(self, tour: Tour) -> None:
        super().__init__()
        self.tour = tour
        self.board = TourBoard()
        self._offered = tour.journey.offers()
        self._stop = len(tour.journey.visits)
        self._is_introducing = not tour.journey.steps
        self._has_read = False
        self.title_bar.heading = tour.journey.itinerary.title

    @property
    def has_picked(self) -> bool:
        return len(self.tour.journey.visits) > self._stop

    @property
    def is_current(self) -> bool:
        journey = self.tour.journey
        is_unplayed = len(journey.visits) == self._stop + 1 and not journey.latest
        return (
            is_unplayed and not self._has_read if self.has_picked else journey.stage is Stage.PICK
        )

    def middle(self) -> ComposeResult:
        yield self.board

    def choices(self) -> list[Offer]:
        if self._is_introducing or self.has_picked:
            return []
        return [self.offer(f"pick({n})", each.name) for n, each in enumerate(self._offered, 1)]

    def redraw(self) -> None:
        journey = self.tour.journey
        self.title_bar.figures = (("Purse", chips(journey.purse)),)
        if self._is_introducing:
            words = tuple(tour_text.introduction(journey.itinerary))
            self.board.show(Board(journey, "Reach the end of the road.", words))
            said, keys = Content(), [self.offer("go_on", "Set out")]
        elif self.has_picked:
            said, keys = self._reveal(), [self.offer("go_on", "Go on")]
        else:
            said, keys = self._offer(), self.choices()
        self.notice.say(self.news or said)
        self.show_keys(*keys, self.offer("rules"))

    def _offer(self) -> Content:
        journey, chosen = self.tour.journey, self.key_bar.chosen
        cards = tuple(
            Laid(favour, f" {'▶' if action == chosen else key} Pick ", "chosen", action)
            for favour, (key, _, action) in zip(self._offered, self.choices(), strict=True)
        )
        stop = journey.itinerary.stops[self._stop]
        self.board.show(Board(journey, "Pick a favour. You keep it to the end.", cards=cards))
        ahead = Content.assemble((f"Next, {stop.name}: ", ACCENT), stop.twist)
        return Content.assemble(ahead, "\n", (tour_text.held_text(journey), "$faint"))

    def _reveal(self) -> Content:
        journey, said = self.tour.journey, [WORKING]
        visit = journey.visits[self._stop]
        captions = ["…"] * len(visit.offered)
        with suppress(NotYet):
            worths = self.tour.appraisal.worths(visit)
            captions = [
                tour_text.worth_text(worth) + " ★ best" * (worth == max(worths)) for worth in worths
            ]
            said = [tour_text.edge_text(self.tour)]
            said.append(tour_text.twisted_edge_text(self.tour))
        cards = tuple(
            Laid(favour, f" Yours: {caption} ", "chosen", "go_on")
            if favour == visit.picked
            else Laid(favour, caption, "felt.heading", "go_on")
            for favour, caption in zip(visit.offered, captions, strict=True)
        )
        headline = "What each would add to your edge, with the favours that you held."
        self.board.show(Board(journey, headline, cards=cards))
        return Content("\n".join(said))

    @redrawing
    async def action_pick(self, number: int) -> None:
        if self.choices():
            self.tour.pick(number)
        self._is_introducing = False

    @redrawing
    async def action_go_on(self) -> None:
        if self.choices():
            raise IllegalMove("pick a favour with 1, 2 or 3, or with ← → and Enter")
        self._has_read, self._is_introducing = self.has_picked, False
