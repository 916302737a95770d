"""A first game, with stacked cards and a sentence or two at every step."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_blackjack.coach.teaching.drills import DRILL_BET
from tui_blackjack.config.built_in import built_in_tables
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.engine.moves import Move
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.shoe import stacked


class Step(NamedTuple):
    words: str  # "{key}" is the key to press
    move: Move | None = None  # None goes on with the deal key


class Scripted(NamedTuple):
    table: str
    cards: str
    steps: list[Step]


def _blackjack(cards: str, *steps: Step) -> Scripted:
    return Scripted("single-deck-peek", cards, list(steps))


FROM_THE_START = [
    _blackjack(
        "Kh 7s 9d Tc",
        Step(
            "You want to get nearer to 21 than the dealer does, without going over. "
            "The dealer's cards are at the top, with one face down. Yours are below."
        ),
        Step("A card counts its number, and a jack, queen or king counts 10. So you have 19."),
        Step("19 is good, so take no more cards. That is to stand: press {key}.", Move.STAND),
        Step("The dealer's hidden card made 17. Your 19 is nearer to 21, so you win."),
    ),
    _blackjack(
        "5h 9s 3d Tc 4s Kd",
        Step("8 is far from 21, so take a card. That is to hit: press {key}.", Move.HIT),
        Step("The dealer's 9 will probably beat your 12. Press {key} to hit again.", Move.HIT),
        Step(
            "Over 21 is a bust, and loses whatever the dealer has. "
            "Hitting was still right: a good move does not always win."
        ),
    ),
    _blackjack(
        "Th 6s 3d Kc 9h",
        Step(
            "The dealer has no choice, and must hit until reaching 17. A 6 often ends in a bust, "
            "so stand even on 13: press {key}.",
            Move.STAND,
        ),
        Step("The dealer had to hit 16, and bust. So any hand still on the table wins."),
    ),
    _blackjack(
        "Ah 9s 6d 9c 5h 6c",
        Step(
            "An ace counts 11, or 1 if 11 would be too much. So this 17 is soft: "
            "no card can bust it. Press {key} to hit.",
            Move.HIT,
        ),
        Step("Now the ace counts 1, and you have 12. Press {key} to hit again.", Move.HIT),
        Step("18 will do. Press {key} to stand.", Move.STAND),
        Step("You both have 18. A tie is called a push, and you keep your bet."),
    ),
    _blackjack(
        "6h 5s 5d Tc 9c 2h",
        Step(
            "11 against a 5 is a fine start. You may double your bet, for exactly one more card: "
            "press {key}.",
            Move.DOUBLE,
        ),
        Step("Twice the bet won twice as much."),
    ),
    _blackjack(
        "8h 6s 8d Tc Kh Qs 9d",
        Step(
            "16 is a poor total, but a pair may be split into two hands, with a bet on each. "
            "Press {key}.",
            Move.SPLIT,
        ),
        Step(
            "Each 8 got a second card. The left hand plays first: press {key} to stand.", Move.STAND
        ),
        Step("Press {key} to stand on the other one too.", Move.STAND),
        Step("One poor hand became two winners."),
    ),
    _blackjack(
        "Ad As Kd 5c",
        Step(
            "Under an ace you are offered insurance, a side bet that loses in the long run. "
            "Press {key} to decline it.",
            Move.DECLINE,
        ),
        Step("Your first two cards made 21. That is a blackjack, and here it wins 15 for 10."),
    ),
]
SWITCH_ONLY = [
    Scripted(
        "switch",
        "5h Tc 6d Ts 6c 9h 7s Kd",
        [
            Step(
                "In Blackjack Switch you play two hands, and may trade their second cards. "
                "On the left are yours as dealt; on the right, as they would be."
            ),
            Step(
                "15 and 16 are poor, but 11 and 20 are strong. Press {key} to switch.", Move.SWITCH
            ),
            Step("Now play each hand as usual. Press {key} to double the 11.", Move.DOUBLE),
            Step("Press {key} to stand on 20.", Move.STAND),
            Step("Switching is a great help. In return, a blackjack pays only 10 for 10."),
        ],
    ),
    Scripted(
        "switch",
        "Th 5c 6d Qs 6c 9h 6s Jc",
        [
            Step("This time a switch would spoil 20 and 11. Press {key} to keep them.", Move.KEEP),
            Step("Press {key} to stand on 20.", Move.STAND),
            Step("Press {key} to double the 11.", Move.DOUBLE),
            Step(
                "Here is the catch: in Switch, a dealer's 22 is no bust. "
                "It pushes every hand but a blackjack, so you only keep your bets."
            ),
            Step("That is the whole game. Next, a short course teaches the best moves."),
        ],
    ),
]


class GuidedGame:
    """Nothing is saved, and the chips are make-believe."""

    def __init__(self, script: Sequence[Scripted]) -> None:
        self._script = iter(script)
        self.rounds = len(script)
        self.number = 0
        self.is_over = False
        self._deal(next(self._script))

    @property
    def step(self) -> Step:
        return self._steps[0]

    def go_on(self) -> None:
        """Make the step's move, if it has one, and go to the next step."""
        if self.step.move:
            self.round.play(self.step.move)
        if len(self._steps) > 1:
            del self._steps[0]
        elif scripted := next(self._script, None):
            self._deal(scripted)
        else:
            self.is_over = True

    def _deal(self, scripted: Scripted) -> None:
        rules = built_in_tables()[scripted.table].rules
        self.round = Round(rules, DRILL_BET, stacked(rules, parse_cards(scripted.cards)))
        self._steps = list(scripted.steps)
        self.number += 1
