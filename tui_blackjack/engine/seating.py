"""Who is at a table: the other players, and the player's own spots."""

from typing import NamedTuple

from tui_blackjack.engine.amounts import pluralise
from tui_blackjack.engine.errors import BadInput, IllegalMove
from tui_blackjack.engine.rules import Rules, most_points_used

MOST_OTHERS = 5
USUAL_OTHERS = 3
_PACES = 209, 139, 105, 84, 70, 60  # rounds an hour, by the other players (Jim Kilby)


class Seating(NamedTuple):
    """The number of other players at a table, and of spots that the player takes."""

    others: int = 0
    spots: int = 1

    def check(self, rules: Rules) -> None:
        """Raise BadInput if the shoe could run out in one round with this seating.

        The worst case is that the others bust and the player splits to the limit.
        """
        own = rules_for_spots(rules, self.spots).hands * rules.split_to
        if shoe_points(rules) <= most_points_used(self.others * rules.hands + own):
            spots = "two spots" if self.spots > 1 else "you"
            raise BadInput(
                f"this table's {rules.shoe_size} cards could run out in one round, with {spots} "
                f"and {pluralise(self.others, 'other player')}: seat fewer, or add decks"
            )


ALONE = Seating()


def usual_pace(others: int) -> int:
    """Return the typical rounds an hour with that many other players."""
    return _PACES[others]


def shoe_points(rules: Rules) -> int:
    """Return the sum of the card values in a full shoe, with aces as one."""
    return rules.decks * sum(card.value for card in rules.cards)


def rules_for_spots(rules: Rules, spots: int) -> Rules:
    """Return the rules for checking bets on `spots` spots: two take two equal bets."""
    if spots < 2:
        return rules
    if rules.hands > 1:
        raise IllegalMove("this game has two hands already: two spots are for a one-hand table")
    side_bet = "none" if rules.side_bet == "usual" else rules.side_bet
    return rules._replace(hands=spots, switching=False, side_bet=side_bet)
