"""Between two stops: the boss's reading, a pick and what it was worth, the shop, and the fork."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from textual.app import ComposeResult
from textual.content import Content

from tui_blackjack.engine import IllegalMove
from tui_blackjack.play.common.gc_control import collect_now
from tui_blackjack.play.tour.controller import TourController
from tui_blackjack.play.tour.evaluator import NotReady
from tui_blackjack.play.tour.state import HOUSE_STAGES, STOP_STAGES, Stage
from tui_blackjack.reports.tour import choices, stop_text
from tui_blackjack.reports.tour.choices import ChoiceCard
from tui_blackjack.reports.tour.choosing import ChoiceController
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen, redrawing
from tui_blackjack.ui.screens.common.menu_screen import NUMBER_KEYS
from tui_blackjack.ui.screens.tour.parts.tour_board import BoardCard, BoardContent, TourBoard
from tui_blackjack.ui.screens.tour.shared import (
    HELP_KEY,
    NO_OTHER_HELP,
    lesson,
    lives_and_coins,
    watch_solver,
)
from tui_blackjack.ui.widgets.bars import lines_of
from tui_blackjack.ui.widgets.key_bar import KeyHint

_MOST_CHOICES = 7
_VERBS = {Stage.PICK: "Pick", Stage.SHOP: "Buy", Stage.ROAD: "Go this way"}


class MapScreen(FeltScreen):
    """The screen between two stops, for picking a favour, shopping and choosing a road."""

    BINDINGS = [HELP_KEY, *NUMBER_KEYS[:_MOST_CHOICES]]
    NO_HELP, NEXT = NO_OTHER_HELP, "tours.show"
    IGNORES_HELD_KEYS = True

    def __init__(self, tour: TourController) -> None:
        super().__init__(f"The Tour of {tour.day}" if tour.day else tour.state.config.title)
        self.tour = tour
        self.board = TourBoard()
        self._choice_controller = ChoiceController(tour)
        self._is_revealing = False
        has_just_read = any(step.startswith("boss") for step in tour.state.steps[-2:])
        self._has_met_the_boss = not (has_just_read or tour.state.stage is Stage.BOSS)

    @property
    def is_current(self) -> bool:
        state = self.tour.state
        return self._is_revealing or not (state.stage in STOP_STAGES or state.is_over)

    @property
    def _is_reading(self) -> bool:
        """Whether there is something to read, and nothing to choose."""
        return self._is_revealing or not self._has_met_the_boss

    @property
    def _cards(self) -> list[ChoiceCard]:
        return [] if self._is_reading else self._choice_controller.choices

    def on_mount(self) -> None:
        watch_solver(self, self.tour, self._show_progress)
        self.call_after_refresh(collect_now)

    def _show_progress(self) -> None:
        """Take any of the house's steps that are due, or else redraw with the solver's results.

        The redraw is not an action, since an action would clear a notification that is being read.
        """
        if self.tour.state.stage in HOUSE_STAGES and self.is_running:
            self.act("house")
        elif self.is_active and self.key_bar.bound:
            self.redraw()

    def body(self) -> ComposeResult:
        yield self.board

    def choices(self) -> list[KeyHint]:
        names = [each.name for each in self._cards]
        if names and self._choice_controller.last_choice:
            names.append(self._choice_controller.last_choice)
        return [self.offer(f"pick({n})", name) for n, name in enumerate(names, 1)]

    def redraw(self) -> None:
        if not self.is_current:
            return
        state, keys = self.tour.state, [self.offer("go_on", "Continue")]
        self.title_bar.figures = lives_and_coins(self, state, state.purse)
        if self._is_revealing:
            message = self._show_pick_values()
        elif not self._has_met_the_boss:
            boss = state.config.stops[-1].roads[0].name
            self.board.show(
                BoardContent(state, f"{boss} reads you.", shows_the_boss=bool(state.aim))
            )
            message = Content()
        else:
            message, keys = self._show_choices()
        self.notice.say(self.news or message)
        self.key_bar.show(*keys, self.offer(HELP_KEY.action))

    def _show_choices(self) -> tuple[Content, list[KeyHint]]:
        """Show the cards to choose from, and return the notice and the keys for them."""
        state, chosen, offers = self.tour.state, self.key_bar.chosen, self.choices()
        if state.stage in HOUSE_STAGES:
            self.board.show(BoardContent(state, stop_text.WORKING))
            return Content(), []
        choosing = self._choice_controller
        verb = _VERBS[state.stage]
        if choosing.is_parting:
            verb = "Sell" if choosing.is_selling else "Give up"
        cards = []
        for card, (key, _, action) in zip(self._with_outlooks(), offers, strict=False):
            mark = "▶" if action == chosen else key
            caption = f" {mark} Go: {card.chance} " if card.chance else f" {mark} {verb} "
            cards.append(BoardCard(card, mark, caption, "chosen", action))
        self.board.show(BoardContent(state, choosing.prompt, tuple(cards), self._overruled()))
        keys = [KeyHint(f"1-{len(cards)}", verb, ""), *offers[len(cards) :]]
        if choosing.may_leave:
            keys.append(self.offer("go_on", "Keep them all" if choosing.is_parting else "Leave"))
        notes = (lesson(self, self.tour), *map(Content, self._notes()))
        lines = [each for each in notes if each]
        return lines_of(*lines[:2]), keys

    def _with_outlooks(self) -> list[ChoiceCard]:
        """Return the cards. Those of roads get their chances once the solver has them."""
        if self.tour.state.stage is Stage.ROAD:
            with suppress(NotReady):
                outlooks = self.tour.evaluator.roads(self.tour.state)
                return list(map(choices.with_outlook, self._cards, outlooks))
        return self._cards

    def _notes(self) -> Iterator[str]:
        """Yield what there is to say under the cards, the most pressing first."""
        state = self.tour.state
        if state.purchase:
            with suppress(NotReady):
                yield choices.purchase_text(
                    state.purchase, self.tour.evaluator.purchase_value(state)
                )
        elif state.stage is Stage.PICK:
            yield choices.changes_text(state)
        elif state.stage is Stage.ROAD:
            yield from choices.prize_lines(state)
        ahead, *forks = state.roads(state.number)
        yield stop_text.aim_text(state) or (
            "" if forks else f"Next, {ahead.name}: {ahead.twist.sentence}"
        )

    def _overruled(self) -> Collection[str]:
        """Return the favours that will do nothing against the boss, if it is next."""
        with suppress(NotReady):
            return self.tour.evaluator.favours_boss_disables(self.tour.state)
        return ()

    def _show_pick_values(self) -> Content:
        """Show what each favour of the last pick was worth, and return the verdict on it."""
        state = self.tour.state
        pick = state.picks[-1]
        message = ""
        captions = ["…"] * len(pick.offered)
        with suppress(NotReady):
            worths = self.tour.evaluator.worths(state)
            best = max(each.cents for each in worths)
            captions = []
            for favour, worth in zip(pick.offered, worths, strict=True):
                star = " ★" if best > 0 and worth.cents == best else ""
                captions.append(choices.offer_value_text(favour, worth) + star)
            message = choices.pick_verdict_text(pick, worths)
        cards = tuple(
            BoardCard(choices.favour_card(favour), "", f" Yours: {caption} ", "chosen", "go_on")
            if favour == pick.taken
            else BoardCard(choices.favour_card(favour), "", caption, "felt.heading", "go_on")
            for favour, caption in zip(pick.offered, captions, strict=True)
        )
        headline = "What each was worth in chips, with the favours that you held."
        # A pick may lead straight to a stop, and the map is still to show the way there.
        begun = state.attempts[:-1] if state.stage in STOP_STAGES else state.attempts
        before = state._replace(attempts=begun, stage=Stage.PICK)
        self.board.show(BoardContent(before, headline, cards, shows_paid=True))
        return Content(message)

    async def action_house(self) -> None:
        """Take the steps that the solver decides, such as dealing the offers."""
        self.tour.take_house_steps()
        await self.show_result()

    @redrawing
    async def action_pick(self, number: int) -> None:
        picks = len(self.tour.state.picks)
        if self._cards:
            self._choice_controller.choose(number)
        else:
            self._dismiss_reading()
        self._is_revealing = any(each.taken for each in self.tour.state.picks[picks:])

    @redrawing
    async def action_go_on(self) -> None:
        if not self._cards:
            self._dismiss_reading()
        elif self._choice_controller.may_leave:
            self._choice_controller.leave()
        else:
            raise IllegalMove("choose by number, or with ← → and Enter")

    async def action_back(self) -> None:
        """Go back to the offers or the shop from choosing a favour to part with, or else leave."""
        if self._choice_controller.is_parting:
            await self.action_go_on()
        else:
            await super().action_back()

    def _dismiss_reading(self) -> None:
        self._is_revealing = False
        if self.tour.state.aim:
            self._has_met_the_boss = True
