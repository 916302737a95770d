"""A bot's steps as a player would type them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from tui_blackjack.engine import Move
from tui_blackjack.play.tour.state import HOUSE_STAGES, TourState
from tui_blackjack.reports.tour.choices import choices_at


def lines_for(states: Iterable[TourState], on_screen: bool = False) -> Iterator[str]:
    """From each to the next, in plain mode. On the screens, an empty line is Space."""
    for before, after in pairwise(states):
        step = after.steps[-1].removeprefix("sharp ")
        chosen, _, dropped = step.partition("|")
        steps = [each.step for each in choices_at(before)]
        if chosen in steps:
            yield str(steps.index(chosen) + 1)
            names = [each.name for each in before.held.favours]
            yield from [str(names.index(dropped) + 1)] if dropped else []
        elif step in before.held.tricks and on_screen:
            yield str(before.playable_tricks(before.trick_keys)[step])
        elif step in before.held.tricks:
            yield str(before.held.tricks.index(step) + 1)
        elif step in list(Move) and len(before.latest.round_.moves) > 1:
            yield Move(step).letter
        elif before.stage not in HOUSE_STAGES:
            yield {"pass": "4", "drive": "1"}.get(step, "")
