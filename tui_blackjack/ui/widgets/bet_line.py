"""The bets for the next round, with arrows to click."""

from rich.text import Text

from tui_blackjack.engine.money import chips
from tui_blackjack.play.sitting import Sitting
from tui_blackjack.reports.rules import super_match_edge_text
from tui_blackjack.ui.widgets.lines import clickable


def bet_line(sitting: Sitting, typed: str) -> Text:
    rules = sitting.chosen_table.rules
    bet = _dial(f"{typed}_" if typed else chips(sitting.bet), "↓", "↑", "step_bet")
    if not rules.can_switch:
        return Text.assemble("Bet ", bet)
    side_bet = _dial(chips(sitting.super_match), "←", "→", "step_super_match")
    return Text.assemble(
        "Bet ",
        bet,
        " a hand     ",
        clickable(Text("Super Match "), "super_match"),
        side_bet if sitting.super_match else "off",
        (f"  {super_match_edge_text(rules)}", "faint"),
    )


def _dial(amount: str, less: str, more: str, action: str) -> Text:
    return Text.assemble(
        clickable(Text(f" {less} "), f"{action}(-1)"),
        (f" {amount} ", "chosen"),
        clickable(Text(f" {more} "), f"{action}(1)"),
    )
