"""What tables and side bets cost, in chips."""

from rich.console import Group
from rich.text import Text

from tui_blackjack.config.built_in import built_in_tables
from tui_blackjack.engine.bets import USUAL_PACE
from tui_blackjack.engine.figures import percent
from tui_blackjack.engine.money import CHIP, Cents, chips
from tui_blackjack.engine.side_bets import side_bet_at, side_bet_edge
from tui_blackjack.reports.results import grid
from tui_blackjack.reports.rules_text import an_hour, payout_warning
from tui_blackjack.solver.edges import known_edge

_BET: Cents = 15 * CHIP
_SIDE_STAKE: Cents = 5 * CHIP
_COMPARED = (
    "switch",
    "switch-vegas",
    "double-deck",
    "six-deck",
    "spanish-21",
    "free-bet",
    "six-five",
)


def choosing_a_table() -> Group:
    tables, rows = built_in_tables(), []
    for table in (tables[name] for name in ("single-deck", *_COMPARED)):
        edge, rules = known_edge(table.rules) or 0.0, table.rules
        rows.append((edge, table.title, an_hour(edge, _BET * rules.hands)))
    costs = grid(f"Game, at {chips(_BET)} a hand", "House edge", "Chips lost an hour")
    for edge, title, cost in sorted(rows):
        costs.add_row(title, percent(edge, 2), cost)
    rules = tables["six-five"].rules
    side_bet, warning = side_bet_at(rules), payout_warning(rules)
    assert side_bet
    advice = Text.assemble(
        ("\nLook first at what a blackjack pays: it should say 3 to 2.\n", "heading"),
        f"At 6 to 5, {warning[0].lower()}{warning[1:]}\n\n",
        ("Leave the side bets alone.\n", "heading"),
        f"{chips(_SIDE_STAKE)} on {side_bet.title} costs another "
        f"{an_hour(side_bet_edge(rules), _SIDE_STAKE)} chips an hour.",
    )
    about = (
        "The table that you pick can matter more than how you play. These costs are with best "
        f"play, at {USUAL_PACE} rounds an hour.\n"
    )
    return Group(Text(about), costs, advice)
