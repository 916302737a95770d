"""A table that is being built: its changes, and what each did to the house edge."""

from contextlib import suppress
from itertools import pairwise
from typing import Any

from tui_blackjack.config.built_in import usual_base
from tui_blackjack.engine import BadInput, Rules, Table
from tui_blackjack.engine.rules import ALLOWED, LIMITS, read_rules
from tui_blackjack.engine.settlement import pays_short, with_3_to_2_payout
from tui_blackjack.solver.edges import known_edge


class TableDraft:
    """A table being edited: the rule changes so far, and the house edge after each.

    Each change is measured on top of those made before it, so that their effects add up.
    """

    def __init__(self, start: Table) -> None:
        self.start = start
        self.changes: dict[str, Any] = {}
        self._edges: dict[str, float] = {}

    @property
    def base(self) -> str:
        """The name of the built-in table that the saved file will be based on."""
        return self.start.built_on or usual_base(self.start.rules)

    @property
    def rules(self) -> Rules:
        """The rules with every change applied. Raises BadInput while they are not valid."""
        return read_rules(self.changes, self.start.rules)

    @property
    def side_bet(self) -> str:
        """The side bet on offer, which is known even while the rules are not valid."""
        return self.start.rules._replace(**self.changes).offered_side_bet

    def change(self, key: str, value: object) -> None:
        """Set one rule. Changing the side bet resets its odds."""
        side_bet = self.side_bet
        # Odds that are left out would be dropped with the side bet that they came with.
        is_kept = key == "side_pays" and value and side_bet != self.start.rules.offered_side_bet
        if value == self.start.rules.every_rule()[key] and not is_kept:
            self.changes.pop(key, None)
        else:
            self.changes[key] = value
        if self.side_bet != side_bet:
            self.change("side_pays", ())

    def type_in(self, key: str, text: str) -> None:
        """Set one rule from typed text. Unreadable text is kept, for `rules` to refuse."""
        digits = text.strip().replace(",", "")
        value = ALLOWED[key].read(text)
        if value is None:
            value = int(digits) if key in LIMITS and digits.isdecimal() else text
        self.change(key, value)

    def edge(self, rules: Rules) -> float | None:
        """Return the house edge of these rules, or None until they have been solved."""
        return self._edges.get(rules.strategy_key)

    def effects(self) -> dict[str, float]:
        """Return what each change adds to the house edge, for those solved so far."""
        effects = {}
        for (_, before), (key, after) in pairwise(self._rules_after_each_change()):
            if (old := self.edge(before)) is not None and (new := self.edge(after)) is not None:
                effects[key] = new - old
        return effects

    def unsolved(self) -> Rules | None:
        """Return the next rules to solve, the finished table first, or None if all are solved."""
        wanted = [rules for _, rules in self._rules_after_each_change()[::-1]]
        if pays_short(wanted[0]):
            wanted.append(with_3_to_2_payout(wanted[0]))
        return next((rules for rules in wanted if self.edge(rules) is None), None)

    def solve(self, rules: Rules) -> None:
        """Work out the house edge of these rules, and keep it.

        It takes up to a second, and may be called from another thread.
        """
        if (edge := known_edge(rules)) is None:
            from tui_blackjack.solver.calculation.build import solve_edge

            edge = solve_edge(rules)
        self._edges[rules.strategy_key] = edge

    def _rules_after_each_change(self) -> list[tuple[str, Rules]]:
        """Return the starting rules, then each change's key with the rules after it.

        A change that is not valid until a later one is made is counted with that one.
        """
        steps = [("", self.start.rules)]
        so_far = {}
        for key, value in self.changes.items():
            so_far[key] = value
            with suppress(BadInput):
                steps.append((key, read_rules(so_far, self.start.rules)))
        return steps
