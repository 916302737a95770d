import os
from argparse import Namespace
from contextlib import closing, suppress

from tui_blackjack.engine.figures import counted
from tui_blackjack.engine.money import chips
from tui_blackjack.store.backups import start_afresh
from tui_blackjack.store.database import Database, saved_file
from tui_blackjack.store.purse import Purse


def run(args: Namespace) -> None:
    if not os.path.lexists(saved_file()):
        print("Nothing is saved yet.")
        return
    with closing(Database(saved_file())) as database:
        purse = Purse(database)
        rounds = counted(purse.rounds(), "round")
        answer = "yes" if args.yes else ""
        with suppress(EOFError):
            answer = answer or input(
                f"You have {chips(purse.bankroll())} chips after {rounds}. "
                "Start afresh, practice and drills too? [y/N] "
            )
        if answer.strip().lower() in ("y", "yes"):
            print(f"Started afresh. The old file is kept as {start_afresh(database)}")
        else:
            print("Nothing was changed.")
