"""An optional clock on decisions. It never moves for the player: it only notes a slow one."""

from tui_blackjack.coach.awake_time import monotonic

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
