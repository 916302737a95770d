"""The keys that work now. Textual's Footer takes 50 ms to change, too long for every move."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from textual.reactive import var
from textual.screen import Screen

from tui_blackjack.engine import Move, Position, Rules
from tui_blackjack.engine.view import free_moves
from tui_blackjack.reports.common.rounds import in_display_order, move_name
from tui_blackjack.ui.felt.canvas import Canvas, width_of
from tui_blackjack.ui.keyboard import move_action
from tui_blackjack.ui.widgets.canvas_widget import CanvasWidget


class KeyHint(NamedTuple):
    """A key as it is offered to the player, with its label and its action."""

    key: str
    label: str
    action: str


class KeyBar(CanvasWidget):
    """The line under the felt that lists the keys, each of which can be clicked."""

    DEFAULT_CSS = """
    KeyBar { height: 1; }
    """

    offers: var[tuple[KeyHint, ...]] = var((), init=False)
    chosen: var[str | None] = var(None, init=False)  # the action that the arrows have picked

    def __init__(self) -> None:
        super().__init__()
        self.bound: dict[str, KeyHint] = {}  # by action

    def read_bindings(self, screen: Screen[None]) -> None:
        """Record which key runs each of the screen's actions."""
        self.bound = {}
        for _, binding, *_ in screen.active_bindings.values():
            offer = KeyHint(
                screen.app.get_key_display(binding), binding.description, binding.action
            )
            self.bound.setdefault(binding.action, offer)

    def offer(self, action: str, label: str = "") -> KeyHint:
        """Return the key hint for an action, with the binding's own label unless one is given."""
        return self.bound[action]._replace(label=label) if label else self.bound[action]

    def moves_in(self, rules: Rules, position: Position | None) -> list[KeyHint]:
        """Return a key hint for each legal move in the position."""
        if not position:
            return []
        free = free_moves(rules, position)
        return [self.move(move, free) for move in in_display_order(position.moves)]

    def move(self, move: Move, free: Collection[Move]) -> KeyHint:
        """Return the key hint for a move, which is labelled as free if it is among `free`."""
        return self.offer(move_action(move), move_name(move, free).capitalize())

    def show(self, *offers: KeyHint) -> None:
        """List these keys, followed by Back and Quit."""
        self.offers = (*offers, self.offer("screen.back"), self.offer("screen.quit"))

    def next_among(self, offers: Sequence[KeyHint], direction: int) -> str:
        """Return the action that an arrow key picks next."""
        actions = [offer.action for offer in offers]
        if self.chosen in actions:
            return actions[(actions.index(self.chosen) + direction) % len(actions)]
        return actions[0 if direction > 0 else -1]

    def watch_offers(self) -> None:
        self.repaint()

    watch_chosen = watch_offers

    def paint(self) -> Canvas:
        """Draw as many of the keys as fit, in order."""
        canvas, x = Canvas(*self.size, "bar.plain"), 1
        for key, label, action in self.offers:
            runs = [(key, "bar.accent"), (f" {label}", "bar.plain")]
            if action == self.chosen:
                runs = [(f"▶ {label}", "chosen")]
            if x + width_of(runs) >= canvas.width:
                break
            canvas.put(x, 0, *runs, action=action)
            x += width_of(runs) + 2
        return canvas
