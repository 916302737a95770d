"""Blackjack Switch: two hands, the switch, and Super Match."""

from textual.content import Content

from tui_blackjack.engine.money import CHIP, chips
from tui_blackjack.engine.moves import MOVES_OF, Phase
from tui_blackjack.reports.rules import super_match_edge_text, switch_introduction
from tui_blackjack.ui.keyboard import move_key, remappable
from tui_blackjack.ui.screens.felt import redrawing
from tui_blackjack.ui.screens.table import TableScreen
from tui_blackjack.ui.widgets.bet_line import dial
from tui_blackjack.ui.widgets.key_bar import Offer
from tui_blackjack.ui.widgets.line import clickable


class SwitchScreen(TableScreen):
    HANDS = 2
    BINDINGS = [
        *map(move_key, MOVES_OF[Phase.SWITCH]),
        remappable("super_match", "super_match", "Match"),
    ]

    def welcome(self) -> list[str]:
        if self.sitting.is_first_switch:
            return switch_introduction(self.sitting.chosen_table.rules)
        return super().welcome()

    def bet_line(self) -> Content:
        stake = self.sitting.super_match
        return Content.assemble(
            super().bet_line(),
            " a hand     ",
            clickable(Content("Super Match "), "super_match"),
            dial(chips(stake), "←", "→", "step_super_match") if stake else "off",
            (f"  {super_match_edge_text(self.sitting.chosen_table.rules)}", "$faint"),
        )

    def betting_keys(self) -> list[Offer]:
        return [*super().betting_keys(), self.offer("super_match")]

    @redrawing
    async def action_super_match(self) -> None:
        if self.typed.text:
            self.sitting.set_bets(self.sitting.bet, self.take_typed_bet())
        else:
            self.sitting.toggle_super_match()

    async def nothing_to_choose(self, direction: int) -> None:
        if self.sitting.super_match:
            await self.action_step_super_match(direction)
        else:
            await super().nothing_to_choose(direction)

    @redrawing
    async def action_step_super_match(self, direction: int) -> None:
        self.sitting.set_bets(self.sitting.bet, self.sitting.super_match + direction * CHIP)
