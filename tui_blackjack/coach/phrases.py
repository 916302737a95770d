"""Cards, moves and rules as a teacher would say them."""

from collections.abc import Sequence

from tui_blackjack.counting.study import Index
from tui_blackjack.engine.cards import ACE, UP_CARDS, value_name
from tui_blackjack.engine.figures import signed
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.rules import Rules


def a_card(value: int) -> str:
    return {ACE: "an ace", 8: "an 8"}.get(value, f"a {value}")


def doing(move: Move) -> str:
    """Hitting, doubling."""
    stem = f"{move}t" if move.endswith("it") else move.removesuffix("e")
    return f"{stem}ing"


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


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


def rule_phrase(rules: Rules, key: str) -> str:
    """One of a table's rules, to follow "here"."""

    def may(allowed: bool) -> str:
        return "you may" if allowed else "you cannot"

    peeks = {
        "never": "the dealer has not checked for blackjack",
        "ace": "the dealer checks for blackjack only under an ace",
        "ace-or-ten": "the dealer checks for blackjack first",
    }
    splits = (
        f"you may split to {rules.split_to} hands" if rules.split_to > 1 else "you cannot split"
    )
    doubles = "any two cards" if rules.double_on == "any" else f"only on {rules.double_on}"
    soft_17 = "hits" if rules.dealer_hits_soft_17 else "stands on"
    switched = "a blackjack" if rules.switched_blackjack else "only 21"
    return {
        "hands": "you play two hands and may switch" if rules.can_switch else "you play one hand",
        "decks": "there is one deck" if rules.decks == 1 else f"there are {rules.decks} decks",
        "dealer_hits_soft_17": f"the dealer {soft_17} soft 17",
        "peek": peeks[rules.peek],
        "blackjack_pays": f"a blackjack pays {rules.blackjack_pays}",
        "dealer_22_pushes": f"a dealer 22 {'pushes' if rules.dealer_22_pushes else 'is a bust'}",
        "blackjack_beats_22": f"a blackjack {'beats' if rules.blackjack_beats_22 else 'pushes'} 22",
        "ties_lose": f"ties {'lose' if rules.ties_lose else 'push'}",
        "switched_blackjack": f"a switched A,10 is {switched}",
        "double_after_split": f"{may(rules.double_after_split)} double after a split",
        "split_to": splits,
        "surrender": f"{may(rules.surrender != 'never')} surrender",
        "double_on": f"you may double {doubles}",
        "resplit_aces": f"{may(rules.resplit_aces)} split aces again",
        "hit_split_aces": f"{may(rules.hit_split_aces)} hit split aces",
        "penetration": f"{rules.penetration}% of the shoe is dealt"
        if rules.penetration
        else "every round has a fresh shoe",
    }[key]


def index_rule(index: Index) -> str:
    """Stand from +2, and else hit."""
    return f"{index.move.title()} from {signed(index.true_count)}, and else {index.instead_of}"
