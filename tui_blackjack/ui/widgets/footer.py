"""The keys, on every screen but the felt's."""

from textual import widgets
from textual.app import ComposeResult


class Footer(widgets.Footer):
    """A footer that is rebuilt only when its keys have changed.

    Textual's own is rebuilt whenever they might have.
    """

    DEFAULT_CSS = """
    Footer.-compact {
        padding: 0 1;
        FooterKey { margin-right: 2; }
        FooterKey.-command-palette { margin-right: 0; border-left: none; }
    }
    """

    def __init__(self) -> None:
        super().__init__(compact=True)
        self._shown: object = None

    def compose(self) -> ComposeResult:
        for key in super().compose():
            yield key.add_class("-compact", update=False)  # or each is styled again once mounted

    async def recompose(self) -> None:
        if not (self.is_attached and self.screen.is_active):
            return
        bindings = self.screen.active_bindings.values()
        shown = [(each.binding, each.enabled) for each in bindings if each.binding.show]
        if shown != self._shown:
            self._shown = shown
            await super().recompose()
