"""What the pages with cards on felt share: the move keys, and the hint panel beside the table."""

from collections.abc import Iterable, Mapping

from rich.text import Text
from textual.binding import Binding
from textual.widget import Widget

from tui_blackjack.coach.verdicts import Verdict
from tui_blackjack.config.settings import DEFAULT_KEYS
from tui_blackjack.engine.moves import Move
from tui_blackjack.ui.screens.page import Page
from tui_blackjack.ui.widgets.bars import Key
from tui_blackjack.ui.widgets.felt import Felt
from tui_blackjack.ui.widgets.hint_panel import HintPanel


def remappable(name: str, action: str) -> Binding:
    return Binding(DEFAULT_KEYS[name], action, id=name)


def verdict_text(verdict: Verdict, before: str = "", after: str = "") -> Text:
    tone = "bad" if verdict.decision.is_mistake else "good"
    return Text.assemble(before, (verdict.headline, tone), (after, "accent"), f"\n{verdict.reason}")


class FeltPage(Page):
    DEFAULT_CLASSES = "two-line-notice"
    VERTICAL_BREAKPOINTS = [(0, "short"), (34, "tall")]
    BINDINGS = [
        *(remappable(move, f"move('{move}')") for move in Move),
        remappable("deal", "go_on"),
        Binding("enter", "go_on"),
    ]

    def __init__(self, keys: Mapping[str, str]) -> None:
        super().__init__()
        self._keys = keys
        self.felt = Felt(keys, landed=self.redraw)
        self.hints = HintPanel()

    def body(self) -> Iterable[Widget]:
        return self.felt, self.hints

    def key(self, name: str, label: str, action: str) -> Key:
        return Key(self._keys[name].title(), label, action)

    def move_keys(self, moves: Iterable[Move]) -> list[Key]:
        return [self.key(move, move.title(), f"move('{move}')") for move in moves]
