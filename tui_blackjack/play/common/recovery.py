"""Recovery from a saved game that is damaged, cannot be written, or is no longer wanted."""

from pathlib import Path

from tui_blackjack.play.common.player import Player
from tui_blackjack.store.backups import set_aside, start_afresh
from tui_blackjack.store.errors import DamagedError, StoreError


def try_again(player: Player) -> None:
    """Close the saved file, so that the next access reopens it."""
    player.database.close()


def play_unsaved(player: Player, error: StoreError) -> None:
    """Continue in memory, with what the file holds unless it is damaged."""
    player.database.continue_unsaved(keep=not isinstance(error, DamagedError))


def replace_damaged_file(player: Player) -> Path:
    """Start a new saved game, and return where the damaged one is kept."""
    return set_aside(player.database)


def reset(player: Player) -> Path | None:
    """Start afresh, and return the backup of the old game, if it was saved."""
    return start_afresh(player.database)
