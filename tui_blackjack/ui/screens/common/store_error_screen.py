"""What to do when the saved file cannot be used."""

from tui_blackjack.engine import sentence
from tui_blackjack.play.common import recovery
from tui_blackjack.play.common.player import Player
from tui_blackjack.store.errors import DamagedError, StoreError
from tui_blackjack.ui.screens.common.menu_screen import ChoiceScreen, MenuChoice


class StoreErrorScreen(ChoiceScreen):
    """The choices after a store error: try again, play unsaved, or set a damaged file aside.

    The cursor starts on the harmless answer, because a player may be pressing Space.
    """

    NUMBERED = False  # a digit may be the rest of a bet that was being typed

    def __init__(self, error: StoreError, player: Player) -> None:
        self._store_error, self._player = error, player
        again = MenuChoice("Try again", "Once you have put it right.", "back")
        unsaved = "The file stays as it is, and nothing more is saved."
        choices = [again, MenuChoice("Play unsaved", unsaved, "unsaved")]
        if isinstance(error, DamagedError):
            aside = "It is kept under another name, and you start anew."
            choices.append(MenuChoice("Set the file aside", aside, "set_aside"))
        super().__init__("The game cannot be saved", sentence(error), choices)

    async def action_back(self) -> None:
        recovery.try_again(self._player)
        await self.app.run_action("begin")

    async def action_unsaved(self) -> None:
        recovery.play_unsaved(self._player, self._store_error)
        await self.app.run_action("begin")

    async def action_set_aside(self) -> None:
        app = self.app
        kept = recovery.replace_damaged_file(self._player)
        await app.run_action("begin")
        app.notify(f"The damaged file is now {kept.name}.")
