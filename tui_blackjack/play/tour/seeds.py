"""What a seed says: its edition, and the road, perk and favours that its player had.

A number up to 10^18 is a tour of the first edition. A later one has a code, whose first letter is
its edition, and its seed is 10^18 more than that code read in base 36.
"""

import re
from datetime import date
from hashlib import sha256
from random import Random
from string import ascii_uppercase, digits
from typing import NamedTuple

from tui_blackjack.engine import BadInput, quoted

EDITIONS = {1: "first", 2: "second"}  # their files
NEWEST = max(EDITIONS)
LAST_NUMBER = 10**18
_DEALS = 1_000_000  # a number's last six digits choose the cards, and the three before them the kit
_PACKS = 8  # the ways of having three
_FIGURES = digits + ascii_uppercase
_UNMISTAKABLE = "23456789CDFGHJKMPQRTVWXY"  # and with no vowel, so that they spell nothing
_DEAL_LENGTH = 5
_LOOKALIKES = {"O": "0", "I": "1", "L": "1"}


class Loadout(NamedTuple):
    """What a player has unlocked and chosen. It is in the seed, so a seed is one tour for all."""

    level: int = 0
    perk: int = 0
    packs: int = 0  # a bit for each


def code_of(seed: int) -> str:
    """Empty for the first edition."""
    number, code = max(seed - LAST_NUMBER, 0), ""
    while number:
        number, figure = divmod(number, len(_FIGURES))
        code = _FIGURES[figure] + code
    return code


def format_seed(seed: int) -> str:
    return code_of(seed) or str(seed)


def edition_of(seed: int) -> int:
    return ascii_uppercase.find(code_of(seed)[0]) + 1 if code_of(seed) else 1


def loadout_of(seed: int) -> Loadout:
    """The edition may have no such road or perk."""
    if code := code_of(seed):
        level, extras = (int(figure, 36) for figure in f"{code}00"[1:3])
        return Loadout(level, *divmod(extras, _PACKS))
    return Loadout(*map(int, f"{seed // _DEALS % 1000:03}"))


def new_seed(kit: Loadout, source: Random) -> int:
    deal = "".join(_UNMISTAKABLE[int(source.random() * 24)] for _ in range(_DEAL_LENGTH))
    return _seed_with(kit, deal)


def seed_of_the_day(day: date) -> int:
    """By SHA-256, since `random` may change with Python. Its code is a little longer than most."""
    digest = sha256(f"tour of {day}".encode()).digest()[: _DEAL_LENGTH + 1]
    return _seed_with(Loadout(), "".join(_UNMISTAKABLE[byte % 24] for byte in digest), edition=2)


def read_seed(text: str) -> int:
    typed = text.strip()
    if re.fullmatch("[A-Za-z][A-Za-z0-9]{0,9}", typed):
        seed = LAST_NUMBER + int(typed, 36)
    elif re.fullmatch(r"\+?[0-9][0-9,_]{0,30}", typed):
        seed = int(re.sub("[,_]", "", typed))
    else:
        raise BadInput(
            f"{quoted(typed)} is no code: write up to ten letters and digits, or a number"
        )
    is_known = 1 < edition_of(seed) <= NEWEST and len(code_of(seed)) <= 10
    if seed > LAST_NUMBER and not is_known:
        if typed[0].isalpha():
            raise BadInput(f"{quoted(typed)} is no code of this version, whose codes begin with B")
        raise BadInput(f"a tour's number is from 0 to {LAST_NUMBER:,}, not {quoted(typed)}")
    return seed


def code_meant(typed: str) -> str:
    """The code with a digit for its road, if a letter that looks like one was typed; else empty."""
    code = typed.upper()
    if code[1:2] not in _LOOKALIKES:
        return ""
    perk = code[2:3].replace("O", "0")  # I and L stand for common perks
    return code[0] + _LOOKALIKES[code[1]] + perk + code[3:]


def _seed_with(kit: Loadout, deal: str, edition: int = NEWEST) -> int:
    extras = _FIGURES[kit.perk * _PACKS + kit.packs]
    return LAST_NUMBER + int(f"{ascii_uppercase[edition - 1]}{kit.level}{extras}{deal}", 36)
