"""The other players' cards, in a strip along the far edge of the felt."""

from collections.abc import Iterator
from math import ceil

from tui_blackjack.engine.hands import Hand
from tui_blackjack.strategy.neighbours import MANNERS
from tui_blackjack.ui.felt.art.sizes import index_of
from tui_blackjack.ui.felt.canvas import Canvas, Run, width_of
from tui_blackjack.ui.felt.scene import Other
from tui_blackjack.ui.widgets.painted import Painted

_SEAT_WIDTH = 40
_GAP: Run = " ", "felt.plain"


class NeighboursStrip(Painted):
    DEFAULT_CSS = """
    NeighboursStrip { display: none; }
    """

    others: tuple[Other, ...] = ()

    def show(self, others: tuple[Other, ...]) -> None:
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
            ways = list(_ways(number, other))
            runs = next((runs for runs in ways if width_of(runs) < room), ways[-1])
            canvas.put(column * room, row, *runs)
        return canvas


def _ways(number: int, other: Other) -> Iterator[list[Run]]:
    """The fullest first. Every card's rank stays in sight, for a player who counts."""
    style = "chosen" if other.move else "felt.print"
    name = f" {number + 1} {MANNERS[number]:<8}", style
    note: list[Run] = [(f" {other.move}", "felt.accent")] if other.move else []
    if other.net is not None:
        note = [(" wins", "felt.good") if other.net > 0 else (" loses", "felt.bad")] * bool(
            other.net
        )
    for has_suits, has_totals in ((True, True), (False, True), (False, False)):
        hands = [run for hand in other.hands for run in _hand(hand, has_suits, has_totals)]
        yield [name, *hands, *note]
        yield [name, *hands]
    yield [(str(number + 1), style), *hands]


def _hand(hand: Hand, has_suits: bool, has_total: bool) -> Iterator[Run]:
    yield _GAP
    for card in hand.cards:
        yield index_of(card) if has_suits else card.rank, f"suit.{card.suit}"
    if has_total and len(hand.cards) > 1:
        yield f" {hand.total}", "felt.bad" if hand.total > 21 else "felt.heading"
