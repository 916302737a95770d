"""A session at one table, which joins the rounds, chips, coach and score for any front end."""

from collections.abc import Sequence
from functools import partial

from tui_blackjack.coach.judging.milestones import Milestone
from tui_blackjack.coach.judging.prices import Decision, real_decisions
from tui_blackjack.coach.judging.verdicts import Verdict, verdict_on
from tui_blackjack.config.built_in import recorded_table
from tui_blackjack.counting.index_chart import index_chart_for
from tui_blackjack.counting.system_files import find_system
from tui_blackjack.counting.systems import Count, CountingSystem
from tui_blackjack.engine import Card, IllegalMove, Move, Position, Round, Seen, Table, shuffled
from tui_blackjack.engine.moves import resolve_move
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.engine.seating import ALONE, Seating
from tui_blackjack.engine.shoe import NONE_SEEN, Shoe
from tui_blackjack.play.common.player import Player, PracticeStyle
from tui_blackjack.play.common.round_controller import RoundController
from tui_blackjack.play.counting.card_counter import CardCounter, remember_counter
from tui_blackjack.play.counting.count_checks import CountCheckResult
from tui_blackjack.play.records.review import Review, SessionReview
from tui_blackjack.play.table.chips import PlayerChips
from tui_blackjack.play.table.scorer import ScoredRound, Scorer
from tui_blackjack.play.table.table_coach import HESITATION_WEIGHT, TableCoach
from tui_blackjack.store import preferences
from tui_blackjack.store.progress import MissedPositions
from tui_blackjack.store.purse import remember_table
from tui_blackjack.strategy.advisor import Advisor, advisor_for
from tui_blackjack.strategy.neighbours import PLAYING_STYLES, with_others

TEST_ROUNDS = 20


class TableSession:
    """One player's session at one table, for real or in practice.

    `style` is None when playing for real. The `top` cards are dealt first, over any number of
    rounds.
    """

    shoe: Shoe | None  # as the last finished round left it; None if the next has a new one
    is_at_the_usual_table = True  # so the home screen offers to continue there
    asks_every_switch = True  # even one that could make no difference

    def __init__(
        self,
        player: Player,
        table: Table,
        style: PracticeStyle | None = None,
        top: Sequence[Card] = (),
        counter: CardCounter | None = None,
        seating: Seating = ALONE,
    ) -> None:
        seating.check(table.rules)
        self.others = seating.others
        self.player = player
        self.chosen_table = table
        self.counter = counter
        self.rounds = RoundController(
            player.database, self._open_round, self._catch_up, self._find_conflict
        )
        self._set_up(style, seating.spots)
        self.is_first_switch = (
            table.rules.can_switch and not player.preferences[preferences.KNOWS_SWITCH]
        )
        self.new_milestones: Sequence[Milestone] = ()  # from the latest move
        self._top = tuple(top)
        self._catch_up()

    def _set_up(self, style: PracticeStyle | None, spots: int) -> None:
        self.purse = self.player.purse(bool(style))
        self.chips = PlayerChips(self.purse, self.chosen_table, self.rounds, self.counter, spots)
        self.coach = TableCoach(self.player, style, self.rounds, self.counter is not None)
        self.scorer = Scorer(self.player, self.purse)

    @property
    def table(self) -> Table:
        """The table of the round in view: an unfinished one is played out where it was dealt."""
        record, chosen = self.rounds.record, self.chosen_table
        if record and (record.table, record.rules) != (chosen.name, chosen.rules):
            return recorded_table(record.table, record.rules)
        return chosen

    @property
    def table_to_play(self) -> Table:
        """The table that the next move or deal is at."""
        return self.table if self.rounds.in_round else self.chosen_table

    @property
    def advisor(self) -> Advisor:
        return advisor_for(self.table.rules, self.player.points)

    @property
    def seen(self) -> Seen:
        """The cards seen since the last shuffle."""
        record, round_ = self.rounds.record, self.rounds.round
        if record and round_ and not round_.outcome:
            return round_.seen(record.seen or NONE_SEEN)
        return self.shoe.seen if self.shoe else NONE_SEEN

    @property
    def has_just_shuffled(self) -> bool:
        """Whether the round in view has ended, and was the last of its shoe."""
        record = self.rounds.record
        return bool(record and record.seen and not (self.rounds.in_round or self.shoe))

    @property
    def system_to_analyse(self) -> CountingSystem | None:
        """The counting system of the next move or deal, if its indices have yet to be derived."""
        system = self.counter.system if self.counter else None
        record = self.rounds.record
        if record and self.rounds.in_round:
            system = find_system(record.system) if record.system else None
        if not system:
            return None
        from tui_blackjack.counting.analysis_cache import cached_analysis

        return None if cached_analysis(self.table_to_play.rules, system) else system

    @property
    def is_finished(self) -> bool:
        return self.coach.style is PracticeStyle.TEST and self.scorer.account.rounds >= TEST_ROUNDS

    @property
    def decisions_to_remark_on(self) -> list[Decision]:
        """The decisions of the round that has just ended. A test or a rehearsal has none."""
        is_quiet = self.rounds.in_round or self.coach.is_unaided or not self.rounds.round
        return [] if is_quiet else real_decisions(self.coach.decisions or [])

    def review(self) -> Review:
        review = SessionReview(self.purse, self.scorer.account, self.scorer.mistakes)
        review.count_checks = self.coach.checks.answers
        review.wrong_bets = self.scorer.wrong_bets
        return review

    @property
    def count(self) -> Count:
        assert self.counter
        return self.counter.system.count_of(self.table_to_play.rules, self.seen)

    def answer_count(self, text: str) -> CountCheckResult:
        """Mark and record the answer to a count check. Empty text skips the check."""
        checked = self.coach.checks.judged(text, self.count)
        if checked.is_right is not None:
            self.purse.add_count_check(checked.kind, checked.is_right)
        self.coach.checks.note(checked)
        return checked

    def toggle_spots(self) -> None:
        """Change between playing one spot and two."""
        spots = 2 if self.chips.spots == 1 else 1
        Seating(self.others, spots).check(self.chosen_table.rules)
        self.chips.set_spots(spots)

    def sit_out(self) -> None:
        """Let the other players play a round, with no bet from this one."""
        self._check_not_over()
        if not self.others:
            raise IllegalMove("with no other players, there is no round to sit out")
        self._solve()
        new_round = partial(self._new_round, sits_out=True)
        self.shoe = self.rounds.deal(new_round, self._save_sat_out, self._shoe_conflict)
        self._update_state([], None)
        self._after_round()

    def leave_for_a_fresh_shoe(self) -> None:
        self.rounds.check_between_rounds()
        if not self.chosen_table.rules.penetration:
            raise IllegalMove("every round at this table has a fresh shoe")
        with self.rounds.transaction():
            self.purse.drop_shoe()
        self._catch_up()
        self.coach.checks.after_round(None, can_ask=False)

    def deal(self) -> None:
        self._check_not_over()
        self._solve()
        save = partial(self._save, [], None)
        with self.player.database.transaction():  # so that the key waits for the disk only once
            self._update_state([], self.rounds.deal(self._new_round, save, self._shoe_conflict))
            self.skip_an_empty_switch()

    def skip_an_empty_switch(self) -> None:
        """Keep the hands if switching makes no difference, unless every switch is to be asked."""
        if not self.asks_every_switch:
            self.rounds.skip_an_empty_switch(partial(self.play, Move.KEEP))

    def play(self, move: Move) -> Verdict | None:
        """Make a move, unless the coach stops it. Return the verdict, if this style gives one."""
        self._solve()
        move = resolve_move(move, self.rounds.round.moves if self.rounds.round else ())
        decision, decisions = self.coach.price(move)
        hesitated_at = decision.position if self.coach.clock.has_run_out else None
        save = partial(self._save, decisions, hesitated_at)
        scored = self.rounds.play(move, save, self.coach.stops(decision))
        if hesitated_at:
            self.coach.clock.hesitations += 1
        self._update_state(decisions, scored)
        self.skip_an_empty_switch()
        return verdict_on(self.advisor, decision) if self.coach.gives_verdicts else None

    def _check_not_over(self) -> None:
        if self.is_finished:
            raise IllegalMove(f"this {self.coach.style} is over")

    def _find_conflict(self) -> str:
        return ""

    def _shoe_conflict(self) -> str:
        if self.counter is not None and self.purse.shoe(self.chosen_table) != self.shoe:
            return "another window has dealt from this shoe: see the count anew"
        return ""

    def _open_round(self) -> RecordedRound | None:
        return self.purse.open_round()

    def _solve(self) -> None:
        """Solve the table before saving, since a transaction locks other windows out."""
        rules = self.table_to_play.rules
        advisor_for(rules).solve()
        if system := self.system_to_analyse:
            index_chart_for(rules, system)

    def _new_round(self, sits_out: bool = False) -> RecordedRound:
        table, counter, chips = self.chosen_table, self.counter, self.chips
        shoe = self.purse.shoe(table)
        spots = 0 if sits_out else chips.spots
        if spots:
            chips.set_bets(chips.bet, chips.side_stake)
        self._remember_seat()
        shoe = shoe or Shoe(tuple(shuffled(table.rules, self.player.source, self._top)))
        record = RecordedRound(
            table=table.name,
            rules=table.rules,
            bet=chips.bet,
            cards=tuple(shoe.order(self.player.source)),
            bankroll=chips.bankroll,
            side_stake=chips.side_stake if spots else 0,
            seen=self._as_counted(shoe.seen) if table.rules.penetration else None,
            system=counter.system.name if counter else "",
            spots=spots,
        )
        return with_others(record, advisor_for(table.rules), PLAYING_STYLES[: self.others])

    def _as_counted(self, seen: Seen) -> Seen:
        """Return the cards seen, keeping the number of red sevens only if the system uses it."""
        return seen if self.counter and self.counter.system.red_seven else tuple(seen)

    def _remember_seat(self) -> None:
        self.player.preferences[preferences.LAST_PLAYED] = ""
        self.player.preferences[preferences.WAS_REHEARSING] = False
        remember_table(self.player.database, self.chosen_table)
        self.player.preferences[preferences.OTHER_PLAYERS] = self.others
        self.player.preferences[preferences.SPOTS] = self.chips.spots
        remember_counter(self.player, self.counter)
        if self.coach.style:
            self.player.preferences[preferences.PRACTICE_STYLE] = self.coach.style
        if self.chosen_table.rules.can_switch:
            self.player.preferences[preferences.KNOWS_SWITCH] = True

    def _save(
        self,
        decisions: list[Decision],
        hesitated_at: Position | None,
        record: RecordedRound,
        round_: Round,
    ) -> ScoredRound | None:
        if hesitated_at:
            MissedPositions(self.player.database, record.rules).add(hesitated_at, HESITATION_WEIGHT)
        if round_.outcome:
            hesitations = self.coach.clock.hesitations
            if hesitated_at:
                hesitations += 1
            hinted = self.coach.was_hinted
            return self.scorer.save(record, round_, decisions, hinted, hesitations)
        self.purse.save_open(record)
        return None

    def _save_sat_out(self, record: RecordedRound, round_: Round) -> Shoe | None:
        """Save only the shoe, since nothing was staked or decided."""
        shoe = record.shoe_after(round_.dealt)
        self.purse.save_shoe(record, shoe)
        return shoe

    def _update_state(self, decisions: list[Decision], scored: ScoredRound | None) -> None:
        self.coach.decisions = decisions
        self.new_milestones = scored.milestones if scored else ()
        self.is_first_switch = False
        self.coach.checks.is_due = False
        self.coach.clock.restart()
        if scored:
            self.scorer.add(scored)
            self.chips.catch_up()
            self.shoe = scored.shoe if self.table == self.chosen_table else None
            self._after_round()

    def _after_round(self) -> None:
        assert self.rounds.round
        self._top = self._top[len(self.rounds.round.dealt) :]
        has_a_count = bool(self.counter and self.shoe and not self.chips.broke)
        self.coach.after_round(has_a_count, self.rounds.round.dealt)

    def _catch_up(self) -> None:
        with self.player.database.transaction(write=False):
            self.rounds.resume()
            self.shoe = self.purse.shoe(self.chosen_table)
            self.coach.decisions = None
            self.scorer.reload_streaks()
        self.chips.catch_up()
        if (record := self.rounds.record) and record.system:
            with self.player.database.decoding():
                find_system(record.system)
