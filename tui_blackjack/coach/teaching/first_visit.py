"""How to behave at a real table: the signals, and the lesson on a first visit."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_blackjack.config.files import read_asset
from tui_blackjack.engine import Move, Rules

FIRST_VISIT = "Table etiquette"
_MOST_DECKS_HELD = 2


class EtiquetteQuestion(NamedTuple):
    """A multiple-choice question on how to behave at a real table."""

    topic: str
    asked: str
    answers: list[str]
    buttons: list[str]  # a short label for each answer
    right: int  # numbered from one
    why: str
    cards: str = ""  # the player's two for each hand, and the dealer's
    hands: int = 0  # if it is only for games of so many
    shown: Sequence[str] = ()
    bet: int = 15  # in each circle: the placard's minimum, unless the question names another

    @property
    def correction(self) -> str:
        """What to say after a wrong answer."""
        return f"No, it is {self.right}: {self.buttons[self.right - 1]}."


def etiquette_questions(rules: Rules) -> list[EtiquetteQuestion]:
    every = (EtiquetteQuestion(**each) for each in read_asset("first_visit")["questions"])
    return [each for each in every if each.hands in (0, rules.hands)]


def signal_for(rules: Rules, move: Move) -> str:
    """Return the hand signal for a move, which depends on whether the cards are hand-held."""
    signals = read_asset("teaching")["signals"]
    is_held = rules.decks <= _MOST_DECKS_HELD and rules.hands == 1
    return str((signals["held" if is_held else "shoe"] | signals["any"])[move])


def signal_text(rules: Rules, move: Move) -> str:
    return f"To {move}: {signal_for(rules, move)}."


def reminder() -> str:
    """Return the general reminder that is shown with the hand signals."""
    return str(read_asset("teaching")["signals"]["reminder"])
