"""What counting is worth at a table."""

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from tui_blackjack.counting.analysis import CountAnalysis
from tui_blackjack.counting.index_chart import CellPlay, IndexChart, Rung
from tui_blackjack.counting.systems import System
from tui_blackjack.counting.worth import betting_correlation
from tui_blackjack.engine.cards import VALUES, value_name
from tui_blackjack.engine.figures import percent, signed
from tui_blackjack.engine.rules import Rules
from tui_blackjack.reports.columns import SideBySide
from tui_blackjack.reports.count_text import index_notes, insurance_text
from tui_blackjack.reports.index_grid import index_grid
from tui_blackjack.reports.results import grid
from tui_blackjack.strategy.chart_rows import Cell

_LONGEST_BAR = 20
_FROM_A_SHOE = "This table shuffles every round: these are for the same game from a shoe."


def how_to_count(rules: Rules, system: System) -> str:
    system = system.at(rules)
    start = signed(system.first_count(rules))
    adding = f"Add up each card's tag, from {start} at the shuffle: that is the running count."
    if not system.is_balanced:
        red = f" A red 7 has {signed(system.red_seven)} more." * bool(system.red_seven)
        return f"{adding}{red} Bet and play by it alone."
    rounding = "to the nearest" if system.rounding == "nearest" else system.rounding
    return f"{adding} Divide it by the decks unseen and round {rounding}: that is the true count."


def analysis_report(rules: Rules, analysis: CountAnalysis) -> Group:
    system, index_chart = analysis.system, IndexChart(rules, analysis)
    title = Text(f"{system.title}, with {analysis.penetration}% of the shoe dealt", "accent")
    if not rules.penetration:
        title.append(f"\n{_FROM_A_SHOE}", "bad")
    figures = (
        "An effect is what one such card's leaving adds to your edge, in percent.\n"
        f"Betting correlation {betting_correlation(rules, analysis):.3f}. "
        f"{insurance_text(analysis)}.\n"
        f"{_key_count(analysis)}{index_notes(rules, system)}"
    )
    return Group(
        title,
        Text(how_to_count(rules, system)),
        tags_table(analysis),
        Text(f"{figures.strip()}\n"),
        index_grid(index_chart),
        Text(),
        SideBySide(index_table(index_chart), _by_count(analysis), (68, 48)),
    )


def _key_count(analysis: CountAnalysis) -> str:
    if analysis.system.is_balanced or analysis.key_count is None:
        return ""
    key = signed(analysis.key_count)
    return f"The key count, from which you are ahead, is {key}. "


def tags_table(analysis: CountAnalysis) -> Grid:
    table = grid("Card", *map(value_name, VALUES))
    table.padding = (0, 0, 0, 1)
    table.add_row("Tag", *map(signed, analysis.system.tags))
    table.add_row("Effect", *(f"{100 * effect:+z.3f}" for effect in analysis.effects))
    return table


def index_table(index_chart: IndexChart) -> RenderableType:
    table = grid("Your index plays", "Play", "Gain")
    table.columns[1].justify = "left"
    for play in sorted(index_chart.plays(), key=lambda play: -play.gain):
        table.add_row(cell_name(play.cell), "\n".join(play_lines(play)), f"{100 * play.gain:.3f}")
    note = f"Gain is in units for 100 rounds, with the ramp {index_chart.analysis.system.ramp}."
    return Group(table, Text(note, "faint"))


def cell_name(cell: Cell) -> str:
    return f"{cell[0]} against {value_name(cell[1])}"


def play_lines(play: CellPlay) -> list[str]:
    """Such as "surrender", and then "if you cannot: stand from 0, else hit"."""

    def said(steps: list[Rung]) -> str:
        return ", else ".join(m if n is None else f"{m} from {signed(n)}" for m, n in steps)

    otherwise = [f"if you cannot: {said(play.otherwise)}"] if play.otherwise else []
    return [said(play.steps), *otherwise]


def _by_count(analysis: CountAnalysis) -> Grid:
    table = grid(analysis.system.bets_by.capitalize(), "Your edge", "Rounds")
    most = max(at.frequency for at in analysis.by_count)
    table.add_column()
    ends = {analysis.by_count[0]: " or less", analysis.by_count[-1]: " or more"}
    for at in analysis.by_count:
        table.add_row(
            f"{signed(at.true_count):>3}{ends.get(at, '')}",
            Text(f"{at.edge:+z.2%}", "good" if at.edge > 0 else "bad"),
            percent(at.frequency, 1),
            Text("━" * round(_LONGEST_BAR * at.frequency / most), "accent"),
        )
    return table
