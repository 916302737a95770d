"""The Tour's amounts, which can grow without limit, in a few characters."""

from tui_blackjack.engine import CHIP, Cents, chips

_UNITS = "K", "M", "B", "T"


def short_chips(amount: Cents, longest: int = 7) -> str:
    """Format an amount in full if it fits in `longest` characters, or else as "23K" or "1.2M"."""
    if len(chips(amount)) <= longest:
        return chips(amount)
    scaled = amount / CHIP
    for unit in _UNITS:
        scaled /= 1000
        if abs(scaled) < 999.5:
            return f"{scaled:.{1 if abs(scaled) < 9.95 else 0}f}{unit}"
    return f"{amount / CHIP:.0e}"


def target_text(target: Cents, longest: int = 7) -> str:
    """State what there is to win at a stop, in the words that every screen uses."""
    return f"Win {short_chips(target, longest)}"


def chance_text(chance: float) -> str:
    """Format a chance to the nearest 5%, but never as 0% or 100%."""
    if chance < 0.025 or chance >= 0.975:
        return "under 5%" if chance < 0.5 else "over 95%"
    return f"about {5 * round(20 * chance)}%"
