"""A boost in words, written from its data."""

from itertools import groupby

from tui_blackjack.engine import ACE, TEN
from tui_blackjack.engine.boosts import Boost

# For a condition that is true, and for one that is false.
_KINDS = {
    "soft": ("soft", "hard"),
    "doubled": ("doubled", "undoubled"),
    "split": ("split", "unsplit"),
    "switched": ("switched", "unswitched"),
}
_HELD = {ACE: "an ace", 8: "an 8", TEN: "a 10 or a face card"}

_BY_A_BUST = {True: "by the dealer's bust", False: "not by the dealer's bust", None: ""}


def boost_effect_text(boost: Boost) -> str:
    """Format a boost's effect, as "+2", "×3" or both."""
    parts = []
    if boost.plus:
        parts.append(f"+{boost.plus}")
    if boost.times > 1:
        parts.append(f"×{boost.times}")
    return " ".join(parts) or "×1"


def boost_label(boost: Boost) -> str:
    """Return a boost's name, or its condition if it has no name."""
    return boost.name or boost_condition_text(boost).removeprefix("a ").removeprefix("an ")


def boost_condition_text(boost: Boost) -> str:
    """Describe a boost's condition, as "a soft win on 20 or 21 with 3 cards or more"."""
    flags = boost._asdict()
    kinds = [
        yes if flags[key] else no for key, (yes, no) in _KINDS.items() if flags[key] is not None
    ]
    what = " ".join([*kinds, "blackjack" if boost.blackjack else "win"])
    details = []
    if length := _length_text(boost):
        details.append(length)
    if boost.holding:
        details.append(_HELD.get(boost.holding, f"a {boost.holding}"))
    if boost.blackjack is False:
        details.append("no blackjack")
    parts = [
        f"{'an' if what.startswith('un') else 'a'} {what}",
        f"on {_totals_text(boost.total)}" if boost.total else "",
        f"with {' and '.join(details)}" if details else "",
        _BY_A_BUST[boost.dealer_bust],
    ]
    return " ".join(filter(None, parts))


def boost_text(boost: Boost) -> str:
    """Describe a boost, as "a win on 21 pays ×3"."""
    return f"{boost_condition_text(boost)} pays {boost_effect_text(boost)}"


def _length_text(boost: Boost) -> str:
    least, most = boost.least_cards, boost.most_cards
    if most:
        return f"{most} cards" if max(least, 2) == most else f"{max(least, 2)} to {most} cards"
    return f"{least} cards or more" if least else ""


def _totals_text(totals: tuple[int, ...]) -> str:
    runs = [[t for _, t in run] for _, run in groupby(enumerate(totals), lambda e: e[1] - e[0])]
    words: list[str] = []
    for run in runs:
        wide = f"{run[-1]} or less" if run[0] == 4 else f"{run[0]} to {run[-1]}"
        words += [wide] if len(run) > 2 else map(str, run)
    return " or ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
