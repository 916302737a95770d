"""Cards, moves and rules as a teacher would say them."""

from collections.abc import Sequence

from tui_blackjack.counting.analysis import Index
from tui_blackjack.engine import ACE, UP_CARDS, Move, signed, value_name


def a_card(value: int) -> str:
    return {ACE: "an ace", 8: "an 8"}.get(value, f"a {value}")


def doing(move: Move) -> str:
    """Hitting, doubling."""
    stem = f"{move}t" if move.endswith("it") else move.removesuffix("e")
    return f"{stem}ing"


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def up_cards(ups: Sequence[int], dash: str = " to ") -> str:
    """2 to 6, 9, A."""
    runs: list[list[int]] = []
    for up in ups:
        if runs and UP_CARDS.index(up) == UP_CARDS.index(runs[-1][-1]) + 1:
            runs[-1].append(up)
        else:
            runs.append([up])
    names = [list(map(value_name, run)) for run in runs]
    return ", ".join(
        f"{run[0]}{dash}{run[-1]}" if len(run) > 2 else ", ".join(run) for run in names
    )


def index_rule(index: Index) -> str:
    """Stand from +2, and else hit."""
    if index.is_never:
        return f"Never {index.move}"
    return f"{index.move.title()} from {signed(index.true_count)}, and else {index.instead_of}"
