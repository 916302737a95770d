"""A real table's pace: a dealer who sweeps the cards away, and a clock on decisions."""

from math import ceil

from textual.timer import Timer

from tui_blackjack.play.table.session import TableSession
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen

_SWEEPS_AFTER = {"steady": 3.0, "fast": 1.0}  # seconds
_SLACK = 0.1  # seconds, since a tick may come just before its second


class TableTimers:
    """The timers that count down a decision and sweep the cards away after a round.

    Call `keep` whenever the table is drawn.
    """

    is_swept = False
    _timer: Timer | None = None
    _timed_step: object = None  # the step of the round that the timer is for

    def __init__(self, session: TableSession, screen: FeltScreen) -> None:
        self._rounds, self._clock, self._screen = session.rounds, session.coach.clock, screen

    def keep(self) -> None:
        """Start the timer that the round now needs, unless it is already running."""
        rounds, clock, screen = self._rounds, self._clock, self._screen
        settings = appearance_of(screen).settings
        step = None if screen.felt.moving else (rounds.record, settings)
        if step == self._timed_step:
            return
        self._timed_step = step
        self.is_swept = False
        clock.seconds = settings.seconds_to_decide
        if self._timer:
            self._timer.stop()
        if step and rounds.in_round and clock.seconds:
            clock.restart()
            self._timer = screen.set_timer(1, self._count_down)
        elif step and rounds.round and not rounds.in_round and settings.dealer in _SWEEPS_AFTER:
            self._timer = screen.set_timer(_SWEEPS_AFTER[settings.dealer], self._sweep)

    def pause(self) -> None:
        """Have the next `keep` restart the timer, so that time on another screen does not count."""
        self._timed_step = None

    def clock_text(self) -> str:
        if not (self._clock.seconds and self._rounds.in_round) or self._screen.felt.moving:
            return ""
        left = ceil(self._clock.left - _SLACK)
        return f"{left} s to decide. " if left > 0 else "The dealer is waiting. "

    def _count_down(self) -> None:
        """Redraw the time left, and schedule the next tick.

        Each tick is set by the clock, which stands still while the game is suspended.
        """
        if (left := self._clock.left - _SLACK) > 0:
            self._timer = self._screen.set_timer(left % 1 + _SLACK, self._count_down)
        self._redraw()

    def _sweep(self) -> None:
        self.is_swept = True
        self._redraw()

    def _redraw(self) -> None:
        if self._screen.is_active:
            self._screen.redraw()
