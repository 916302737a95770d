"""Telling a player that the table of an unfinished round is not that of the next."""

from tui_blackjack.play.sitting import Sitting


def table_change(sitting: Sitting) -> str:
    """It has something to say for as long as that round is in view."""
    dealt, chosen = sitting.table, sitting.chosen_table
    if dealt.rules == chosen.rules:
        return ""
    if dealt.name != chosen.name:
        return f"The next round is at {chosen.title}."
    has_gone = chosen.about and not dealt.about  # only a built-in table has that
    why = "your table's file has gone" if has_gone else "the table has changed"
    return f"The next round has other rules: {why}."
