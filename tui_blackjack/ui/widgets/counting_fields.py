"""What a counter adds to a plan: the system, the ramp, and the other players."""

from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup
from textual.widgets import Label

from tui_blackjack.counting.betting_plans import USUAL_SPREAD
from tui_blackjack.counting.ramps import BetSpread, Ramp, read_ramp
from tui_blackjack.counting.system_files import all_systems
from tui_blackjack.counting.systems import CountingSystem
from tui_blackjack.engine import chips
from tui_blackjack.engine.seating import MOST_OTHERS
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.counting.card_counter import CardCounter
from tui_blackjack.reports.counting.count_text import system_text
from tui_blackjack.store.preferences import planner_field
from tui_blackjack.ui.pages import PageContext
from tui_blackjack.ui.widgets.fields import Chooser, Field

_AS_NEEDED = ""  # none, unless the ramp sits rounds out
BET, _RAMP, _OTHERS = "Bet a hand", "Ramp or spread", "Other players"  # the plan's fields


class CountingChoices(NamedTuple):
    """The values of the trip planner's counting fields."""

    system: CountingSystem
    ramp: Ramp | BetSpread
    others: int | None


def prefill_planner(player: Player, counter: CardCounter, others: int) -> None:
    """Save a counter's unit, ramp and other players as the values that the planner opens with."""
    typed = {BET: chips(counter.unit), _RAMP: counter.written, _OTHERS: str(others or _AS_NEEDED)}
    player.remember_plan(typed)


class CountingFields(HorizontalGroup):
    """The trip planner's row of fields for a card counter."""

    DEFAULT_CSS = """
    CountingFields VerticalGroup { padding-right: 2; }
    """

    def __init__(self, context: PageContext) -> None:
        super().__init__()
        self._player, kept = context.player, context.player.preferences
        self._systems = {each.name: each for each in (*all_systems().values(), context.system)}
        titles = {"": "not counting"} | {name: system_text(s) for name, s in self._systems.items()}
        numbers = {str(n): str(n) for n in range(MOST_OTHERS + 1)}
        company = {_AS_NEEDED: "as the ramp needs"} | numbers
        others, usual = kept[planner_field(_OTHERS, _AS_NEEDED)], str(USUAL_SPREAD)
        counted = context.system.name if context.table.rules.penetration else ""
        self._system = Chooser("Counting", titles, counted)
        self._ramp = Field(_RAMP, kept[planner_field(_RAMP, usual)], usual, 150)
        self._others = Chooser(_OTHERS, company, others if others in company else "")

    def compose(self) -> ComposeResult:
        for field in (self._system, self._ramp, self._others):
            yield VerticalGroup(Label(field.name or ""), field)

    def chosen(self) -> CountingChoices | None:
        """Return the fields' values, or None if "not counting" is chosen."""
        if not (system := self._systems.get(self._system.chosen)):
            return None
        ramp = read_ramp(self._ramp.value) if self._ramp.value.strip() else USUAL_SPREAD
        others = self._others.chosen
        return CountingChoices(system, ramp, int(others) if others else None)

    def remember(self) -> None:
        """Save the ramp and the other players for the next plan."""
        fields = self._ramp, self._others
        self._player.remember_plan({str(field.name): str(field.value) for field in fields})
