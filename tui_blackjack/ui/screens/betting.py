"""Changing the bet between rounds: by keys, by typing it, and with the mouse."""

from textual import events
from textual.content import Content

from tui_blackjack.engine.errors import IllegalMove, printable
from tui_blackjack.engine.money import Cents, chips
from tui_blackjack.play.sitting import Sitting
from tui_blackjack.ui.keyboard import in_order, remappable
from tui_blackjack.ui.screens.felt import FeltScreen, redrawing
from tui_blackjack.ui.widgets.bet_line import TYPING_KEYS, TypedBet, dial
from tui_blackjack.ui.widgets.key_bar import Offer

_RIGHT_BUTTON = 3


class BettingScreen(FeltScreen):
    BINDINGS = [
        in_order("up", "step_bet(1)", "Bet", shown_as="↑↓"),
        in_order("down", "step_bet(-1)"),
        remappable("double_bet", "scale_bet(1)", "Double bet"),
        remappable("halve_bet", "scale_bet(-1)", "Halve bet"),
        *TYPING_KEYS,
    ]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting
        self.typed = TypedBet()

    def bet_line(self) -> Content:
        amount = f"{self.typed.text}_" if self.typed.text else chips(self.sitting.bet)
        return Content.assemble("Bet ", dial(amount, "↓", "↑", "step_bet"))

    def betting_keys(self) -> list[Offer]:
        return [self.offer("go_on", "Deal"), self.offer("step_bet(1)")]

    def wake(self) -> None:
        super().wake()
        self.typed.next_key()

    def on_click(self, event: events.Click) -> None:
        if event.button == _RIGHT_BUTTON and self._turn_dial(event, -1):
            event.prevent_default()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._turn_dial(event, 1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._turn_dial(event, -1)

    def _turn_dial(self, event: events.MouseEvent, direction: int) -> bool:
        """Says whether the mouse is on a bet."""
        action = self.get_style_at(*event.screen_offset).meta.get("action", "").partition("(")[0]
        if is_dial := action in ("step_bet", "step_super_match"):
            self.act(f"{action}({direction})")
        return is_dial

    def on_paste(self, event: events.Paste) -> None:
        self.wake()
        if self.sitting.in_round:
            self.news = Content.styled("Only a bet can be pasted, between rounds.", "$error")
        else:
            self.typed.add(printable(event.text.strip()))
        self.redraw()

    @redrawing
    async def nothing_to_choose(self, direction: int) -> None:
        raise IllegalMove("the up and down arrows change the bet")

    @redrawing
    async def action_type(self, characters: str) -> None:
        self.sitting.check_between_rounds()
        self.typed.add(characters)

    @redrawing
    async def action_erase(self) -> None:
        self.typed.erase()

    @redrawing
    async def action_step_bet(self, direction: int) -> None:
        self.place_typed_bet()
        self.sitting.step_bet(direction)

    @redrawing
    async def action_scale_bet(self, direction: int) -> None:
        if self.typed.text:
            raise IllegalMove("you are typing a bet: deal it, or drop it with Esc")
        self.sitting.scale_bet(direction)

    @redrawing
    async def action_back(self) -> None:
        if self.typed.text:
            self.typed = TypedBet()
        else:
            await super().action_back()

    def take_typed_bet(self) -> Cents:
        if self.sitting.checks.is_due:
            raise IllegalMove("give the running count first, with Enter")
        return self.typed.take()

    def place_typed_bet(self) -> None:
        if self.typed.text:
            self.sitting.set_bets(self.take_typed_bet(), self.sitting.super_match)
