"""What to do when the saved file cannot be used."""

from collections.abc import Iterable

from rich.text import Text
from textual import events

from tui_blackjack.engine.figures import sentence
from tui_blackjack.store.database import Damaged, StoreFault
from tui_blackjack.ui.screens.lists import MOVE, Choice, ChoicePage
from tui_blackjack.ui.screens.page import QUIT
from tui_blackjack.ui.widgets.bars import Key


class FaultPage(ChoicePage):
    """The cursor starts on the harmless answer, because a player may be pressing Space."""

    NUMBERED = False

    def __init__(self, fault: StoreFault) -> None:
        self._damaged = isinstance(fault, Damaged)
        choices = [
            Choice("Try again", "Once you have put it right.", self._try_again),
            Choice(
                "Play unsaved", "The file stays as it is, and nothing more is saved.", self._unsaved
            ),
        ]
        if self._damaged:
            aside = "It is kept under another name, and you start anew."
            choices.append(Choice("Set the file aside", aside, self._set_aside))
        super().__init__("The game cannot be saved", sentence(fault), choices)

    def keys(self) -> Iterable[Key]:
        return Key("Enter", "Choose", "choose"), MOVE, QUIT

    def takes_text(self, event: events.Key) -> bool:
        """Digits may be the rest of a bet that was being typed."""
        return event.key.isdigit()

    async def action_back(self) -> None:
        await self._try_again()

    async def _try_again(self) -> None:
        self.game.player.database.close()
        await self.game.start_over()

    async def _unsaved(self) -> None:
        self.game.player.database.go_on_unsaved(keep=not self._damaged)
        await self.game.start_over()

    async def _set_aside(self) -> None:
        kept = self.game.player.database.set_aside()
        await self.game.start_over()
        self.game.page.notice = Text(f"The damaged file is now {kept.name}.", "accent")
