"""The player's records and milestones, as text and tables."""

from collections.abc import Iterable
from datetime import date

from rich.console import Group
from rich.text import Text

from tui_blackjack.coach.judging.grades import daily_grade
from tui_blackjack.coach.judging.milestones import RUNS, Milestone
from tui_blackjack.engine import chips
from tui_blackjack.play.records.achievements import Achievements, TourRecord
from tui_blackjack.reports.common.columns import aligned_columns


def milestones_text(milestones: Iterable[Milestone], mark: str = "★ Milestone,") -> str:
    """Announce newly reached milestones, on one line."""
    return " ".join(f"{mark} {each.title}: {each.about}." for each in milestones)


def next_milestone_text(achievements: Achievements) -> str:
    """Describe the next milestone to aim for, or return "" once all are reached."""
    reached = achievements.reached()
    for milestone, needed in RUNS.items():
        if milestone not in reached:
            so_far = f"with no hints ({achievements.run()} so far)"
            return f"Next milestone: {needed} right decisions in a row, {so_far}."
    left = [f"Next milestone: {each.about}." for each in Milestone if each not in reached]
    return next(iter(left), "")


def records_report(achievements: Achievements) -> Group:
    """Build the page of personal bests and milestones."""
    best = achievements.best_daily()
    reached = achievements.reached()
    longest, run = achievements.longest_run(), achievements.run()
    bests = {
        "Most right decisions in a row": f"{longest:,} (now {run:,})",
        "Best daily deal": f"grade {daily_grade(best[0])}, on {best[1]}" if best else "none yet",
        "Best tour": _tours_text(achievements.tours()),
        "Highest bankroll": chips(achievements.highest_bankroll()),
    }
    records = aligned_columns((name, Text(record, "accent")) for name, record in bests.items())
    milestones = aligned_columns(_milestone_row(each, reached.get(each)) for each in Milestone)
    heading = Text(f"\nMilestones: {len(reached)} of {len(Milestone)}", "heading")
    note = Text("Decisions in a row, and milestones for skill, count only with hints off.", "faint")
    return Group(records, heading, milestones, note)


def _milestone_row(milestone: Milestone, day: date | None) -> tuple[Text, ...]:
    if day is None:
        return Text(f"· {milestone.title}"), Text(milestone.about, "faint")
    return Text(f"★ {milestone.title}", "accent"), Text(milestone.about), Text(str(day), "faint")


def _tours_text(record: TourRecord) -> str:
    """State the best score in the latest edition played, the wins and the furthest stop."""
    if not record.played:
        return "none yet"
    *_, score = 0, *record.best_scores.values()
    return f"{score:,}; {record.won:,} won of {record.played:,}; passed stop {record.furthest_stop}"
