"""One player at one table. It joins the engine, the coach and the store for any front end.

A move is shown only once it is saved. So one that could not be saved has not happened, and one
made in another window is noticed before this one's is taken.
"""

from collections.abc import Sequence

from tui_blackjack.coach.milestones import Milestone
from tui_blackjack.coach.verdicts import Verdict, verdict_on
from tui_blackjack.config.built_in import recorded_table
from tui_blackjack.counting.library import ready_study
from tui_blackjack.counting.systems import System, find_system
from tui_blackjack.engine.bets import check_bets, least_stake, nearest_bet, scaled_bet, stepped_bet
from tui_blackjack.engine.cards import Card
from tui_blackjack.engine.errors import IllegalMove
from tui_blackjack.engine.events import Event
from tui_blackjack.engine.money import CHIP, Cents
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.records import Record
from tui_blackjack.engine.rules import Table
from tui_blackjack.engine.shoe import NONE_SEEN, Seen, Shoe, shuffled
from tui_blackjack.engine.view import View
from tui_blackjack.play.counting import Checks, Method, remember_method
from tui_blackjack.play.in_view import InView, resumed, solve_for
from tui_blackjack.play.player import FIRST_BET, PlayedElsewhere, Player, Style
from tui_blackjack.play.review import Downfall, Review, SittingReview, downfall_of
from tui_blackjack.play.scorer import Scored, Scorer
from tui_blackjack.store.purse import STARTING_CHIPS
from tui_blackjack.strategy.advisor import Advisor, HintRow, advisor_for

TEST_ROUNDS = 20


class Sitting:
    """`style` is None when playing for real. `top` is dealt first, over any number of rounds.

    With a `method` the player counts cards, and is judged as a counter.
    """

    bankroll: Cents  # with any chips that are staked
    bet_was_lowered: bool
    downfall: Downfall | None
    shoe: Shoe | None  # as the last finished round left it; None if the next has a new one
    _in_view: InView | None

    def __init__(
        self,
        player: Player,
        table: Table,
        style: Style | None = None,
        top: Sequence[Card] = (),
        method: Method | None = None,
    ) -> None:
        self.player = player
        self.chosen_table = table
        self.style = style
        self.method = method
        self.purse = player.purse(practice=style is not None)
        self.scorer = Scorer(player, self.purse)
        self.checks = Checks()
        self._hints_name = "count panel" if method else "hints"
        shown = bool(player.recall(self._hints_name, int(method is not None)))
        self.hints_on = style is Style.HINTS if style else shown
        self.is_first_switch = table.rules.can_switch and not player.recall("knows switch", 0)
        self.bet = method.unit if method else player.recall(f"{self.purse.name} bet", FIRST_BET)
        self.super_match: Cents = 0
        self.new_milestones: Sequence[Milestone] = ()  # from the latest move
        self._hinted = self.hints_on  # at any time in this round
        self._top = tuple(top)
        self._catch_up()

    @property
    def table(self) -> Table:
        """The table of the round in view: an unfinished one is played out where it was dealt."""
        record, chosen = self._in_view and self._in_view.record, self.chosen_table
        if record and (record.table, record.rules) != (chosen.name, chosen.rules):
            return recorded_table(record.table, record.rules)
        return chosen

    @property
    def table_to_play(self) -> Table:
        """The table that the next move or deal is at."""
        return self.table if self.in_round else self.chosen_table

    @property
    def advisor(self) -> Advisor:
        return advisor_for(self.table.rules, self.player.points)

    @property
    def staked_a_hand(self) -> Cents:
        """The first bet of the round in view."""
        return self._in_view.record.bet if self._in_view else self.bet

    @property
    def rounds_played(self) -> int:
        return self.scorer.account.rounds

    @property
    def view(self) -> View | None:
        return self._in_view.round_.view() if self._in_view else None

    @property
    def events(self) -> list[Event]:
        """What the deal or the latest move did."""
        return self._in_view.round_.events if self._in_view else []

    @property
    def position(self) -> Position | None:
        return self._open.round_.position() if self._open else None

    @property
    def record(self) -> Record | None:
        """Of the round in view, without its cards."""
        return self._in_view.record._replace(cards=()) if self._in_view else None

    @property
    def seen(self) -> Seen:
        """Since the last shuffle."""
        if self._open:
            return self._open.round_.seen(self._open.record.seen or NONE_SEEN)
        return self.shoe.seen if self.shoe else NONE_SEEN

    @property
    def has_just_shuffled(self) -> bool:
        """The round in view has ended, and was the last of a shoe."""
        return bool(self._in_view and self._in_view.record.seen and not (self._open or self.shoe))

    @property
    def in_round(self) -> bool:
        return self._open is not None

    @property
    def _open(self) -> InView | None:
        return None if not self._in_view or self._in_view.round_.outcome else self._in_view

    @property
    def choosing_again(self) -> bool:
        """The coach has stopped a wrong move, and the next one will stand."""
        return self._open is not None and self._open.record.awaits_second_try

    @property
    def broke(self) -> bool:
        return not self.in_round and self.bankroll < least_stake(self.chosen_table.rules)

    @property
    def chips_on_offer(self) -> Cents:
        """A new player's chips, or as many times that as this table's minimum needs."""
        lacking = least_stake(self.chosen_table.rules) - self.bankroll
        return -(-lacking // STARTING_CHIPS) * STARTING_CHIPS

    @property
    def is_coached(self) -> bool:
        return self.style in (Style.HINTS, Style.VERDICTS)

    @property
    def system_to_study(self) -> System | None:
        """The one that the next move or deal needs, if its indices have yet to be derived."""
        system = self.method and self.method.system
        if self._open:
            system = find_system(name) if (name := self._open.record.system) else None
        return system if system and not ready_study(self.table_to_play.rules, system) else None

    @property
    def test_is_over(self) -> bool:
        return self.style is Style.TEST and self.rounds_played >= TEST_ROUNDS

    def hint(self) -> list[HintRow]:
        return self.advisor.hint(position) if (position := self.position) else []

    def review(self) -> Review:
        review = SittingReview(self.purse, self.scorer.account, self.scorer.mistakes)
        review.counts_asked, review.counts_right = self.checks.asked, self.checks.right
        return review

    def check_between_rounds(self) -> None:
        if self.in_round:
            raise IllegalMove("finish this round first")

    def check_help_allowed(self) -> None:
        if self.style is Style.TEST:
            raise IllegalMove("no hints and no chart in a test")

    def toggle_hints(self) -> None:
        self.check_help_allowed()
        if self.style is None:
            self.player.remember(self._hints_name, not self.hints_on)
        self.hints_on = not self.hints_on
        self._hinted = self.hints_on or self.in_round
        self.checks.is_due = False

    def answer_count(self, text: str) -> tuple[bool, int]:
        """Whether it is right, and the running count."""
        assert self.method
        running = self.method.system.count_of(self.chosen_table.rules.decks, self.seen).running
        return self.checks.answer(text, running), running

    def set_bets(self, bet: Cents, super_match: Cents) -> None:
        self.check_between_rounds()
        self.bankroll = self.purse.bankroll()
        check_bets(self.chosen_table.rules, bet, super_match, self.bankroll)
        if not self.method:  # a ramp's bets are no guide to the next sitting's
            self.player.remember(f"{self.purse.name} bet", bet)
        self.bet, self.super_match, self.bet_was_lowered = bet, super_match, False

    def toggle_super_match(self) -> None:
        self.set_bets(self.bet, 0 if self.super_match else CHIP)

    def step_bet(self, direction: int) -> None:
        rules, free = self.chosen_table.rules, self.bankroll - self.super_match
        step = self.method.next_bet if self.method else stepped_bet
        self.set_bets(step(rules, self.bet, direction, free), self.super_match)

    def scale_bet(self, direction: int) -> None:
        rules, free = self.chosen_table.rules, self.bankroll - self.super_match
        self.set_bets(scaled_bet(rules, self.bet, direction, free), self.super_match)

    def take_new_chips(self) -> None:
        with self.player.database.transaction():
            self._check_nothing_open()
            self.bankroll = self.purse.bankroll()
            if not self.broke:
                raise IllegalMove("you have enough chips for this table")
            self.purse.add_chips(self.chips_on_offer)
        self.bet = self.method.unit if self.method else FIRST_BET
        self._catch_up()

    def deal(self) -> None:
        table, method = self.chosen_table, self.method
        solve_for(table.rules, method.system.name if method else "")
        with self.player.database.transaction():
            self._check_nothing_open()
            if (shoe := self.purse.shoe(table)) != self.shoe and method:
                self._catch_up()
                raise PlayedElsewhere("another window has dealt from this shoe: see the count anew")
            self.set_bets(self.bet, self.super_match)
            self._remember_seat()
            source = self.player.source
            shoe = shoe or Shoe(tuple(shuffled(table.rules.decks, source, self._top)))
            record = Record(
                *(table.name, table.rules, self.bet, tuple(shoe.order(source))),
                bankroll=self.bankroll,
                super_match=self.super_match,
                seen=shoe.seen if table.rules.penetration else None,
                system=method.system.name if method else "",
            )
            dealt = InView(record, record.replay())
            scored = self._save(dealt)
        self.is_first_switch = self.checks.is_due = False
        self._show(dealt, scored)

    def play(self, move: Move) -> Verdict | None:
        """Make a move, unless the coach stops it. Gives the verdict, if this style has one."""
        if not (before := self._open):
            raise IllegalMove(f"cannot {move} now: deal first")
        after, decision = before.after(move, self.player.points, self.style is Style.VERDICTS)
        with self.player.database.transaction():
            if self.purse.open_round() != before.record:
                self._catch_up()
                raise PlayedElsewhere("that round moved on in another window, so no move was made")
            scored = self._save(after)
        self._show(after, scored)
        return verdict_on(self.advisor, decision) if self.is_coached else None

    def _remember_seat(self) -> None:
        self.player.remember("table", self.chosen_table.name)
        remember_method(self.player, self.method)
        if self.style:
            self.player.remember("style", self.style)
        if self.chosen_table.rules.can_switch:
            self.player.remember("knows switch", True)

    def _save(self, in_view: InView) -> Scored | None:
        if in_view.round_.outcome:
            return self.scorer.save(in_view, self._hinted)
        self.purse.save_open(in_view.record)
        return None

    def _show(self, in_view: InView, scored: Scored | None) -> None:
        self._in_view, self.new_milestones = in_view, scored.milestones if scored else ()
        if scored:
            self.scorer.add(scored)
            self.bankroll = self.purse.bankroll()
            self.shoe = scored.shoe if self.table == self.chosen_table else None
            self._hinted = self.hints_on
            self._top = self._top[len(in_view.round_.dealt) :]
            self._fit_bets()
            can_ask = self.method and self.shoe and not (self.hints_on or self.broke)
            self.checks.after_round(bool(can_ask))

    def _catch_up(self) -> None:
        with self.player.database.transaction(write=False):
            self.bankroll, record = self.purse.bankroll(), self.purse.open_round()
            self.shoe = self.purse.shoe(self.chosen_table)
            self.scorer.read_run()
        with self.player.database.decoding():
            self._in_view = resumed(record) if record else None
        self._fit_bets()

    def _fit_bets(self) -> None:
        """Bring the next bets within this table's limits and the bankroll."""
        rules = self.chosen_table.rules
        wanted, self.bet = self.bet, nearest_bet(rules, self.bet, self.bankroll)
        self.bet_was_lowered = self.bet < wanted
        if self.bet * rules.hands + self.super_match > self.bankroll:
            self.super_match = 0
        self.downfall = downfall_of(self.purse) if self.broke else None

    def _check_nothing_open(self) -> None:
        self.check_between_rounds()
        if self.purse.open_round():
            self._catch_up()
            raise PlayedElsewhere("another window dealt this round: finish it in either")
