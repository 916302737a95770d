"""A table's chart as rules of thumb: "13 to 16: stand against 2 to 6, otherwise hit"."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tui_blackjack.coach.judging.phrases import format_up_cards
from tui_blackjack.config.files import read_asset
from tui_blackjack.engine import ACE, TEN, UP_CARDS, Move
from tui_blackjack.strategy.chart import CellMarks, Chart
from tui_blackjack.strategy.chart_rows import DOUBLED_ROWS, FREE_ROWS, ROWS, SECTIONS, ChartRow

_PLAYS = {
    "": "",
    "H": "hit",
    "S": "stand",
    "P": "split",
    "Dh": "double",
    "Ds": "double (else stand)",
}
_TRIO_SUITS = {"*": "", "'": " in one suit", '"': " in spades"}
_CANNOT_BUST = 11
_AS_A_TOTAL = "do not split"


class ChartSection(NamedTuple):
    """The part of the chart that one lesson teaches. Together, the parts cover all of it."""

    rows: Sequence[ChartRow]
    play: Callable[[Chart, ChartRow, int], str]  # empty where it leaves a cell to the other parts


def _hit_or_stand(chart: Chart, row: ChartRow, up: int) -> str:
    return _PLAYS[chart.code(row, up, without=(Move.DOUBLE, Move.SURRENDER))]


def _double_play(chart: Chart, row: ChartRow, up: int) -> str:
    return "double" if _play_without_surrender(chart, row, up).startswith("double") else ""


def _play_without_surrender(chart: Chart, row: ChartRow, up: int) -> str:
    return _PLAYS[chart.code(row, up, without=(Move.SURRENDER,))]


def _pair_play(chart: Chart, row: ChartRow, up: int) -> str:
    play = _play_without_surrender(chart, row, up)
    total = ChartRow("hard", 2 * row.number)
    if play and total in ROWS and play == _play_without_surrender(chart, total, up):
        return _AS_A_TOTAL
    return play


def _surrender_play(chart: Chart, row: ChartRow, up: int) -> str:
    return "surrender" if chart.ranked[row, up][:1] == (Move.SURRENDER,) else ""


def _free_hand_play(chart: Chart, row: ChartRow, up: int) -> str:
    play = _play_without_surrender(chart, row, up)
    return "" if play == _play_without_surrender(chart, row._replace(free=False), up) else play


def _marked_play(chart: Chart, row: ChartRow, up: int) -> str:
    return ", or ".join(marks_in_words(chart.marks[row, up]))


def _rescue_play(chart: Chart, row: ChartRow, up: int) -> str:
    return "rescue" if chart.ranked[row, up][:1] == (Move.RESCUE,) else ""


def marks_in_words(marks: CellMarks) -> list[str]:
    """Describe the exceptions marked on a chart cell, such as "hit with 4 or more cards"."""
    phrases = []
    if marks.cards:
        phrases.append(f"{marks.move} with {marks.cards} or more cards")
    if marks.trio:
        phrases.append(f"hit for 6-7-8 or 7-7-7{_TRIO_SUITS[marks.trio]}")
    return phrases


PARTS = {
    "hard": ChartSection(SECTIONS["hard"], _hit_or_stand),
    "double": ChartSection(SECTIONS["hard"], _double_play),
    "soft": ChartSection(SECTIONS["soft"], _play_without_surrender),
    "pair": ChartSection(SECTIONS["pair"], _pair_play),
    "surrender": ChartSection(ROWS, _surrender_play),
    "free": ChartSection(FREE_ROWS, _free_hand_play),
    "cards": ChartSection(ROWS + FREE_ROWS, _marked_play),
    "rescue": ChartSection(DOUBLED_ROWS, _rescue_play),
}


def rules_of_thumb(chart: Chart, part: ChartSection) -> Iterator[str]:
    """Yield one rule for each run of rows that are played alike."""
    return (rule for rule, _ in rules_with_rows(chart, part))


def rules_with_rows(chart: Chart, part: ChartSection) -> Iterator[tuple[str, list[ChartRow]]]:
    """Yield each rule of thumb, with the rows of the chart that it covers."""

    def plays(row: ChartRow) -> tuple[str, list[str]]:
        # These are worth a line each, as each has its own reason.
        alone = row.label if row.section == "pair" and row.number in (ACE, 5, 8, TEN) else ""
        is_safe = part is PARTS["hard"] and row.number <= _CANNOT_BUST
        by_up = [part.play(chart, row, up) for up in UP_CARDS]
        return f"{row.section} {row.free} {alone} {is_safe}", by_up

    for (_, by_up), alike in groupby(part.rows, plays):
        if any(by_up):
            rows = list(alike)
            play = _constant_rule(rows, by_up) or _format_plays(by_up)
            yield f"{_format_rows(rows)}: {play}", rows


def differences(chart: Chart, usual: Chart, part: ChartSection) -> Iterator[str]:
    """Yield a line for each play in which `chart` differs from the `usual` one."""
    for row in part.rows:
        changed: dict[tuple[str, str], list[int]] = {}
        for up in UP_CARDS:
            if part.play(chart, row, up) != part.play(usual, row, up):
                ours, theirs = (_PLAYS.get(c.code(row, up), "surrender") for c in (chart, usual))
                if part is PARTS["hard"]:
                    ours, theirs = part.play(chart, row, up), part.play(usual, row, up)
                if ours and ours != theirs:
                    changed.setdefault((ours, theirs), []).append(up)
        for (ours, theirs), ups in changed.items():
            yield f"{_format_rows([row])} against {format_up_cards(ups)}: {ours} here, not {theirs}"


def _format_rows(rows: list[ChartRow]) -> str:
    first, last = rows[0], rows[-1]
    span = first.label if first == last else f"{first.label} to {last.label}"
    if first.section == "pair":
        span = " and ".join(row.label for row in rows)
    elif first.section == "doubled" and first != last:
        span = f"{last.label} or less" if "less" in first.label else span
    kind = "free " if first.free else ""
    if first.section == "soft":
        kind += "soft "
    return kind.capitalize() + span


def _constant_rule(rows: list[ChartRow], by_up: list[str]) -> str:
    """Return the wording of a rule that is the same against every up card, or "".

    It gives the reason, and is phrased so that no later lesson contradicts it.
    """
    plays = set(by_up)
    section, highest, free = rows[-1]
    if section == "hard" and highest <= _CANNOT_BUST and plays == {"hit"} and not free:
        return "never stand, since no card can bust you"
    if section != "pair" or plays not in ({_AS_A_TOTAL}, {"split"}):
        return ""
    words = read_asset("teaching")["pairs"]["always" if plays == {"split"} else "never"]
    if len(rows) == 1 and rows[0].label in words and not free:
        return str(words[rows[0].label])
    return "always split" if plays == {"split"} else "never split"


def _format_plays(by_up: list[str]) -> str:
    ups: dict[str, list[int]] = {}
    for up, play in zip(UP_CARDS, by_up, strict=True):
        ups.setdefault(play, []).append(up)
    if len(ups) == 1:
        return f"always {by_up[0]}"
    rest = next((play for play in ("", _AS_A_TOTAL, "hit", "stand") if play in ups), by_up[-1])
    named = sorted(ups.keys() - {rest}, key=lambda play: (play in ("hit", "stand"), play))
    said = "; ".join(f"{play} against {format_up_cards(ups[play])}" for play in named)
    return f"{said}, otherwise {rest}" if rest else said
