"""The table, and the clock for its animation."""

from collections import deque
from collections.abc import Callable, Iterable
from time import monotonic

from rich.style import Style
from textual.message import Message
from textual.timer import Timer

from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.felt.canvas import Canvas
from tui_blackjack.ui.felt.motion import Beat
from tui_blackjack.ui.felt.painting import Dressing, paint
from tui_blackjack.ui.felt.scene import Scene
from tui_blackjack.ui.themes import named_styles
from tui_blackjack.ui.widgets.painted import Painted

_PACES = {"slow": 1.8, "normal": 1.0, "fast": 0.5, "off": 0.0}
_FRAME = 1 / 50
_LONGEST_BEAT = 0.95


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
        self._beats: deque[Beat] = deque()
        self._beat_began = 0.0
        self._timer: Timer | None = None
        self.on_scene: Callable[[Scene], None] = lambda scene: None

    @property
    def moving(self) -> bool:
        return bool(self._beats)

    def lay(self, scene: Scene, dressing: Dressing) -> None:
        """Show a scene, unless the cards are still on their way to it."""
        if self.moving:  # the new buttons would give the cards away, so the old ones go dark
            dark = (button._replace(action="") for button in self.dressing.buttons)
            self.dressing = self.dressing._replace(buttons=tuple(dark))
        else:
            self.scene, self.dressing = scene, dressing
        self.repaint()

    def play(self, beats: Iterable[Beat], speed: str) -> None:
        if pace := _PACES[speed]:
            for beat in beats:
                self._beats.append(beat._replace(seconds=min(beat.seconds * pace, _LONGEST_BEAT)))
            self._beat_began = monotonic()
            self._timer = self.set_interval(_FRAME, self._tick)
            self._advance()

    def finish(self) -> None:
        if self._beats:
            self.scene = self._beats[-1].scene
            self._beats.clear()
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
        beat = self._beats[0] if self._beats else None
        elapsed = monotonic() - self._beat_began
        progress = min(elapsed / beat.seconds, 1) if beat and beat.seconds else 0
        return paint(*self.size, self.scene, self.dressing, beat, progress)

    def _advance(self) -> None:
        while self._beats and monotonic() >= self._beat_began + self._beats[0].seconds:
            beat = self._beats.popleft()
            self.scene = beat.scene
            self._beat_began += beat.seconds
        if not self._beats:
            self.finish()

    def _tick(self) -> None:
        self._advance()
        if self.moving:
            self.repaint()
        else:
            self.post_message(self.Landed())
