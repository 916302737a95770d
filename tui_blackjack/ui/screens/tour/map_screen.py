"""Between two stops: the boss's reading, a pick and what it was worth, the shop, and the fork."""

from collections.abc import Collection
from contextlib import suppress

from textual.app import ComposeResult
from textual.content import Content

from tui_blackjack.engine import IllegalMove
from tui_blackjack.play.common.gc_control import collect_now
from tui_blackjack.play.tour.appraisal import NotYet
from tui_blackjack.play.tour.journey import AT_A_STOP, THE_HOUSES, Stage
from tui_blackjack.play.tour.keeper import TourKeeper
from tui_blackjack.reports.tour import choices, stop_text
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen, redrawing
from tui_blackjack.ui.screens.common.menu_screen import NUMBER_KEYS
from tui_blackjack.ui.screens.tour.following import (
    HELP_KEY,
    NO_OTHER_HELP,
    follow,
    lesson,
    lives_and_coins,
)
from tui_blackjack.ui.screens.tour.parts.tour_board import Board, Laid, TourBoard
from tui_blackjack.ui.widgets.bars import lines_of
from tui_blackjack.ui.widgets.key_bar import Offer

_MOST_CHOICES = 6
_VERBS = {Stage.PICK: "Pick", Stage.SHOP: "Buy", Stage.ROAD: "Go this way"}


class MapScreen(FeltScreen):
    BINDINGS = [HELP_KEY, *NUMBER_KEYS[:_MOST_CHOICES]]
    NO_HELP, NEXT = NO_OTHER_HELP, "tours.show"
    IGNORES_HELD_KEYS = True

    def __init__(self, tour: TourKeeper) -> None:
        super().__init__(f"The Tour of {tour.day}" if tour.day else tour.journey.book.title)
        self.tour = tour
        self.board = TourBoard()
        self._choosing = choices.Choosing(tour)
        self._is_revealing = False
        has_just_read = any(step.startswith("boss") for step in tour.journey.steps[-2:])
        self._has_met_the_boss = not (has_just_read or tour.journey.stage is Stage.BOSS)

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
        return [] if self._is_reading else self._choosing.choices

    def on_mount(self) -> None:
        follow(self, self.tour, self._show_progress)
        self.call_after_refresh(collect_now)

    def _show_progress(self) -> None:
        """To redraw is no action, since that would take away a notice that is being read."""
        if self.tour.journey.stage in THE_HOUSES and self.is_running:
            self.act("house")
        elif self.is_active and self.key_bar.bound:
            self.redraw()

    def body(self) -> ComposeResult:
        yield self.board

    def choices(self) -> list[Offer]:
        names = [each.name for each in self._cards]
        names += ["Pass"] if names and self._choosing.may_pass else []
        return [self.offer(f"pick({n})", name) for n, name in enumerate(names, 1)]

    def redraw(self) -> None:
        if not self.is_current:
            return
        journey, keys = self.tour.journey, [self.offer("go_on", "Continue")]
        self.title_bar.figures = lives_and_coins(self, journey, journey.purse)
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
        wanted = self._choosing.wanted
        verb = "Give up" if wanted else _VERBS[journey.stage]
        cards = tuple(
            Laid(
                card, mark := "▶" if action == chosen else key, f" {mark} {verb} ", "chosen", action
            )
            for card, (key, _, action) in zip(self._cards, offers, strict=False)
        )
        self.board.show(Board(journey, choices.question(journey, wanted), cards, self._overruled()))
        keys = [Offer(f"1-{len(cards)}", verb, ""), *offers[len(cards) :]]
        if self._choosing.may_leave:
            keys.append(self.offer("go_on", "Keep them all" if wanted else "Leave the shop"))
        ahead, *forks = journey.roads(journey.number)
        twist = "" if forks else f"Next, {ahead.name}: {ahead.twist.sentence}"
        return lines_of(lesson(self, self.tour), stop_text.aim_text(journey) or twist), keys

    def _overruled(self) -> Collection[str]:
        """The favours that will do nothing against the boss, if it is next."""
        with suppress(NotYet):
            return self.tour.appraisal.overruled_by_the_boss(self.tour.journey)
        return ()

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
        await self.show_result()

    @redrawing
    async def action_pick(self, number: int) -> None:
        picks = len(self.tour.journey.picks)
        if self._cards:
            self._choosing.choose(number)
        else:
            self._read_on()
        self._is_revealing = len(self.tour.journey.picks) > picks

    @redrawing
    async def action_go_on(self) -> None:
        if not self._cards:
            self._read_on()
        elif self._choosing.may_leave:
            self._choosing.leave()
        else:
            raise IllegalMove("choose by number, or with ← → and Enter")

    def _read_on(self) -> None:
        self._is_revealing = False
        self._has_met_the_boss |= bool(self.tour.journey.aim)
