"""How much to bet at each count, and the ways in which counters write that."""

import re
from bisect import bisect
from collections.abc import Mapping
from decimal import Decimal
from functools import partial
from itertools import groupby, pairwise
from typing import NamedTuple

from tui_blackjack.engine import CHIP, BadInput, Cents, Rules, chips, quoted
from tui_blackjack.engine.bets import OutsideLimits
from tui_blackjack.engine.rules import HIGHEST_BET
from tui_blackjack.engine.seating import USUAL_OTHERS, rules_for_spots

_MOST_STEPS = 30
MOST_UNITS = 1_000
_AMOUNT = r"[$€£]?([0-9]{1,7}(?:\.[0-9]{1,2})?|\.[0-9]{1,2})"
_STEP = rf"(?:([-+]?[0-9]{{1,3}})\+?:)?(?:([12])x)?{_AMOUNT}"
# One bet of a counter's notes, as "TC1=2", "tc <= 0: 1 unit" or "RC +4 or more = 2x6".
_NOTE = (
    r"(?:([tr])c *)?(<=?|>=?)? *([-+]?[0-9]{1,3})(?: *(?:-|to) *[-+]?[0-9]{1,3})?"
    r"(?:\+| +or +(?:more|(less)))? *[=:] *"
    rf"((?:[12]x)?{_AMOUNT})(?: *u(?:nits?)?)?(?:[\s,;/]+|$)"
)
_COUNT_NAMES = {"t": "true count", "r": "running count"}
_SIGNS = str.maketrans({"×": "x", "−": "-", "≤": "<=", "≥": ">="})
_GAP, _DASH = r"[\s,;/]+", r"(?<=\d)(?:\s*[-–]\s+|[-–])"
_EXAMPLES = '"1 2 4 8 12", "-2:0 0:1 2:2x4" or, for the best one, "1-12"'


class RampBet(NamedTuple):
    """One bet of a ramp: so many units, on one spot or two."""

    units: Decimal  # on each hand; 0 sits the round out
    spots: int = 1

    def __str__(self) -> str:
        prefix = "2x" if self.spots > 1 else ""
        return f"{prefix}{self.units.normalize():f}"

    def in_cents(self, unit: Cents) -> Cents:
        """Return the bet on one hand, rounded to whole chips."""
        return round(self.units * unit / CHIP) * CHIP


class Ramp(NamedTuple):
    """A bet for each count. Each holds from its count up, and the first also below."""

    bets: tuple[RampBet, ...]
    counts: tuple[int, ...] = ()  # by default, 0, 1, 2 and so on
    is_in_chips: bool = False  # as it was written, until it is given its unit
    count_name: str = ""  # of the count that it goes by, if it was written with one

    def __str__(self) -> str:
        counted = (f"{count}:{bet}" for count, bet in zip(self.counts, self.bets, strict=False))
        return " ".join(counted if self.counts else map(str, self.bets))

    @property
    def steps(self) -> list[tuple[int, RampBet]]:
        return list(zip(self.counts or range(len(self.bets)), self.bets, strict=True))

    def bet_at(self, count: int) -> RampBet:
        return self.bets[max(bisect(self.counts or range(len(self.bets)), count) - 1, 0)]

    def units(self, count: int) -> float:
        return float(self.bet_at(count).units)

    def spots(self, count: int) -> int:
        """Return the spots played at a count: 0 if the round is sat out."""
        bet = self.bet_at(count)
        return bet.spots if bet.units else 0

    @property
    def sits_out(self) -> bool:
        return not all(bet.units for bet in self.bets)


class BetSpread(NamedTuple):
    """A lowest and a highest bet, between which the best ramp is to be found."""

    lowest: Decimal
    highest: Decimal
    is_in_chips: bool = False
    sits_out: bool = False  # it may
    spots: int = 1  # at the most, each of up to the highest bet

    def __str__(self) -> str:
        return f"{0 if self.sits_out else self.lowest}-{RampBet(self.highest, self.spots)}"


def ramp_of(bets: Mapping[int, RampBet]) -> Ramp:
    """Build a ramp from the bet at every count, lowest count first."""
    steps = [(bet, next(run)) for bet, run in groupby(bets, bets.__getitem__)]
    counts = [count for _, count in steps]
    counts[0] = counts[1] - 1 if counts[1:] else 0
    return Ramp(tuple(bet for bet, _ in steps), tuple(counts))


def read_ramp(text: str) -> Ramp | BetSpread:
    """Parse a ramp or a spread, such as "1 2 4 8", "TC1=2, TC2=4" or "1-12"."""
    is_in_chips = bool(re.search("[$€£]", text))
    plain = " ".join(text.lower().translate(_SIGNS).strip().strip("[]").split())
    plain = re.sub(" ?([:x]) ?", r"\1", plain)
    if is_in_chips:
        plain = re.sub(r"\d+(?:,\d+\b(?!\+?:))+", partial(_resolve_commas, plain), plain)
    if spread := re.fullmatch(rf"{_AMOUNT}\s*(?::|(?:[-–]|to)\s*(2x)?){_AMOUNT}", plain):
        found = _checked_spread(Decimal(spread[1]), Decimal(spread[3]), is_in_chips, text)
        return found._replace(spots=2 if spread[2] else 1)
    if re.search("[tr]c|[<>=]", plain) and not re.sub(_NOTE, "", plain):
        return _parse_notes(list(re.finditer(_NOTE, plain)), is_in_chips, text)
    return _parse_list(plain, is_in_chips, text)


def _resolve_commas(whole: str, found: re.Match[str]) -> str:
    """Replace the commas between amounts of money with spaces, and drop those for thousands."""
    written = found[0]
    groups = written.split(",")
    is_one_number = re.fullmatch(r"\d{1,3},\d{3}|1,000,000", written)
    if is_one_number and (groups[1].startswith("0") or whole.strip("$€£") != written):
        return "".join(groups)
    bets = re.sub(r",(?=0\d\d\b)", "", written).split(",")
    if is_one_number or any(int(a[:9]) > int(b[:9]) for a, b in pairwise(bets)):
        raise BadInput(
            f"the commas in {quoted(written)} could part bets or thousands: "
            "put spaces between the bets, and no commas in them"
        )
    return " ".join(bets)


def _checked_spread(lowest: Decimal, highest: Decimal, is_in_chips: bool, text: str) -> BetSpread:
    if lowest > highest:
        raise BadInput(f"a spread runs from a low bet to a higher one, not {quoted(text)}")
    if not lowest and (is_in_chips or highest < 1):
        raise BadInput(f'a spread from 0 bets from one unit up, as "0-12" does: not {quoted(text)}')
    if not lowest:
        return _checked_spread(Decimal(1), highest, False, text)._replace(sits_out=True)
    if highest > lowest * MOST_UNITS:
        most = f"its highest bet can be at most {MOST_UNITS:,} times its lowest"
        raise BadInput(f"the spread {quoted(text)} is too wide: {most}")
    return BetSpread(lowest, highest, is_in_chips)


def _parse_notes(notes: list[re.Match[str]], is_in_chips: bool, text: str) -> Ramp:
    """Parse a ramp written as a counter's notes, such as "TC1=2, TC2=4".

    Notes often list only the raises, and leave it unsaid that one unit is bet below them.
    """
    names = {_COUNT_NAMES[note[1]] for note in notes if note[1]}
    holds_below = [note[2] in ("<", "<=") or bool(note[4]) for note in notes]
    if len(names) > 1:
        raise BadInput(f"a ramp goes by TC or by RC, not by both: {quoted(text)}")
    if any(holds_below[1:]):
        raise BadInput(f"give each bet after the first the count where it starts: {quoted(text)}")
    offsets = {">": 1, "<": -1}
    steps = (f"{int(note[3]) + offsets.get(note[2], 0)}:{note[5]}" for note in notes)
    ramp = _parse_list(" ".join(steps), is_in_chips, text)._replace(count_name="".join(names))
    count, bet = ramp.steps[0]
    is_a_raise = bet.units * bet.spots > 1 and (count > 0 or _COUNT_NAMES["r"] in names)
    if is_a_raise and not (is_in_chips or holds_below[0]):
        return ramp._replace(
            bets=(RampBet(Decimal(1)), *ramp.bets), counts=(count - 1, *ramp.counts)
        )
    return ramp


def _parse_list(plain: str, is_in_chips: bool, text: str) -> Ramp:
    # Where bets have their counts, a dash is a minus sign.
    words = re.split(_GAP if ":" in plain else f"{_DASH}|{_GAP}", plain)
    steps = [re.fullmatch(_STEP, word) for word in words if word][: _MOST_STEPS + 1]
    bets = tuple(RampBet(Decimal(step[3]), int(step[2] or 1)) for step in steps if step)
    counts = tuple(int(step[1]) for step in steps if step and step[1])
    most = HIGHEST_BET if is_in_chips else MOST_UNITS
    highest = max((bet.units for bet in bets), default=Decimal())
    if not (len(bets) == len(steps) <= _MOST_STEPS and 0 < highest <= most):
        raise BadInput(
            f"a ramp is up to {_MOST_STEPS} bets of up to {MOST_UNITS:,} units, "
            f"such as {_EXAMPLES}, not {quoted(text)}"
        )
    if counts and (len(counts) < len(bets) or any(a >= b for a, b in pairwise(counts))):
        raise BadInput(f"give every bet its count, the lowest first: not {quoted(text)}")
    return Ramp(bets, counts, is_in_chips)


def amounts_in(written: Ramp | BetSpread) -> list[Decimal]:
    """Return the amounts of a ramp or a spread, without any zeros."""
    amounts = [bet.units for bet in written.bets] if isinstance(written, Ramp) else written[:2]
    return list(filter(None, amounts))


def lowest_in_chips(written: Ramp | BetSpread) -> Cents | None:
    """Return the lowest bet, which is the unit, if the ramp was written in money; else None."""
    return int(min(amounts_in(written)) * CHIP) if written.is_in_chips else None


def other_players_for(ramp: Ramp, others: int | None) -> int:
    """Return the number of other players, since somebody must play the rounds a ramp sits out."""
    if ramp.sits_out and others == 0:
        raise BadInput("a ramp that sits rounds out needs other players at the table")
    if others is not None:
        return others
    return USUAL_OTHERS if ramp.sits_out else 0


def check_ramp(rules: Rules, ramp: Ramp, unit: Cents) -> None:
    """Raise BadInput unless the table allows the ramp's spots and bets."""
    rules_for_spots(rules, max(bet.spots for bet in ramp.bets))
    amounts = [bet.in_cents(unit) for bet in ramp.bets if bet.units]
    check_limits(rules, min(amounts), max(amounts))


def check_limits(rules: Rules, least: Cents, top: Cents) -> None:
    """Raise OutsideLimits unless the table allows a ramp's lowest and highest bets."""
    if top > rules.max_bet * CHIP:
        over = f"which is over this table's limit of {rules.max_bet:,}"
        raise OutsideLimits(f"the ramp's highest bet would be {chips(top)}, {over}", least, top)
    if least < rules.min_bet * CHIP:
        under = f"which is under this table's lowest of {rules.min_bet:,}"
        raise OutsideLimits(f"the ramp's lowest bet would be {chips(least)}, {under}", least, top)
