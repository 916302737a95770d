"""What to do when the saved file cannot be used."""

from tui_blackjack.engine import sentence
from tui_blackjack.store.backups import set_aside
from tui_blackjack.store.database import Database
from tui_blackjack.store.faults import Damaged, StoreFault
from tui_blackjack.ui.screens.common.menu_screen import Choice, ChoiceScreen


class FaultScreen(ChoiceScreen):
    """The cursor starts on the harmless answer, because a player may be pressing Space."""

    NUMBERED = False  # a digit may be the rest of a bet that was being typed

    def __init__(self, fault: StoreFault, database: Database) -> None:
        self._database = database
        self._damaged = isinstance(fault, Damaged)
        again = Choice("Try again", "Once you have put it right.", "back")
        unsaved = "The file stays as it is, and nothing more is saved."
        choices = [again, Choice("Play unsaved", unsaved, "unsaved")]
        if self._damaged:
            aside = "It is kept under another name, and you start anew."
            choices.append(Choice("Set the file aside", aside, "set_aside"))
        super().__init__("The game cannot be saved", sentence(fault), choices)

    async def action_back(self) -> None:
        self._database.close()
        await self.app.run_action("begin")

    async def action_unsaved(self) -> None:
        self._database.go_on_unsaved(keep=not self._damaged)
        await self.app.run_action("begin")

    async def action_set_aside(self) -> None:
        app, kept = self.app, set_aside(self._database)
        await app.run_action("begin")
        app.notify(f"The damaged file is now {kept.name}.")
