"""The `count` command: a counting system's indices and edges at one table."""

import json
from argparse import Namespace

from rich.text import Text

from tui_blackjack.cli.console import show
from tui_blackjack.cli.counting_options import analyse_with_progress, print_system_warnings
from tui_blackjack.cli.system_options import system_from_args
from tui_blackjack.config.tables import find_table
from tui_blackjack.counting.analysis import CountAnalysis, CountIndex
from tui_blackjack.counting.ramp_stats import betting_correlation
from tui_blackjack.engine import VALUES, Rules, value_name
from tui_blackjack.reports.common.rules_text import all_rules_line
from tui_blackjack.reports.counting.analysis_report import analysis_report
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import Chart, chart_for


def run_count(args: Namespace) -> None:
    table = find_table(args.table)
    system = system_from_args(args)
    assert system  # --count has a default here
    analysis = analyse_with_progress(table.rules, system)
    analysis = analysis._replace(learnt=args.top or analysis.learnt)
    if args.json:
        print_system_warnings(table.rules, analysis.system)
        print(json.dumps({"table": table.name, **_analysis_data(table.rules, analysis)}))
    else:
        rules = Text(all_rules_line(table.rules) + "\n", "faint")
        show(Text(table.title, "heading"), rules, analysis_report(table.rules, analysis))


def _analysis_data(rules: Rules, analysis: CountAnalysis) -> dict[str, object]:
    counted_by = analysis.system.count_name.replace(" ", "_")
    names = list(map(value_name, VALUES))
    return {
        "system": analysis.system.label,
        "penetration": analysis.penetration,
        "tags": dict(zip(names, analysis.system.tags, strict=True)),
        "effects_of_removal": dict(zip(names, analysis.effects, strict=True)),
        "betting_correlation": betting_correlation(rules, analysis),
        "start": analysis.system.first_count(rules),
        "key_count": analysis.key_count,
        "insurance": None if analysis.insurance.is_never else analysis.insurance.true_count,
        "indices": [_index_data(chart_for(advisor_for(rules)), each) for each in analysis.indices],
        "learnt": analysis.learnt,
        "edge_by_count": [
            {counted_by: at.true_count, "frequency": at.frequency, "edge": at.edge}
            for at in analysis.by_count
        ],
    }


def _index_data(chart: Chart, index: CountIndex) -> dict[str, object]:
    assert index.cell
    row, up = index.cell
    first = chart.ranked[index.cell][0]
    return {
        "hand": str(row),
        "dealer": value_name(up),
        "move": index.move,
        "instead_of": index.instead_of,
        "index": index.true_count,
        "gain": index.gain,
        "unless_you_can": None if first in (index.move, index.instead_of) else first,
    }
