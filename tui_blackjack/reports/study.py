"""What counting is worth at a table."""

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from tui_blackjack.counting.study import LEARNT, Index, Study
from tui_blackjack.counting.worth import betting_correlation
from tui_blackjack.engine.cards import VALUES, value_name
from tui_blackjack.engine.figures import percent, signed
from tui_blackjack.engine.rules import Rules
from tui_blackjack.reports.columns import SideBySide
from tui_blackjack.reports.plot import Plot
from tui_blackjack.reports.results import grid

HOW_TO_COUNT = (
    "Add each card's tag as you see it, from 0 at the shuffle: that is the running count. Divide "
    "it by the decks unseen and round down: that is the true count."
)
_LONGEST_BAR = 20


def study_report(rules: Rules, study: Study, plot_height: int = 8) -> Group:
    title = Text(f"{study.system.title}, with {study.penetration}% of the shoe dealt", "accent")
    if not rules.penetration:
        title.append(
            "\nThis table shuffles every round: these are for the same game from a shoe.", "bad"
        )
    figures = (
        "An effect is what one such card's leaving adds to your edge, in percent.\n"
        f"Betting correlation {betting_correlation(study):.3f}. "
        f"Insure from {signed(study.insurance.true_count)}."
    )
    edges = {at.true_count: at.edge for at in study.by_count}
    plot = Plot(edges, lambda edge: f"{edge:+z.1%}", plot_height, 0, unit="true count")
    return Group(
        title,
        tags_table(study),
        Text(f"{figures}\n"),
        SideBySide(index_table(study), _by_count(study), (58, 48)),
        Text("\nYour edge at each true count", "heading"),
        plot,
    )


def tags_table(study: Study) -> Grid:
    table = grid("Card", *map(value_name, VALUES))
    table.padding = (0, 0, 0, 1)
    table.add_row("Tag", *map(signed, study.system.tags))
    table.add_row("Effect", *(f"{100 * effect:+z.3f}" for effect in study.effects))
    return table


def index_table(study: Study) -> RenderableType:
    table = grid(f"The {LEARNT} best index plays", "From", "Play", "Below it", "Gain")
    for index in study.indices[:LEARNT]:
        gain = f"{100 * index.gain:.3f}"
        table.add_row(
            index_name(index), signed(index.true_count), index.move, index.instead_of, gain
        )
    note = f"Gain is in units for 100 rounds, with the ramp {study.system.ramp}."
    return Group(table, Text(note, "faint"))


def index_name(index: Index) -> str:
    return f"{index.cell[0]} against {value_name(index.cell[1])}" if index.cell else "insurance"


def _by_count(study: Study) -> Grid:
    table, most = (
        grid("True count", "Your edge", "Rounds"),
        max(at.frequency for at in study.by_count),
    )
    table.add_column()
    ends = {study.by_count[0]: " or less", study.by_count[-1]: " or more"}
    for at in study.by_count:
        table.add_row(
            f"{signed(at.true_count):>3}{ends.get(at, '')}",
            Text(f"{at.edge:+z.2%}", "good" if at.edge > 0 else "bad"),
            percent(at.frequency, 1),
            Text("━" * round(_LONGEST_BAR * at.frequency / most), "accent"),
        )
    return table
