"""The coach at a sitting: what help is on show, a clock, and what each decision cost."""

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
    def __init__(self) -> None:
        self.seconds = 0  # allowed for a decision; 0 for no clock
        self.hesitations = 0  # in this round
        self.restart()

    def restart(self) -> None:
        """Call it when a decision is in view."""
        self._began = monotonic()

    @property
    def left(self) -> float:
        return self._began + self.seconds - monotonic()

    @property
    def has_run_out(self) -> bool:
        return bool(self.seconds) and self.left < 0


class TableCoach:
    """`style` is None when playing for real."""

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
        return bool(self.style and self.style.is_unaided)

    @property
    def choosing_again(self) -> bool:
        """A wrong move has been stopped, and the next one will stand."""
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
        """The move, and the round's decisions with it. Of two tries, only the first counts."""
        record, round_ = self._rounds.awaiting(move)
        advisor = advisor_for(record.rules, self._player.points)
        earlier = replay_and_price(record, advisor)[1] if self.decisions is None else self.decisions
        decision = price_in_round(record, advisor, round_, move)
        return decision, earlier if self.choosing_again else [*earlier, decision]

    def stops(self, decision: Decision) -> bool:
        return (
            self.style is PracticeStyle.VERDICTS and decision.is_mistake and not self.choosing_again
        )

    def after_round(self, has_a_count: bool, dealt: Sequence[Card]) -> None:
        self.was_hinted, self.clock.hesitations = self.hints_on, 0
        can_ask = has_a_count and not self.hints_on
        self.checks.after_round(dealt if has_a_count else None, can_ask)
