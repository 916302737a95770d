"""Playing a round and saving each step, for every game mode.

A step is shown only once it is saved. So a step that could not be saved has not happened, and a
step made in another window is noticed before this window takes its own.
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
    """The current round, which saves each deal and move before showing it.

    `load_unfinished` reads the saved round. `catch_up` is called if another window has played.
    `find_conflict` checks for another window's changes to the game as a whole.
    """

    def __init__(
        self,
        database: Database,
        load_unfinished: Callable[[], RecordedRound | None],
        catch_up: Callable[[], None],
        find_conflict: ConflictCheck = no_conflict,
    ) -> None:
        self._database = database
        self._load_unfinished = load_unfinished
        self._catch_up = catch_up
        self._find_conflict = find_conflict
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
        """The decision that the player faces, or None between rounds."""
        return self.round.position() if self.round and self.in_round else None

    @property
    def is_at_an_empty_switch(self) -> bool:
        """Whether the round is waiting on a switch that could make no difference."""
        round_ = self.round
        if not (round_ and round_.phase is Phase.SWITCH):
            return False
        return is_empty_switch(round_.rules, round_.position().hands)

    @property
    def has_just_skipped_the_switch(self) -> bool:
        """Whether the switch was skipped, and no move has been made since."""
        last_moves = self.record.moves[-1:] if self.record else ()
        return self.has_skipped_the_switch and last_moves == (Move.KEEP,)

    def skip_an_empty_switch(self, keep: Callable[[], object]) -> None:
        """Call `keep` if the round is waiting on a switch that could make no difference.

        Its events are appended to those of the step that led there.
        """
        if self.is_at_an_empty_switch:
            earlier = self.events
            keep()
            self.events = [*earlier, *self.events]
            self.has_skipped_the_switch = True

    def resume(self) -> None:
        """Load the saved unfinished round, or clear the current round if there is none."""
        record = self._load_unfinished()
        with self._database.decoding():
            round_ = record.replay() if record else None
            if record and round_:
                shoe = list(stacked(record.rules, record.cards))
                if round_.outcome or len(shoe) != record.rules.shoe_size:
                    raise BadInput("its unfinished round cannot go on")
        self.record = record
        self.round = round_
        self.has_skipped_the_switch = False

    def check_between_rounds(self) -> None:
        """Raise IllegalMove if a round is in play."""
        if self.in_round:
            raise IllegalMove("finish this round first")

    def awaiting(self, move: Move) -> tuple[RecordedRound, Round]:
        """Return the round in play and its record. Raise IllegalMove if the move is not legal."""
        if not (self.record and self.round and self.in_round):
            raise IllegalMove(f"cannot {move} now: deal first")
        if reason := self.round.refusal(move):
            raise IllegalMove(reason)
        return self.record, self.round

    def deal(
        self,
        new_round: Callable[[], RecordedRound],
        save: Save[_Saved],
        find_conflict: ConflictCheck = no_conflict,
    ) -> _Saved:
        """Deal a new round and save it. Return what `save` returns."""
        self.check_between_rounds()
        saved = self._save_step(new_round, save, find_conflict)
        self.has_skipped_the_switch = False
        return saved

    def play(self, move: Move, save: Save[_Saved], is_stopped: bool = False) -> _Saved:
        """Make a move and save it. Return what `save` returns.

        A move that the coach has stopped is recorded as the first choice, but not made.
        """
        record, _ = self.awaiting(move)
        if not record.awaits_second_try:
            record = record._replace(first_choices=(*record.first_choices, move))
        after = record if is_stopped else record._replace(moves=(*record.moves, move))
        return self._save_step(lambda: after, save)

    def transaction(
        self, find_conflict: ConflictCheck = no_conflict
    ) -> AbstractContextManager[None]:
        """Open a transaction. Raise ChangedElsewhere if another window has changed the game."""
        return checked_transaction(
            self._database,
            lambda: self._find_conflict() or self._round_conflict() or find_conflict(),
            self._catch_up,
        )

    def _round_conflict(self) -> str:
        if self._load_unfinished() == (self.record if self.in_round else None):
            return ""
        if self.in_round:
            return "that round moved on in another window, so no move was made"
        return "another window dealt this round: finish it in either"

    def _save_step(
        self,
        next_record: Callable[[], RecordedRound],
        save: Save[_Saved],
        find_conflict: ConflictCheck = no_conflict,
    ) -> _Saved:
        with self.transaction(find_conflict):
            record = next_record()
            round_ = record.replay()
            saved = save(record, round_)
        self.record = record
        self.round = round_
        self.events = round_.events
        return saved
