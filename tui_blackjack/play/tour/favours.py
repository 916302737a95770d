"""Favours and twists, which are changes to the rules; and which favours are worth offering."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from tui_blackjack.config.rule_descriptions import in_force
from tui_blackjack.engine.errors import BadInput
from tui_blackjack.engine.rules import Rules, read_rules

Changes = Mapping[str, Any]  # rules as in a table file; or "twice" and "without", with ranks
_COPIES = {"twice": 2, "without": 0}


class Favour(NamedTuple):
    name: str
    sentence: str
    sign: str
    gives: Changes
    price: Changes = {}
    pack: int = 0  # that unlocks it

    def applied_to(self, rules: Rules) -> Rules:
        return changed(changed(rules, self.price), self.gives)

    @property
    def ranks(self) -> set[str]:
        """Those that it adds or takes away."""
        parts = self.gives, self.price
        return {rank for part in parts for key in _COPIES for rank in part.get(key, "")}


def changed(rules: Rules, changes: Changes) -> Rules:
    deck = rules.deck
    for key, copies in _COPIES.items():
        for rank in changes.get(key, ""):
            deck = deck.replace(rank, "") + rank * copies
    others = {key: value for key, value in changes.items() if key not in _COPIES}
    return read_rules({"deck": deck} | others, rules)


def with_favours(rules: Rules, favours: Iterable[Favour]) -> Rules:
    for favour in favours:
        rules = favour.applied_to(rules)
    return rules


def is_worth_offering(
    favour: Favour, held: Sequence[Favour], rules: Rules, twists: Sequence[Changes]
) -> bool:
    """It undoes none that is held, and all that it gives is felt at the very next stop.

    `rules` have the held ones in them. `twists` are those of the stops to come.
    """
    if any(favour.ranks & each.ranks for each in held):
        return False
    try:
        paid, after = changed(rules, favour.price), favour.applied_to(rules)
        for twist in twists:
            changed(after, twist)
    except BadInput:  # too few cards would be left
        return False
    without = in_force(changed(paid, twists[0]))
    return not _is_a_step_back(rules, after) and all(
        in_force(changed(changed(paid, {key: value}), twists[0])) != without
        for key, value in favour.gives.items()
    )


def _is_a_step_back(before: Rules, after: Rules) -> bool:
    pays_less = Fraction(*after.blackjack_pays) < Fraction(*before.blackjack_pays)
    return pays_less or 0 < before.charlie < after.charlie
