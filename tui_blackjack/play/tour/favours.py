"""Favours and twists, which are changes to the rules; and which favours can go together."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from tui_blackjack.config.rule_words import applicable_rules
from tui_blackjack.engine import BadInput, Rules
from tui_blackjack.engine.boosts import Boost
from tui_blackjack.engine.rules import read_rules

Changes = Mapping[str, Any]  # rules as in a table file; or "twice" and "without", with ranks
_COPIES = {"twice": 2, "without": 0}


class Favour(NamedTuple):
    name: str
    sentence: str  # {pays} stands for what its boost does
    sign: str = ""  # drawn large on its card; by default, what its boost does
    family: str = ""
    brief: str = ""  # what its boost asks for
    boost: Boost | None = None
    gives: Changes = {}
    price: Changes = {}
    grows: int = 0  # its boost's plus, after each stop at which it paid
    rare: bool = False
    pack: int = 0  # that unlocks it

    def applied_to(self, rules: Rules) -> Rules:
        return add_boost(apply_changes(apply_changes(rules, self.price), self.gives), self.boost)

    @property
    def ranks(self) -> set[str]:
        """Those that it adds or takes away."""
        return ranks_in(self.gives) | ranks_in(self.price)

    def grown(self) -> "Favour":
        assert self.boost
        return self._replace(boost=self.boost._replace(plus=self.boost.plus + self.grows))


class Twist(NamedTuple):
    """It overrules any favour, at its own stop."""

    sentence: str = ""
    brief: str = ""
    changes: Changes = {}
    boost: Boost | None = None
    silences: Sequence[str] = ()  # families of favours, or the name of one
    toll: int = 100  # percent of the usual
    rounds: int = 0  # more than the usual
    bars_tricks: bool = False

    def spares(self, favour: Favour) -> bool:
        return favour.family not in self.silences and favour.name not in self.silences


NO_TWIST = Twist()


def ranks_in(changes: Changes) -> set[str]:
    return {rank for key in _COPIES for rank in changes.get(key, "")}


def apply_changes(rules: Rules, changes: Changes) -> Rules:
    if not changes:
        return rules
    deck = rules.deck
    for key, copies in _COPIES.items():
        for rank in changes.get(key, ""):
            deck = deck.replace(rank, "") + rank * copies
    others = {key: value for key, value in changes.items() if key not in _COPIES}
    return read_rules({"deck": deck} | others, rules)


def add_boost(rules: Rules, boost: Boost | None) -> Rules:
    return rules._replace(boosts=(*rules.boosts, boost)) if boost else rules


def with_favours(rules: Rules, favours: Iterable[Favour], twist: Twist = NO_TWIST) -> Rules:
    for favour in filter(twist.spares, favours):
        rules = favour.applied_to(rules)
    return add_boost(apply_changes(rules, twist.changes), twist.boost)


def is_compatible(
    favour: Favour, held: Sequence[Favour], rules: Rules, twists: Sequence[Changes]
) -> bool:
    """It undoes none that is held, and each rule that it gives is felt at the very next stop.

    `rules` have the held ones in them. `twists` are those of the stops to come.
    """
    if any(favour.name == each.name or favour.ranks & each.ranks for each in held):
        return False
    if not (favour.gives or favour.price):
        return True
    try:
        paid, after = apply_changes(rules, favour.price), favour.applied_to(rules)
        for twist in twists:
            apply_changes(after, twist)
    except BadInput:  # too few cards would be left
        return False
    without = applicable_rules(apply_changes(paid, twists[0]))
    return not _is_a_step_back(rules, after) and all(
        applicable_rules(apply_changes(apply_changes(paid, {key: value}), twists[0])) != without
        for key, value in favour.gives.items()
    )


def _is_a_step_back(before: Rules, after: Rules) -> bool:
    pays_less = Fraction(*after.blackjack_pays) < Fraction(*before.blackjack_pays)
    return pays_less or 0 < before.charlie < after.charlie
