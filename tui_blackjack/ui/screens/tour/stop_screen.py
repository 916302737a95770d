"""One stop of the Tour, on the felt: its rounds, and its toll."""

from contextlib import suppress
from textwrap import wrap

from textual.content import Content
from textual.widget import Widget

from tui_blackjack.coach.judging.reasons import reason
from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.money import chips
from tui_blackjack.engine.moves import Move
from tui_blackjack.play.tour.appraisal import NotYet
from tui_blackjack.play.tour.journey import Stage
from tui_blackjack.play.tour.tour import Tour
from tui_blackjack.reports import tour_text
from tui_blackjack.reports.remarks import costliest_slip, remark
from tui_blackjack.reports.rounds import extras
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.felt.motion import toll_steps
from tui_blackjack.ui.felt.scene import Scene, bets_placed, scene_of
from tui_blackjack.ui.keyboard import in_order, move_keys, remappable
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen
from tui_blackjack.ui.screens.common.keyed_screen import redrawing
from tui_blackjack.ui.screens.tour.following import WORKING, FollowingScreen
from tui_blackjack.ui.widgets.key_bar import Offer
from tui_blackjack.ui.widgets.line import CHOSEN, clickable
from tui_blackjack.ui.widgets.stop_panel import StopPanel

_WELCOME_WIDTH = 34  # it leaves room for the emblem


class StopScreen(FeltScreen, FollowingScreen):
    BINDINGS = [
        *move_keys(*Move),
        in_order("up", "step_bet(1)", "Stake", shown_as="↑↓"),
        in_order("down", "step_bet(-1)"),
        remappable("hints", "hint"),
        remappable("values", "values"),
        remappable("chart", "app.open('chart')"),
    ]

    def __init__(self, tour: Tour) -> None:
        self._number, self._stop = len(tour.journey.visits) - 1, tour.journey.visits[-1].stop
        super().__init__(self._stop.colour)
        self.tour = tour
        self._panel = StopPanel()
        self._is_leaving = False
        stops = len(tour.journey.itinerary.stops)
        self.title_bar.heading = self._stop.name
        self.title_bar.note = f"stop {self._number + 1} of {stops}"

    @property
    def is_current(self) -> bool:
        journey = self.tour.journey
        is_here = journey.passed == self._number and not self._is_leaving
        return is_here or (self.felt.moving and len(journey.visits) == self._number + 1)

    def panels(self) -> list[Widget]:
        return [self._panel, self.hints]

    def choices(self) -> list[Offer]:
        latest = self.tour.journey.latest
        return self.move_offers(latest.round_.rules, latest.round_.position()) if latest else []

    def buttons(self) -> list[Offer]:
        labels = {Stage.TOLL: f"Pay the toll of {chips(self._stop.toll)}", Stage.OUT: "Your score"}
        return self.choices() or [self.offer("go_on", labels.get(self.tour.journey.stage, "Deal"))]

    def redraw(self) -> None:
        journey = self.tour.journey
        if journey.passed > self._number:  # the toll is on its way
            self.felt.repaint()
            return
        latest, rules = journey.latest, journey.visits[-1].rules
        scene = scene_of(latest.round_.view()) if latest else self._welcome()
        self.lay(scene, rules, emblem=self._stop.emblem)
        self._show_hint()
        if self.felt.moving:  # the rest would give the cards away
            self.notice.say(self.news)
            return
        staked = latest.round_.staked if latest and journey.stage is Stage.MOVE else 0
        self.title_bar.figures = (
            ("Round", f"{max(len(journey.visits[-1].rounds), 1)} of {journey.itinerary.rounds}"),
            ("Purse", chips(journey.purse - staked)),
        )
        said, advice = self._coach()
        self._panel.show(journey, advice)
        self.notice.say(Content.assemble(self.news or said, "\n", self._next_step()))
        keys = [self.offer("step_bet(1)")] if journey.stage is Stage.DEAL else []
        if journey.stage is Stage.MOVE and journey.hints_left:
            keys = [self.offer("hint", f"Hint ({journey.hints_left})")]
        self.show_keys(*self.buttons(), *keys, self.offer("rules"))

    def _welcome(self) -> Scene:
        said = [self._stop.twist]
        with suppress(NotYet):
            said += tour_text.tips(self.tour)[:1]
        lines = [line for each in said for line in ("", *wrap(each, _WELCOME_WIDTH))]
        scene = bets_placed(self.tour.journey.visits[-1].rules, self.tour.stake)
        headline = f"Choose your stake, then press {self.offer('go_on').key}."
        return scene._replace(welcome=(self._stop.name.upper(), *lines), headline=headline)

    def _show_hint(self) -> None:
        journey = self.tour.journey
        self.hints.display, self._panel.display = journey.shows_hint, not journey.shows_hint
        if journey.shows_hint and journey.latest:
            record, round_, _ = journey.latest
            try:
                self.hints.advise(
                    self.tour.appraisal.advisor(self._number), round_.position(), record.bet
                )
            except NotYet:
                self.hints.say(WORKING)

    def _coach(self) -> tuple[Content, str]:
        """How the round in view was played, and the reason behind any slip."""
        latest, appraisal = self.tour.journey.latest, self.tour.appraisal
        with suppress(NotYet):
            if not latest:
                return Content(" ".join(tour_text.tips(self.tour)[1:])), ""
            if latest.round_.outcome and appearance_of(self).settings.remarks == "on":
                decisions = appraisal.decisions(self._number, latest)
                said = " ".join([remark(decisions), *extras(latest.round_.view())])
                slip, advisor = costliest_slip(decisions), appraisal.advisor(self._number)
                why = reason(advisor, slip.position, slip.move) if slip else ""
                return Content.styled(said, "$error" if slip else "$faint"), why
        return Content(), ""

    def _next_step(self) -> Content:
        journey = self.tour.journey
        if journey.stage is Stage.OUT:
            return Content.styled(tour_text.fate_text(journey), "bold")
        if journey.stage is not Stage.DEAL:
            return Content()
        stakes = (
            clickable(
                Content.styled(f" {chips(stake)} ", CHOSEN if stake == self.tour.stake else ""),
                f"step_bet({1 if stake > journey.stakes[0] else -1})",
            )
            for stake in journey.stakes
        )
        return Content.assemble("Stake ", Content(" or ").join(stakes), " a hand")

    def on_felt_landed(self) -> None:
        if not self.is_current:
            self.act("hurry")

    async def nothing_to_choose(self, direction: int) -> None:
        await self.action_step_bet(direction)

    @redrawing
    async def action_step_bet(self, direction: int) -> None:
        self.tour.step_stake(direction)

    @redrawing
    async def action_go_on(self) -> None:
        tour, stage = self.tour, self.tour.journey.stage
        if stage is Stage.TOLL:
            steps = toll_steps(tour.journey.purse, self._stop.toll, self._stop.name)
            tour.pay()
            self.felt.dressing = self.felt.dressing._replace(cloth=(), buttons=())
            self.felt.play(steps, appearance_of(self).settings.speed)
            self.notice.say(Content())
        elif stage in (Stage.DEAL, Stage.MOVE):
            start = bets_placed(tour.journey.visits[-1].rules, tour.stake)
            tour.deal()
            self._animate_from(start)
        else:
            self._is_leaving = True

    @redrawing
    async def action_move(self, word: str) -> None:
        before = self.tour.journey.latest
        self.tour.play(Move(word))
        if before:
            self._animate_from(scene_of(before.round_.view()))

    @redrawing
    async def action_hint(self) -> None:
        self.tour.spend_a_hint()

    @redrawing
    async def action_values(self) -> None:
        if not self.tour.journey.shows_hint:
            raise IllegalMove("the values come with a hint")
        await self.toggle_values()

    def _animate_from(self, start: Scene) -> None:
        if latest := self.tour.journey.latest:
            self.animate_to(latest.round_.view(), latest.round_.events, start)
