"""Short messages, and refusals."""

from collections.abc import Mapping
from typing import Any

from textual.actions import ActionParseResult
from textual.dom import DOMNode

from tui_blackjack.engine.errors import BadInput, sentence
from tui_blackjack.ui.sturdy_app import SturdyApp


class ToastingApp(SturdyApp):
    _has_toast = False

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Any action may be refused."""
        if self._has_toast and action != "ignore":
            self._has_toast = False
            self.clear_notifications()
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except BadInput as refusal:
            self.refuse(refusal)
        return True

    def notify(self, message: str, **options: Any) -> None:
        """One at a time, until the next action; and never markup, as it may quote a player."""
        self.clear_notifications()
        self._has_toast = True
        options["markup"] = False
        super().notify(message, **options)

    def refuse(self, refusal: BadInput) -> None:
        self.notify(sentence(refusal), severity="error")

    def action_ignore(self) -> None:
        """Shift alone is not a key press."""
