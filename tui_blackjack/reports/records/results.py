"""Tables and plots of a player's results, mistakes and house edge."""

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from tui_blackjack.engine import Cents, chips, percent, pluralise, signed_chips
from tui_blackjack.engine.amounts import chips_with_unit, cost_text
from tui_blackjack.play.records.review import Review
from tui_blackjack.reports.common.columns import SideBySide
from tui_blackjack.reports.common.plot import Plot
from tui_blackjack.reports.common.rounds import position_text
from tui_blackjack.reports.records import review_text
from tui_blackjack.store.entries import sum_totals
from tui_blackjack.store.purse import STARTING_CHIPS

_PLOTTED_ROUNDS = 240


def signed_amount(amount: Cents) -> Text:
    """Format an amount with its sign, coloured as a win or a loss."""
    if not amount:
        return Text(signed_chips(amount))
    return Text(signed_chips(amount), "good" if amount > 0 else "bad")


def grid(*headings: str) -> Grid:
    """Return an empty borderless table, with a column of words and then columns of figures."""
    table = Grid(box=None, pad_edge=False, header_style="heading", show_header=any(headings))
    for index, heading in enumerate(headings):
        table.add_column(heading, justify="right" if index else "left", no_wrap=index > 0)
    return table


def bankroll_lines(review: Review) -> tuple[str, str]:
    """Return two lines: the bankroll, and the results and new chips that led to it."""
    account, purse = review.account, review.purse
    new_chips = purse.new_chips()
    new = f" You have taken {chips(new_chips)} new chips." if new_chips else ""
    rounds = pluralise(account.rounds, "round")
    result = f"Your result is {signed_chips(account.net)} after {rounds}."
    return f"Your bankroll is {chips_with_unit(purse.bankroll())}.", result + new


def results_report(review: Review, plot_height: int) -> Group:
    """Build the results page: a bankroll plot, a check on luck, and results by table."""
    account, purse = review.account, review.purse
    drills = review_text.drill_progress_text(purse.database)
    if not account.rounds:
        return Group(Text(drills) if drills else Text("No rounds yet.", "faint"))
    tables = grid("Table", "Rounds", "Total bet", "Result", "Expected")
    for table, at in review.by_table.items():
        figures = (
            f"{at.rounds:,}",
            chips(at.wagered),
            signed_amount(at.net),
            signed_chips(at.expected),
        )
        tables.add_row(Text(table.title), *figures)
    bankrolls = review.history.bankrolls(_PLOTTED_ROUNDS)
    plot = Plot(bankrolls, lambda cents: chips(int(round(cents, -2))), plot_height, STARTING_CHIPS)
    actual, answer = review_text.luck_lines(account)
    rigged = Text.assemble(("Is this rigged?\n", "heading"), actual, "\n", answer)
    return Group(plot, SideBySide(rigged, Group(tables, Text(drills)), (56, 66)))


def review_summary(review: Review, most_habits: int, has_grade: bool = True) -> Group:
    """Build a review's summary: the grade, the parts of the result, and habits to work on."""
    account = review.account
    breakdown = grid("", "")
    for name, part in review_text.result_parts(account).items():
        breakdown.add_row(name, signed_amount(part))
    rounds = pluralise(account.rounds, "round")
    breakdown.add_row(Text(f"Result of {rounds}", "heading"), signed_amount(account.net))
    grade = [Text(review_text.grade_text(review) + "\n", "accent")] if has_grade else []
    habits = grid("What to work on", "Times", "Cost")
    for habit in review.habits[:most_habits]:
        habits.add_row(review_text.habit_text(habit), f"{habit.times:,}", cost_text(habit.cost))
    mistakes = habits if review.habits else Text("No mistakes to work on.", "good")
    counting = (Text(f"{line}\n") for line in review_text.counting_review_lines(review))
    other_players = (Text(f"\n{line}") for line in review_text.other_players_lines(account))
    return Group(*grade, breakdown, Text(), *counting, mistakes, *other_players)


def costliest_report(review: Review) -> RenderableType:
    """Build the table of the costliest mistakes."""
    decisions = grid("Costliest decisions", "You", "Best", "Cost")
    for *_, each in review.costliest:
        decisions.add_row(position_text(each.position), each.move, each.best, cost_text(each.cost))
    return decisions if review.costliest else Text()


def edge_report(review: Review, plot_height: int) -> Group:
    """Build the plot and figures of the house edge against the player's own play."""
    stretches = review.stretches
    overall = sum_totals(stretches.values())
    latest = stretches[max(stretches)]
    points = {last: account.own_edge for last, account in stretches.items()}
    points = {0: points[min(points)]} | points
    figures = grid("", "")
    figures.add_row("With best play", percent(overall.table_edge, 2))
    rounds = pluralise(overall.rounds, "round")
    figures.add_row(f"Against you, over all {rounds}", percent(overall.own_edge, 2))
    figures.add_row(f"Against you, in the last {latest.rounds:,}", percent(latest.own_edge, 2))
    meaning = ": the share of your bets that you lose, luck aside", "faint"
    plot = Plot(points, lambda edge: percent(edge, 1), plot_height, overall.table_edge)
    return Group(Text.assemble(("Your house edge", "heading"), meaning), plot, Text(), figures)
