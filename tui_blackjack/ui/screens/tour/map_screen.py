"""Between two stops: the boss's reading, a pick and what it was worth, the shop, and the fork."""

import gc
from contextlib import suppress

from textual.app import ComposeResult
from textual.content import Content

from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.rules import Table
from tui_blackjack.play.tour.appraisal import NotYet
from tui_blackjack.play.tour.journey import AT_A_STOP, THE_HOUSES, Stage
from tui_blackjack.play.tour.keeper import TourKeeper
from tui_blackjack.reports.tour import choices, stop_text
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen, redrawing
from tui_blackjack.ui.screens.tour.following import (
    HELP_KEY,
    NO_OTHER_HELP,
    follow,
    lesson,
    lives_and_coins,
)
from tui_blackjack.ui.screens.tour.parts.tour_board import Board, Laid, TourBoard
from tui_blackjack.ui.widgets.key_bar import Offer

_MOST_CHOICES = 6
_VERBS = {Stage.PICK: "Pick", Stage.SHOP: "Buy", Stage.ROAD: "Go this way"}


class MapScreen(FeltScreen):
    BINDINGS = [HELP_KEY, *(in_order(str(n), f"pick({n})") for n in range(1, _MOST_CHOICES + 1))]
    NO_HELP = NO_OTHER_HELP

    def __init__(self, tour: TourKeeper) -> None:
        super().__init__(f"The Tour of {tour.day}" if tour.day else tour.journey.book.title)
        self.tour = tour
        self.board = TourBoard()
        self._wanted: choices.Choice | None = None  # a favour that is waiting for a place
        self._is_revealing = False
        self._has_met_the_boss = not any(
            step.startswith("boss") for step in tour.journey.steps[-2:]
        )
        self._has_met_the_boss &= tour.journey.stage is not Stage.BOSS

    @property
    def is_current(self) -> bool:
        journey = self.tour.journey
        return self._is_revealing or not (journey.stage in AT_A_STOP or journey.is_over)

    @property
    def _is_reading(self) -> bool:
        """There is something to read, and nothing to choose."""
        return self._is_revealing or not self._has_met_the_boss

    @property
    def _cards(self) -> list[choices.Choice]:
        return [] if self._is_reading else choices.choices_at(self.tour.journey, self._wanted)

    @property
    def _may_pass(self) -> bool:
        journey = self.tour.journey
        is_picking = journey.stage is Stage.PICK and not (self._wanted or self._is_reading)
        return is_picking and journey.book.may_pass

    def table_in_view(self) -> Table:
        return self.tour.journey.table

    def on_mount(self) -> None:
        follow(self, self.tour, self._show_progress)
        self.call_after_refresh(gc.collect)  # while the player reads, and so not in a later key

    async def settle(self) -> None:
        if not self.is_current:
            await self.app.run_action("show_tour")

    def _show_progress(self) -> None:
        """To redraw is no action, since that would take away a notice that is being read."""
        if self.tour.journey.stage in THE_HOUSES and self.is_running:
            self.act("house")
        elif self.is_active and self.key_bar.bound:
            self.redraw()

    def body(self) -> ComposeResult:
        yield self.board

    def choices(self) -> list[Offer]:
        names = [*(each.name for each in self._cards), *["Pass"] * self._may_pass]
        return [self.offer(f"pick({n})", name) for n, name in enumerate(names, 1)]

    def redraw(self) -> None:
        if not self.is_current:
            return
        journey, keys = self.tour.journey, [self.offer("go_on", "Go on")]
        self.title_bar.figures = lives_and_coins(
            journey, journey.purse, appearance_of(self).settings
        )
        if self._is_revealing:
            said = self._reveal()
        elif not self._has_met_the_boss:
            boss = journey.book.stops[-1].roads[0].name
            self.board.show(Board(journey, f"{boss} reads you.", shows_the_boss=bool(journey.aim)))
            said = Content()
        else:
            said, keys = self._offer()
        self.notice.say(self.news or said)
        self.key_bar.show(*keys, self.offer(HELP_KEY.action))

    def _offer(self) -> tuple[Content, list[Offer]]:
        journey, chosen, offers = self.tour.journey, self.key_bar.chosen, self.choices()
        if journey.stage in THE_HOUSES:
            self.board.show(Board(journey, stop_text.WORKING))
            return Content(), []
        verb = "Give up" if self._wanted else _VERBS[journey.stage]
        cards = tuple(
            Laid(
                card, mark := "▶" if action == chosen else key, f" {mark} {verb} ", "chosen", action
            )
            for card, (key, _, action) in zip(self._cards, offers, strict=False)
        )
        self.board.show(Board(journey, choices.question(journey, self._wanted), cards))
        keys = [Offer(f"1-{len(cards)}", verb, ""), *offers[len(cards) :]]
        if self._wanted or journey.stage is Stage.SHOP:
            keys.append(self.offer("go_on", "Keep them all" if self._wanted else "Leave the shop"))
        ahead, *forks = journey.roads(journey.number)
        twist = "" if forks else f"Next, {ahead.name}: {ahead.twist.sentence}"
        known = stop_text.aim_text(journey) or twist
        said = lesson(self.tour, appearance_of(self).settings), Content(known)
        return Content("\n").join(filter(None, said)), keys

    def _reveal(self) -> Content:
        journey, pick, said = self.tour.journey, self.tour.journey.picks[-1], ""
        captions = ["…"] * len(pick.offered)
        with suppress(NotYet):
            worths = self.tour.appraisal.worths(journey)
            best = max(each.cents for each in worths)
            captions = [choices.worth_text(w) + " ★" * (w.cents == best > 0) for w in worths]
            said = choices.verdict_text(pick, worths)
        cards = tuple(
            Laid(choices.favour_card(favour), "", f" Yours: {caption} ", "chosen", "go_on")
            if favour == pick.taken
            else Laid(choices.favour_card(favour), "", caption, "felt.heading", "go_on")
            for favour, caption in zip(pick.offered, captions, strict=True)
        )
        headline = "What each was worth in chips, with the favours that you held."
        # A pick may lead straight to a stop, and the map is still to show the way there.
        before = journey._replace(visits=journey.visits[: pick.stop], stage=Stage.PICK)
        self.board.show(Board(before, headline, cards))
        return Content(said)

    async def action_house(self) -> None:
        self.tour.let_the_house_move()
        if self.is_active:
            self.redraw()
            await self.settle()

    @redrawing
    async def action_pick(self, number: int) -> None:
        tour, journey, cards = self.tour, self.tour.journey, self._cards
        if not cards:
            self._read_on()
        elif self._may_pass and number == len(cards) + 1:
            tour.take("pass")
        elif choices.needs_a_place(journey, choice := choices.numbered(cards, number)):
            self._wanted = choice
        else:
            self._wanted = None
            tour.take(choice.step)
        self._is_revealing = len(tour.journey.picks) > len(journey.picks)

    @redrawing
    async def action_go_on(self) -> None:
        if self._wanted:
            self._wanted = None
        elif not self._cards:
            self._read_on()
        elif self.tour.journey.stage is Stage.SHOP:
            self.tour.go_on()
        else:
            raise IllegalMove("choose by number, or with ← → and Enter")

    def _read_on(self) -> None:
        self._is_revealing = False
        self._has_met_the_boss |= bool(self.tour.journey.aim)
