"""The argument parser, with every command and option."""

import re
from argparse import (
    Action,
    ArgumentParser,
    ArgumentTypeError,
    Namespace,
    RawDescriptionHelpFormatter,
)
from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, NoReturn

from tui_blackjack import __version__
from tui_blackjack.engine import BadInput, quoted

STRATEGIES = ("best", "chart", "points", "simple-points", "never-switch", "mimic-dealer")
STYLES = ("hints", "verdicts", "test")
SHELLS = ("bash", "zsh", "fish", "powershell")
_SYSTEMS_HELP = (
    "hi-lo (the default), ko, red-7, hi-opt-1, hi-opt-2, halves, omega-2, zen, or a file"
)
_RAMP_HELP = (
    'units at each count, as "1 2 4 8" or "-2:0 0:1 2:2x4"; or the best of 1-12, 0-12 or 1-2x8'
)
_INDICES_HELP = (
    "those that you know: the best N (default: 20), i18, fab4, i18+fab4, all, none or listed"
)
_ACE_COUNT_HELP = "with a side count of aces, for a system that gives them no tag"
_STRATEGY_HELP = f"{', '.join(STRATEGIES)} (default: best, or chart for a counter)"
_OPTIONAL_SYSTEM: dict[str, Any] = {"nargs": "?", "const": "hi-lo", "metavar": "SYSTEM"}
_FIRST_YEAR = 1900
_COUNTING_COMMANDS = ("play", "chart", "plan", "simulate", "count")  # they take --count
_TABLE_HELP = 'a name (see `tui-blackjack tables`), a TOML file, or rules such as "6D S17 DAS LS"'


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(message)

    def print_help(self, file: object = None) -> None:
        print(self.format_help(), end="")  # argparse would hide a closed pipe


def _whole_number(most: int, least: int = 1) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = text.replace(",", "").replace("_", "")
        if not (digits.isdecimal() and len(digits) < 20 and least <= int(digits) <= most):
            raise ArgumentTypeError(
                f"must be a whole number from {least} to {most:,}, not {quoted(text)}"
            )
        return int(digits)

    return read


def _parse_date(text: str) -> date:
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        day = date.min
    if day.year < _FIRST_YEAR:
        raise ArgumentTypeError(
            f"must be a date as YYYY-MM-DD, from {_FIRST_YEAR} on, not {quoted(text)}"
        )
    return day


def _table_after_count(word: str | None) -> str:
    """Return the word that --count took if it is the table, as in `play --count six-deck`."""
    from tui_blackjack.counting.system_files import find_system

    try:
        find_system(word or "hi-lo")
    except BadInput:
        return str(word)
    raise BadInput("the following arguments are required: TABLE")


def parse(argv: Sequence[str]) -> Namespace:
    # A ramp may start with a minus sign, which argparse would take for an option.
    words = re.sub(r"--ramp\0(?=-[0-9])", "--ramp=", "\0".join(argv)).split("\0")
    args, others = build_parser().parse_known_args(words if argv else [])
    if args.command in _COUNTING_COMMANDS and args.table is None:
        args.table = _table_after_count(args.count)
        args.count = "hi-lo"
    has_option = any(word.startswith("-") and not word[1:].isdecimal() for word in others)
    if args.command == "hint" and not has_option:  # argparse stops at an option among the words
        args.position += others
    elif others:
        advice = ": put a table's rules in quotes" if "table" in args and not has_option else ""
        raise BadInput(f"unrecognized arguments: {quoted(' '.join(others))}{advice}")
    return args


def build_parser(table_names: Sequence[str] | None = None, files: object = None) -> ArgumentParser:
    """Build the parser for every command.

    The arguments are what shell completion offers for a TABLE and for a FILE.
    """
    parser = _Parser(
        prog="tui-blackjack",
        description="Blackjack Switch and Single Deck Blackjack, with exact hints and a coach.\n"
        "With no command, it opens at home.",
        epilog="example:\n  tui-blackjack play switch --practice",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def command(name: str, purpose: str, example: str, table: bool = False) -> ArgumentParser:
        added = commands.add_parser(
            name,
            help=purpose,
            description=f"{purpose[0].upper()}{purpose[1:]}.",
            epilog=f"example:\n  tui-blackjack {name} {example}".rstrip(),
            formatter_class=RawDescriptionHelpFormatter,
        )
        if table:
            word = added.add_argument(
                "table", metavar="TABLE", choices=table_names, help=_TABLE_HELP
            )
            word.required = name not in _COUNTING_COMMANDS  # --count may have taken it
        return added

    def flag(to: ArgumentParser, name: str, purpose: str) -> None:
        to.add_argument(name, action="store_true", help=purpose)

    def number(to: ArgumentParser, name: str, purpose: str, most: int, least: int = 1) -> Action:
        return to.add_argument(name, type=_whole_number(most, least), metavar="N", help=purpose)

    play = command("play", "sit down at a table", "switch --practice", table=True)
    flag(play, "--practice", "play with the coach, on practice chips")
    play.add_argument("--style", choices=STYLES, help="how to practise (default: hints)")
    play.add_argument("--seed", type=int, metavar="N", help="repeat a game; nothing is saved")
    play.add_argument("--cards", help="deal these cards first; nothing is saved")

    daily = command("daily", "play the day's deal, the same for everyone", "--plain")
    daily.add_argument("--date", type=_parse_date, metavar="YYYY-MM-DD", help="default: today")
    tour = command("tour", "continue a tour, or start one", "--today")
    which = tour.add_mutually_exclusive_group()
    which.add_argument("--seed", metavar="CODE", help="start this one, the same for everyone")
    which.add_argument("--today", action="store_true", help="today's, the same for everyone")
    which.add_argument("--date", type=_parse_date, metavar="YYYY-MM-DD", help="that day's")
    for each in (play, daily, tour):
        flag(each, "--plain", "play in lines of text, for screen readers and pipes")

    drill = command("drill", "practise one decision at a time", "single-deck")
    learn = command("learn", "take the course for a table", "switch")
    for each in (drill, learn):
        flag(each, "--plain", "work in lines of text, for screen readers and pipes")
        each.add_argument(
            "table", metavar="TABLE", nargs="?", choices=table_names, help=_TABLE_HELP
        )

    hint = command("hint", "value every move", "switch A7 vs 9", table=True)
    hint.add_argument("position", metavar="HAND vs CARD", nargs="*", help="cards, or a total")
    hint.add_argument("--hand", action="append", metavar="CARDS", help="twice, to ask the switch")
    hint.add_argument("--dealer", metavar="CARD", help="the dealer's up card")
    flag(hint, "--split", "the hand came from splitting its first card")
    flag(hint, "--free", "the same, and the house paid for the hand")
    flag(hint, "--doubled", "the hand's last card came from a double, which may be rescued")

    chart = command("chart", "print the strategy chart", "switch --values", table=True)
    content, form = chart.add_mutually_exclusive_group(), chart.add_mutually_exclusive_group()
    content.add_argument("--values", action="store_true", help="the EV of every starting hand")
    content.add_argument("--points", action="store_true", help="the point counts for the switch")
    form.add_argument("--json", action="store_true", help="print JSON")
    form.add_argument("--csv", action="store_true", help="print CSV")
    form.add_argument("--html", action="store_true", help="a pocket card, as one page to print")

    edge = command("edge", "print the calculated house edge", '"6D S17 DAS LS"', table=True)
    for each in (hint, edge):
        each.add_argument(
            "--seen", action="append", default=[], metavar="CARDS", help="cards out of the shoe"
        )

    plan = command(
        "plan", "say what a trip may cost", "switch --bet 15 --hours 4 --bankroll 500", table=True
    )
    plan.add_argument("--bet", metavar="N", help="chips on each hand; a counter's unit")
    plan.add_argument("--hours", metavar="N", help="at the table (a counter's default: 4)")
    plan.add_argument("--pace", metavar="N", help="rounds an hour (default: 70)")
    plan.add_argument("--bankroll", metavar="N", help="the chips that you bring")
    plan.add_argument("--risk", metavar="PERCENT", help="of running out, to allow (default: 5)")

    simulate = command("simulate", "play many rounds", "switch --rounds 1000000", table=True)
    number(simulate, "--rounds", "how many", 10**12).required = True
    simulate.add_argument(
        "--strategy", type=str.lower, choices=STRATEGIES, metavar="NAME", help=_STRATEGY_HELP
    )
    simulate.add_argument("--seed", type=int, metavar="N", help="repeat a run, with any --jobs")
    number(simulate, "--jobs", "processes (default: one a core)", 256)

    simulate.add_argument("--bet", metavar="N", help="a counter's unit, in chips (default: 10)")
    simulate.add_argument("--pace", metavar="N", help="a counter's rounds an hour (default: 70)")
    simulate.add_argument("--bankroll", metavar="N", help="a counter's chips (default: 100 units)")

    count = command("count", "derive a counting system's indices and edges", "six-deck", table=True)
    count.add_argument(
        "--count", "--system", default="hi-lo", help=_SYSTEMS_HELP, **_OPTIONAL_SYSTEM
    )
    number(count, "--top", "indices to show", 200)
    hint.add_argument("--count", metavar="SYSTEM", help=f'for "16 vs 10 at +2": {_SYSTEMS_HELP}')
    counters = {play: "play as a counter", chart: "put indices on the pocket card"}
    for each in (play, chart, plan, simulate):
        purpose = f"{counters.get(each, 'for a counter')}: {_SYSTEMS_HELP}"
        each.add_argument("--count", help=purpose, **_OPTIONAL_SYSTEM)
    for each in (play, chart, plan, simulate, count, hint):
        each.add_argument("--indices", metavar="WHICH", help=_INDICES_HELP)
        if each is not hint:
            each.add_argument("--ace-count", action="store_const", const=True, help=_ACE_COUNT_HELP)
    for each in (play, plan, simulate):
        each.add_argument("--ramp", metavar="UNITS", help=_RAMP_HELP)
        number(each, "--players", "other players, from 0 to 5", 5, least=0)
    number(play, "--spots", "1 or 2", 2)
    play.add_argument("--bankroll", metavar="N", help="rehearse a visit with so many chips")
    play.add_argument("--hours", metavar="N", help="a rehearsal's length (default: 1)")
    play.add_argument("--unit", metavar="N", help="the ramp's unit, in chips (default: 10)")

    replay = command("replay", "play recorded rounds through the engine", "rounds.jsonl --json")
    file = replay.add_argument("file", metavar="FILE", help="one JSON round a line; - for stdin")
    vars(file)["complete"] = files

    stats = command("stats", "show your bankroll, results and review", "--practice")
    history = command("history", "list your finished rounds", "--json > rounds.jsonl")
    whose = history.add_mutually_exclusive_group()
    for to in (stats, whose):
        to.add_argument("--practice", action="store_true", help="the practice rounds instead")
    whose.add_argument("--tour", action="store_true", help="the rounds of tours instead")
    whose.add_argument("--rehearsal", action="store_true", help="the rounds of rehearsals instead")
    command("tables", "list the tables, with your own", "")
    plans_form = plan.add_mutually_exclusive_group()
    plans_form.add_argument("--json", action="store_true", help="print JSON")
    plans_form.add_argument("--csv", action="store_true", help="a counter's table, as CSV")
    for each in (hint, edge, simulate, count, replay, stats, history):
        flag(each, "--json", "print JSON")

    reset = command("reset", "start afresh, keeping the old file as a backup", "")
    restore = command("restore", "go back to a backup, keeping the present game as another", "")
    backup = restore.add_argument("file", metavar="FILE", nargs="?", help="default: the newest")
    vars(backup)["complete"] = files
    for each in (reset, restore):
        flag(each, "--yes", "do not ask first")
    completion = command("completion", "print a shell completion script", "bash")
    completion.add_argument("shell", choices=SHELLS, help="the shell to complete in")
    return parser
