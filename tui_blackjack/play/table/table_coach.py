"""The coach of a table session: which help is shown, the clock, and what each decision cost."""

from collections.abc import Sequence

from tui_blackjack.coach.awake_time import monotonic
from tui_blackjack.coach.judging.prices import Decision, price_in_round, replay_and_price
from tui_blackjack.engine import Card, IllegalMove, Move
from tui_blackjack.play.common.player import Player, PracticeStyle
from tui_blackjack.play.common.round_controller import RoundController
from tui_blackjack.play.counting.count_checks import CountChecks
from tui_blackjack.store.preferences import SHOWS_COUNT, SHOWS_HINTS
from tui_blackjack.strategy.advisor import advisor_for

HESITATION_WEIGHT = 0.02  # in drills, as a mistake that lost so much of a bet


class DecisionClock:
    """An optional time limit for each decision."""

    def __init__(self) -> None:
        self.seconds = 0  # allowed for a decision; 0 for no clock
        self.hesitations = 0  # in this round
        self.restart()

    def restart(self) -> None:
        """Start timing. Call it when a decision is shown."""
        self._began = monotonic()

    @property
    def left(self) -> float:
        """The seconds left, which are negative once time has run out."""
        return self._began + self.seconds - monotonic()

    @property
    def has_run_out(self) -> bool:
        return bool(self.seconds) and self.left < 0


class TableCoach:
    """The hints, verdicts, clock and count checks of a session.

    `style` is None when playing for real.
    """

    hides_totals = False  # and the hands that a switch would make

    def __init__(
        self,
        player: Player,
        style: PracticeStyle | None,
        rounds: RoundController,
        is_counting: bool,
    ) -> None:
        self._player, self._rounds = player, rounds
        self._shown = SHOWS_COUNT if is_counting else SHOWS_HINTS
        self.style = style
        self.hints_on = (
            style is PracticeStyle.HINTS if style else bool(player.preferences[self._shown])
        )
        self.was_hinted = self.hints_on  # at any time in this round
        self.checks = CountChecks()
        self.clock = DecisionClock()
        self.decisions: list[Decision] | None = None  # of this round; None if it was resumed

    @property
    def gives_verdicts(self) -> bool:
        return self.style in (PracticeStyle.HINTS, PracticeStyle.VERDICTS)

    @property
    def is_unaided(self) -> bool:
        """Whether the practice style allows no hints and no chart."""
        return bool(self.style and self.style.is_unaided)

    @property
    def awaits_retry(self) -> bool:
        """Whether a wrong move has just been stopped, so that the next one will stand."""
        return bool(self._rounds.record and self._rounds.record.awaits_second_try)

    def check_help_allowed(self) -> None:
        if self.is_unaided:
            raise IllegalMove(f"no hints and no chart in a {self.style}")

    def toggle_hints(self) -> None:
        self.check_help_allowed()
        if self.style is None:
            self._player.preferences[self._shown] = not self.hints_on
        self.hints_on = not self.hints_on
        self.was_hinted = self.hints_on or self._rounds.in_round
        self.checks.is_due = False

    def price(self, move: Move) -> tuple[Decision, list[Decision]]:
        """Price a move, and return it together with all the round's decisions so far.

        Of two tries at one decision, only the first is in the list.
        """
        record, round_ = self._rounds.awaiting(move)
        advisor = advisor_for(record.rules, self._player.points)
        earlier = replay_and_price(record, advisor)[1] if self.decisions is None else self.decisions
        decision = price_in_round(record, advisor, round_, move)
        decisions = earlier if self.awaits_retry else [*earlier, decision]
        return decision, decisions

    def stops(self, decision: Decision) -> bool:
        """Return whether to stop this move and let the player choose again."""
        return (
            self.style is PracticeStyle.VERDICTS and decision.is_mistake and not self.awaits_retry
        )

    def after_round(self, has_a_count: bool, dealt: Sequence[Card]) -> None:
        """Reset the state kept for one round, and count down to the next count check."""
        self.was_hinted = self.hints_on
        self.clock.hesitations = 0
        can_ask = has_a_count and not self.hints_on
        self.checks.after_round(dealt if has_a_count else None, can_ask)
