"""Playing a round and saving it, whatever it is played for.

A step is shown only once it is saved. So one that could not be saved has not happened, and one made
in another window is noticed before this one's is taken.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeVar

from tui_blackjack.engine import BadInput, IllegalMove, Move, Phase, Position, Round
from tui_blackjack.engine.events import Event
from tui_blackjack.engine.playing import is_empty_switch
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.engine.shoe import stacked
from tui_blackjack.engine.view import RoundView
from tui_blackjack.play.common.player import ConflictCheck, checked_transaction, no_conflict
from tui_blackjack.store.database import Database

_Saved = TypeVar("_Saved")
Save = Callable[[RecordedRound, Round], _Saved]  # it is called in the step's transaction


class RoundController:
    """`unfinished` reads the saved round. `catch_up` is called if another window has played.

    `news` is of the game as a whole.
    """

    def __init__(
        self,
        database: Database,
        unfinished: Callable[[], RecordedRound | None],
        catch_up: Callable[[], None],
        news: ConflictCheck = no_conflict,
    ) -> None:
        self._database, self._unfinished, self._catch_up = database, unfinished, catch_up
        self._news = news
        self.record: RecordedRound | None = None  # with the whole shoe
        self.round: Round | None = None  # only ever a replay of the record
        self.events: list[Event] = []  # of the player's latest step
        self.has_skipped_the_switch = False  # in the round in view

    @property
    def in_round(self) -> bool:
        return self.round is not None and self.round.outcome is None

    @property
    def view(self) -> RoundView | None:
        return self.round.view() if self.round else None

    @property
    def position(self) -> Position | None:
        return self.round.position() if self.round and self.in_round else None

    @property
    def is_at_an_empty_switch(self) -> bool:
        round_ = self.round
        if not (round_ and round_.phase is Phase.SWITCH):
            return False
        return is_empty_switch(round_.rules, round_.position().hands)

    @property
    def has_just_skipped_the_switch(self) -> bool:
        """No move has been made since."""
        last_moves = self.record.moves[-1:] if self.record else ()
        return self.has_skipped_the_switch and last_moves == (Move.KEEP,)

    def skip_an_empty_switch(self, keep: Callable[[], object]) -> None:
        """At such a switch, call `keep`. Its events follow those of the step that led there."""
        if self.is_at_an_empty_switch:
            earlier = self.events
            keep()
            self.events, self.has_skipped_the_switch = [*earlier, *self.events], True

    def resume(self) -> None:
        record = self._unfinished()
        with self._database.decoding():
            round_ = record.replay() if record else None
            if record and round_:
                shoe = list(stacked(record.rules, record.cards))
                if round_.outcome or len(shoe) != record.rules.shoe_size:
                    raise BadInput("its unfinished round cannot go on")
        self.record, self.round, self.has_skipped_the_switch = record, round_, False

    def check_between_rounds(self) -> None:
        if self.in_round:
            raise IllegalMove("finish this round first")

    def awaiting(self, move: Move) -> tuple[RecordedRound, Round]:
        """The round in play, if the move is legal in it."""
        if not (self.record and self.round and self.in_round):
            raise IllegalMove(f"cannot {move} now: deal first")
        if reason := self.round.refusal(move):
            raise IllegalMove(reason)
        return self.record, self.round

    def deal(
        self,
        new_round: Callable[[], RecordedRound],
        save: Save[_Saved],
        news: ConflictCheck = no_conflict,
    ) -> _Saved:
        self.check_between_rounds()
        saved = self._step(new_round, save, news)
        self.has_skipped_the_switch = False
        return saved

    def play(self, move: Move, save: Save[_Saved], is_stopped: bool = False) -> _Saved:
        """A move that is stopped is kept as the first choice, but not made."""
        record, _ = self.awaiting(move)
        if not record.awaits_second_try:
            record = record._replace(first_choices=(*record.first_choices, move))
        after = record if is_stopped else record._replace(moves=(*record.moves, move))
        return self._step(lambda: after, save)

    def transaction(self, news: ConflictCheck = no_conflict) -> AbstractContextManager[None]:
        """One in which the saved round is the one in view, and there is no other `news`."""
        return checked_transaction(
            self._database,
            lambda: self._news() or self._news_of_the_round() or news(),
            self._catch_up,
        )

    def _news_of_the_round(self) -> str:
        if self._unfinished() == (self.record if self.in_round else None):
            return ""
        if self.in_round:
            return "that round moved on in another window, so no move was made"
        return "another window dealt this round: finish it in either"

    def _step(
        self,
        next_record: Callable[[], RecordedRound],
        save: Save[_Saved],
        news: ConflictCheck = no_conflict,
    ) -> _Saved:
        with self.transaction(news):
            round_ = (record := next_record()).replay()
            saved = save(record, round_)
        self.record, self.round, self.events = record, round_, round_.events
        return saved
