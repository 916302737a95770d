"""The daily deal: twenty rounds of Switch, the same for everyone, scored on mistakes."""

from datetime import date, timedelta
from functools import lru_cache, partial, reduce
from typing import NamedTuple

from tui_blackjack.coach.judging.milestones import Milestone
from tui_blackjack.coach.judging.prices import Decision, replay_and_price
from tui_blackjack.config.built_in import built_in_tables
from tui_blackjack.engine import CHIP, BadInput, Cents, IllegalMove, Micros, Move, Round
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.engine.round import play_out
from tui_blackjack.engine.shoe import named_shoe
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.common.round_controller import RoundController
from tui_blackjack.play.records.achievements import Achievements
from tui_blackjack.play.table.scorer import SessionTally
from tui_blackjack.store.dailies import DailyAttempt, DailyStore
from tui_blackjack.store.database import Database
from tui_blackjack.store.preferences import LAST_PLAYED
from tui_blackjack.strategy.advisor import advisor_for

DAILY_ROUNDS = 20
DAILY_BET: Cents = 10 * CHIP
_TABLE = "switch"


class DailyRound(NamedTuple):
    """One round of the daily deal, with its priced decisions."""

    round_: Round
    decisions: list[Decision]
    best_net: Cents  # of best play, from the same shoe

    @property
    def given_up(self) -> Micros:
        """The expected value lost by this round's decisions."""
        return sum(decision.cost for decision in self.decisions)


class DailyDeal:
    """A player's attempt at one day's deal, saved after every step."""

    rounds: list[DailyRound]
    new_milestones: list[Milestone]  # from the latest move
    _attempt: DailyAttempt

    def __init__(self, player: Player, day: date, counts: bool = True) -> None:
        self.player = player
        self.day = day
        self.counts = counts
        self.table = built_in_tables()[_TABLE]
        self._saved = DailyStore(player.database)
        self.controller = RoundController(
            player.database, self._open_round, self._catch_up, self._find_conflict
        )
        self._catch_up()

    @property
    def latest(self) -> Round | None:
        return self.rounds[-1].round_ if self.rounds else None

    @property
    def in_round(self) -> bool:
        return len(self.finished) < len(self.rounds)

    @property
    def finished(self) -> list[DailyRound]:
        return [each for each in self.rounds if each.round_.outcome]

    @property
    def is_over(self) -> bool:
        return len(self.finished) == DAILY_ROUNDS

    @property
    def given_up(self) -> Micros:
        """The expected value lost over the finished rounds."""
        return sum(each.given_up for each in self.finished)

    @property
    def perfect(self) -> int:
        """The number of finished rounds in which every move was the best one."""
        return sum(not each.given_up for each in self.finished)

    @property
    def tally(self) -> SessionTally:
        return reduce(
            SessionTally.plus, (each.round_.view() for each in self.finished), SessionTally()
        )

    @property
    def best_net(self) -> Cents:
        """The net result of best play in the finished rounds."""
        return sum(each.best_net for each in self.finished)

    @property
    def is_on_time(self) -> bool:
        """Whether it is played on its own day, at least in part, and so counts for a streak."""
        is_being_played_today = date.today() == self.day and not self.is_over
        return self._attempt.begun_on == self.day or is_being_played_today

    def again(self) -> "DailyDeal":
        """Return a new attempt at the same deal, of which nothing is saved."""
        return DailyDeal(Player(Database(None), points=self.player.points), self.day, counts=False)

    def deal(self) -> None:
        if self.is_over:
            raise IllegalMove("this deal is over")
        new_round = partial(_round_record, self.day, len(self.rounds) + 1, ())
        self._update_state(*self.controller.deal(new_round, self._save))

    def play(self, move: Move) -> None:
        self._update_state(*self.controller.play(move, self._save))

    def skip_an_empty_switch(self) -> None:
        self.controller.skip_an_empty_switch(partial(self.play, Move.KEEP))

    def _find_conflict(self) -> str:
        saved = self._saved.attempt(self.day) or self._attempt._replace(rounds=())
        if saved != self._attempt:
            return "this deal moved on in another window, so no move was made"
        return ""

    def _save(self, record: RecordedRound, round_: Round) -> tuple[DailyAttempt, list[Milestone]]:
        self.player.preferences[LAST_PLAYED] = "daily"
        earlier = self._attempt.rounds[: len(self.finished)]
        attempt = self._attempt._replace(rounds=(*earlier, tuple(map(Move, record.moves))))
        if date.today() == self.day:  # it may have been opened early
            attempt = attempt._replace(begun_on=self.day)
        rounds = self._replay(attempt)
        achievements = Achievements(self.player)
        new = []
        if round_.outcome:
            new = achievements.note_round(round_.view(), rounds[-1].decisions, hinted=False)
        if round_.outcome and len(rounds) == DAILY_ROUNDS:
            attempt = attempt._replace(given_up=sum(each.given_up for each in rounds))
            if not any(d.is_mistake for each in rounds for d in each.decisions):
                new += achievements.award([Milestone.FLAWLESS])
        self._saved.save(attempt)
        return attempt, new

    def _update_state(self, attempt: DailyAttempt, milestones: list[Milestone]) -> None:
        self.rounds = self._replay(attempt)
        self._attempt = attempt
        self.new_milestones = milestones if self.counts else []

    def _open_round(self) -> RecordedRound | None:
        """Return the round in play as this window last saw it.

        The saved one need not be read, since `_find_conflict` compares the whole attempt with it.
        """
        moves = self._attempt.rounds
        return _round_record(self.day, len(moves), moves[-1]) if self.in_round else None

    def _catch_up(self) -> None:
        with self.player.database.decoding():
            self._update_state(
                self._saved.attempt(self.day) or DailyAttempt(self.day, date.today()), []
            )
            if len(self.rounds) > DAILY_ROUNDS or len(self.finished) < len(self.rounds) - 1:
                raise BadInput(f"its daily deal of {self.day} cannot go on")
        self.controller.resume()

    def _replay(self, attempt: DailyAttempt) -> list[DailyRound]:
        numbered = enumerate(attempt.rounds, 1)
        return [_played(self.day, number, moves, self.player.points) for number, moves in numbered]


def pending_daily_hands(player: Player) -> set[tuple[int, bool, int]]:
    """Return the total, softness and up card of each hand in play in a daily deal.

    Only today's deal and yesterday's are looked at.
    """
    awaited = set()
    for day in (date.today(), date.today() - timedelta(days=1)):
        round_ = DailyDeal(player, day).latest
        if round_ and not round_.outcome:
            view = round_.view()
            hands = (*(each.hand for each in view.hands), *view.if_switched)
            awaited |= {(hand.total, hand.soft, view.dealer.drawn[0]) for hand in hands}
    return awaited


def _round_record(day: date, number: int, moves: tuple[Move, ...]) -> RecordedRound:
    rules = built_in_tables()[_TABLE].rules
    shoe = named_shoe(rules, f"daily {day} {number}")
    return RecordedRound(_TABLE, rules, DAILY_BET, shoe, moves, first_choices=moves)


@lru_cache(maxsize=2 * DAILY_ROUNDS)
def _played(day: date, number: int, moves: tuple[Move, ...], points: str) -> DailyRound:
    record = _round_record(day, number, moves)
    best = Round(record.rules, DAILY_BET, iter(record.cards))
    best_net = play_out(best, advisor_for(record.rules).best_move)
    return DailyRound(*replay_and_price(record, advisor_for(record.rules, points)), best_net)
