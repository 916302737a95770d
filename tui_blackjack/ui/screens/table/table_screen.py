"""A table in play: Switch, Single Deck or any other. Its parts do the work, and it has the keys."""

from collections.abc import Iterable

from textual import events, on
from textual.content import Content

from tui_blackjack.engine import IllegalMove, Move, Phase, Position, Table, printable
from tui_blackjack.engine.moves import MOVES_OF
from tui_blackjack.engine.seating import Seating
from tui_blackjack.engine.view import View
from tui_blackjack.play.table.sitting import Sitting
from tui_blackjack.reports.common.rounds import in_shown_order, question_text
from tui_blackjack.reports.counting.count_text import FRESH_SHOE, check_text, off_the_ramp
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.felt.moments import SHUFFLE
from tui_blackjack.ui.felt.motion import Beat, beats_to
from tui_blackjack.ui.felt.scene import Scene, bets_placed, scene_of
from tui_blackjack.ui.keyboard import move_keys, remappable
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen, redrawing, verdict_text
from tui_blackjack.ui.screens.table.betting import BETTING_KEYS, Betting
from tui_blackjack.ui.screens.table.occasion import Occasion
from tui_blackjack.ui.screens.table.pace import Pace
from tui_blackjack.ui.screens.table.surroundings import (
    Surroundings,
    advised_at_the_switch,
    greeting,
    notice,
    trays_at,
)
from tui_blackjack.ui.widgets.bars import ACCENT
from tui_blackjack.ui.widgets.key_bar import Offer

_RIGHT_BUTTON = 3


class TableScreen(FeltScreen):
    BINDINGS = [
        *BETTING_KEYS,
        *move_keys(*MOVES_OF[Phase.PLAY], *MOVES_OF[Phase.SWITCH], Move.DECLINE),
        remappable("insure", "yes", "Insure"),
        remappable("hints", "hints", "Hints"),
        remappable("values", "values"),
        remappable("chart", "chart", "Chart"),
        remappable("rules", "rules", "Rules"),
        remappable("stats", "records('stats')", "Stats"),
        remappable("history", "records('history')", "History"),
    ]
    NEXT = "tables.show"

    def __init__(self, sitting: Sitting, occasion: type[Occasion]) -> None:
        super().__init__()
        self.sitting, self.news = sitting, greeting(sitting)
        self.betting = Betting(sitting, self.key_bar)
        self._occasion = occasion(sitting, self)
        self._pace = Pace(sitting, self)
        self._surroundings = Surroundings(sitting, self.title_bar)
        self.panels, record = self._surroundings.panels, sitting.rounds.record
        self.has_others = bool(sitting.others or (record and record.others))
        self._nod = ""
        self._can_switch = sitting.table_to_play.rules.can_switch

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "move" and parameters[0] in MOVES_OF[Phase.SWITCH] and not self._can_switch:
            return False
        if action == "side_bet" and not self.betting.side_bet:
            return False
        return super().check_action(action, parameters)

    def table_in_view(self) -> Table:
        return self.sitting.table

    def position_in_view(self) -> Position | None:
        return self.sitting.rounds.position

    def check_help_allowed(self) -> None:
        self.sitting.guidance.check_help_allowed()

    def on_screen_suspend(self) -> None:
        self._pace.pause()

    # Drawing

    def redraw(self) -> None:
        sitting, view, occasion = self.sitting, self.sitting.rounds.view, self._occasion
        self._pace.keep()
        trays = trays_at(sitting, view, occasion.hides_the_cards_left)
        hides, advised = sitting.guidance.hides_totals, advised_at_the_switch(sitting)
        self.lay(
            self._scene(view), sitting.table.rules, trays=trays, hides_totals=hides, advised=advised
        )
        self._surroundings.show(occasion.note, view, self.felt.moving)
        nod = Content.styled(self._pace.clock_text(), ACCENT)
        nod += Content.styled(self._nod and f"{self._nod} ", "$success")
        if self.felt.moving:
            self.notice.say(self.news or nod)
        else:
            remarks = appearance_of(self).settings.remarks == "on"
            self.notice.say(notice(sitting, self.news, nod, self.betting, remarks))
        is_untold = self.felt.moving and not sitting.rounds.in_round  # other keys would tell
        keys = (not is_untold and (self._going_on() or self.choices())) or self.betting.keys()
        self.key_bar.show(*keys, *occasion.help_keys(), self.offer("rules"))

    def _scene(self, view: View | None) -> Scene:
        sitting = self.sitting
        if view and self._pace.is_swept and view.outcome:
            return self._bets_placed()._replace(headline=question_text(view), net=view.outcome.net)
        if view:
            headline = question_text(view, sitting.guidance.hides_totals)
            return scene_of(self._as_shown(view))._replace(headline=headline)
        headline = f"Place your bet, then press {self.offer('go_on').key}."
        if sitting.test_is_over:
            headline = f"This {sitting.guidance.style} is over."
        return self._bets_placed()._replace(headline=headline, welcome=(*self._occasion.welcome(),))

    def _as_shown(self, view: View) -> View:
        return view._replace(if_switched=()) if self.sitting.guidance.hides_totals else view

    def _bets_placed(self, spots: int = 1) -> Scene:
        sitting = self.sitting
        seating = Seating(sitting.others, spots and sitting.chips.spots)
        return bets_placed(sitting.chosen_table.rules, sitting.chips.bet, seating)

    def choices(self) -> list[Offer]:
        if not (round_ := self.sitting.rounds.round) or round_.outcome:
            return [self.offer("yes", "New chips")] if self.sitting.chips.are_on_offer else []
        if round_.phase is not Phase.INSURANCE:
            return self.key_bar.moves_in(round_.rules, round_.position())
        insure = self.offer("yes", "Even money" if round_.view().even_money else "")
        moves = in_shown_order(round_.moves)
        return [insure if move is Move.INSURE else self.key_bar.move(move, ()) for move in moves]

    def buttons(self) -> list[Offer]:
        return self._going_on() or self.choices() or self.betting.buttons()

    def _going_on(self) -> list[Offer]:
        """Where that is something other than a deal."""
        if self.sitting.test_is_over:
            return [self.offer("go_on", "See how you did")]
        return [self.offer("go_on", "Answer")] if self.sitting.guidance.checks.is_due else []

    def beats_from(self, start: Scene) -> Iterable[Beat]:
        round_ = self.sitting.rounds.round
        last = SHUFFLE if self.sitting.has_just_shuffled else None
        assert round_
        return beats_to(self._as_shown(round_.view()), self.sitting.rounds.events, start, last)

    # Playing

    def wake(self) -> None:
        super().wake()
        self._nod = ""
        self.betting.typed.next_key()

    def play(self, move: Move) -> bool:
        if move.phase is Phase.SWITCH and self.sitting.rounds.has_skipped_the_switch:
            return False
        verdict, guidance = self.sitting.play(move), self.sitting.guidance
        if verdict and (guidance.choosing_again or verdict.decision.is_mistake):
            self.news = verdict_text(verdict, after=" Choose again." * guidance.choosing_again)
        else:
            self._nod = verdict.headline if verdict else self._occasion.said_of_a_move
        return not (verdict and guidance.choosing_again)

    @property
    def is_current(self) -> bool:
        """An unfinished round may be of the other game, or of a table not yet solved."""
        sitting, rules = self.sitting, self.sitting.table_to_play.rules
        is_ready = advisor_for(rules, sitting.player.points).is_ready
        return rules.can_switch == self._can_switch and is_ready and not sitting.system_to_analyse

    @redrawing
    async def action_go_on(self) -> None:
        sitting = self.sitting
        if self.was_hurried and self.has_others and sitting.rounds.in_round:
            return
        if sitting.test_is_over:
            await self._occasion.leave()
        elif sitting.guidance.checks.is_due:
            checked = sitting.answer_count(self.betting.typed.take_text())
            said = Content.styled(check_text(checked), "$success" if checked.is_right else "$error")
            self.news = Content.assemble(said, "\n", self.betting.line())
        else:
            self.betting.place_what_is_typed()
            if not sitting.chips.broke:
                start = self._bets_placed()
                sitting.deal()
                self.news = Content.styled(off_the_ramp(sitting), "$error")
                self.animate_from(start)

    @redrawing
    async def action_back(self) -> None:
        if not self.betting.typed.take_text():
            await self._occasion.leave()

    async def action_yes(self) -> None:
        """The table asks two questions that one key answers."""
        is_broke = self.sitting.chips.broke
        await (self.action_new_chips() if is_broke else self.action_move(Move.INSURE))

    @redrawing
    async def action_hints(self) -> None:
        self.sitting.guidance.toggle_hints()

    @redrawing
    async def action_values(self) -> None:
        (guidance := self.sitting.guidance).check_help_allowed()
        if were_off := not guidance.hints_on:
            guidance.toggle_hints()
        await self.app.run_action(f"toggle_values({were_off})")

    @redrawing
    async def action_chart(self) -> None:
        await self._occasion.open_chart()

    @redrawing
    async def action_rules(self) -> None:
        await self.app.run_action("open('rules')")

    @redrawing
    async def action_records(self, page: str) -> None:
        if self.sitting.guidance.is_unaided:
            raise IllegalMove(f"no {page} until this {self.sitting.guidance.style} is over")
        await self.app.run_action(f"open('{page}')")

    # Between rounds

    @redrawing
    async def action_new_chips(self) -> None:
        self.sitting.chips.take_new_chips()

    @redrawing
    async def action_sit_out(self) -> None:
        self.sitting.sit_out()
        self.animate_from(self._bets_placed(spots=0))

    @redrawing
    async def action_two_spots(self) -> None:
        self.sitting.toggle_spots()

    @redrawing
    async def action_fresh_shoe(self) -> None:
        self.sitting.leave_for_a_fresh_shoe()
        self.news = Content.assemble((FRESH_SHOE, ACCENT), "\n", self.betting.line())

    @redrawing
    async def action_step_bet(self, direction: int) -> None:
        self.betting.place_what_is_typed()
        self.sitting.chips.step_bet(direction)

    @redrawing
    async def action_scale_bet(self, direction: int) -> None:
        self.betting.scale(direction)

    @redrawing
    async def action_side_bet(self) -> None:
        self.news = self.betting.toggle_side_bet()

    @redrawing
    async def action_step_side_stake(self, direction: int) -> None:
        if not self.sitting.chips.side_stake:
            raise IllegalMove("the up and down arrows change the bet")
        self.news = self.betting.step_side_stake(direction)

    nothing_to_choose = action_step_side_stake

    @redrawing
    async def action_type(self, characters: str) -> None:
        self.sitting.rounds.check_between_rounds()
        self.betting.typed.add(characters)

    @redrawing
    async def action_erase(self) -> None:
        self.betting.typed.erase()

    @redrawing
    async def on_paste(self, event: events.Paste) -> None:
        if self.sitting.rounds.in_round:
            raise IllegalMove("only a bet can be pasted, between rounds")
        self.betting.typed.add(printable(event.text.strip()))

    @on(events.Click)
    @on(events.MouseScrollUp)
    @on(events.MouseScrollDown)
    def turn_a_dial(self, event: events.MouseEvent) -> None:
        """The wheel turns a bet either way, and the right button turns it down."""
        action = self.get_style_at(*event.screen_offset).meta.get("action", "").partition("(")[0]
        is_turn = not isinstance(event, events.Click) or event.button == _RIGHT_BUTTON
        if is_turn and action in ("step_bet", "step_side_stake"):
            self.act(f"{action}({1 if isinstance(event, events.MouseScrollUp) else -1})")
            event.prevent_default()
