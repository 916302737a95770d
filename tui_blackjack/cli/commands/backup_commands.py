"""The `reset` and `restore` commands."""

import os
from argparse import Namespace
from contextlib import closing

from tui_blackjack.cli.lines import confirm
from tui_blackjack.engine import pluralise, printable, sentence
from tui_blackjack.engine.amounts import chips_with_unit
from tui_blackjack.store.backups import find_backup, read_backup, restore, set_aside, start_afresh
from tui_blackjack.store.database import Database, saved_file
from tui_blackjack.store.errors import DamagedError
from tui_blackjack.store.purse import Purse


def run_reset(args: Namespace) -> None:
    if not os.path.lexists(saved_file()):
        print("Nothing is saved yet.")
        return
    with closing(Database(saved_file())) as database:
        question = f"{describe_saved_game(database)} Start afresh, practice and drills too?"
        if not (args.yes or confirm(question)):
            print("Nothing was changed.")
            return
        try:
            print(f"Started afresh. The old file is kept as {start_afresh(database)}")
        except DamagedError:
            print(f"Started afresh. The damaged file is kept as {set_aside(database)}")


def describe_saved_game(database: Database) -> str:
    """Return a sentence on the saved game: its chips and rounds, or how it is damaged."""
    try:
        return f"You have {_describe_bankroll(database)}."
    except DamagedError as damage:
        return sentence(damage)


def run_restore(args: Namespace) -> None:
    path = find_backup(args.file)
    with closing(read_backup(path)) as backup, closing(Database(saved_file())) as database:
        held = _describe_bankroll(backup)
        if not (args.yes or confirm(f"Go back to {printable(path.name)}, with {held}?")):
            print("Nothing was changed.")
            return
        kept = restore(database, backup)
    print(f"You have {held}." + (f" The game that this replaced is kept as {kept}" if kept else ""))


def _describe_bankroll(database: Database) -> str:
    purse = Purse(database)
    return f"{chips_with_unit(purse.bankroll())} after {pluralise(purse.rounds(), 'round')}"
