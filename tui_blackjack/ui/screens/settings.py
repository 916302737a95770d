"""How the game looks, and its keys. A change takes effect, and is saved, at once."""

from collections.abc import Iterable
from typing import Any

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.geometry import Size

from tui_blackjack.config.settings import CHOICES, DEFAULT_KEYS
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.ui.canvas import Canvas
from tui_blackjack.ui.felt.cards import SIZES, draw_card
from tui_blackjack.ui.screens.lists import MOVE, ListPage
from tui_blackjack.ui.screens.page import BACK, QUIT, key_name
from tui_blackjack.ui.widgets.bars import Key, cursor_line

_USUAL_KEYS = "usual keys"
_ROWS = [*CHOICES, *DEFAULT_KEYS, _USUAL_KEYS]
_SAMPLE = "As Qh 7d Tc"


class SettingsPage(ListPage):
    BINDINGS = [Binding("left", "cycle(-1)"), Binding("right", "cycle(1)")]

    def __init__(self) -> None:
        super().__init__()
        self._awaiting_key = False

    def heading(self) -> Text:
        return Text("Settings", "heading")

    def keys(self) -> Iterable[Key]:
        if self._awaiting_key:
            return [Key("Esc", "Keep the old key", "redraw")]
        return Key("Enter", "Change", "choose"), MOVE, BACK, QUIT

    def row_count(self) -> int:
        return len(_ROWS)

    def draw_rows(self, size: Size) -> RenderableType:
        settings = self.game.settings
        lines = [Text()]
        for row, name in enumerate(_ROWS):
            chosen = row == self.cursor
            if name in CHOICES:
                label, value = name.title(), f"◀ {getattr(settings, name)} ▶"
            elif name in DEFAULT_KEYS:
                label = f"Key: {name.replace('_', ' ')}"
                value = (
                    "press a key…" if chosen and self._awaiting_key else settings.keys[name].title()
                )
            else:
                label, value = "Restore the usual keys", ""
            lines.append(cursor_line(Text(f"{label:<19}{value}"), chosen, f"pick({row})"))
            lines += [Text()] * (row == len(CHOICES) - 1)
        grid = Grid.grid()
        grid.add_column(width=44)
        grid.add_row(Text("\n").join(lines), Padding(_sample(), (1, 0)))
        return grid

    def takes_text(self, event: events.Key) -> bool:
        if not self._awaiting_key:
            return False
        self._awaiting_key = False
        if event.key != "escape":
            self.game.change_settings(
                self.game.settings.with_key(_ROWS[self.cursor], key_name(event))
            )
        return True

    async def action_choose(self) -> None:
        name = _ROWS[self.cursor]
        self._awaiting_key = name in DEFAULT_KEYS
        if name == _USUAL_KEYS:
            self.game.change_settings(self.game.settings._replace(keys=DEFAULT_KEYS))
        self.action_cycle(1)

    def action_cursor(self, rows: int) -> None:
        self._awaiting_key = False
        super().action_cursor(rows)

    def action_redraw(self) -> None:
        self._awaiting_key = False

    def action_cycle(self, by: int) -> None:
        name, settings = _ROWS[self.cursor], self.game.settings
        if choices := CHOICES.get(name):
            value: Any = choices[(choices.index(getattr(settings, name)) + by) % len(choices)]
            self.game.change_settings(settings._replace(**{name: value}))


def _sample() -> Canvas:
    size = SIZES[2]
    canvas = Canvas(2 * size.width + 7, 2 * size.height + 3, "felt.plain")
    for place, card in enumerate(parse_cards(_SAMPLE)):
        row, column = divmod(place, 2)
        draw_card(canvas, 3 + column * (size.width + 1), 1 + row * (size.height + 1), card, size)
    return canvas
