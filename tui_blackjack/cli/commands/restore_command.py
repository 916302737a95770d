from argparse import Namespace
from contextlib import closing

from tui_blackjack.cli.lines import confirmed
from tui_blackjack.engine.errors import printable
from tui_blackjack.engine.figures import number_of
from tui_blackjack.engine.money import chips
from tui_blackjack.store.backups import find_backup, read_backup, restore
from tui_blackjack.store.database import Database, saved_file
from tui_blackjack.store.purse import Purse


def run(args: Namespace) -> None:
    path = find_backup(args.file)
    with closing(read_backup(path)) as backup, closing(Database(saved_file())) as database:
        purse = Purse(backup)
        held = f"{chips(purse.bankroll())} chips after {number_of(purse.rounds(), 'round')}"
        if not (args.yes or confirmed(f"Go back to {printable(path.name)}, with {held}?")):
            print("Nothing was changed.")
            return
        kept = restore(database, backup)
    print(f"You have {held}." + (f" The game that this replaced is kept as {kept}" if kept else ""))
