"""The table, and the clock for its animation."""

from collections import deque
from collections.abc import Callable, Iterable
from time import monotonic

from rich.style import Style
from textual.message import Message
from textual.timer import Timer

from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.felt.canvas import Canvas
from tui_blackjack.ui.felt.motion import Step
from tui_blackjack.ui.felt.painting import Dressing, paint
from tui_blackjack.ui.felt.scene import Scene
from tui_blackjack.ui.themes import named_styles
from tui_blackjack.ui.widgets.painted import Painted

_PACES = {"slow": 1.8, "normal": 1.0, "fast": 0.5, "off": 0.0}
_FRAME = 1 / 50
_LONGEST_STEP = 0.95


class Felt(Painted):
    DEFAULT_CSS = """
    Felt { height: 1fr; }
    """

    class Landed(Message):
        """The last card has reached its place."""

    def __init__(self, cloth: str = "") -> None:
        """`cloth` is its colour, if not the theme's."""
        self.cloth = cloth
        super().__init__()
        self.scene = Scene(())
        self.dressing = Dressing()
        self._steps: deque[Step] = deque()
        self._step_began = 0.0
        self._timer: Timer | None = None
        self.on_scene: Callable[[Scene], None] = lambda scene: None

    @property
    def moving(self) -> bool:
        return bool(self._steps)

    def lay(self, scene: Scene, dressing: Dressing) -> None:
        """Show a scene, unless the cards are still on their way to it."""
        if self.moving:  # the new buttons would give the cards away, so the old ones go dark
            dark = (button._replace(action="") for button in self.dressing.buttons)
            self.dressing = self.dressing._replace(buttons=tuple(dark))
        else:
            self.scene, self.dressing = scene, dressing
        self.repaint()

    def play(self, steps: Iterable[Step], speed: str) -> None:
        if pace := _PACES[speed]:
            for step in steps:
                self._steps.append(step._replace(seconds=min(step.seconds * pace, _LONGEST_STEP)))
            self._step_began = monotonic()
            self._timer = self.set_interval(_FRAME, self._tick)
            self._advance()

    def finish(self) -> None:
        if self._steps:
            self.scene = self._steps[-1].scene
            self._steps.clear()
        if self._timer:
            self._timer.stop()
            self._timer = None

    def named_styles(self) -> Callable[[str], Style]:
        if not self.cloth:
            return super().named_styles()
        look = appearance_of(self)
        return named_styles(look.palette(self.cloth), look.settings.deck).styles.__getitem__

    def repaint(self) -> None:
        self.on_scene(self.scene)
        super().repaint()

    def paint(self) -> Canvas:
        step = self._steps[0] if self._steps else None
        elapsed = monotonic() - self._step_began
        progress = min(elapsed / step.seconds, 1) if step and step.seconds else 0
        return paint(*self.size, self.scene, self.dressing, step, progress)

    def _advance(self) -> None:
        while self._steps and monotonic() >= self._step_began + self._steps[0].seconds:
            step = self._steps.popleft()
            self.scene = step.scene
            self._step_began += step.seconds
        if not self._steps:
            self.finish()

    def _tick(self) -> None:
        self._advance()
        if self.moving:
            self.repaint()
        else:
            self.post_message(self.Landed())
