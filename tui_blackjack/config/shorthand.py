"""Rules as players write them: "6D S17 DAS LS"."""

import re
from collections.abc import Sequence

from tui_blackjack.engine.errors import BadInput, unknown
from tui_blackjack.engine.rules import RATIO, Rules, read_rules

_WORDS: dict[str, tuple[str, object]] = {
    **{f"{decks}D": ("decks", decks) for decks in range(1, 9)},
    "SD": ("decks", 1),
    "DD": ("decks", 2),
    "H17": ("dealer_hits_soft_17", True),
    "S17": ("dealer_hits_soft_17", False),
    "DAS": ("double_after_split", True),
    "NDAS": ("double_after_split", False),
    "DA2": ("double_on", "any"),
    "DOA": ("double_on", "any"),
    "D9": ("double_on", "9-11"),
    "D10": ("double_on", "10-11"),
    **{f"SP{hands}": ("split_to", hands) for hands in range(1, 5)},
    "RSA": ("resplit_aces", True),
    "NRSA": ("resplit_aces", False),
    "HSA": ("hit_split_aces", True),
    "NHSA": ("hit_split_aces", False),
    "PEEK": ("peek", "ace-or-ten"),
    "ENHC": ("peek", "never"),
    "LS": ("surrender", "any"),
    "ES": ("surrender", "any"),
    "ES10": ("surrender", "not-ace"),
    "NS": ("surrender", "never"),
    "CSM": ("penetration", 0),
}
_NEEDS_A_HOLE_CARD = {"LS": True, "ES": False, "ES10": False}
_DECKS = r"([0-9]{1,3})[\s-]*(?:D|DECKS?)"
_PENETRATION = r"[0-9.]+%"
_WORD = rf"(?i)(?:{_DECKS}|{RATIO})(?![^\s,])|[^\s,]+"


def words_of(text: str) -> list[str]:
    """ "6 decks" and "6 to 5" are one word each."""
    return [found[0] for found in re.finditer(_WORD, text)]


def is_shorthand(word: str) -> bool:
    patterned = re.fullmatch(f"{_DECKS}|{RATIO}|{_PENETRATION}", word, re.IGNORECASE)
    return bool(patterned) or word.upper() in _WORDS


def read_shorthand(words: Sequence[str], base: Rules) -> Rules:
    said: dict[str, tuple[str, object]] = {}
    for word in words:
        key, value = _meaning(word)
        first_word, first_value = said.setdefault(key, (word, value))
        if first_value != value:
            raise BadInput(f"{first_word} and {word} contradict each other")
    rules = read_rules({key: value for key, (_, value) in said.items()}, base)
    for word in map(str.upper, words):
        if _NEEDS_A_HOLE_CARD.get(word, rules.has_hole_card) != rules.has_hole_card:
            raise BadInput(
                f"{word} is early surrender, but this dealer peeks: add ENHC, or write LS"
                if rules.has_hole_card
                else "LS comes after a peek, but this table has no hole card: write ES or ES10"
            )
    return rules


def shorthand_of(rules: Rules) -> str:
    """Every rule that has a word."""
    words: dict[str, str] = {}
    for word, (key, value) in _WORDS.items():
        suits = _NEEDS_A_HOLE_CARD.get(word, rules.has_hole_card) == rules.has_hole_card
        if suits and getattr(rules, key) == value:
            words.setdefault(key, word)
    words.setdefault("penetration", f"{rules.penetration}%")
    decks, soft_17, *others = words.values()
    return " ".join([decks, soft_17, str(rules.blackjack_pays), *others])


def _meaning(word: str) -> tuple[str, object]:
    if decks := re.fullmatch(_DECKS, word, re.IGNORECASE):
        return "decks", int(decks[1])
    if ratio := re.fullmatch(RATIO, word, re.IGNORECASE):
        return "blackjack_pays", f"{ratio[1]}:{ratio[2]}"
    if re.fullmatch(_PENETRATION, word):
        return "penetration", int(word[:-1]) if re.fullmatch("[0-9]{1,3}%", word) else word
    if word.upper() not in _WORDS:
        raise unknown("rule", word, _WORDS)
    return _WORDS[word.upper()]
