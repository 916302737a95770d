"""What the commands that count share."""

from argparse import Namespace

from rich.console import Console
from rich.progress import Progress

from tui_blackjack.counting.analysis import CountAnalysis
from tui_blackjack.counting.analysis_cache import analysis_for, ready_analysis
from tui_blackjack.counting.ramps import Ramp, read_ramp
from tui_blackjack.counting.systems import USUAL_SYSTEM, System, find_system
from tui_blackjack.engine.money import json_chips
from tui_blackjack.engine.rules import Rules
from tui_blackjack.play.plans import Prospect


def progress_bar() -> Progress:
    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)


def analysed(rules: Rules, system: System) -> CountAnalysis:
    if analysis := ready_analysis(rules, system):
        return analysis
    with progress_bar() as progress:
        bar = progress.add_task(f"Working out {system.title} for this table, once", total=1)
        return analysis_for(rules, system, lambda done: progress.update(bar, completed=done))


def counting_asked(args: Namespace) -> tuple[System, Ramp] | None:
    """A ramp is no use without a count, so it asks for the usual one."""
    if args.count is None and args.ramp is None:
        return None
    system = find_system(USUAL_SYSTEM if args.count is None else args.count)
    return system, system.ramp if args.ramp is None else read_ramp(args.ramp)


def prospect_data(prospect: Prospect, calculated: Prospect) -> dict[str, object]:
    ruin, lasting = prospect.risk_of_ruin, prospect.lasting_bankroll
    return {
        "system": prospect.system.name,
        "ramp": prospect.ramp.steps,
        "can_be_beaten": calculated.worth.mean > 0,
        "average_bet": json_chips(round(prospect.worth.average_bet * prospect.trip.bet)),
        "win_an_hour": json_chips(prospect.win_an_hour),
        "win_an_hour_error": json_chips(prospect.error_an_hour),
        "standard_deviation_an_hour": json_chips(prospect.deviation_an_hour),
        "hours_to_be_ahead": prospect.hours_to_be_ahead,
        "lasting_bankroll": lasting and json_chips(lasting),
        **({} if ruin is None else {"risk_of_ruin": ruin}),
    }
