"""A player's records and milestones."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from tui_blackjack.coach.judging.milestones import (
    Milestone,
    rare_hand_milestones,
    skill_milestones,
    streak_milestones,
)
from tui_blackjack.engine import Cents, Micros
from tui_blackjack.engine.view import RoundView
from tui_blackjack.play.common.player import Player
from tui_blackjack.store.dailies import DailyStore
from tui_blackjack.store.history import RoundHistory
from tui_blackjack.store.preferences import LONGEST_RUN, RUN
from tui_blackjack.store.progress import milestones_reached, reach_milestone
from tui_blackjack.store.tours import TourStore

if TYPE_CHECKING:  # it would slow the first screen
    from tui_blackjack.coach.judging.prices import Decision


class TourRecord(NamedTuple):
    played: int
    won: int
    best_score: int


class Achievements:
    def __init__(self, player: Player) -> None:
        self._player = player
        self.dailies = DailyStore(player.database)

    def run(self) -> int:
        """Right decisions in a row. One made with a hint adds nothing; any mistake ends it."""
        return self._player.preferences[RUN]

    def longest_run(self) -> int:
        return self._player.preferences[LONGEST_RUN]

    def highest_bankroll(self) -> Cents:
        return RoundHistory(self._player.purse()).highest_bankroll()

    def best_daily(self) -> tuple[Micros, date] | None:
        return min(((f.given_up, day) for day, f in self.dailies.finished().items()), default=None)

    def tours(self) -> TourRecord:
        """Only a tour that counts can be a win or a best."""
        tours = TourStore(self._player.database)
        results = tours.results().values()
        best = max((each.score for each in results), default=0)
        return TourRecord(tours.ended(), sum(each.won for each in results), best)

    def reached(self) -> dict[Milestone, date]:
        days = milestones_reached(self._player.database)
        return {each: days[each.name] for each in Milestone if each.name in days}

    def note_round(
        self, view: RoundView, decisions: Sequence["Decision"], hinted: bool
    ) -> list[Milestone]:
        """Call it in the transaction that saves the round. Gives the milestones that are new."""
        run, longest = self.run(), self.longest_run()
        for decision in decisions:
            run = 0 if decision.is_mistake else run + (not (hinted or decision.is_empty))
            longest = max(longest, run)
        self._player.preferences[RUN] = run
        self._player.preferences[LONGEST_RUN] = longest
        skill = () if hinted else skill_milestones(view, decisions)
        return self.award(
            [*streak_milestones(longest), *skill, *rare_hand_milestones(view, decisions)]
        )

    def award(self, milestones: Iterable[Milestone]) -> list[Milestone]:
        with self._player.database.transaction():
            new = [each for each in dict.fromkeys(milestones) if each not in self.reached()]
            for milestone in new:
                reach_milestone(self._player.database, milestone.name)
        return new
