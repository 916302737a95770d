"""The counting system that a command's options name."""

from argparse import Namespace

from tui_blackjack.counting.system_files import find_system, with_choices
from tui_blackjack.counting.systems import USUAL_SYSTEM, CountingSystem


def system_from_args(args: Namespace, *others: object) -> CountingSystem | None:
    """Return the counting system that the options name, or None if none of them was given.

    `others` are the values of further options that only counters use.
    """
    if all(each is None for each in (args.count, args.indices, args.ace_count, *others)):
        return None
    system = find_system(USUAL_SYSTEM if args.count is None else args.count)
    return with_choices(system, args.indices, args.ace_count)
