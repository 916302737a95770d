"""Screens that offer a list to choose from."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from tui_blackjack.engine import Table
from tui_blackjack.ui.keyboard import priority_binding
from tui_blackjack.ui.screens.common.game_screen import GameScreen

NUMBER_KEYS: list[BindingType] = [priority_binding(str(n), f"pick({n})") for n in range(1, 10)]
CHOOSING_KEY = priority_binding("enter,space", "choose", "Choose")
_MOST_SPACED = 6  # choices, that fit with a line between them


class Menu(OptionList, inherit_bindings=False):
    """A list of options with priority bindings, which leaves Enter to its screen.

    Its keys must be handled in order, since the next key may sit down at a table.
    """

    BINDINGS = [
        replace(binding, priority=True)
        for binding in Binding.make_bindings(OptionList.BINDINGS)
        if binding.action != "select"
    ]

    def on_mount(self) -> None:
        self.screen.set_focus(self, scroll_visible=False)
        self.call_after_refresh(self.scroll_to_highlight)

    def on_option_list_option_selected(self) -> None:
        self.query_ancestor(GameScreen).act("choose")


class MenuChoice(NamedTuple):
    """One answer on a `ChoiceScreen`."""

    label: str
    detail: str
    action: str


class ChoiceScreen(GameScreen):
    """A question with a few answers."""

    DEFAULT_CSS = """
    ChoiceScreen {
        .question { padding: 1; text-style: bold; }
        &.tall .column { align-vertical: middle; }
        Menu { height: auto; }
        Menu > .option-list--separator { color: transparent; }
    }
    """
    BINDINGS = [CHOOSING_KEY, *NUMBER_KEYS]
    NUMBERED = True
    relisted: Callable[[], Sequence[MenuChoice]] | None = None  # if they change while it is covered

    def __init__(
        self, title: str, question: str, choices: Sequence[MenuChoice], table: Table | None = None
    ) -> None:
        super().__init__(title, table=table)
        self.menu = Menu()
        self.question = Static(question, classes="question", markup=False)
        self.offer(choices)

    def offer(self, choices: Sequence[MenuChoice], highlighted: int = 0) -> None:
        """Replace the choices."""
        self.choices = choices
        self.menu.clear_options()
        for number, (label, detail, _) in enumerate(choices, 1):
            key = number if self.NUMBERED else " "
            text = Content.assemble((f" {key}  {label}\n", "bold"), (f"    {detail}", "dim"))
            self.menu.add_options([text, None] if len(choices) <= _MOST_SPACED else [text])
        self.menu.highlighted = highlighted

    def on_screen_resume(self) -> None:
        if self.relisted:
            self.act("relist")

    def action_relist(self) -> None:
        assert self.relisted
        self.offer(self.relisted(), self.menu.highlighted or 0)

    def body(self) -> ComposeResult:
        yield Vertical(self.question, self.menu, classes="column")

    async def action_pick(self, number: int) -> None:
        if self.NUMBERED and number <= len(self.choices):
            self.menu.highlighted = number - 1
            await self.action_choose()

    async def action_choose(self) -> None:
        await self.app.run_action(self.choices[self.menu.highlighted or 0].action, self)


class ConfirmScreen(ChoiceScreen):
    """A yes-or-no question that calls `then` on yes. The cursor starts on no."""

    def __init__(
        self, title: str, question: str, yes: str, then: Callable[[], Awaitable[object]]
    ) -> None:
        no = MenuChoice("No", "Keep everything as it is.", "back")
        super().__init__(title, question, [no, MenuChoice(yes, "", "yes")])
        self._then = then

    async def action_yes(self) -> None:
        if len(self.app.screen_stack) > 2:  # it is on top of the screen that asked
            await self.app.pop_screen()
        await self._then()
