"""A table in play: Switch, Single Deck or any other. Its parts do the work, and it has the keys."""

from collections.abc import Iterable

from textual import events, on
from textual.content import Content

from tui_blackjack.engine import IllegalMove, Move, Phase, Position, Table, printable
from tui_blackjack.engine.moves import MOVES_OF
from tui_blackjack.engine.seating import Seating
from tui_blackjack.engine.view import RoundView
from tui_blackjack.play.common.player import PracticeStyle
from tui_blackjack.play.table.session import TableSession
from tui_blackjack.reports.common.rounds import in_display_order, question_text
from tui_blackjack.reports.counting.count_text import FRESH_SHOE, check_text, wrong_bet_text
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.felt.announcements import SHUFFLE
from tui_blackjack.ui.felt.motion import Keyframe, keyframes_to
from tui_blackjack.ui.felt.scene import Scene, bets_placed, scene_of
from tui_blackjack.ui.keyboard import move_keys, remappable_binding
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen, redrawing, verdict_text
from tui_blackjack.ui.screens.table.betting import BETTING_KEYS, BetControls
from tui_blackjack.ui.screens.table.table_mode import TableMode
from tui_blackjack.ui.screens.table.table_panels import (
    TablePanels,
    advised_at_the_switch,
    greeting,
    notice,
    trays_at,
)
from tui_blackjack.ui.screens.table.table_timers import TableTimers
from tui_blackjack.ui.widgets.bars import ACCENT
from tui_blackjack.ui.widgets.key_bar import KeyHint

_RIGHT_BUTTON = 3


class TableScreen(FeltScreen):
    """The screen for a session at a table: betting, dealing, moves and help."""

    BINDINGS = [
        *BETTING_KEYS,
        *move_keys(*MOVES_OF[Phase.PLAY], *MOVES_OF[Phase.SWITCH], Move.DECLINE),
        remappable_binding("insure", "yes", "Insure"),
        remappable_binding("hints", "hints", "Hints"),
        remappable_binding("values", "values"),
        remappable_binding("chart", "chart", "Chart"),
        remappable_binding("rules", "rules", "Rules"),
        remappable_binding("stats", "records('stats')", "Stats"),
        remappable_binding("history", "records('history')", "History"),
    ]
    NEXT = "tables.show"

    def __init__(self, session: TableSession, mode: type[TableMode]) -> None:
        super().__init__()
        self.session, self.news = session, greeting(session)
        self.betting = BetControls(session, self.key_bar)
        self._mode = mode(session, self)
        self._table_timers = TableTimers(session, self)
        self._table_panels = TablePanels(session, self.title_bar)
        self.panels = self._table_panels.panels
        record = session.rounds.record
        self.has_others = bool(session.others or (record and record.others))
        self._feedback = ""
        self._can_switch = session.table_to_play.rules.can_switch

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "move" and parameters[0] in MOVES_OF[Phase.SWITCH] and not self._can_switch:
            return False
        if action == "side_bet" and not self.betting.side_bet:
            return False
        return super().check_action(action, parameters)

    def table_in_view(self) -> Table:
        return self.session.table

    def position_in_view(self) -> Position | None:
        return self.session.rounds.position

    def check_help_allowed(self) -> None:
        self.session.coach.check_help_allowed()

    def on_screen_suspend(self) -> None:
        self._table_timers.pause()

    # Drawing

    def redraw(self) -> None:
        session, view, mode = self.session, self.session.rounds.view, self._mode
        self._table_timers.keep()
        trays = trays_at(session, view, mode.hides_the_cards_left)
        hides = session.coach.hides_totals
        advised = advised_at_the_switch(session)
        self.lay(
            self._scene(view), session.table.rules, trays=trays, hides_totals=hides, advised=advised
        )
        self._table_panels.show(mode.note, view, self.felt.moving)
        feedback = Content.styled(self._table_timers.clock_text(), ACCENT)
        if self._feedback:
            feedback += Content.styled(f"{self._feedback} ", "$success")
        if self.felt.moving:
            self.notice.say(self.news or feedback)
        else:
            remarks = appearance_of(self).settings.remarks == "on"
            self.notice.say(notice(session, self.news, feedback, self.betting, remarks))
        if self.felt.moving and not session.rounds.in_round:  # other keys would reveal the result
            keys = self.betting.keys()
        else:
            keys = self._continue_keys() or self.choices() or self.betting.keys()
        self.key_bar.show(*keys, *mode.help_keys(), self.offer("rules"))

    def _scene(self, view: RoundView | None) -> Scene:
        session = self.session
        if view and self._table_timers.is_swept and view.outcome:
            return self._bets_placed()._replace(headline=question_text(view), net=view.outcome.net)
        if view:
            headline = question_text(view, session.coach.hides_totals)
            return scene_of(self._as_shown(view))._replace(headline=headline)
        headline = f"Place your bet, then press {self.offer('go_on').key}."
        if session.is_finished:
            headline = f"This {session.coach.style} is over."
        return self._bets_placed()._replace(headline=headline, welcome=(*self._mode.welcome(),))

    def _as_shown(self, view: RoundView) -> RoundView:
        return view._replace(if_switched=()) if self.session.coach.hides_totals else view

    def _bets_placed(self, sitting_out: bool = False) -> Scene:
        session = self.session
        seating = Seating(session.others, 0 if sitting_out else session.chips.spots)
        return bets_placed(session.chosen_table.rules, session.chips.bet, seating)

    def choices(self) -> list[KeyHint]:
        if not (round_ := self.session.rounds.round) or round_.outcome:
            return [self.offer("yes", "New chips")] if self.session.chips.can_take_new_chips else []
        if round_.phase is not Phase.INSURANCE:
            return self.key_bar.moves_in(round_.rules, round_.position())
        insure = self.offer("yes", "Even money" if round_.view().even_money else "")
        moves = in_display_order(round_.moves)
        return [insure if move is Move.INSURE else self.key_bar.move(move, ()) for move in moves]

    def buttons(self) -> list[KeyHint]:
        return self._continue_keys() or self.choices() or self.betting.buttons()

    def _continue_keys(self) -> list[KeyHint]:
        """Return the key for going on, if that does something other than deal."""
        if self.session.is_finished:
            return [self.offer("go_on", "See how you did")]
        return [self.offer("go_on", "Answer")] if self.session.coach.checks.is_due else []

    def keyframes_from(self, start: Scene) -> Iterable[Keyframe]:
        round_ = self.session.rounds.round
        last = SHUFFLE if self.session.has_just_shuffled else None
        assert round_
        return keyframes_to(self._as_shown(round_.view()), self.session.rounds.events, start, last)

    # Playing

    def prepare_for_key(self) -> None:
        super().prepare_for_key()
        self._feedback = ""
        self.betting.typed.next_key()

    def play(self, move: Move) -> bool:
        if move.phase is Phase.SWITCH and self.session.rounds.has_skipped_the_switch:
            return False
        verdict = self.session.play(move)
        coach = self.session.coach
        if verdict and (coach.awaits_retry or verdict.decision.is_mistake):
            after = ""
            if coach.style is PracticeStyle.VERDICTS:
                after = " Choose again." if coach.awaits_retry else " A second try stands."
            self.news = verdict_text(verdict, after)
        else:
            self._feedback = verdict.headline if verdict else self._mode.move_message
        return not (verdict and coach.awaits_retry)

    @property
    def is_current(self) -> bool:
        """Whether this screen can show the table to be played next.

        An unfinished round may be of the other game, or of a table not yet solved.
        """
        session, rules = self.session, self.session.table_to_play.rules
        is_ready = advisor_for(rules, session.player.points).is_ready
        return rules.can_switch == self._can_switch and is_ready and not session.system_to_analyse

    @redrawing
    async def action_go_on(self) -> None:
        session = self.session
        if self.was_hurried and self.has_others and session.rounds.in_round:
            return
        if session.is_finished:
            await self._mode.leave()
        elif session.coach.checks.is_due:
            checked = session.answer_count(self.betting.typed.take_text())
            said = Content.styled(check_text(checked), "$success" if checked.is_right else "$error")
            self.news = Content.assemble(said, "\n", self.betting.line())
        else:
            self.betting.place_typed_bet()
            if not session.chips.broke:
                start = self._bets_placed()
                session.deal()
                self.news = Content.styled(wrong_bet_text(session), "$error")
                self.animate_from(start)

    @redrawing
    async def action_back(self) -> None:
        if not self.betting.typed.take_text():
            await self._mode.leave()

    async def action_yes(self) -> None:
        """Accept the new chips or the insurance, whichever is on offer."""
        if self.session.chips.broke:
            await self.action_new_chips()
        else:
            await self.action_move(Move.INSURE)

    @redrawing
    async def action_hints(self) -> None:
        self.session.coach.toggle_hints()

    @redrawing
    async def action_values(self) -> None:
        coach = self.session.coach
        coach.check_help_allowed()
        were_off = not coach.hints_on
        if were_off:
            coach.toggle_hints()
        await self.app.run_action(f"toggle_values({were_off})")

    @redrawing
    async def action_chart(self) -> None:
        await self._mode.open_chart()

    @redrawing
    async def action_rules(self) -> None:
        await self.app.run_action("open('rules')")

    @redrawing
    async def action_records(self, page: str) -> None:
        if self.session.coach.is_unaided:
            raise IllegalMove(f"no {page} until this {self.session.coach.style} is over")
        await self.app.run_action(f"open('{page}')")

    # Between rounds

    @redrawing
    async def action_new_chips(self) -> None:
        self.session.chips.take_new_chips()

    @redrawing
    async def action_sit_out(self) -> None:
        self.session.sit_out()
        self.animate_from(self._bets_placed(sitting_out=True))

    @redrawing
    async def action_two_spots(self) -> None:
        self.session.toggle_spots()

    @redrawing
    async def action_fresh_shoe(self) -> None:
        self.session.leave_for_a_fresh_shoe()
        self.news = Content.assemble((FRESH_SHOE, ACCENT), "\n", self.betting.line())

    @redrawing
    async def action_step_bet(self, direction: int) -> None:
        self.betting.place_typed_bet()
        self.session.chips.step_bet(direction)

    @redrawing
    async def action_scale_bet(self, direction: int) -> None:
        self.betting.scale(direction)

    @redrawing
    async def action_side_bet(self) -> None:
        self.news = self.betting.toggle_side_bet()

    @redrawing
    async def action_step_side_stake(self, direction: int) -> None:
        if not self.session.chips.side_stake:
            raise IllegalMove("the up and down arrows change the bet")
        self.news = self.betting.step_side_stake(direction)

    nothing_to_choose = action_step_side_stake

    @redrawing
    async def action_type(self, characters: str) -> None:
        self.session.rounds.check_between_rounds()
        self.betting.typed.add(characters)

    @redrawing
    async def action_erase(self) -> None:
        self.betting.typed.erase()

    @redrawing
    async def on_paste(self, event: events.Paste) -> None:
        if self.session.rounds.in_round:
            raise IllegalMove("only a bet can be pasted, between rounds")
        self.betting.typed.add(printable(event.text.strip()))

    @on(events.Click)
    @on(events.MouseScrollUp)
    @on(events.MouseScrollDown)
    def adjust_bet_by_mouse(self, event: events.MouseEvent) -> None:
        """Change the bet under the mouse: the wheel either way, and the right button down."""
        action = self.get_style_at(*event.screen_offset).meta.get("action", "").partition("(")[0]
        is_turn = not isinstance(event, events.Click) or event.button == _RIGHT_BUTTON
        if is_turn and action in ("step_bet", "step_side_stake"):
            self.act(f"{action}({1 if isinstance(event, events.MouseScrollUp) else -1})")
            event.prevent_default()
