"""Numbers as a player reads them."""


def ev(value: float, places: int = 3) -> str:
    return f"{value:+z.{places}f}"


def percent(fraction: float, places: int = 0) -> str:
    return f"{fraction:z.{places}%}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def sentence(text: object) -> str:
    """An error's reason, as a sentence of its own."""
    words = str(text)
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "?")) else ".")
