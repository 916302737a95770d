"""How a round was played, in one quiet line."""

from collections.abc import Sequence

from tui_blackjack.coach.judging.phrases import a_card, doing
from tui_blackjack.coach.judging.prices import Decision
from tui_blackjack.coach.judging.reasons import hand_label
from tui_blackjack.engine.money import CHIP, cost_text, micros
from tui_blackjack.engine.moves import Move, Phase

_LEAST_REMARKED = micros(0.1, CHIP)


def costliest_slip(decisions: Sequence[Decision]) -> Decision | None:
    return max((each for each in decisions if each.is_mistake), key=lambda d: d.cost, default=None)


def remark(decisions: Sequence[Decision]) -> str:
    """Empty if there was nothing to decide, or only a slip too small to speak of."""
    if not (slip := costliest_slip(decisions)):
        return "Well played." if decisions else ""
    if slip.cost < _LEAST_REMARKED:
        return ""
    return f"{deed(slip)} cost {cost_text(slip.cost)} chips: it was better to {slip.best}."


def deed(decision: Decision) -> str:
    """Such as "Standing on 16 against a 10"."""
    position, move = decision.position, decision.move
    if position.phase is Phase.INSURANCE:
        return "Taking insurance" if move is Move.INSURE else "Declining insurance"
    if position.phase is Phase.SWITCH:
        hands = position.hands
        return f"{doing(move).title()} {hand_label(hands[0])} and {hand_label(hands[1])}"
    on = " on" if move is Move.STAND else ""
    hand, up = hand_label(position.hands[0]), a_card(position.up.value)
    return f"{doing(move).title()}{on} {hand} against {up}"
