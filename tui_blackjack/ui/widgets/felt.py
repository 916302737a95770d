"""The table, and the clock for its animation."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from time import monotonic

from textual.geometry import Size
from textual.timer import Timer

from tui_blackjack.ui.canvas import Canvas
from tui_blackjack.ui.felt.motion import Step
from tui_blackjack.ui.felt.painting import paint
from tui_blackjack.ui.felt.scene import Scene
from tui_blackjack.ui.widgets.lines import Lines

_PACES = {"slow": 1.8, "normal": 1.0, "fast": 0.5, "off": 0.0}
_FRAME = 1 / 50


class Felt(Lines):
    def __init__(self, keys: Mapping[str, str], landed: Callable[[], None]) -> None:
        super().__init__()
        self._keys = keys
        self._landed = landed
        self._scene = Scene(())
        self._cloth: Sequence[str] = ()
        self._steps: deque[Step] = deque()
        self._step_began = 0.0
        self._timer: Timer | None = None

    @property
    def moving(self) -> bool:
        return bool(self._steps)

    def lay(self, scene: Scene, cloth: Sequence[str]) -> None:
        """Show a scene, unless the cards are still on their way to it."""
        self._cloth = cloth
        if not self.moving:
            self._scene = scene
        self.draw(self._frame)

    def play(self, steps: Iterable[Step], speed: str) -> None:
        if pace := _PACES[speed]:
            self._steps.extend(step._replace(seconds=step.seconds * pace) for step in steps)
            self._step_began = monotonic()
            self._timer = self.set_interval(_FRAME, self._tick)
            self._advance()

    def finish(self) -> None:
        if self._steps:
            self._scene = self._steps[-1].scene
            self._steps.clear()
        if self._timer:
            self._timer.stop()
            self._timer = None

    def _frame(self, size: Size) -> Canvas:
        step = self._steps[0] if self._steps else None
        elapsed = monotonic() - self._step_began
        progress = min(elapsed / step.seconds, 1) if step and step.seconds else 0
        return paint(*size, self._scene, self._cloth, self._keys, step, progress)

    def _advance(self) -> None:
        while self._steps and monotonic() >= self._step_began + self._steps[0].seconds:
            step = self._steps.popleft()
            self._scene = step.scene
            self._step_began += step.seconds
        if not self._steps:
            self.finish()

    def _tick(self) -> None:
        self._advance()
        if self.moving:
            self.redraw()
        else:
            self._landed()
