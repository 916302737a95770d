"""The base class of the navigators, each of which opens the screens of one area."""

from collections.abc import Awaitable, Callable
from typing import Any

from textual.app import App

from tui_blackjack.play.common.player import Player
from tui_blackjack.ui.screen_stack import ScreenStack
from tui_blackjack.ui.screens.common.game_screen import GameScreen


class Navigator:
    """A namespace of Textual actions, such as "tours.open", so that no screen imports another area.

    Each screen is imported when it is opened, to keep start-up short.
    """

    def __init__(self, app: App[Any], player: Player, stack: ScreenStack) -> None:
        self.app, self.player, self.stack = app, player, stack

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Allow every action. Textual calls this on any action's target."""
        return True

    async def confirm_then(
        self, question: GameScreen | None, start: Callable[[], Awaitable[None]]
    ) -> None:
        """Show the question, which calls `start` itself; or, with none, start at once."""
        await (self.stack.show_only(question) if question else start())
