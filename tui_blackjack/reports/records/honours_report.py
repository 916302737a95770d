"""Records and milestones."""

from collections.abc import Iterable
from datetime import date

from rich.console import Group
from rich.table import Table as Grid
from rich.text import Text

from tui_blackjack.coach.judging.grades import daily_grade
from tui_blackjack.coach.judging.milestones import RUNS, Milestone
from tui_blackjack.engine import chips
from tui_blackjack.play.records.honours import Honours


def milestone_news(milestones: Iterable[Milestone], mark: str = "★") -> str:
    return " ".join(f"{mark} {each.title}: {each.about}." for each in milestones)


def next_milestone_text(honours: Honours) -> str:
    """Empty once all are reached."""
    reached = honours.reached()
    for milestone, needed in RUNS.items():
        if milestone not in reached:
            so_far = f"with no hints ({honours.run()} so far)"
            return f"Next milestone: {needed} right decisions in a row, {so_far}."
    left = [f"Next milestone: {each.about}." for each in Milestone if each not in reached]
    return next(iter(left), "")


def records_report(honours: Honours) -> Group:
    best, reached = honours.best_daily(), honours.reached()
    played, won, score = honours.tours()
    records = Grid.grid(padding=(0, 2))
    for name, record in {
        "Longest run of right decisions": f"{honours.longest_run():,} (now {honours.run():,})",
        "Best daily deal": f"grade {daily_grade(best[0])}, on {best[1]}" if best else "none yet",
        "Best tour": f"{score:,}; {won:,} won of {played:,}" if played else "none yet",
        "Most chips held": chips(honours.highest_bankroll()),
    }.items():
        records.add_row(name, Text(record, "accent"))
    milestones = Grid.grid(padding=(0, 2))
    for each in Milestone:
        milestones.add_row(*_milestone(each, reached.get(each)))
    heading = Text(f"\nMilestones: {len(reached)} of {len(Milestone)}", "heading")
    note = Text("A run, and a milestone for skill, count only with hints off.", "faint")
    return Group(records, heading, milestones, note)


def _milestone(milestone: Milestone, day: date | None) -> tuple[Text, ...]:
    if day is None:
        return Text(f"· {milestone.title}"), Text(milestone.about, "faint")
    return Text(f"★ {milestone.title}", "accent"), Text(milestone.about), Text(str(day), "faint")
