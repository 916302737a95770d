"""Remarks between rounds: on how one was played, on a side bet, and on a change of table."""

from collections.abc import Sequence

from tui_blackjack.coach.judging.phrases import a_card, move_text
from tui_blackjack.coach.judging.prices import Decision
from tui_blackjack.engine import CHIP, Phase, micros
from tui_blackjack.engine.amounts import cost_text
from tui_blackjack.engine.side_bets import side_bet_at, side_bet_edge
from tui_blackjack.play.table.session import TableSession
from tui_blackjack.reports.common.rules_text import hourly_cost_text, side_bet_odds
from tui_blackjack.strategy.advisor import advisor_for

NO_SWITCH = "No switch this round: it would make the same two hands."
_LEAST_REMARKED = micros(0.1, CHIP)


def costliest_slip(decisions: Sequence[Decision]) -> Decision | None:
    return max((each for each in decisions if each.is_mistake), key=lambda d: d.cost, default=None)


def remark(decisions: Sequence[Decision]) -> str:
    """Comment on a round's costliest mistake, or praise a round that had none.

    Return "" if there was nothing to decide, or only a slip too small to mention.
    """
    if not (slip := costliest_slip(decisions)):
        return "Well played." if decisions else ""
    if slip.cost < _LEAST_REMARKED:
        return ""
    done = decision_text(slip)
    cost = f"{done[0].lower()}{done[1:]} costs {cost_text(slip.cost)} chips on average"
    return f"Better to {slip.best}: {cost}."


def decision_result_text(decision: Decision) -> str:
    """Give a short verdict on one decision, to follow its `decision_text`."""
    if decision.is_mistake:
        return f"Better to {decision.best}, by {cost_text(decision.cost)} chips on average."
    return "Good enough." if decision.loss else "The best move."


def decision_text(decision: Decision) -> str:
    """Describe a decision, such as "Standing on 16 against a 10"."""
    position = decision.position
    against = f" against {a_card(position.up.value)}" if position.phase is Phase.PLAY else ""
    done = move_text(position, decision.move)
    return f"{done[0].upper()}{done[1:]}{against}"


def side_bet_lines(session: TableSession) -> list[str]:
    """State the side bet's odds and hourly cost, if the player has one staked."""
    rules, stake = session.chosen_table.rules, session.chips.side_stake
    if not (stake and (side_bet := side_bet_at(rules))):
        return []

    def cost(edge: float, staked: int) -> str:
        return f"{'costs' if edge > 0 else 'wins'} {hourly_cost_text(abs(edge), staked)}"

    side = cost(side_bet_edge(rules), stake)
    main = cost(advisor_for(rules).solution.house_edge, session.chips.bet * rules.hands)
    return [
        f"{side_bet.title}: {side_bet_odds(side_bet)}.",
        f"On average it {side} chips an hour, and your main bet {main}.",
    ]


def table_change_text(session: TableSession) -> str:
    """Say that the next round has other rules than the one in view, or return ""."""
    dealt, chosen = session.table, session.chosen_table
    if dealt.rules == chosen.rules:
        return ""
    if dealt.name != chosen.name:
        return f"The next round is at {chosen.title}."
    has_gone = chosen.about and not dealt.about  # only a built-in table has that
    why = "your table's file has gone" if has_gone else "the table has changed"
    return f"The next round has other rules: {why}."
