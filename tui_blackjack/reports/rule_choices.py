"""Each rule's name and choices, as a form shows them."""

from collections.abc import Mapping
from typing import NamedTuple


class RuleChoices(NamedTuple):
    name: str
    labels: Mapping[object, str]  # by value; empty for a number that is typed


_YES_OR_NO: Mapping[object, str] = {True: "yes", False: "no"}
RULE_CHOICES = {
    "hands": RuleChoices("Game", {1: "one hand", 2: "Switch: two hands"}),
    "decks": RuleChoices("Decks", {decks: str(decks) for decks in range(1, 9)}),
    "blackjack_pays": RuleChoices(
        "Blackjack pays", {ratio: ratio for ratio in ("1:1", "6:5", "7:5", "3:2", "2:1")}
    ),
    "dealer_hits_soft_17": RuleChoices("On soft 17 the dealer", {False: "stands", True: "hits"}),
    "peek": RuleChoices(
        "The dealer peeks",
        {
            "ace-or-ten": "under an ace or a ten",
            "ace": "under an ace",
            "never": "never: no hole card",
        },
    ),
    "surrender": RuleChoices(
        "Surrender", {"never": "no", "any": "yes", "not-ace": "not against an ace"}
    ),
    "double_on": RuleChoices(
        "Double on", {"any": "any two cards", "9-11": "9 to 11", "10-11": "10 or 11"}
    ),
    "double_after_split": RuleChoices("Double after a split", _YES_OR_NO),
    "split_to": RuleChoices("Split to", {1: "no split", 2: "2 hands", 3: "3 hands", 4: "4 hands"}),
    "resplit_aces": RuleChoices("Split aces again", _YES_OR_NO),
    "hit_split_aces": RuleChoices("Hit split aces", _YES_OR_NO),
    "dealer_22_pushes": RuleChoices("A dealer 22 pushes", _YES_OR_NO),
    "blackjack_beats_22": RuleChoices("A blackjack beats that 22", _YES_OR_NO),
    "switched_blackjack": RuleChoices("A switched A,10 is", {True: "a blackjack", False: "21"}),
    "ties_lose": RuleChoices("A tie", {False: "pushes", True: "loses"}),
    "penetration": RuleChoices(
        "Shuffle", {0: "for every round"} | {n: f"after {n}%" for n in range(50, 91, 5)}
    ),
    "min_bet": RuleChoices("Least bet", {}),
    "max_bet": RuleChoices("Greatest bet", {}),
}
