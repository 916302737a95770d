"""A table's rules, and reading them from plain data."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Annotated, Any, NamedTuple, get_args

from tui_blackjack.engine.allowed import (
    DECK_OF_RANKS,
    FLAG,
    FULL_DECK,
    ODDS,
    PAYOUT,
    SHARE,
    AllowedValues,
    Ratio,
    one_number_of,
    one_of,
    whole_number,
)
from tui_blackjack.engine.boosts import BOOSTS, Boost
from tui_blackjack.engine.cards import ACE, TEN, VALUES, Card, deck_of
from tui_blackjack.engine.errors import BadInput, unknown_name_error
from tui_blackjack.engine.pay_tables import USUAL_PAYS

PEEKS = {"never": (), "ace": (ACE,), "ace-or-ten": (ACE, TEN)}
SURRENDERS = {"never": (), "any": VALUES, "not-ace": range(2, TEN + 1)}  # against these up cards
DOUBLES = {"any": None, "9-11": range(9, 12), "10-11": range(10, 12)}  # on these hard totals
# The usual one is Super Match at two hands, and none at one.
SIDE_BET_NAMES = ("usual", "none", *USUAL_PAYS)
_CHARLIES = one_number_of((0, 4, 5, 6, 7), "0, or a number of cards from 4 to 7")
HIGHEST_BET = 1_000_000
LIMITS = ("min_bet", "max_bet")


class RuleImpact(Enum):
    """The most that a rule can change, from a full shoe."""

    NOTHING = auto()
    EDGE = auto()
    PLAY = auto()  # how a hand is best played


class Rules(NamedTuple):
    """The rules of one table, each annotated with its allowed values and its impact.

    A new rule goes last, with a default under which a table plays as it did without the rule.

    A rule at its default is never written out. So what was saved before the rule came still reads,
    and keeps its keys: its row of the saved game, its lessons and its solved table.
    """

    hands: Annotated[int, whole_number(1, 2), RuleImpact.EDGE]
    decks: Annotated[int, whole_number(1, 8), RuleImpact.PLAY]
    dealer_hits_soft_17: Annotated[bool, FLAG, RuleImpact.PLAY]
    peek: Annotated[str, one_of(PEEKS), RuleImpact.PLAY]
    blackjack_pays: Annotated[Ratio, PAYOUT, RuleImpact.EDGE]
    dealer_22_pushes: Annotated[bool, FLAG, RuleImpact.PLAY]
    blackjack_beats_22: Annotated[bool, FLAG, RuleImpact.EDGE]
    ties_lose: Annotated[bool, FLAG, RuleImpact.PLAY]
    switched_blackjack: Annotated[bool, FLAG, RuleImpact.EDGE]
    double_after_split: Annotated[bool, FLAG, RuleImpact.PLAY]
    split_to: Annotated[int, whole_number(1, 4), RuleImpact.PLAY]
    min_bet: Annotated[int, whole_number(1, HIGHEST_BET), RuleImpact.NOTHING]
    max_bet: Annotated[int, whole_number(1, HIGHEST_BET), RuleImpact.NOTHING]
    surrender: Annotated[str, one_of(SURRENDERS), RuleImpact.PLAY] = "never"
    double_on: Annotated[str, one_of(DOUBLES), RuleImpact.PLAY] = "any"
    resplit_aces: Annotated[bool, FLAG, RuleImpact.PLAY] = False
    hit_split_aces: Annotated[bool, FLAG, RuleImpact.PLAY] = False
    penetration: Annotated[int, SHARE, RuleImpact.NOTHING] = 0  # 0 shuffles for every round
    switching: Annotated[bool, FLAG, RuleImpact.EDGE] = True  # between two hands
    free_doubles: Annotated[bool, FLAG, RuleImpact.PLAY] = False
    free_splits: Annotated[bool, FLAG, RuleImpact.PLAY] = False
    player_21_wins: Annotated[bool, FLAG, RuleImpact.PLAY] = False
    bonus_21: Annotated[bool, FLAG, RuleImpact.PLAY] = False
    double_any_cards: Annotated[bool, FLAG, RuleImpact.PLAY] = False
    rescue: Annotated[bool, FLAG, RuleImpact.PLAY] = False
    charlie: Annotated[int, _CHARLIES, RuleImpact.PLAY] = 0
    deck: Annotated[str, DECK_OF_RANKS, RuleImpact.PLAY] = FULL_DECK
    side_bet: Annotated[str, one_of(SIDE_BET_NAMES), RuleImpact.NOTHING] = "usual"
    side_pays: Annotated[tuple[int, ...], ODDS, RuleImpact.NOTHING] = ()  # none for the usual odds
    boosts: Annotated[tuple[Boost, ...], BOOSTS, RuleImpact.PLAY] = ()

    @property
    def can_switch(self) -> bool:
        return self.switching and self.hands > 1

    @property
    def offered_side_bet(self) -> str:
        """The name of the table's side bet, with "usual" resolved."""
        usual = "super-match" if self.hands > 1 else "none"
        return usual if self.side_bet == "usual" else self.side_bet

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards of one deck."""
        return deck_of(self.deck)

    @property
    def shoe_size(self) -> int:
        return self.decks * len(self.cards)

    @property
    def has_hole_card(self) -> bool:
        return self.peek != "never"

    @property
    def unboosted(self) -> "Rules":
        return self._replace(boosts=()) if self.boosts else self

    @property
    def strategy_key(self) -> str:
        """A key that is equal for two tables exactly when a full shoe plays the same at both."""
        unnamed = tuple(each._replace(name="") for each in self.boosts)
        rules = self._replace(boosts=unnamed).to_data().items()
        return " ".join(f"{k}={v}" for k, v in rules if RULE_IMPACTS[k] is not RuleImpact.NOTHING)

    def peeks_under(self, up: int) -> bool:
        return up in PEEKS[self.peek]

    def dealer_hits(self, total: int, soft: bool) -> bool:
        return total < 17 or (total == 17 and soft and self.dealer_hits_soft_17)

    def every_rule(self) -> dict[str, object]:
        """Return every rule as plain data, including those at their defaults."""
        boosts = tuple(each.to_data() for each in self.boosts)
        return self._asdict() | {"blackjack_pays": str(self.blackjack_pays), "boosts": boosts}

    def unlike(self, other: "Rules") -> dict[str, object]:
        """Return the rules in which this table differs from `other`, as plain data."""
        theirs = other.every_rule()
        return {key: value for key, value in self.every_rule().items() if value != theirs[key]}

    def to_data(self) -> dict[str, object]:
        """Return the rules that are not at their defaults, as plain data."""
        defaults = self._field_defaults.items()
        return dict(rule for rule in self.every_rule().items() if rule not in defaults)


_DECLARED = {key: get_args(kind) for key, kind in Rules.__annotations__.items()}
ALLOWED: dict[str, AllowedValues] = {key: allowed for key, (_, allowed, _) in _DECLARED.items()}
RULE_IMPACTS: dict[str, RuleImpact] = {key: impact for key, (_, _, impact) in _DECLARED.items()}


def read_rules(data: Mapping[str, object], base: Rules | None = None) -> Rules:
    """Parse and check rules, taking any that `data` omits from `base` or the defaults."""
    rules: dict[str, Any] = base._asdict() if base else dict(Rules._field_defaults)
    for key, value in data.items():
        if key not in ALLOWED:
            raise unknown_name_error("key", key, ALLOWED)
        rules[key] = ALLOWED[key].checked(key, value)
    if missing := [key for key in ALLOWED if key not in rules]:
        raise BadInput(f"the rules lack {', '.join(missing)}")
    if rules["min_bet"] > rules["max_bet"]:
        raise BadInput(f"min_bet ({rules['min_bet']}) must be at most max_bet ({rules['max_bet']})")
    if rules["surrender"] != "never" and rules["hands"] != 1:
        raise BadInput("surrender is offered only at one-hand tables")
    if rules["side_bet"] == "super-match" and rules["hands"] == 1:
        raise BadInput("Super Match is a bet on two hands: choose another side_bet")
    whole = Rules(**rules)
    if base and "side_pays" not in data and whole.offered_side_bet != base.offered_side_bet:
        whole = whole._replace(side_pays=())  # they were another bet's
    _check_side_pays(whole)
    points = whole.decks * sum(card.value for card in whole.cards)
    if points <= most_points_used(whole.hands * whole.split_to):
        raise BadInput("this deck could run out in one round: add ranks or decks, or split less")
    return whole


def _check_side_pays(rules: Rules) -> None:
    results = USUAL_PAYS.get(rules.offered_side_bet, {})
    given = len(rules.side_pays)
    if given and not results:
        raise BadInput("side_pays is given, but this table has no side bet: choose a side_bet")
    if given not in (0, 1, len(results)):
        raise BadInput(
            f"side_pays needs 1 number or {len(results)}, not {given}: {', '.join(results)}"
        )


def most_points_used(hands: int) -> int:
    """Return the most points that a round can have dealt while it still needs a card.

    Aces count one. The worst case is busts of 30, a last hand of 20, and the dealer's 20.
    """
    return 30 * (hands - 1) + 20 + 20


class Table(NamedTuple):
    """A set of rules with a name and a title."""

    name: str
    title: str
    rules: Rules
    base: str | None = None
    about: str = ""  # what is unusual about it; only a built-in table says

    @property
    def built_on(self) -> str | None:
        """The built-in table that a variant of this one would name as its base."""
        return self.name if self.about else self.base
