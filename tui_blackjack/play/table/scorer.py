"""Saving a finished round with its mistakes and milestones, and keeping a session's score."""

from typing import NamedTuple

from tui_blackjack.coach.judging.accounts import totals_for_round
from tui_blackjack.coach.judging.milestones import Milestone
from tui_blackjack.coach.judging.prices import (
    INDEX_PLAY,
    Decision,
    mistakes_among,
    progress_mark,
    real_decisions,
)
from tui_blackjack.config.built_in import listed_table
from tui_blackjack.engine import Cents, Hand, Round
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.engine.shoe import Shoe
from tui_blackjack.engine.view import RoundView
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.counting.card_counter import CardCounter, Wager, ramp_wager
from tui_blackjack.play.records.achievements import Achievements
from tui_blackjack.store.entries import PastMistake, ResultTotals, WrongBet, sum_totals
from tui_blackjack.store.progress import LearningProgress, MissedPositions
from tui_blackjack.store.purse import Purse
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.neighbours import swing_of_bad_moves

_ROUNDS_KEPT = 40  # rounds, with their cards
_ROUNDS_PLOTTED = 500


class RoundSummary(NamedTuple):
    """A finished round's hands and net result."""

    hands: tuple[Hand, ...]
    dealer: Hand
    net: Cents


class SessionTally(NamedTuple):
    """A session's rounds won, even and lost, with its net result and latest rounds."""

    won: int = 0
    even: int = 0
    lost: int = 0
    net: Cents = 0
    latest: tuple[RoundSummary, ...] = ()  # the newest first
    history: tuple[Cents, ...] = (0,)  # of `net`, over the last rounds

    def plus(self, view: RoundView) -> "SessionTally":
        """Return the tally with one more finished round."""
        assert view.outcome
        net = view.outcome.net
        played = RoundSummary(tuple(each.hand for each in view.hands), view.dealer, net)
        return SessionTally(
            won=self.won + 1 if net > 0 else self.won,
            even=self.even + 1 if net == 0 else self.even,
            lost=self.lost + 1 if net < 0 else self.lost,
            net=self.net + net,
            latest=(played, *self.latest)[:_ROUNDS_KEPT],
            history=(*self.history, self.net + net)[-_ROUNDS_PLOTTED:],
        )


class ScoredRound(NamedTuple):
    """A saved round, with everything that it adds to the session's score."""

    view: RoundView
    account: ResultTotals
    mistakes: list[PastMistake]
    shoe: Shoe | None  # as the round leaves it
    milestones: list[Milestone]
    wrong_bets: list[WrongBet]


class Scorer:
    """A session's running score, which also saves each finished round."""

    def __init__(self, player: Player, purse: Purse, counter: CardCounter | None = None) -> None:
        """Start with no rounds. Pass `counter` only if its ramp is not the player's saved one."""
        self._counter = counter
        self._player = player
        self._purse = purse
        self.achievements = Achievements(player)
        self.account = ResultTotals()
        self.mistakes: list[PastMistake] = []
        self.wrong_bets: list[WrongBet] = []  # the latest first
        self.tally = SessionTally()
        self.reload_streaks()

    def save(
        self,
        record: RecordedRound,
        round_: Round,
        decisions: list[Decision],
        hinted: bool,
        hesitations: int,
    ) -> ScoredRound:
        """Save a finished round, with its mistakes, learning progress and milestones.

        Call it in a transaction, and pass the result to `add` once that has been committed.
        """
        assert round_.outcome
        table = listed_table(record.table, record.rules)
        mistakes = list(mistakes_among(decisions))
        asked = ramp_wager(self._player, record, self._counter)
        account = totals_for_round(record, round_.outcome, decisions, asked.total)
        is_off_ramp = asked != Wager(record.bet, record.spots)
        account = account._replace(hesitations=hesitations, wrong_bets=int(is_off_ramp))
        advisor = advisor_for(record.rules)
        if (swing := swing_of_bad_moves(record, advisor)) is not None:
            account = account._replace(
                strays=1, strays_helped=int(swing > 0), strays_hurt=int(swing < 0), strays_net=swing
            )
        finished = record._replace(cards=tuple(round_.dealt))
        shoe = record.shoe_after(round_.dealt)
        number = self._purse.save_finished(finished, account, mistakes, shoe)
        # Drills and the map of what is known are of the chart, which an index play goes against.
        missed = MissedPositions(self._player.database, record.rules)
        for mistake in mistakes:
            if not mistake.subject.startswith(INDEX_PLAY):
                missed.add(mistake.position, mistake.loss)
        progress = LearningProgress(self._player.database, record.rules)
        for decision in () if hinted else real_decisions(decisions):
            if not decision.is_index_play:
                progress.note(*progress_mark(decision))
                progress.note_unaided(not decision.is_clear_mistake)
        past = [PastMistake(number, table, record.bet, mistake) for mistake in mistakes]
        view = round_.view()
        milestones = self.achievements.note_round(view, decisions, hinted)
        wrong = [WrongBet(number, record.bet, account.bet_cost)] if is_off_ramp else []
        return ScoredRound(view, account, past, shoe, milestones, wrong)

    def add(self, scored: ScoredRound) -> None:
        """Add a saved round to the session's score."""
        self.account = sum_totals([self.account, scored.account])
        self.mistakes += scored.mistakes
        self.wrong_bets[:0] = scored.wrong_bets
        self.tally = self.tally.plus(scored.view)
        self.reload_streaks()

    def reload_streaks(self) -> None:
        """Reload the current and longest streaks of right decisions."""
        self.run, self.longest_run = self.achievements.run(), self.achievements.longest_run()
