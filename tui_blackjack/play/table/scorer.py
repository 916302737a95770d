"""Saving a finished round with all that follows from it, and keeping a sitting's score."""

from typing import NamedTuple

from tui_blackjack.coach.judging.accounts import account_of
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
from tui_blackjack.play.counting.card_counter import CardCounter, Wager, ramps_wager
from tui_blackjack.play.records.achievements import Achievements
from tui_blackjack.store.entries import PastMistake, ResultTotals, WrongBet, sum_accounts
from tui_blackjack.store.progress import LearningProgress, MissedPositions
from tui_blackjack.store.purse import Purse
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.neighbours import swing_of_bad_moves

_KEPT = 40  # rounds, with their cards
_PLOTTED = 500


class RoundSummary(NamedTuple):
    hands: tuple[Hand, ...]
    dealer: Hand
    net: Cents


class SessionTally(NamedTuple):
    won: int = 0
    even: int = 0
    lost: int = 0
    net: Cents = 0
    latest: tuple[RoundSummary, ...] = ()  # the newest first
    history: tuple[Cents, ...] = (0,)  # of `net`, over the last rounds

    def plus(self, view: RoundView) -> "SessionTally":
        assert view.outcome
        net = view.outcome.net
        played = RoundSummary(tuple(each.hand for each in view.hands), view.dealer, net)
        counts = self.won + (net > 0), self.even + (net == 0), self.lost + (net < 0)
        latest, history = (played, *self.latest), (*self.history, self.net + net)
        return SessionTally(*counts, self.net + net, latest[:_KEPT], history[-_PLOTTED:])


class ScoredRound(NamedTuple):
    view: RoundView
    account: ResultTotals
    mistakes: list[PastMistake]
    shoe: Shoe | None  # as the round leaves it
    milestones: list[Milestone]
    wrong_bets: list[WrongBet]


class Scorer:
    def __init__(self, player: Player, purse: Purse, counter: CardCounter | None = None) -> None:
        """`counter` is one whose ramp is not remembered as the player's usual one."""
        self._counter = counter
        self._player = player
        self._purse = purse
        self.achievements = Achievements(player)
        self.account = ResultTotals()
        self.mistakes: list[PastMistake] = []
        self.wrong_bets: list[WrongBet] = []  # the latest first
        self.tally = SessionTally()
        self.read_run()

    def save(
        self,
        record: RecordedRound,
        round_: Round,
        decisions: list[Decision],
        hinted: bool,
        hesitations: int,
    ) -> ScoredRound:
        """Call it in a transaction, and `add` what it gives once that has been committed."""
        assert round_.outcome
        table, mistakes = listed_table(record.table, record.rules), [*mistakes_among(decisions)]
        asked = ramps_wager(self._player, record, self._counter)
        account = account_of(record, round_.outcome, decisions, asked.total)
        is_off = asked != Wager(record.bet, record.spots)
        account = account._replace(hesitations=hesitations, wrong_bets=int(is_off))
        advisor = advisor_for(record.rules)
        if (swing := swing_of_bad_moves(record, advisor)) is not None:
            account = account._replace(
                strays=1, strays_helped=int(swing > 0), strays_hurt=int(swing < 0), strays_net=swing
            )
        finished, shoe = record._replace(cards=tuple(round_.dealt)), record.shoe_after(round_.dealt)
        number = self._purse.save_finished(finished, account, mistakes, shoe)
        # Drills and the map of what is known are of the chart, which an index play goes against.
        missed = MissedPositions(self._player.database, record.rules)
        for mistake in mistakes:
            if not mistake.subject.startswith(INDEX_PLAY):
                missed.add(mistake.position, mistake.loss)
        for decision in () if hinted else real_decisions(decisions):
            if not decision.is_index_play:
                LearningProgress(self._player.database, record.rules).note(*progress_mark(decision))
        past = [PastMistake(number, table, record.bet, mistake) for mistake in mistakes]
        view = round_.view()
        milestones = self.achievements.note_round(view, decisions, hinted)
        wrong = [WrongBet(number, record.bet, account.bet_cost)] * is_off
        return ScoredRound(view, account, past, shoe, milestones, wrong)

    def add(self, scored: ScoredRound) -> None:
        self.account = sum_accounts([self.account, scored.account])
        self.mistakes += scored.mistakes
        self.wrong_bets[:0] = scored.wrong_bets
        self.tally = self.tally.plus(scored.view)
        self.read_run()

    def read_run(self) -> None:
        self.run, self.longest_run = self.achievements.run(), self.achievements.longest_run()
