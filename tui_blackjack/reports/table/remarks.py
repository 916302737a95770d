"""What is said between rounds: how one was played, a side bet, and a change of table."""

from collections.abc import Sequence

from tui_blackjack.coach.judging.phrases import a_card, doing, hand_label, hands_label
from tui_blackjack.coach.judging.prices import Decision
from tui_blackjack.engine import CHIP, Move, Phase, micros
from tui_blackjack.engine.amounts import cost_text
from tui_blackjack.engine.side_bets import side_bet_at, side_bet_edge
from tui_blackjack.play.table.sitting import Sitting
from tui_blackjack.reports.common.rules_text import an_hour, side_bet_odds
from tui_blackjack.strategy.advisor import advisor_for

NO_SWITCH = "No switch this round: it would make the same two hands."
_LEAST_REMARKED = micros(0.1, CHIP)


def costliest_slip(decisions: Sequence[Decision]) -> Decision | None:
    return max((each for each in decisions if each.is_mistake), key=lambda d: d.cost, default=None)


def remark(decisions: Sequence[Decision]) -> str:
    """Empty if there was nothing to decide, or only a slip too small to speak of."""
    if not (slip := costliest_slip(decisions)):
        return "Well played." if decisions else ""
    if slip.cost < _LEAST_REMARKED:
        return ""
    done = deed(slip)
    cost = f"{done[0].lower()}{done[1:]} costs {cost_text(slip.cost)} chips on average"
    return f"Better to {slip.best}: {cost}."


def how_it_went(decision: Decision) -> str:
    """A few words on one decision, to follow its `deed`."""
    if decision.is_mistake:
        return f"Better to {decision.best}, by {cost_text(decision.cost)} chips on average."
    return "Good enough." if decision.loss else "The best move."


def deed(decision: Decision) -> str:
    """Such as "Standing on 16 against a 10"."""
    position, move = decision.position, decision.move
    if position.phase is Phase.INSURANCE:
        return "Taking insurance" if move is Move.INSURE else "Declining insurance"
    if position.phase is Phase.SWITCH:
        return f"{doing(move).title()} {hands_label(position.hands)}"
    on = " on" if move is Move.STAND else ""
    hand, up = hand_label(position.hands[0]), a_card(position.up.value)
    return f"{doing(move).title()}{on} {hand} against {up}"


def side_bet_news(sitting: Sitting) -> list[str]:
    rules, stake = sitting.chosen_table.rules, sitting.chips.side_stake
    if not (stake and (side_bet := side_bet_at(rules))):
        return []

    def cost(edge: float, staked: int) -> str:
        return f"{'costs' if edge > 0 else 'wins'} {an_hour(abs(edge), staked)}"

    side = cost(side_bet_edge(rules), stake)
    main = cost(advisor_for(rules).solution.house_edge, sitting.chips.bet * rules.hands)
    return [
        f"{side_bet.title}: {side_bet_odds(side_bet)}.",
        f"On average it {side} chips an hour, and your main bet {main}.",
    ]


def table_change(sitting: Sitting) -> str:
    """It has something to say for as long as that round is in view."""
    dealt, chosen = sitting.table, sitting.chosen_table
    if dealt.rules == chosen.rules:
        return ""
    if dealt.name != chosen.name:
        return f"The next round is at {chosen.title}."
    has_gone = chosen.about and not dealt.about  # only a built-in table has that
    why = "your table's file has gone" if has_gone else "the table has changed"
    return f"The next round has other rules: {why}."
