"""Tour seeds and codes, which encode the edition and the player's road, perk and favour packs.

A number up to 10^18 is a tour of the first edition. A later one has a code, whose first letter is
its edition, and its seed is 10^18 more than that code read in base 36. Two characters for the
loadout follow, then those that choose the cards. From the third edition, the last is a check.
"""

import re
from datetime import date
from hashlib import sha256
from random import Random
from string import ascii_uppercase, digits
from typing import NamedTuple

from tui_blackjack.engine import BadInput, quoted

EDITIONS = {1: "first", 2: "second", 3: "third"}  # their files
NEWEST = max(EDITIONS)
LAST_NUMBER = 10**18
_DEALS = 1_000_000  # a number's last six digits choose the cards; the three before, the loadout
_PACKS = 8  # the subsets of three packs
_BASE_36_DIGITS = digits + ascii_uppercase
_THIRD_EDITION_FROM = date(2027, 2, 1)  # for the day's tour
# No lookalikes, and no vowels to spell words. With 23, a prime, the check catches any one error.
_CODE_ALPHABET = "CDFHJKMPQRTVWXY23456789"
_SECOND_ALPHABET = "23456789CDFGHJKMPQRTVWXY"
_PERKS = 4
_DEAL_LENGTH = 5
_LOOKALIKES = {"O": "0", "I": "1", "L": "1"}


class Loadout(NamedTuple):
    """The level, perk and favour packs that a tour starts with.

    They are part of the seed, so that a seed gives everyone the same tour.
    """

    level: int = 0
    perk: int = 0
    packs: int = 0  # a bit for each


def code_of(seed: int) -> str:
    """Return a seed's code of letters and digits, which is empty for the first edition."""
    number = max(seed - LAST_NUMBER, 0)
    code = ""
    while number:
        number, digit = divmod(number, len(_BASE_36_DIGITS))
        code = _BASE_36_DIGITS[digit] + code
    return code


def format_seed(seed: int) -> str:
    return code_of(seed) or str(seed)


def edition_of(seed: int) -> int:
    return ascii_uppercase.find(code_of(seed)[0]) + 1 if code_of(seed) else 1


def loadout_of(seed: int) -> Loadout:
    """Decode a seed's loadout, without checking that its edition has that level or perk."""
    code = code_of(seed)
    if edition_of(seed) > 2:
        high, low = map(_CODE_ALPHABET.index, code[1:3])
        level, extras = divmod(high * len(_CODE_ALPHABET) + low, _PERKS * _PACKS)
        return Loadout(level, *divmod(extras, _PACKS))
    if code:
        level, extras = (int(digit, 36) for digit in f"{code}00"[1:3])
        return Loadout(level, *divmod(extras, _PACKS))
    return Loadout(*map(int, f"{seed // _DEALS % 1000:03}"))


def new_seed(loadout: Loadout, source: Random) -> int:
    """Return a random seed of the newest edition, with this loadout."""
    size = len(_CODE_ALPHABET)
    return _seed_with(loadout, [int(source.random() * size) for _ in range(_DEAL_LENGTH)])


def seed_of_the_day(day: date) -> int:
    """Return the seed of a day's tour, whose code is a little longer than most.

    It uses SHA-256, since `random` may change between versions of Python.
    """
    digest = sha256(f"tour of {day}".encode()).digest()[: _DEAL_LENGTH + 1]
    if day < _THIRD_EDITION_FROM:
        return LAST_NUMBER + int("B00" + "".join(_SECOND_ALPHABET[n % 24] for n in digest), 36)
    return _seed_with(Loadout(), [byte % len(_CODE_ALPHABET) for byte in digest])


def read_seed(text: str) -> int:
    """Parse a typed code or number into a seed."""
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
            raise BadInput(
                f"{quoted(typed)} is no code of this version, whose codes begin with B or C"
            )
        raise BadInput(f"a tour's number is from 0 to {LAST_NUMBER:,}, not {quoted(typed)}")
    # A checked code with B typed for its first letter would pass for one of the second edition.
    if code_of(seed) and _passes_check(code_of(seed)) != (edition_of(seed) > 2):
        raise BadInput(f"{quoted(typed)} is mistyped: check each character of the code")
    return seed


def corrected_code(typed: str) -> str:
    """Correct a second-edition code that has O, I or L for its road's digit, or return ""."""
    code = typed.upper()
    if code[:1] != "B" or code[1:2] not in _LOOKALIKES:
        return ""
    perk = code[2:3].replace("O", "0")  # I and L stand for common perks
    return code[0] + _LOOKALIKES[code[1]] + perk + code[3:]


def _seed_with(loadout: Loadout, deal: list[int]) -> int:
    kit = (loadout.level * _PERKS + loadout.perk) * _PACKS + loadout.packs
    body = "".join(_CODE_ALPHABET[n] for n in (*divmod(kit, len(_CODE_ALPHABET)), *deal))
    return LAST_NUMBER + int(ascii_uppercase[NEWEST - 1] + body + _check_character(body), 36)


def _check_character(body: str) -> str:
    total = sum(weight * _CODE_ALPHABET.index(each) for weight, each in enumerate(body, 2))
    return _CODE_ALPHABET[total % len(_CODE_ALPHABET)]


def _passes_check(code: str) -> bool:
    body, check = code[1:-1], code[-1]
    is_well_formed = len(body) >= 2 + _DEAL_LENGTH and set(body) <= set(_CODE_ALPHABET)
    return is_well_formed and _check_character(body) == check
