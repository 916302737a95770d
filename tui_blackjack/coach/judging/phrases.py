"""Cards, moves and rules as a teacher would say them."""

from collections.abc import Iterable, Sequence

from tui_blackjack.counting.analysis import CountIndex
from tui_blackjack.engine import ACE, UP_CARDS, Hand, Move, Phase, Position, signed, value_name
from tui_blackjack.strategy.chart import hand_name


def a_card(value: int) -> str:
    """Return a card's value with its article, such as "an ace" or "a 5"."""
    return {ACE: "an ace", 8: "an 8"}.get(value, f"a {value}")


def a_or_an(label: str) -> str:
    """Return a hand's label with its article. A pair, such as 8,8, takes none."""
    if "," in label:
        return label
    return f"{'an' if label in ('8', '11', '18') else 'a'} {label}"


def hands_label(hands: Iterable[Hand]) -> str:
    return " and ".join(map(hand_label, hands))


def hand_label(hand: Hand) -> str:
    """Return a hand's short name, such as "16", "soft 18" or "8,8".

    A pair is named as one, since its value may come from splitting it.
    """
    is_a_pair = len(set(hand.drawn)) == 1 and hand.total < 20
    return hand_name(hand) if is_a_pair else total_label(hand)


def total_label(hand: Hand) -> str:
    if hand.blackjack:
        return "blackjack"
    return f"soft {hand.total}" if hand.soft and hand.total < 21 else str(hand.total)


def move_text(position: Position, move: Move) -> str:
    """Describe a move, such as "standing on 16" or "keeping 12 and 14"."""
    if position.phase is Phase.INSURANCE:
        return "taking insurance" if move is Move.INSURE else "declining insurance"
    verb = "standing on" if move is Move.STAND else gerund(move)
    return f"{verb} {hands_label(position.hands)}"


def gerund(move: Move) -> str:
    """Return a move's -ing form, such as "hitting" or "doubling"."""
    stem = f"{move}t" if move.endswith("it") else move.removesuffix("e")
    return f"{stem}ing"


def join_with_and(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def format_up_cards(ups: Sequence[int], dash: str = " to ") -> str:
    """List up cards with their runs shortened, such as "2 to 6, 9, A"."""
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


def index_rule(index: CountIndex) -> str:
    """Describe an index play, such as "Stand from +2, and else hit"."""
    if index.is_never:
        return f"Never {index.move}"
    return f"{index.move.title()} from {signed(index.true_count)}, and else {index.instead_of}"
