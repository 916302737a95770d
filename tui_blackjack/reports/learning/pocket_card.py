"""The pocket card: one page of HTML that needs no other file, for printing in black and white."""

from collections.abc import Iterable
from html import escape

from tui_blackjack.coach.teaching.first_visit import reminder, signal_for
from tui_blackjack.config.files import assets_folder
from tui_blackjack.config.tables import with_minimum
from tui_blackjack.counting.analysis import CountAnalysis
from tui_blackjack.counting.index_chart import IndexChart
from tui_blackjack.engine import UP_CARDS, VALUES, Move, Table, percent, signed, value_name
from tui_blackjack.engine.playing import table_moves
from tui_blackjack.engine.side_bets import side_bet_at
from tui_blackjack.reports.common.rules_text import all_rules_line, rules_in_full
from tui_blackjack.reports.counting.analysis_report import cell_name, how_to_count, play_lines
from tui_blackjack.reports.counting.count_text import index_notes, insurance_text
from tui_blackjack.reports.learning import chart_tables
from tui_blackjack.reports.lobby.plan_text import budget_text
from tui_blackjack.store.goals import Goal
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import Chart, chart_for
from tui_blackjack.strategy.chart_rows import FREE_ROWS, ROWS, SECTIONS, ChartRow

_CODES = {
    "H": "hit",
    "S": "stand",
    "P": "split",
    "Dh": "double, or hit if you may not",
    "Ds": "double, or stand if you may not",
    "Rh": "surrender, or hit",
    "Rs": "surrender, or stand",
    "Rp": "surrender, or split",
}


def pocket_card(
    table: Table, advisor: Advisor, analysis: CountAnalysis | None = None, goal: Goal | None = None
) -> str:
    """Return the pocket card as HTML, in ASCII so that it survives any way of saving it.

    If the `goal` is a trip, the card has its lowest bet and its budget.
    """
    budget = ""
    if goal and goal.is_a_trip:
        table = table._replace(rules=with_minimum(table, goal.bet).rules)
        budget = f" <b>{escape(budget_text(goal))}</b>"
    chart = chart_for(advisor)
    side_bet = side_bet_at(table.rules)
    used = {chart.code(row, up) for row, up in chart.ranked if row.section != "doubled"}
    legend = "".join(
        f'<p><span class="{code[0]}">{code}</span> {meaning}</p>'
        for code, meaning in _CODES.items()
        if code in used
    )
    rules = "".join(
        f"<p><b>{topic}.</b> {escape(rule)}</p>"
        for topic, rule in rules_in_full(table)
        if topic not in ("Aim", side_bet and side_bet.title)
    )
    extras = _free_hands_html(chart) + "".join(
        f"<p>{note}</p>" for note in chart_tables.chart_notes(advisor)
    )
    parts = [f"<h2>In this game</h2>{extras}"] if extras else []
    if table.rules.can_switch:
        parts.append(_points_html(advisor))
    counting = [_counting_html(IndexChart(table.rules, analysis))] if analysis else []
    if len(parts) + len(counting) > 1:  # so that it stays one page
        parts[0] += f"<p>{all_rules_line(table.rules)}</p>"
    else:
        parts.append(f"<h2>The rules</h2>{rules}")
    parts += counting
    never = "Never take insurance" + (" unless you count" if analysis else "")
    edge = percent(advisor.solution.house_edge, 2)
    page = f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>{escape(table.title)}</title>
<style>{(assets_folder() / "pocket_card.css").read_text("utf-8")}</style></head><body>
<h1>{escape(table.title)}</h1>
<p>Your hand is down the side, and the dealer's card along the top. <b>{never}.</b>
House edge: {edge}.{budget}</p>
<div class="columns">
<div>{_section_html(chart, "hard")}{legend}</div>
<div>{_section_html(chart, "soft")}{_section_html(chart, "pair")}</div>
{"".join(f"<div>{part}</div>" for part in parts)}
</div>
<p><b>Signals.</b> {escape(_signals_text(table))} {reminder()}</p></body></html>"""
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _signals_text(table: Table) -> str:
    moves = list(table_moves(table.rules))
    if table.rules.can_switch:
        moves.append(Move.SWITCH)
    return " ".join(f"{move.title()}: {signal_for(table.rules, move)}." for move in moves)


def _section_html(chart: Chart, name: str) -> str:
    return _grid_html(chart, name.title(), {row.label: row for row in SECTIONS[name]})


def _grid_html(chart: Chart, title: str, rows: dict[str, ChartRow]) -> str:
    def cells(row: ChartRow) -> str:
        return "".join(f'<td class="{code[:1]}">{code}</td>' for code in _codes(chart, row))

    lines = "".join(f"<tr><th>{label}</th>{cells(row)}</tr>\n" for label, row in rows.items())
    return (
        f'<table class="chart">{_heading_row([title, *map(value_name, UP_CARDS)])}{lines}</table>'
    )


def _codes(chart: Chart, row: ChartRow) -> list[str]:
    return [chart.marked(row, up) for up in UP_CARDS]


def _free_hands_html(chart: Chart) -> str:
    """Return only the rows that differ for free hands, since a second chart would not fit."""
    differing = {
        str(own): free
        for own, free in zip(ROWS, FREE_ROWS, strict=True)
        if any(_codes(chart, free)) and _codes(chart, free) != _codes(chart, own)
    }
    intro = f"<p>{chart_tables.FREE_HANDS} Play it as above, except for these.</p>"
    return intro + _grid_html(chart, "Free", differing) if differing else ""


def _points_html(advisor: Advisor) -> str:
    columns = advisor.point_list.points
    headings = ["Points"] if len(columns) == 1 else [f"Dealer {ups}" for ups in columns]
    rows = "".join(
        f"<tr><th>{kind}</th>{''.join(f'<td>{each[kind]}</td>' for each in columns.values())}</tr>"
        for kind in chart_tables.kinds_in_order(advisor.point_list)
    )
    table = f"<table>{_heading_row(['Hand', *headings])}{rows}</table>"
    return f"<h2>The switch</h2><p>{chart_tables.how_to_add_points(advisor)}</p>{table}"


def _counting_html(index_chart: IndexChart) -> str:
    analysis = index_chart.analysis
    note = index_notes(index_chart.rules, analysis.system)

    def row(cells: Iterable[object]) -> str:
        return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>\n"

    tags = _heading_row(map(value_name, VALUES)) + row(map(signed, analysis.system.tags))
    insure = f"<div>insurance: <b>{insurance_text(analysis).lower()}</b></div>"
    plays = insure + "".join(
        f"<div>{cell_name(play.cell)}: <b>{'; '.join(play_lines(play))}</b></div>"
        for play in index_chart.plays()
    )
    return (
        f"<h2>Counting: {escape(analysis.system.title)}</h2>"
        f"<p>{how_to_count(index_chart.rules, analysis.system)} {note}</p>"
        f'<table>{tags}</table><div class="plays">{plays}</div>'
    )


def _heading_row(names: Iterable[str]) -> str:
    return f"<tr>{''.join(f'<th>{name}</th>' for name in names)}</tr>\n"
