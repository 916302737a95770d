"""The table with the clock for its animation, and the other players' cards along its edge."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from math import ceil
from time import monotonic

from rich.style import Style
from textual.message import Message
from textual.timer import Timer

from tui_blackjack.engine import Hand
from tui_blackjack.reports.common.rounds import NEIGHBOUR_NAMES
from tui_blackjack.ui.appearance import appearance_of
from tui_blackjack.ui.felt.art.card_faces import card_index
from tui_blackjack.ui.felt.canvas import Canvas, Run, width_of
from tui_blackjack.ui.felt.motion import Keyframe
from tui_blackjack.ui.felt.painting import FeltOptions, paint
from tui_blackjack.ui.felt.scene import OtherPlayer, Scene
from tui_blackjack.ui.themes import named_styles
from tui_blackjack.ui.widgets.canvas_widget import CanvasWidget

_PACES = {"slow": 1.8, "normal": 1.0, "fast": 0.5, "off": 0.0}
_FRAME = 1 / 50
_LONGEST_KEYFRAME = 0.95
_SEAT_WIDTH = 40
_GAP: Run = " ", "felt.plain"


class Felt(CanvasWidget):
    """The widget that draws the table and plays its animations."""

    DEFAULT_CSS = """
    Felt { height: 1fr; }
    """

    class Landed(Message):
        """The last card has reached its place."""

    def __init__(self, cloth: str = "") -> None:
        """Make an empty table. `cloth` is the felt's colour, if it is not the theme's."""
        self.cloth = cloth
        super().__init__()
        self.scene = Scene(())
        self.options = FeltOptions()
        self._keyframes: deque[Keyframe] = deque()
        self._keyframe_began = 0.0
        self._timer: Timer | None = None
        self.on_scene: Callable[[Scene], None] = lambda scene: None

    @property
    def moving(self) -> bool:
        return bool(self._keyframes)

    def lay(self, scene: Scene, options: FeltOptions) -> None:
        """Show a scene, unless the cards are still on their way to it."""
        if self.moving:  # the new buttons would give the cards away, so the old ones go dark
            dark = (button._replace(action="") for button in self.options.buttons)
            self.options = self.options._replace(buttons=tuple(dark))
        else:
            self.scene, self.options = scene, options
        self.repaint()

    def play(self, keyframes: Iterable[Keyframe], speed: str) -> None:
        """Start animating the keyframes, unless the speed is "off"."""
        if pace := _PACES[speed]:
            for keyframe in keyframes:
                self._keyframes.append(
                    keyframe._replace(seconds=min(keyframe.seconds * pace, _LONGEST_KEYFRAME))
                )
            self._keyframe_began = monotonic()
            self._timer = self.set_interval(_FRAME, self._tick)
            self._advance()

    def finish(self) -> None:
        """Skip to the end of any animation."""
        if self._keyframes:
            self.scene = self._keyframes[-1].scene
            self._keyframes.clear()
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
        keyframe = self._keyframes[0] if self._keyframes else None
        elapsed = monotonic() - self._keyframe_began
        progress = min(elapsed / keyframe.seconds, 1) if keyframe and keyframe.seconds else 0
        return paint(*self.size, self.scene, self.options, keyframe, progress)

    def _advance(self) -> None:
        while self._keyframes and monotonic() >= self._keyframe_began + self._keyframes[0].seconds:
            keyframe = self._keyframes.popleft()
            self.scene = keyframe.scene
            self._keyframe_began += keyframe.seconds
        if not self._keyframes:
            self.finish()

    def _tick(self) -> None:
        self._advance()
        if self.moving:
            self.repaint()
        else:
            self.post_message(self.Landed())


class NeighboursStrip(CanvasWidget):
    """The rows above the felt that show the other players' cards."""

    DEFAULT_CSS = """
    NeighboursStrip { display: none; }
    """

    others: tuple[OtherPlayer, ...] = ()

    def show(self, others: tuple[OtherPlayer, ...]) -> None:
        if others != self.others:
            self.others, self.display = others, bool(others)
            self.on_resize()
            self.repaint()

    def on_resize(self) -> None:
        self.styles.height = ceil(len(self.others) / self._in_a_row)

    @property
    def _in_a_row(self) -> int:
        return max(self.app.size.width // _SEAT_WIDTH, 1)

    def paint(self) -> Canvas:
        canvas = Canvas(*self.size, "felt.plain")
        room = canvas.width // self._in_a_row
        for number, other in enumerate(self.others):
            row, column = divmod(number, self._in_a_row)
            texts = list(_seat_texts(number, other))
            runs = next((runs for runs in texts if width_of(runs) < room), texts[-1])
            canvas.put(column * room, row, *runs)
        return canvas


def _seat_texts(number: int, other: OtherPlayer) -> Iterator[list[Run]]:
    """Yield the ways to write another player's hands, longest first.

    Each has every card's rank, for a player who counts.
    """
    style = "chosen" if other.move else "felt.print"
    name = f" {NEIGHBOUR_NAMES[number]}", style
    note: list[Run] = [(f" {other.move}", "felt.accent")] if other.move else []
    if other.net is not None:
        result = (" wins", "felt.good") if other.net > 0 else (" loses", "felt.bad")
        note = [result] if other.net else []
    for has_suits, has_totals in ((True, True), (False, True), (False, False)):
        hands = [run for hand in other.hands for run in _hand_runs(hand, has_suits, has_totals)]
        yield [name, *hands, *note]
        yield [name, *hands]
    yield [name, *(run for hand in other.hands for run in _packed_runs(hand))]


def _hand_runs(hand: Hand, has_suits: bool, has_total: bool) -> Iterator[Run]:
    yield _GAP
    for card in hand.cards:
        yield _GAP
        rank = "10" if card.rank == "T" else card.rank
        yield card_index(card) if has_suits else rank, f"suit.{card.suit}"
    if has_total and len(hand.cards) > 1:
        yield f" ({hand.total})", "felt.bad" if hand.total > 21 else "felt.heading"


def _packed_runs(hand: Hand) -> Iterator[Run]:
    """Yield a hand with one letter for each card, for a seat that has split many times."""
    yield _GAP
    yield from ((card.rank, f"suit.{card.suit}") for card in hand.cards)
