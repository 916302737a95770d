"""One player at one table. It joins the engine, the coach and the store for any front end.

The round on the table is only ever a replay of its saved record. So a move that could not be
saved has not happened, and a move made in another window is noticed before this one's is taken.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tui_blackjack.coach.milestones import Milestone
from tui_blackjack.coach.prices import account_of, mistakes_among, price, priced_replay
from tui_blackjack.coach.verdicts import Verdict, verdict_on
from tui_blackjack.config.built_in import recorded_table
from tui_blackjack.engine.bets import check_bets, least_stake, nearest_bet, scaled_bet, stepped_bet
from tui_blackjack.engine.cards import DECK, Card
from tui_blackjack.engine.errors import BadInput, IllegalMove
from tui_blackjack.engine.events import Event
from tui_blackjack.engine.money import CHIP, Cents
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.records import Record
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.rules import Table
from tui_blackjack.engine.shoe import shuffled, stacked
from tui_blackjack.engine.view import View
from tui_blackjack.play.honours import Honours
from tui_blackjack.play.learner import Learner
from tui_blackjack.play.player import FIRST_BET, PlayedElsewhere, Player, Style
from tui_blackjack.play.review import Downfall, Review, SittingReview, downfall_of
from tui_blackjack.play.tally import Tally
from tui_blackjack.store.lessons import Lessons
from tui_blackjack.store.purse import STARTING_CHIPS
from tui_blackjack.store.records import Account, PastMistake, total
from tui_blackjack.strategy.advisor import Advisor, HintRow, advisor_for

TEST_ROUNDS = 20


class _Saved(NamedTuple):
    """A round as it has just been saved. The rest is there once it is finished."""

    record: Record
    round_: Round
    bankroll: Cents = 0
    account: Account = Account()
    mistakes: Sequence[PastMistake] = ()
    milestones: Sequence[Milestone] = ()


class Sitting:
    """`style` is None when playing for real. `top` is dealt first, over any number of rounds."""

    bankroll: Cents  # with any chips that are staked
    bet_was_lowered: bool
    downfall: Downfall | None
    _record: Record | None
    _round: Round | None

    def __init__(
        self, player: Player, table: Table, style: Style | None = None, top: Sequence[Card] = ()
    ) -> None:
        self.player = player
        self.chosen_table = table
        self.style = style
        self.purse = player.purse(practice=style is not None)
        self._account = Account()
        self._mistakes: list[PastMistake] = []
        self.hints_on = style is Style.HINTS if style else bool(player.recall("hints", 0))
        self.is_first_switch = table.rules.can_switch and not player.recall("knows switch", 0)
        self.bet: Cents = player.recall(f"{self.purse.name} bet", FIRST_BET)
        self.super_match: Cents = 0
        self.tally = Tally()
        self.honours = Honours(player)
        self.new_milestones: Sequence[Milestone] = ()  # from the latest move
        self._hinted = self.hints_on  # at any time in this round
        self._top = tuple(top)
        self._catch_up()

    @property
    def table(self) -> Table:
        """The table of the round in view: an unfinished one is played out where it was dealt."""
        record, chosen = self._record, self.chosen_table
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
        return self._record.bet if self._record else self.bet

    @property
    def rounds_played(self) -> int:
        return self._account.rounds

    @property
    def view(self) -> View | None:
        return self._round.view() if self._round else None

    @property
    def events(self) -> list[Event]:
        """What the deal or the latest move did."""
        return self._round.events if self._round else []

    @property
    def position(self) -> Position | None:
        return self._round.position() if self._round and self.in_round else None

    @property
    def in_round(self) -> bool:
        return self._round is not None and self._round.outcome is None

    @property
    def choosing_again(self) -> bool:
        """The coach has stopped a wrong move, and the next one will stand."""
        return self._record is not None and self._record.awaits_second_try

    @property
    def broke(self) -> bool:
        return not self.in_round and self.bankroll < least_stake(self.chosen_table.rules)

    @property
    def chips_on_offer(self) -> Cents:
        """A new player's chips, or as many times that as this table's minimum needs."""
        lacking = least_stake(self.chosen_table.rules) - self.bankroll
        return -(-lacking // STARTING_CHIPS) * STARTING_CHIPS

    @property
    def test_is_over(self) -> bool:
        return self.style is Style.TEST and self.rounds_played >= TEST_ROUNDS

    def hint(self) -> list[HintRow]:
        return self.advisor.hint(position) if (position := self.position) else []

    def review(self) -> Review:
        return SittingReview(self.purse, self._account, self._mistakes)

    def check_between_rounds(self) -> None:
        if self.in_round:
            raise IllegalMove("finish this round first")

    def check_help_allowed(self) -> None:
        if self.style is Style.TEST:
            raise IllegalMove("no hints and no chart in a test")

    def toggle_hints(self) -> None:
        self.check_help_allowed()
        if self.style is None:
            self.player.remember("hints", not self.hints_on)
        self.hints_on = not self.hints_on
        self._hinted = self.hints_on or self.in_round

    def set_bets(self, bet: Cents, super_match: Cents) -> None:
        self.check_between_rounds()
        self.bankroll = self.purse.bankroll()
        check_bets(self.chosen_table.rules, bet, super_match, self.bankroll)
        self.player.remember(f"{self.purse.name} bet", bet)
        self.bet, self.super_match, self.bet_was_lowered = bet, super_match, False

    def toggle_super_match(self) -> None:
        self.set_bets(self.bet, 0 if self.super_match else CHIP)

    def step_bet(self, direction: int) -> None:
        rules, free = self.chosen_table.rules, self.bankroll - self.super_match
        self.set_bets(stepped_bet(rules, self.bet, direction, free), self.super_match)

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
        self.bet = FIRST_BET
        self._catch_up()

    def deal(self) -> None:
        table = self.chosen_table
        with self.player.database.transaction():
            self._check_nothing_open()
            self.set_bets(self.bet, self.super_match)
            self.player.remember("table", table.name)
            if self.style:
                self.player.remember("style", self.style)
            if table.rules.can_switch:
                self.player.remember("knows switch", True)
            shoe = tuple(shuffled(table.rules.decks, self.player.source, self._top))
            record = Record(
                table.name, table.rules, self.bet, shoe, (), (), self.bankroll, self.super_match
            )
            saved = self._save(record)
        self.is_first_switch = False
        self._show(saved)

    def play(self, move: Move) -> Verdict | None:
        """Make a move, unless the coach stops it. Gives the verdict, if this style has one."""
        record, round_ = self._record, self._round
        if not (record and round_ and self.in_round):
            raise IllegalMove(f"cannot {move} now: deal first")
        if reason := round_.refusal(move):
            raise IllegalMove(reason)
        decision = price(self.advisor, round_.position(), move, record.bet)
        after = record._replace(moves=(*record.moves, move))
        if not self.choosing_again:
            after = after._replace(first_choices=(*record.first_choices, move))
            if self.style is Style.VERDICTS and decision.is_mistake:
                after = after._replace(moves=record.moves)
        with self.player.database.transaction():
            if self.purse.open_round() != record:
                self._catch_up()
                raise PlayedElsewhere("that round moved on in another window, so no move was made")
            saved = self._save(after)
        self._show(saved)
        coached = self.style in (Style.HINTS, Style.VERDICTS)
        return verdict_on(self.advisor, decision) if coached else None

    def _save(self, record: Record) -> _Saved:
        round_, decisions = priced_replay(record, self.player.points)
        if round_.outcome is None:
            self.purse.save_open(record)
            return _Saved(record, round_)
        mistakes = mistakes_among(decisions)
        account = account_of(record, round_.outcome.net, decisions)
        finished = record._replace(cards=tuple(round_.dealt))
        number = self.purse.save_finished(finished, account, mistakes)
        for mistake in mistakes:
            Lessons(self.player.database, record.rules).add_mistake(mistake)
        if not self._hinted:
            learner = Learner(self.player, self.table)
            for decision in decisions:
                learner.note(decision)
        past = [PastMistake(number, self.table, record.bet, mistake) for mistake in mistakes]
        milestones = self.honours.note_round(round_.view(), decisions, self._hinted)
        return _Saved(record, round_, self.purse.bankroll(), account, past, milestones)

    def _show(self, saved: _Saved) -> None:
        self._record, self._round = saved.record, saved.round_
        self.new_milestones = saved.milestones
        if saved.round_.outcome:
            self.tally = self.tally.plus(saved.round_.view())
            self._hinted = self.hints_on
            self._read_run()
            self.bankroll = saved.bankroll
            self._account = total([self._account, saved.account])
            self._mistakes += saved.mistakes
            self._top = self._top[len(saved.round_.dealt) :]
            self._fit_bets()

    def _catch_up(self) -> None:
        with self.player.database.transaction(write=False):
            self.bankroll = self.purse.bankroll()
            self._record = self.purse.open_round()
            self._read_run()
        with self.player.database.decoding():
            self._round = _resumed(self._record) if self._record else None
        self._fit_bets()

    def _read_run(self) -> None:
        self.run, self.longest_run = self.honours.run(), self.honours.longest_run()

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


def _resumed(record: Record) -> Round:
    shoe = list(stacked(record.rules.decks, record.cards))
    round_ = record.replay()
    if round_.outcome or len(shoe) != record.rules.decks * len(DECK):
        raise BadInput("its unfinished round cannot go on")
    return round_
