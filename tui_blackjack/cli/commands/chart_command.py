"""The `chart` command: a table's strategy chart as text, JSON, CSV or an HTML pocket card."""

import csv
import json
import sys
from argparse import Namespace
from collections.abc import Mapping

from rich.text import Text

from tui_blackjack.cli.console import show
from tui_blackjack.cli.counting_options import analyse_with_progress
from tui_blackjack.cli.system_options import system_from_args
from tui_blackjack.config.settings import chosen_points
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine import UP_CARDS, BadInput, value_name
from tui_blackjack.play.common.player import saved_player
from tui_blackjack.play.counting.card_counter import last_system
from tui_blackjack.reports.common.rules_text import all_rules_line
from tui_blackjack.reports.learning import chart_tables as reports
from tui_blackjack.reports.learning.pocket_card import pocket_card
from tui_blackjack.strategy import chart as charts
from tui_blackjack.strategy.advisor import Advisor, advisor_for
from tui_blackjack.strategy.chart_rows import DOUBLED_ROWS, EVERY_ROW, ROWS, SECTIONS, ChartRow

_Rows = Mapping[str, Mapping[str, object]]


def run_chart(args: Namespace) -> None:
    table = find_table(args.table)
    rules = table.rules
    advisor = advisor_for(rules, chosen_points())
    if args.points and not rules.can_switch:
        why = "deals one hand" if rules.hands == 1 else "allows no switching"
        raise BadInput(f"{table.name} {why}, so it has no points for the switch")
    system = system_from_args(args)
    if args.html:
        if args.values or args.points:
            raise BadInput(
                "--html makes the whole pocket card, so it takes no --values or --points"
            )
        with saved_player() as player:
            goal = player.goal_at(table)
            if not system and rules.penetration and player.counts_cards():
                system = last_system(player)
        analysis = analyse_with_progress(rules, system) if system else None
        print(pocket_card(table, advisor, analysis, goal))
        return
    if system:
        raise BadInput("--count goes with --html; for the indices alone, use the command count")
    if args.json or args.csv:
        if args.values:
            rows, data = _export_values(advisor)
        elif args.points:
            rows, data = _export_points(advisor)
        else:
            rows, data = _export_plays(advisor)
        if args.json:
            print(json.dumps({"table": table.name, **data}))
        else:
            _print_csv(rows)
        return
    show(Text(table.title, "heading"), Text(all_rules_line(rules) + "\n", "faint"))
    if args.values:
        show(reports.values_table(advisor))
    elif args.points:
        show(reports.points_table(advisor))
    else:
        show(reports.chart_grid(advisor), *map(Text, reports.chart_notes(advisor)))
        if charts.chart_for(advisor).has_free_hands:
            show(Text(f"\n{reports.FREE_HANDS}", "heading"), reports.chart_grid(advisor, free=True))
        show(Text(), reports.departures(advisor))


def _print_csv(rows: _Rows) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["hand", *next(iter(rows.values()))])
    writer.writerows([hand, *cells.values()] for hand, cells in rows.items())


def _export_plays(advisor: Advisor) -> tuple[_Rows, Mapping[str, object]]:
    """Return the chart's moves, as rows for CSV and as data for JSON."""
    chart = charts.chart_for(advisor)

    def codes(row: ChartRow) -> dict[str, str]:
        return {value_name(up): chart.marked(row, up) for up in UP_CARDS}

    def sections(free: bool) -> dict[str, object]:
        rows = SECTIONS | ({"doubled": DOUBLED_ROWS} if advisor.rules.rescue else {})
        return {
            name: {row.label: codes(row._replace(free=free)) for row in each}
            for name, each in rows.items()
        }

    played = [row for row in EVERY_ROW if row in ROWS or any(codes(row).values())]
    free = {"free": sections(True)} if chart.has_free_hands else {}
    exceptions = [
        {"hand": charts.hand_name(hand), "dealer": value_name(up), "best": best, "chart": taught}
        for hand, up, best, taught in chart.departures
    ]
    data = {**sections(False), **free, "exceptions": exceptions}
    return {str(row): codes(row) for row in played}, data


def _export_values(advisor: Advisor) -> tuple[_Rows, Mapping[str, object]]:
    rows = {
        hand: {value_name(up): round(value, 7) for up, value in values.items()}
        for hand, values in charts.starting_hand_values(advisor).items()
    }
    return rows, {"values": rows}


def _export_points(advisor: Advisor) -> tuple[_Rows, Mapping[str, object]]:
    counts = advisor.solution.point_lists
    columns = {name: points for count in counts.values() for name, points in count.points.items()}
    rows = {kind: {name: columns[name][kind] for name in columns} for kind in columns["any"]}
    return rows, {"counts": {name: count._asdict() for name, count in counts.items()}}
