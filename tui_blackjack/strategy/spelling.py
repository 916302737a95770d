"""Cards and totals as people type them in a question: "A7", "[10, 6]", "♥5 ♣K", "soft 18"."""

import re
from typing import NamedTuple

from tui_blackjack.engine.cards import SUITS, Card, parse_cards
from tui_blackjack.engine.errors import BadInput

_NAMES = {
    **{"ace": "a", "king": "k", "queen": "q", "jack": "j", "ten": "t", "deuce": "2", "two": "2"},
    **{"three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9"},
    **{"1": "a", "11": "a"},
}
_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "shdcshdc", "\ufe0f")
_OF_A_SUIT = r"\s+of\s+(?=spade|heart|diamond|club)(.)[a-z]+"
_PAIR = r"(?:a )?pair (?:of )?(.+?)(?:'?s)?"
_SEPARATORS = r"""(?:[\s,;:./|+&_()\[\]{}'"\u2013-]|\band\b)+"""
_RANK = "10|[2-9atjqk]"
_ORDERS = (
    f"(?P<rank>{_RANK})(?P<suit>[shdc]?)",
    f"(?P<suit>[shdc])(?P<rank>{_RANK})",
)
_TOTAL = r"(hard|soft|h|s)?[\s-]*([0-9]{1,2})"
_TOTALS = {"hard": range(4, 22), "soft": range(12, 22)}


class Total(NamedTuple):
    points: int
    soft: bool

    def __str__(self) -> str:
        return f"{'soft' if self.soft else 'hard'} {self.points}"


def read_hand(text: str) -> list[Card] | Total:
    """A number up to 21 is a total, so "16" is one and "88" is two eights."""
    words = " ".join(text.lower().split())
    if pair := re.fullmatch(_PAIR, words):
        return read_cards(pair[1].replace("sixe", "six")) * 2
    match = re.fullmatch(_TOTAL, words)
    if not match or (not match[1] and int(match[2]) > 21):
        return read_cards(text)
    kind = "soft" if match[1] in ("soft", "s") else "hard"
    if int(match[2]) not in (totals := _TOTALS[kind]):
        raise BadInput(f"a {kind} total is from {totals[0]} to {totals[-1]}, not {int(match[2])}")
    return Total(int(match[2]), kind == "soft")


def read_cards(text: str) -> list[Card]:
    plain = re.sub(_OF_A_SUIT, r"\1", text.lower().translate(_SUIT_LETTERS))
    return [card for word in re.split(_SEPARATORS, plain) if word for card in _run_together(word)]


def _run_together(word: str) -> list[Card]:
    for name, rank in _NAMES.items():
        if word.startswith(name) and word.removeprefix(name) in ("", *SUITS):
            return parse_cards(rank + word.removeprefix(name))
    for order in _ORDERS:
        found = list(re.finditer(order, word))
        if "".join(each[0] for each in found) == word:
            return parse_cards(" ".join(each["rank"] + each["suit"] for each in found))
    return parse_cards(word)  # which says what is wrong with it
