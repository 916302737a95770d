from argparse import Namespace
from contextlib import suppress

from tui_blackjack.engine.figures import counted
from tui_blackjack.engine.money import chips
from tui_blackjack.play.player import saved_player


def run(args: Namespace) -> None:
    with saved_player() as player:
        if not player.is_saved:
            print("Nothing is saved yet.")
            return
        purse = player.purse()
        rounds = counted(purse.rounds(), "round")
        answer = "yes" if args.yes else ""
        with suppress(EOFError):
            answer = answer or input(
                f"You have {chips(purse.bankroll())} chips after {rounds}. "
                "Start afresh, practice and drills too? [y/N] "
            )
        if answer.strip().lower() in ("y", "yes"):
            print(f"Started afresh. The old file is kept as {player.database.start_afresh()}")
        else:
            print("Nothing was changed.")
