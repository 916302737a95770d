"""A table in play: Switch, Single Deck or any other."""

from collections.abc import Iterator
from textwrap import wrap

from textual.content import Content
from textual.widget import Widget

from tui_blackjack.engine.money import chips
from tui_blackjack.engine.moves import MOVES_OF, Move, Phase
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.rules import Table
from tui_blackjack.engine.seating import Seating
from tui_blackjack.engine.view import View
from tui_blackjack.play.count_view import CountView, count_view
from tui_blackjack.play.player import Style
from tui_blackjack.play.sitting import TEST_ROUNDS, Sitting
from tui_blackjack.reports.count_text import check_text, off_the_ramp
from tui_blackjack.reports.rounds import in_shown_order, question_text
from tui_blackjack.reports.rules_text import about, limits, switch_introduction
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.felt.moments import SHUFFLE
from tui_blackjack.ui.felt.painting import Dressing
from tui_blackjack.ui.felt.scene import Scene, bets_placed, scene_of
from tui_blackjack.ui.felt.trays import Trays
from tui_blackjack.ui.keyboard import move_keys, remappable
from tui_blackjack.ui.screens.common.felt_screen import verdict_text
from tui_blackjack.ui.screens.common.keyed_screen import redrawing
from tui_blackjack.ui.screens.table.notices import greeting, notice
from tui_blackjack.ui.screens.table.paced_screen import PacedScreen
from tui_blackjack.ui.widgets.count_panel import CountPanel
from tui_blackjack.ui.widgets.key_bar import Offer
from tui_blackjack.ui.widgets.line import ACCENT
from tui_blackjack.ui.widgets.tally_panel import TallyPanel
from tui_blackjack.ui.widgets.title_bar import with_unsaved_mark

_RUN_WORTH_SHOWING = 3
WELCOME_WIDTH = 54  # the felt beside the hint panel


class TableScreen(PacedScreen):
    BINDINGS = [
        *move_keys(*MOVES_OF[Phase.PLAY], *MOVES_OF[Phase.SWITCH], Move.DECLINE),
        remappable("insure", "yes", "Insure"),
        remappable("hints", "hints", "Hints"),
        remappable("values", "values"),
        remappable("chart", "chart", "Chart"),
        remappable("rules", "rules", "Rules"),
    ]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting)
        self._tally = TallyPanel("This sitting")
        self._count = CountPanel()
        self._nod = ""
        self._run = 0
        self._can_switch = sitting.table_to_play.rules.can_switch
        self.news = greeting(sitting)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "move" and parameters[0] in MOVES_OF[Phase.SWITCH] and not self._can_switch:
            return False
        return super().check_action(action, parameters)

    def table_in_view(self) -> Table:
        return self.sitting.table

    def position_in_view(self) -> Position | None:
        return self.sitting.rounds.position

    def check_help_allowed(self) -> None:
        self.sitting.coach.check_help_allowed()

    @property
    def has_others(self) -> bool:
        record = self.sitting.rounds.record
        return bool(self.sitting.others or (record and record.others))

    def panels(self) -> list[Widget]:
        return [*([self._count] if self.sitting.counter else []), self.hints, self._tally]

    def welcome(self) -> list[str]:
        table = self.sitting.chosen_table
        if self.sitting.rehearsal:
            totals, card = (self.offer(action).key for action in ("hints", "chart"))
            return [
                "No hints, and you add up your own hands.",
                f"{totals} shows the totals, if you need them.",
                f"{card} looks at your pocket card, as casinos allow.",
            ]
        if self.sitting.is_first_switch:
            return switch_introduction(table.rules)
        return [*wrap(about(table), WELCOME_WIDTH)[:3], "", f"Bets {limits(table.rules)}"]

    # Drawing

    def redraw(self) -> None:
        sitting, view = self.sitting, self.sitting.rounds.view
        self.keep_pace()
        self._show_title(view if sitting.rounds.in_round or self.felt.moving else None)
        self.lay(self._scene(view), sitting.table.rules, self._trays())
        self._show_panels(count_view(sitting))
        nod = Content.styled(self.clock_text(), ACCENT)
        nod += Content.styled(self._nod and f"{self._nod} ", "$success")
        if self.felt.moving:
            self.notice.say(self.news or nod)
        else:
            remarks = appearance_of(self).settings.remarks == "on"
            self.notice.say(
                notice(sitting, self.news, nod, self.typed.text, self.bet_line, remarks)
            )
        self.show_keys(*self._keys())

    def _scene(self, view: View | None) -> Scene:
        if not view:
            return self._empty_table()
        if self.is_swept and view.outcome:
            return self._bets_placed()._replace(headline=question_text(view), net=view.outcome.net)
        headline = question_text(view, self.sitting.coach.hides_totals)
        return scene_of(self._as_shown(view))._replace(headline=headline)

    def _as_shown(self, view: View) -> View:
        return view._replace(if_switched=()) if self.sitting.coach.hides_totals else view

    def dressed(self, dressing: Dressing) -> Dressing:
        return dressing._replace(hides_totals=self.sitting.coach.hides_totals)

    def _show_panels(self, count: CountView | None) -> None:
        sitting, record = self.sitting, self.sitting.rounds.record
        bet = record.bet if record else sitting.chips.bet
        if count:
            self._count.prepare(count)
        self._count.display = sitting.coach.hints_on and count is not None
        self.hints.display = sitting.coach.hints_on and count is None
        if not self.felt.moving:
            self._tally.show(sitting.scorer.tally, self._runs())
        if count and self.felt.moving:
            self._count.hold()
        elif count:
            self._count.show(count, bet)
        elif self.felt.moving:
            self.hints.say("")
        elif position := sitting.rounds.position:
            self.hints.advise(sitting.advisor, position, bet)
        else:
            self.hints.say()

    def _trays(self) -> Trays | None:
        """In a round, the cards on the felt are in neither."""
        sitting, rules = self.sitting, self.sitting.table_to_play.rules
        if not rules.penetration:
            return None
        size, out, view = rules.shoe_size, sum(sitting.seen), sitting.rounds.view
        on_felt = 0
        if view and sitting.rounds.in_round:
            hands = sum(view.others, view.hands)
            on_felt = len(view.dealer.cards) + sum(len(each.hand.cards) for each in hands)
        is_hidden = (sitting.counter or sitting.rehearsal) and not sitting.coach.hints_on
        return Trays(
            size, max(out - on_felt, 0), None if is_hidden else size - out, rules.penetration
        )

    def _runs(self) -> dict[str, str]:
        sitting = self.sitting
        if sitting.coach.is_unaided:  # a run that ends would be a verdict
            return {}
        label = "Run without hints" if sitting.coach.hints_on else "Right in a row"
        return {label: f"{sitting.scorer.run:,}", "Longest run": f"{sitting.scorer.longest_run:,}"}

    def _show_title(self, unsettled: View | None) -> None:
        """A round's chips stay on the felt until its last card has been shown."""
        sitting = self.sitting
        if sitting.coach.style is Style.TEST:
            note = f"test {sitting.scorer.account.rounds + sitting.rounds.in_round}/{TEST_ROUNDS}"
        elif sitting.rehearsal:
            number = sitting.rounds_rehearsed + sitting.rounds.in_round
            note = f"rehearsal {number}/{sitting.rehearsal.rounds}"
        else:
            note = "practice" if sitting.coach.style else ""
        staked = unsettled.staked if unsettled else 0
        unpaid = unsettled.outcome.net if unsettled and unsettled.outcome else 0
        free = chips(sitting.chips.bankroll - unpaid - staked)
        self.title_bar.heading = sitting.table.title
        self.title_bar.note = with_unsaved_mark(note, sitting.player.is_saved)
        if not self.felt.moving:
            self._run = 0 if sitting.coach.is_unaided else sitting.scorer.run
        self.title_bar.figures = (
            *[("Right in a row", f"{self._run:,}")] * (self._run >= _RUN_WORTH_SHOWING),
            ("Chips", free),
            ("Staked", chips(staked)),
        )

    def _bets_placed(self, spots: int = 1) -> Scene:
        sitting = self.sitting
        seating = Seating(sitting.others, spots and sitting.chips.spots)
        return bets_placed(sitting.chosen_table.rules, sitting.chips.bet, seating)

    def _empty_table(self) -> Scene:
        headline = f"Place your bet, then press {self.offer('go_on').key}."
        if self.sitting.test_is_over:
            headline = f"This {self.sitting.coach.style} is over."
        return self._bets_placed()._replace(headline=headline, welcome=tuple(self.welcome()))

    def _keys(self) -> Iterator[Offer]:
        sitting = self.sitting
        if self.felt.moving and not sitting.rounds.in_round:
            yield from self.betting_keys()  # others would give the result away
        elif sitting.test_is_over:
            yield self.offer("go_on", "See how you did")
        elif sitting.coach.checks.is_due:
            yield self.offer("go_on", "Answer")
        else:
            yield from self.choices() or self.betting_keys()
        if sitting.rehearsal:
            yield from (self.offer("hints", "Totals"), self.offer("chart", "Card"))
        elif not sitting.coach.is_unaided:
            yield from (
                self.offer("hints", "Count" if sitting.counter else ""),
                self.offer("chart"),
            )
        yield self.offer("rules")

    def choices(self) -> list[Offer]:
        if position := self.sitting.rounds.position:
            return [self._offer_move(move) for move in in_shown_order(position.moves)]
        needs_chips = self.sitting.chips.broke and not self.sitting.rehearsal
        return [self.offer("yes", "New chips")] if needs_chips else []

    def buttons(self) -> list[Offer]:
        if self.sitting.test_is_over:
            return [self.offer("go_on", "See how you did")]
        if self.sitting.coach.checks.is_due:
            return [self.offer("go_on", "Answer")]
        betting = (
            self.offer("scale_bet(-1)"),
            self.offer("go_on", "Deal"),
            self.offer("scale_bet(1)"),
        )
        return self.choices() or list(betting)

    def _offer_move(self, move: Move) -> Offer:
        view = self.sitting.rounds.view
        if move is not Move.INSURE:
            return self.move_offer(move, view.free_moves if view else ())
        return self.offer("yes", "Even money" if view and view.even_money else "")

    def _animate_from(self, start: Scene) -> None:
        if round_ := self.sitting.rounds.round:
            last = SHUFFLE if self.sitting.has_just_shuffled else None
            self.animate_to(self._as_shown(round_.view()), round_.events, start, last)

    # Actions

    def wake(self) -> None:
        super().wake()
        self._nod = ""

    @redrawing
    async def action_go_on(self) -> None:
        sitting = self.sitting
        if self.was_hurried and self.has_others and sitting.rounds.in_round:
            return
        if sitting.test_is_over:
            await self.app.run_action("verdict" if sitting.rehearsal else "back")
            return
        if sitting.coach.checks.is_due:
            checked = sitting.answer_count(self.typed.take_text())
            said = Content.styled(check_text(checked), "$success" if checked.is_right else "$error")
            self.news = Content.assemble(said, "\n", self.bet_line())
            return
        self.place_typed_bet()
        if not sitting.chips.broke:
            start = self._bets_placed()
            sitting.deal()
            self.news = Content.styled(off_the_ramp(sitting), "$error")
            self._animate_from(start)

    async def action_back(self) -> None:
        """A rehearsal that is over has nothing left to carry on with."""
        sitting = self.sitting
        sitting.notice_an_ending()
        if sitting.rehearsal and sitting.test_is_over:
            await self.app.run_action("verdict")
        else:
            await super().action_back()

    @redrawing
    async def action_sit_out(self) -> None:
        self.sitting.sit_out()
        self._animate_from(self._bets_placed(spots=0))

    @redrawing
    async def action_move(self, word: str) -> None:
        before = self.sitting.rounds.view
        verdict = self.sitting.play(Move(word))
        if verdict and self.sitting.coach.choosing_again:
            self.news = verdict_text(verdict, after=" Choose again.")
            return
        if verdict and verdict.decision.is_mistake:
            self.news = verdict_text(verdict)
        elif verdict:
            self._nod = verdict.headline
        elif self.sitting.rehearsal and (record := self.sitting.rounds.record):
            from tui_blackjack.coach.teaching.first_visit import signal_text

            self._nod = signal_text(record.rules, Move(record.moves[-1]))
        if before:
            self._animate_from(scene_of(self._as_shown(before)))

    async def action_yes(self) -> None:
        """The table asks two questions that one key answers."""
        await (
            self.action_new_chips() if self.sitting.chips.broke else self.action_move(Move.INSURE)
        )

    @redrawing
    async def action_new_chips(self) -> None:
        self.sitting.chips.take_new_chips()

    @redrawing
    async def action_hints(self) -> None:
        self.sitting.coach.toggle_hints()

    @redrawing
    async def action_values(self) -> None:
        self.sitting.coach.check_help_allowed()
        if self.sitting.coach.hints_on:
            await self.toggle_values()
        else:
            self.sitting.coach.toggle_hints()
            await self.toggle_values(on=True)

    @redrawing
    async def action_chart(self) -> None:
        self.sitting.look_at_the_chart()
        if self.sitting.rehearsal:
            from tui_blackjack.ui.screens.table.rehearsal_screens import CardScreen

            await self.app.push_screen(CardScreen(self.sitting))
        else:
            await self.app.run_action("open('chart')")

    @redrawing
    async def action_rules(self) -> None:
        await self.app.run_action("open('rules')")

    async def settle(self) -> None:
        """An unfinished round may be of the other game, or of a table not yet solved."""
        table = self.sitting.table_to_play
        if (
            table.rules.can_switch != self._can_switch
            or not advisor_for(table.rules, self.sitting.player.points).is_ready
            or self.sitting.system_to_analyse
        ):
            await self.app.run_action("reseat")
