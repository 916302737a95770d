"""Numbers as a player reads them."""


def ev(value: float, places: int = 3) -> str:
    return f"{value:+z.{places}f}"


def percent(fraction: float, places: int = 0) -> str:
    return f"{fraction:z.{places}%}"


def signed(count: float) -> str:
    return f"{count:+g}" if count else "0"


def number_of(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
