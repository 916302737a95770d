"""How much of a rehearsal's time has gone, in this window or any other."""

from tui_blackjack.play.player import PlayedElsewhere
from tui_blackjack.store.database import Database
from tui_blackjack.store.rehearsals import Rehearsal, is_unfinished, place_in


class RehearsalClock:
    rounds_gone: int  # played or sat out
    sat_out: int
    was_ended: bool

    def __init__(self, database: Database, rehearsal: Rehearsal) -> None:
        self._database, self._rehearsal = database, rehearsal
        self.read()

    @property
    def has_run_out(self) -> bool:
        return self.rounds_gone >= self._rehearsal.rounds

    def read(self) -> None:
        database, rehearsal = self._database, self._rehearsal
        with database.transaction(write=False):
            self.was_ended = not is_unfinished(database, rehearsal)
            self.sat_out = place_in(database, rehearsal).sat_out
            self.rounds_gone = rehearsal.purse(database).rounds() + self.sat_out

    def check_running(self) -> None:
        self.read()
        if self.was_ended or self.has_run_out:
            raise PlayedElsewhere("this rehearsal has ended in another window")
