"""What counting is worth at a table, and a count in words."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from tui_blackjack.coach.phrases import index_rule
from tui_blackjack.coach.prices import ByTheCount
from tui_blackjack.counting.study import LEARNT, Index, Study
from tui_blackjack.engine.cards import VALUES, value_name
from tui_blackjack.engine.figures import percent, signed
from tui_blackjack.engine.money import chips
from tui_blackjack.engine.moves import Phase
from tui_blackjack.engine.rules import Rules
from tui_blackjack.play.count_view import CountView
from tui_blackjack.play.counting import ramps_bet
from tui_blackjack.play.sitting import Sitting
from tui_blackjack.reports.columns import SideBySide
from tui_blackjack.reports.plot import Plot
from tui_blackjack.reports.results import grid

SHUFFLED = "The dealer shuffles: the next round has a new shoe."
COUNT_QUESTION = "What is the running count?"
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
        f"Betting correlation {study.betting_correlation:.3f}. "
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


def count_figures(view: CountView) -> dict[str, str]:
    return {
        "Running count": signed(view.now.running),
        "Decks left": f"{view.now.decks_left:.1f}",
        "True count": signed(view.now.true),
        "Ramp's bet": chips(view.ramps_bet),
    }


def book_text(play: ByTheCount) -> str:
    if play.rule is None:
        book = "points" if play.move.phase is Phase.SWITCH else "chart"
        return f"{play.move.title()}, by the {book}."
    return f"{play.move.title()}. Index: {index_rule(play.rule).lower()}."


def count_lines(view: CountView) -> Iterator[str]:
    yield ". ".join(f"{name} {figure}" for name, figure in count_figures(view).items()) + "."
    if view.play:
        yield book_text(view.play)


def check_text(is_right: bool, running: int) -> str:
    return f"{'Right: the' if is_right else 'The'} running count is {signed(running)}."


def sitting_down_text(sitting: Sitting) -> str:
    """What a counter must know first."""
    rules, method = sitting.table_to_play.rules, sitting.method
    if method and not rules.penetration:
        return 'This table shuffles every round. To count a shoe, add "75%" to its name.'
    if method and any(sitting.seen):
        running = method.system.count_of(rules.decks, sitting.seen).running
        return f"The shoe goes on, at a running count of {signed(running)}."
    return ""


def off_the_ramp(sitting: Sitting) -> str:
    """The coach's word on the bet that has just been dealt, in the styles that have verdicts."""
    record = sitting.record
    if not (record and record.system and sitting.is_coached):
        return ""
    bet = ramps_bet(sitting.player, record)
    return (
        "" if bet == record.bet else f"Your ramp bets {chips(bet)} here, not {chips(record.bet)}."
    )
