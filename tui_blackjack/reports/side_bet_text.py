"""What a player is told who has just asked for a side bet."""

from tui_blackjack.engine.money import chips
from tui_blackjack.engine.side_bets import side_bet_at, side_bet_edge
from tui_blackjack.play.sitting import Sitting
from tui_blackjack.reports.rules_text import an_hour
from tui_blackjack.strategy.advisor import advisor_for


def side_bet_news(sitting: Sitting) -> list[str]:
    rules, stake = sitting.chosen_table.rules, sitting.chips.side_stake
    if not (stake and (side_bet := side_bet_at(rules))):
        return []
    pays = ", ".join(f"{name} {odds}" for name, odds in side_bet.pays.items())

    def cost(edge: float, staked: int) -> str:
        return f"{'costs' if edge > 0 else 'wins'} {an_hour(abs(edge), staked)}"

    main = cost(advisor_for(rules).solution.house_edge, sitting.chips.bet * rules.hands)
    return [
        f"{side_bet.title} pays, to 1: {pays}.",
        f"At {chips(stake)} a round it {cost(side_bet_edge(rules), stake)} chips an hour. "
        f"Your main bet {main}.",
    ]
