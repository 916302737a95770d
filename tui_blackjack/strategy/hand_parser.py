"""Cards and totals as people type them in a question: "A7", "[10, 6]", "♥5 ♣K", "soft 18"."""

import re
from contextlib import suppress
from typing import NamedTuple

from tui_blackjack.engine import BadInput, Card
from tui_blackjack.engine.cards import SUITS, parse_cards

_NAMES = {
    **{"ace": "a", "king": "k", "queen": "q", "jack": "j", "ten": "t", "deuce": "2", "two": "2"},
    **{"three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9"},
    **{"1": "a", "11": "a"},
}
_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "shdcshdc", "\ufe0f")
_OF_A_SUIT = r"\s+of\s+(?=spade|heart|diamond|club)(.)[a-z]+"
_PAIR = r"(?:a )?pair (?:of )?(.+?)(?:'?s)?|(?:two (?=.*s$)|(?=[a-z]{3,}s$))(\w+)'?s"
_ARTICLES = r"^an?\s(\S+)\sand\san?\s(\S+)$"  # a capital A is an ace
_TEENS = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
# A lone v needs no spaces. In a word, such as five or having, e or i follows it.
_VERSUS = r"(?i)versus|against|facing|vs?(?![ei])\.?|(?:(?:and|when|if)\s+)?(?:the\s+)?(?=dealer)"
_PLAYER_PREFIX = (
    r"(?i:(?:what|how)[a-z'\s]*? (?:with|on|play)|(?:should|do|can) i \w+(?: down)?(?: on| with)?"
    r"|i(?: have| hold|['’]ve)?(?: got)?|my hand(?: is)?|player(?: has)?):? "
    r"(?:an? (?!.* and an? ))?"
).replace(" ", r"\s+")
_DEALER_FIRST = rf"(?i:(?:the\s+)?(dealer.*?)(?:,?\s+and|[,;.])?)\s+({_PLAYER_PREFIX}.*)"
_AROUND_THE_UP_CARD = r"\b(?:the|dealer(?:['’]?s)?|has|is|shows|showing|up\s*(?:card)?)\b|[?!]"
_AT_A_COUNT = (
    r"(?i)(?:\s+at\s|\s*@)\s*(?:a\s+)?(?:(?:true|running)?\s*count(?:\s+of)?|[tr]c)?"
    r"\s*([-+]?[0-9]{1,3})\W*$"
)
_SEPARATORS = r"""(?:[\s,;:./|+&_()\[\]{}'"\u2013-]|\band\b)+"""
_RANK = "10|[2-9atjqk]"
_ORDERS = (
    f"(?P<rank>{_RANK})(?P<suit>[shdc]?)",
    f"(?P<suit>[shdc])(?P<rank>{_RANK})",
)
_TOTAL = r"(hard|soft|h|s)?[\s-]*([0-9]{1,2})"
_TOTALS = {"hard": range(4, 22), "soft": range(12, 22)}


class HandTotal(NamedTuple):
    """A hand given only by its total, such as soft 18."""

    points: int
    soft: bool

    def __str__(self) -> str:
        return f"{'soft' if self.soft else 'hard'} {self.points}"


def is_whole_question(text: str) -> bool:
    """Return whether the text has a word, such as "vs", that introduces the dealer's card."""
    return bool(re.search(_VERSUS, text))


def split_off_count(text: str) -> tuple[str, int | None]:
    """Split "16 vs 10 at +2" into the question and its count, which is None if absent."""
    found = re.search(_AT_A_COUNT, text.replace("−", "-"))
    return (text[: found.start()], int(found[1])) if found else (text, None)


def parse_bare_count(text: str) -> int | None:
    """Parse text that is only a count, such as "+2" or "0", which cannot be a card."""
    found = re.fullmatch(r"\s*([-+][0-9]{1,3}|0)\s*", text.replace("−", "-"))
    return int(found[1]) if found else None


def split_question(question: str, can_switch: bool) -> tuple[list[str], str]:
    """Split a question into the text of its hands and of the dealer's card.

    It takes "16v10" or "the dealer shows a 9 and I have soft 18". At the switch, the two hands are
    separated by "and", or are each a line.
    """
    text = question.strip()
    if dealer_first := re.fullmatch(_DEALER_FIRST, text, re.DOTALL):
        text = f"{dealer_first[2]} against {dealer_first[1]}"
    mine, *dealer = re.split(_VERSUS, text, maxsplit=1)
    if not dealer or not mine:
        raise BadInput("name a hand and the dealer's card, as HAND vs CARD: 16 vs 10")
    mine = re.sub(f"^{_PLAYER_PREFIX}", "", mine).strip(" \n,;.?")
    mine = re.sub(_ARTICLES, r"\1 \2", mine)
    for hands in (re.split(r"\sand\s", mine), mine.split("\n")):
        with suppress(BadInput):
            if can_switch and [len(read_cards(hand)) for hand in hands] == [2, 2]:
                return hands, dealer[0]
    return [" ".join(mine.split())], dealer[0]


def read_up_cards(text: str) -> list[Card]:
    """Parse the dealer's part of a question into cards.

    Before another card, "a" is an article and not an ace, since the dealer shows only one.
    """
    card = re.sub(_AROUND_THE_UP_CARD, " ", re.sub(r"face\s+card", "10", text.lower()))
    return read_cards(re.sub(r"^\W*an?\s+(?=\w)(?!of\b)", "", card))


def read_hand(text: str) -> list[Card] | HandTotal:
    """Parse a hand, as cards or as a total.

    A number up to 21 is a total, so "16" is one and "88" is two eights.
    """
    text = re.sub(_ARTICLES, r"\1 \2", text.strip())
    words = re.sub("^an? (?=hard|soft|1[2-9]|2[01]$)", "", " ".join(text.lower().split()))
    for total, name in enumerate(_TEENS.split(), 11):
        words = words.replace(name, str(total))
    if pair := re.fullmatch(_PAIR, words):
        return read_cards((pair[1] or pair[2]).replace("sixe", "six")) * 2
    match = re.fullmatch(_TOTAL, words)
    if not match or (not match[1] and int(match[2]) > 21):
        return read_cards(text)
    kind = "soft" if match[1] in ("soft", "s") else "hard"
    if int(match[2]) not in (totals := _TOTALS[kind]):
        raise BadInput(f"a {kind} total is from {totals[0]} to {totals[-1]}, not {int(match[2])}")
    return HandTotal(int(match[2]), kind == "soft")


def read_cards(text: str) -> list[Card]:
    plain = re.sub(_OF_A_SUIT, r"\1", text.lower().translate(_SUIT_LETTERS))
    return [
        card for word in re.split(_SEPARATORS, plain) if word for card in _parse_joined_cards(word)
    ]


def _parse_joined_cards(word: str) -> list[Card]:
    for name, rank in _NAMES.items():
        if word.startswith(name) and word.removeprefix(name) in ("", *SUITS):
            return parse_cards(rank + word.removeprefix(name))
    for order in _ORDERS:
        found = list(re.finditer(order, word))
        if "".join(each[0] for each in found) == word:
            return parse_cards(" ".join(each["rank"] + each["suit"] for each in found))
    return parse_cards(word)  # which says what is wrong with it
