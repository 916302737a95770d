"""Favours and twists, which are changes to the rules; and which favours can go together."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple

from tui_blackjack.config.rule_words import applicable_rules
from tui_blackjack.engine import BadInput, Cents, Rules
from tui_blackjack.engine.boosts import Boost
from tui_blackjack.engine.rules import read_rules

Changes = Mapping[str, Any]  # rules as in a table file; or "twice" and "without", with ranks
_COPIES = {"twice": 2, "without": 0}


class Favour(NamedTuple):
    """A lasting advantage that the player can hold during a tour.

    The fields from `streak` to `restores` are explained in assets/tour/third.toml.
    """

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
    streak: bool = False
    per: str = ""
    every: int = 1
    repeats: bool = False
    lasts: int = 0
    toll: int = 100
    carries: str = ""
    interest: int = 0
    restores: str = ""
    paid: Cents = 0  # by its boost, at the stops so far

    @property
    def is_a_plain_boost(self) -> bool:
        """Whether it has a boost that is sure to gain something at the ordinary table."""
        return bool(self.boost) and not (self.gives or self.price or self.per)

    @property
    def has_a_value(self) -> bool:
        """Whether its worth can be stated in chips a round."""
        return not (self.interest or self.restores)

    def applied_to(self, rules: Rules) -> Rules:
        """Return the rules with this favour's price, gift and boost applied."""
        return add_boost(apply_changes(apply_changes(rules, self.price), self.gives), self.boost)

    @property
    def ranks(self) -> set[str]:
        """The card ranks that it adds to the deck or takes away."""
        return ranks_in(self.gives) | ranks_in(self.price)

    def grown(self) -> "Favour":
        """Return the favour with its boost increased by one step of growth."""
        assert self.boost
        return self._replace(boost=self.boost._replace(plus=self.boost.plus + self.grows))

    def halved(self) -> "Favour":
        """Return the favour with half of its plus, rounded up."""
        boost = self.boost and self.boost._replace(plus=ceil(self.boost.plus / 2))
        return self._replace(boost=boost)

    def counting(self, number: int) -> "Favour":
        """Return the favour with its boost applied once for each `every` of that number."""
        assert self.boost
        steps = number // self.every
        plus, times = self.boost.plus * steps, 1 + (self.boost.times - 1) * steps
        return self._replace(boost=self.boost._replace(plus=plus, times=times) if steps else None)


class Twist(NamedTuple):
    """The special rule of one stop, which overrules any favour there."""

    sentence: str = ""
    brief: str = ""
    changes: Changes = {}
    boost: Boost | None = None
    silences: Sequence[str] = ()  # families of favours, or the name of one
    toll: int = 100  # percent of the usual
    rounds: int = 0  # more than the usual
    bars_tricks: bool = False
    silences_the_top_earner: bool = False
    halves_each_plus: bool = False

    def spares(self, favour: Favour) -> bool:
        """Return whether the favour escapes being silenced by this twist."""
        return favour.family not in self.silences and favour.name not in self.silences


NO_TWIST = Twist()


def ranks_in(changes: Changes) -> set[str]:
    """Return the card ranks that these changes double or remove."""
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
    """Return the rules with the favours that the twist spares applied, and then the twist."""
    for favour in filter(twist.spares, favours):
        rules = favour.applied_to(rules)
    return add_boost(apply_changes(rules, twist.changes), twist.boost)


def is_compatible(
    favour: Favour, held: Sequence[Favour], rules: Rules, twists: Sequence[Changes]
) -> bool:
    """Return whether a favour can be offered beside those already held.

    It must undo none of them, and each rule that it gives must take effect at the very next stop.
    `rules` include the held favours. `twists` are those of the stops to come.
    """
    if any(favour.name == each.name or favour.ranks & each.ranks for each in held):
        return False
    if not (favour.gives or favour.price):
        return True
    try:
        paid = apply_changes(rules, favour.price)
        after = favour.applied_to(rules)
        for twist in twists:
            apply_changes(after, twist)
    except BadInput:  # too few cards would be left
        return False
    without = applicable_rules(apply_changes(paid, twists[0]))
    return not _is_a_downgrade(rules, after) and all(
        applicable_rules(apply_changes(apply_changes(paid, {key: value}), twists[0])) != without
        for key, value in favour.gives.items()
    )


def _is_a_downgrade(before: Rules, after: Rules) -> bool:
    pays_less = Fraction(*after.blackjack_pays) < Fraction(*before.blackjack_pays)
    return pays_less or 0 < before.charlie < after.charlie
