"""One player at one table. It joins the engine, the coach and the store for any front end.

The round on the table is only ever a replay of its saved record. So a move that could not be
saved has not happened, and a move made in another window is noticed before this one's is taken.
"""

from collections.abc import Sequence

from tui_blackjack.coach.milestones import Milestone
from tui_blackjack.coach.prices import Decision, price_in, priced_replay
from tui_blackjack.coach.verdicts import Verdict, verdict_on
from tui_blackjack.config.built_in import recorded_table
from tui_blackjack.counting.book import book_for
from tui_blackjack.counting.library import ready_study
from tui_blackjack.counting.systems import System, find_system
from tui_blackjack.engine.bets import check_bets, least_stake, nearest_bet, scaled_bet, stepped_bet
from tui_blackjack.engine.cards import DECK, Card
from tui_blackjack.engine.errors import BadInput, IllegalMove
from tui_blackjack.engine.events import Event
from tui_blackjack.engine.money import CHIP, Cents
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.position import Position
from tui_blackjack.engine.records import Record
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.rules import Rules, Table
from tui_blackjack.engine.shoe import NONE_SEEN, Seen, Shoe, shuffled, stacked
from tui_blackjack.engine.view import View
from tui_blackjack.play.counting import Checks, Method, ramps_bet, remember_method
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
    _record: Record | None
    _round: Round | None
    _decisions: list[Decision] | None  # of that round; None until a resumed one has been priced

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
        return self.scorer.account.rounds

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
    def record(self) -> Record | None:
        """Of the round in view, with the cards to come left out."""
        return self._record and self._record._replace(cards=())

    @property
    def seen(self) -> Seen:
        """Since the last shuffle."""
        if self._record and self._round and self.in_round:
            return self._round.seen(self._record.seen or NONE_SEEN)
        return self.shoe.seen if self.shoe else NONE_SEEN

    @property
    def has_just_shuffled(self) -> bool:
        """The round in view has ended, and was the last of a shoe."""
        return bool(self._record and self._record.seen and not (self.in_round or self.shoe))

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
    def is_coached(self) -> bool:
        return self.style in (Style.HINTS, Style.VERDICTS)

    @property
    def system_to_study(self) -> System | None:
        """The one that the next move or deal needs, if its indices have yet to be derived."""
        system = self.method and self.method.system
        if self._record and self.in_round:
            system = find_system(self._record.system) if self._record.system else None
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
        self._solve_first(table.rules, method.system.name if method else "")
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
            round_ = record.replay()
            scored = self._save(record, round_, [])
        self.is_first_switch = self.checks.is_due = False
        self._show(record, round_, [], scored)

    def play(self, move: Move) -> Verdict | None:
        """Make a move, unless the coach stops it. Gives the verdict, if this style has one."""
        record, round_ = self._record, self._round
        if not (record and round_ and self.in_round):
            raise IllegalMove(f"cannot {move} now: deal first")
        if reason := round_.refusal(move):
            raise IllegalMove(reason)
        self._solve_first(record.rules, record.system)
        if (decisions := self._decisions) is None:
            _, decisions = priced_replay(record, self.player.points)
        decision = price_in(record, self.advisor, round_, move)
        after = record._replace(moves=(*record.moves, move))
        if not self.choosing_again:
            decisions = [*decisions, decision]
            after = after._replace(first_choices=(*record.first_choices, move))
            if self.style is Style.VERDICTS and decision.is_mistake:
                after = after._replace(moves=record.moves)
        round_ = after.replay()
        with self.player.database.transaction():
            if self.purse.open_round() != record:
                self._catch_up()
                raise PlayedElsewhere("that round moved on in another window, so no move was made")
            scored = self._save(after, round_, decisions)
        self._show(after, round_, decisions, scored)
        return verdict_on(self.advisor, decision) if self.is_coached else None

    def _solve_first(self, rules: Rules, system: str) -> None:
        """Nothing may be solved while other windows are locked out."""
        advisor_for(rules).solve()
        if system:
            book_for(rules, find_system(system))

    def _remember_seat(self) -> None:
        self.player.remember("table", self.chosen_table.name)
        remember_method(self.player, self.method)
        if self.style:
            self.player.remember("style", self.style)
        if self.chosen_table.rules.can_switch:
            self.player.remember("knows switch", True)

    def _save(self, record: Record, round_: Round, decisions: list[Decision]) -> Scored | None:
        if round_.outcome is None:
            self.purse.save_open(record)
            return None
        return self.scorer.save(
            record, round_, decisions, self._hinted, ramps_bet(self.player, record)
        )

    def _show(
        self, record: Record, round_: Round, decisions: list[Decision], scored: Scored | None
    ) -> None:
        self._record, self._round, self._decisions = record, round_, decisions
        self.new_milestones = scored.milestones if scored else ()
        if scored:
            self.scorer.add(scored)
            self.bankroll = self.purse.bankroll()
            is_here = self.table == self.chosen_table
            self.shoe = record.shoe_after(round_.dealt) if is_here else None
            self.checks.after_round(bool(self.method and self.shoe and not self.hints_on))
            self._hinted = self.hints_on
            self._top = self._top[len(round_.dealt) :]
            self._fit_bets()

    def _catch_up(self) -> None:
        with self.player.database.transaction(write=False):
            self.bankroll = self.purse.bankroll()
            self._record, self._decisions = self.purse.open_round(), None
            self.shoe = self.purse.shoe(self.chosen_table)
            self.scorer.read_run()
        with self.player.database.decoding():
            self._round = _resumed(self._record) if self._record else None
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


def _resumed(record: Record) -> Round:
    shoe = list(stacked(record.rules.decks, record.cards))
    round_ = record.replay()
    if record.system:
        find_system(record.system)
    if round_.outcome or len(shoe) != record.rules.decks * len(DECK):
        raise BadInput("its unfinished round cannot go on")
    return round_
