"""Money, stored in whole cents and shown in chips, and number formatting."""

import re
from decimal import Decimal, InvalidOperation

from tui_blackjack.engine.errors import BadInput, quoted

Cents = int
CHIP: Cents = 100
MOST_CHIPS = 10**12
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}\b)")

# Expected costs are often less than a cent, so they are counted in millionths of a chip.
Micros = int
MICROS_A_CENT = 1_000_000 // CHIP


def parse_chips(value: object, what: str) -> Cents:
    """Read an amount of chips, exact to the cent."""
    try:
        amount = Decimal(_THOUSANDS_COMMA.sub("", str(value).lstrip("$€£")))
        if amount.copy_abs() > MOST_CHIPS:
            raise BadInput(f"{what} cannot be {quoted(value)}: the limit is {MOST_CHIPS:,}")
        exact = amount == round(amount, 2)
    except InvalidOperation:
        raise BadInput(f"{what} must be a number of chips, not {quoted(value)}") from None
    if not exact:
        raise BadInput(f"{what} cannot hold a fraction of a cent, as {quoted(value)} does")
    return int(amount * CHIP)


def micros(bets: float, bet: Cents) -> Micros:
    """Convert a number of bets of size `bet` to millionths of a chip."""
    return round(bets * bet * MICROS_A_CENT)


def nearest_cent(amount: Micros) -> Cents:
    return (amount + MICROS_A_CENT // 2) // MICROS_A_CENT


def cost_text(cost: Micros) -> str:
    """Format an expected cost in chips, to the nearest cent."""
    return chips(nearest_cent(cost), always_cents=True)


def chips(amount: Cents, always_cents: bool = False) -> str:
    """Format an amount in chips, as "1,030" or "16.50"."""
    whole, cents = divmod(abs(amount), CHIP)
    fraction = f".{cents:02}" if cents or always_cents else ""
    return f"{'-' if amount < 0 else ''}{whole:,}{fraction}"


def chips_with_unit(amount: Cents) -> str:
    return f"{chips(amount)} chip{'' if amount == CHIP else 's'}"


def signed_chips(amount: Cents) -> str:
    return f"+{chips(amount)}" if amount > 0 else chips(amount)


def json_chips(amount: Cents) -> int | float:
    """Convert cents to a number of chips for JSON: an integer if it is whole."""
    return amount / CHIP if amount % CHIP else amount // CHIP


def json_amounts(record: object, *amounts: str) -> dict[str, object]:
    """Return the named attributes of `record`, converted from cents to chips for JSON."""
    return {name: json_chips(getattr(record, name)) for name in amounts}


def ev(value: float, places: int = 3) -> str:
    """Format an expected value with its sign, as "+0.125"."""
    return f"{value:+z.{places}f}"


def percent(fraction: float, places: int = 0) -> str:
    return f"{fraction:z.{places}%}"


def signed(count: float) -> str:
    """Format a number with its sign, except for zero."""
    return f"{count:+g}" if count else "0"


def pluralise(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
