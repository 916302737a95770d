"""Records and milestones."""

from collections.abc import Iterable
from datetime import date

from rich.console import Group
from rich.text import Text

from tui_blackjack.coach.judging.grades import daily_grade
from tui_blackjack.coach.judging.milestones import RUNS, Milestone
from tui_blackjack.engine import chips
from tui_blackjack.play.records.honours import Honours
from tui_blackjack.reports.common.columns import lined_up


def milestone_news(milestones: Iterable[Milestone], mark: str = "★ Milestone,") -> str:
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
    bests = {
        "Most right decisions in a row": f"{honours.longest_run():,} (now {honours.run():,})",
        "Best daily deal": f"grade {daily_grade(best[0])}, on {best[1]}" if best else "none yet",
        "Best tour": f"{score:,}; {won:,} won of {played:,}" if played else "none yet",
        "Highest bankroll": chips(honours.highest_bankroll()),
    }
    records = lined_up((name, Text(record, "accent")) for name, record in bests.items())
    milestones = lined_up(_milestone(each, reached.get(each)) for each in Milestone)
    heading = Text(f"\nMilestones: {len(reached)} of {len(Milestone)}", "heading")
    note = Text("Decisions in a row, and milestones for skill, count only with hints off.", "faint")
    return Group(records, heading, milestones, note)


def _milestone(milestone: Milestone, day: date | None) -> tuple[Text, ...]:
    if day is None:
        return Text(f"· {milestone.title}"), Text(milestone.about, "faint")
    return Text(f"★ {milestone.title}", "accent"), Text(milestone.about), Text(str(day), "faint")
