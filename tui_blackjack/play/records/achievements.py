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
    """How many tours the player has played and won, and their records."""

    played: int
    won: int
    best_score: int  # in any edition
    best_scores: dict[int, int]  # by edition
    furthest_stop: int


class Achievements:
    """A player's streaks, personal bests and milestones, as they are saved."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self.dailies = DailyStore(player.database)

    def run(self) -> int:
        """Return the current streak of right decisions.

        A decision made with a hint adds nothing, and any mistake ends the streak.
        """
        return self._player.preferences[RUN]

    def longest_run(self) -> int:
        return self._player.preferences[LONGEST_RUN]

    def highest_bankroll(self) -> Cents:
        return RoundHistory(self._player.purse()).highest_bankroll()

    def best_daily(self) -> tuple[Micros, date] | None:
        """Return the cost of mistakes and the date of the best finished daily deal."""
        return min(((f.given_up, day) for day, f in self.dailies.finished().items()), default=None)

    def tours(self) -> TourRecord:
        """Return the player's Tour record. Only a tour that counts can be a win or a best."""
        tours = TourStore(self._player.database)
        results = tours.results().values()
        bests = {each.edition: each.score for each in sorted(results, key=lambda each: each.score)}
        return TourRecord(
            played=tours.ended(),
            won=sum(each.won for each in results),
            best_score=max(bests.values(), default=0),
            best_scores=dict(sorted(bests.items())),
            furthest_stop=max((each.furthest for each in results), default=0),
        )

    def reached(self) -> dict[Milestone, date]:
        """Return the milestones reached, each with its date."""
        days = milestones_reached(self._player.database)
        return {each: days[each.name] for each in Milestone if each.name in days}

    def note_round(
        self, view: RoundView, decisions: Sequence["Decision"], hinted: bool
    ) -> list[Milestone]:
        """Update the streak and milestones for a finished round, and return the new milestones.

        Call it in the transaction that saves the round.
        """
        run, longest = self.run(), self.longest_run()
        for decision in decisions:
            if decision.is_mistake:
                run = 0
            elif not (hinted or decision.is_empty):
                run += 1
            longest = max(longest, run)
        self._player.preferences[RUN] = run
        self._player.preferences[LONGEST_RUN] = longest
        skill = () if hinted else skill_milestones(view, decisions)
        return self.award(
            [*streak_milestones(longest), *skill, *rare_hand_milestones(view, decisions)]
        )

    def award(self, milestones: Iterable[Milestone]) -> list[Milestone]:
        """Save these milestones as reached, and return those that are new."""
        with self._player.database.transaction():
            new = [each for each in dict.fromkeys(milestones) if each not in self.reached()]
            for milestone in new:
                reach_milestone(self._player.database, milestone.name)
        return new
