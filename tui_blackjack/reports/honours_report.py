"""Records and milestones."""

from collections.abc import Iterable
from datetime import date

from rich.console import Group
from rich.table import Table as Grid
from rich.text import Text

from tui_blackjack.coach.judging.milestones import Milestone
from tui_blackjack.engine.money import chips, cost_text
from tui_blackjack.play.honours import Honours


def milestone_news(milestones: Iterable[Milestone], mark: str = "★") -> str:
    return " ".join(f"{mark} {each.title}: {each.about}." for each in milestones)


def records_report(honours: Honours) -> Group:
    best, reached = honours.best_daily(), honours.reached()
    played, won, score = honours.tours()
    records = Grid.grid(padding=(0, 2))
    for name, record in {
        "Longest run of right decisions": f"{honours.longest_run():,} (now {honours.run():,})",
        "Best daily deal": f"gave up {cost_text(best[0])}, on {best[1]}" if best else "none yet",
        "Best tour": f"{score:,}; {won:,} won of {played:,}" if played else "none yet",
        "Highest bankroll": chips(honours.highest_bankroll()),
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
