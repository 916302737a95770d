"""One stop of the Tour, on the felt: its rounds, and its toll."""

from collections.abc import Iterable
from contextlib import suppress
from textwrap import wrap

from textual.content import Content

from tui_blackjack.engine import IllegalMove, Move, Phase, chips
from tui_blackjack.engine.allowed import FULL_DECK
from tui_blackjack.play.tour.controller import TourController
from tui_blackjack.play.tour.evaluator import NotReady
from tui_blackjack.play.tour.state import STOP_STAGES, Stage
from tui_blackjack.reports.common.rules_text import felt_lines
from tui_blackjack.reports.records.achievements_report import milestones_text
from tui_blackjack.reports.table.remarks import NO_SWITCH
from tui_blackjack.reports.tour import stop_text
from tui_blackjack.reports.tour.amounts import chance_text, target_text
from tui_blackjack.reports.tour.choices import trick_name
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.felt.motion import Keyframe
from tui_blackjack.ui.felt.scene import Scene, bets_placed, scene_of
from tui_blackjack.ui.keyboard import move_keys, priority_binding, remappable_binding
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen, redrawing
from tui_blackjack.ui.screens.tour.parts.stop_parts import (
    StopPanel,
    round_keyframes,
)
from tui_blackjack.ui.screens.tour.shared import (
    HELP_KEY,
    NO_OTHER_HELP,
    lesson,
    lives_and_coins,
    watch_solver,
)
from tui_blackjack.ui.widgets.bars import ACCENT, CHOSEN, clickable, lines_of
from tui_blackjack.ui.widgets.key_bar import KeyHint

_WELCOME_WIDTH = 34  # it leaves room for the emblem
_SETTLED_CHANCES = {Stage.TOLL: "sure", Stage.SHORT: "none", Stage.OUT: "none"}  # chances


class StopScreen(FeltScreen):
    """The screen on which one stop's rounds are played and its toll is paid."""

    DEFAULT_CSS = """
    StopScreen #side StopPanel { max-height: 100%; }
    """
    BINDINGS = [
        HELP_KEY,
        *move_keys(*Move),
        *(priority_binding(str(number), f"trick({number})") for number in (1, 2, 3)),
        priority_binding("up", "step_bet(1)", "Stake", shown_as="↑↓"),
        priority_binding("down", "step_bet(-1)"),
        remappable_binding("hints", "hint"),
        remappable_binding("values", "values"),
        remappable_binding("chart", "app.open('chart')"),
    ]
    NO_HELP, NEXT = NO_OTHER_HELP, "tours.show"

    def __init__(self, tour: TourController) -> None:
        attempt = tour.state.attempts[-1]
        note = f"stop {attempt.number + 1}"
        if not tour.state.has_won:
            note += f" of {len(tour.state.config.stops)}"
        super().__init__(attempt.place.name, note, cloth=attempt.place.colour)
        self.tour = tour
        self._attempts = len(tour.state.attempts)
        self._panel = StopPanel()
        self.panels = [self._panel]
        self.felt.on_scene = self._panel.follow
        self._is_leaving = False

    @property
    def _is_at_this_stop(self) -> bool:
        """Whether the tour is still at the unpaid attempt that this screen was made for."""
        state, attempt = self.tour.state, self.tour.state.attempts[-1]
        is_at_the_table = state.stage in (*STOP_STAGES, Stage.OUT) and not attempt.is_paid
        return len(state.attempts) == self._attempts and is_at_the_table

    @property
    def is_current(self) -> bool:
        return self.felt.moving or (self._is_at_this_stop and not self._is_leaving)

    def on_mount(self) -> None:
        watch_solver(self, self.tour, self._show_progress)

    def _show_progress(self) -> None:
        if self.is_active and self.is_current and self.key_bar.bound:
            self.redraw()

    def choices(self) -> list[KeyHint]:
        return [*self._moves(), *self._tricks()]

    def buttons(self) -> list[KeyHint]:
        state, moves = self.tour.state, self._moves()
        if moves and state.latest and not state.latest.default_play:
            return moves
        return [*(moves or self._tricks()), self.offer("go_on", stop_text.continue_label(state))]

    def _moves(self) -> list[KeyHint]:
        latest = self.tour.state.latest
        if not latest or len(latest.round_.moves) < 2:
            return []
        return self.key_bar.moves_in(latest.round_.rules, latest.round_.position())

    def _tricks(self) -> list[KeyHint]:
        state = self.tour.state
        playable = state.playable_tricks(state.trick_keys).items()
        return [self.offer(f"trick({number})", trick_name(trick)) for trick, number in playable]

    def redraw(self) -> None:
        if not self._is_at_this_stop:
            return
        state, attempt = self.tour.state, self.tour.state.attempts[-1]
        # The panel has the deck and the boosts, so the cloth leaves them out.
        printed = felt_lines(attempt.rules._replace(boosts=(), deck=FULL_DECK))
        cloth = tuple(dict.fromkeys((attempt.place.twist.brief.upper(), *printed)))
        self.lay(
            self._scene(), attempt.rules, cloth=cloth, emblem=attempt.place.emblem, has_a_pot=True
        )
        if self.felt.moving:  # the rest would give the cards away
            self.notice.say(self.news)
            return
        is_playing = state.stage is Stage.MOVE
        rounds = "Rounds left", str(attempt.rounds_left + (1 if is_playing else 0))
        self.title_bar.figures = rounds, *lives_and_coins(self, state, attempt.purse)
        self._panel.show(state, *self._chance_and_overruled())
        self.notice.say(lines_of(self.news or self._notice_text(), self._stakes_line()))
        keys = [self.offer("step_bet(1)")] if self._stakes_line() else []
        if is_playing and state.held.hints:
            keys = [self.offer("hint", f"Hint ({state.held.hints})")]
        # The moves are on the felt, and with tricks there is no room for them here too.
        shown = self._tricks() or self.buttons()
        self.key_bar.show(*shown, *keys, self.offer(HELP_KEY.action))

    def _scene(self) -> Scene:
        state, attempt = self.tour.state, self.tour.state.attempts[-1]
        if state.latest:
            scene = scene_of(state.latest.round_.view())
            return scene._replace(headline=stop_text.prompt_text(state))
        greeting = stop_text.boss_says(state, "greets") if attempt.place.boss else ""
        said = filter(None, [attempt.place.twist.sentence, greeting])
        lines = [line for each in said for line in ("", *wrap(each, _WELCOME_WIDTH))]
        key, target = self.offer("go_on").key, attempt.target
        goal = f"{target_text(target)} in {attempt.most_rounds} rounds." if target > 0 else ""
        scene = bets_placed(attempt.rules, self.tour.stake)
        headline = f"{goal} {key} deals.".strip()
        return scene._replace(welcome=(attempt.place.name.upper(), *lines), headline=headline)

    def _chance_and_overruled(self) -> tuple[str, set[str]]:
        """Return the chance of paying the toll, as text, and the favours that are overruled."""
        state, evaluator = self.tour.state, self.tour.evaluator
        chance = "…"
        twist, favours = state.attempts[-1].place.twist, state.held.favours
        overruled = {each.name for each in favours if not twist.spares(each)}
        with suppress(NotReady):
            overruled = evaluator.overruled(state)
            if state.stage in (Stage.DEAL, Stage.MOVE):
                chance = chance_text(evaluator.chance(state))
        return _SETTLED_CHANCES.get(state.stage, chance), overruled

    def _notice_text(self) -> Content:
        tour, state, settings = self.tour, self.tour.state, appearance_of(self).settings
        lines = [
            Content.styled(milestones_text(tour.new_milestones), ACCENT),
            Content.styled(stop_text.trick_warning(state), "$error"),
            lesson(self, self.tour),
        ]
        if (latest := state.latest) and latest.skipped_switch and latest.is_as_dealt:
            lines.append(Content(NO_SWITCH))
        if state.stage in (Stage.SHORT, Stage.OUT):
            lines.insert(0, Content.styled(stop_text.shortfall_text(state), "bold"))
        if state.stage is Stage.TOLL:
            lines[:0] = (Content.styled(line, "$success") for line in stop_text.reward_lines(state))
        lines.append(Content.styled(stop_text.double_note(state), "$faint"))
        if state.shows_hint:
            lines = [Content(stop_text.WORKING)]
        with suppress(NotReady):
            if state.shows_hint:
                lines = [self._hint()]
            elif not state.latest:
                lines.append(Content(stop_text.tip_text(tour.evaluator.tip(state))))
            elif state.stage is not Stage.MOVE and settings.remarks == "on":
                remark = stop_text.remark_text(tour.evaluator.judged(state))
                lines.append(Content.styled(remark, "$faint"))
        most_lines = 1 if self._stakes_line() else 2
        return Content("\n").join([each for each in lines if each][:most_lines])

    def _hint(self) -> Content:
        hint = self.tour.evaluator.hint(self.tour.state)
        if appearance_of(self).settings.hints != "values":
            return Content(stop_text.hint_text(hint))
        values = stop_text.values_text(hint, self.tour.stake)
        return Content(f"{stop_text.hint_text(hint._replace(reason=''))}\n{values}")

    def _stakes_line(self) -> Content:
        """Return the line of stakes to choose from, which is empty unless there is a choice."""
        state = self.tour.state
        if state.stage is not Stage.DEAL or len(stakes := state.attempts[-1].stakes) < 2:
            return Content()
        each = (
            clickable(
                Content.styled(f" {chips(stake)} ", CHOSEN if stake == self.tour.stake else ""),
                f"step_bet({1 if stake > stakes[0] else -1})",
            )
            for stake in stakes
        )
        return Content.assemble("Stake ", Content(" or ").join(each), " a hand")

    def on_felt_landed(self) -> None:
        if not self.is_current:
            self.act("hurry")

    async def nothing_to_choose(self, direction: int) -> None:
        await self.action_step_bet(direction)

    @redrawing
    async def action_step_bet(self, direction: int) -> None:
        if self._is_at_this_stop:
            self.tour.step_stake(direction)

    @redrawing
    async def action_go_on(self) -> None:
        tour, before = self.tour, self.tour.state
        if not self._is_at_this_stop or before.is_over:
            self._is_leaving = True
            return
        start = self._scene()
        if before.stage is Stage.DEAL:
            start = bets_placed(before.attempts[-1].rules, tour.stake)
        tour.go_on()
        if before.stage not in (Stage.TOLL, Stage.SHORT):
            self.animate_from(start)

    def play(self, move: Move) -> bool:
        latest = self.tour.state.latest
        if not self._is_at_this_stop or (
            move.phase is Phase.SWITCH and latest and latest.skipped_switch
        ):
            return False
        self.tour.play(move)
        return True

    def keyframes_from(self, start: Scene) -> Iterable[Keyframe]:
        return round_keyframes(self.tour.state, start)

    @redrawing
    async def action_trick(self, number: int) -> None:
        if self._is_at_this_stop:
            self.tour.play_trick(number, self.tour.state.trick_keys)
            self.animate_from(self.felt.scene)

    @redrawing
    async def action_hint(self) -> None:
        self.tour.spend_a_hint()

    @redrawing
    async def action_values(self) -> None:
        if not self.tour.state.shows_hint:
            raise IllegalMove("the values come with a hint")
        await self.app.run_action("toggle_values")
