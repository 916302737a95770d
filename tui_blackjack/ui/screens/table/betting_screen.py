"""Changing the bet between rounds: by keys, by typing it, and with the mouse."""

from textual import events
from textual.content import Content

from tui_blackjack.engine.errors import IllegalMove, printable
from tui_blackjack.engine.money import CHIP, Cents, chips
from tui_blackjack.engine.side_bets import side_bet_at
from tui_blackjack.play.sitting import Sitting
from tui_blackjack.reports.count_text import FRESH_SHOE
from tui_blackjack.reports.side_bet_text import side_bet_news
from tui_blackjack.ui.keyboard import in_order, remappable
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen
from tui_blackjack.ui.screens.common.keyed_screen import redrawing
from tui_blackjack.ui.widgets.bet_line import TYPING_KEYS, TypedBet, dial
from tui_blackjack.ui.widgets.key_bar import Offer
from tui_blackjack.ui.widgets.line import ACCENT, clickable

_RIGHT_BUTTON = 3


class BettingScreen(FeltScreen):
    BINDINGS = [
        in_order("up", "step_bet(1)", "Bet", shown_as="↑↓"),
        in_order("down", "step_bet(-1)"),
        remappable("double_bet", "scale_bet(1)", "Double bet"),
        remappable("halve_bet", "scale_bet(-1)", "Halve bet"),
        remappable("super_match", "side_bet", "Side bet"),
        remappable("two_spots", "two_spots"),
        remappable("sit_out", "sit_out", "sit out"),
        remappable("fresh_shoe", "fresh_shoe", "fresh shoe"),
        *TYPING_KEYS,
    ]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting
        self.side_bet = side_bet_at(sitting.chosen_table.rules)
        self.typed = TypedBet()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "side_bet" and not self.side_bet:
            return False
        return super().check_action(action, parameters)

    def bet_line(self) -> Content:
        amount = f"{self.typed.text}_" if self.typed.text else chips(self.sitting.chips.bet)
        rules, stake = self.sitting.chosen_table.rules, self.sitting.chips.side_stake
        each = " a hand" if rules.hands * self.sitting.chips.spots > 1 else ""
        line = Content.assemble("Bet ", dial(amount, "↓", "↑", "step_bet"), each)
        if self.sitting.others:
            line += self._seat_keys()
        if not self.side_bet or (self.sitting.others and not stake):
            return line
        return Content.assemble(
            line + "     ",
            clickable(Content(f"{self.side_bet.title if stake else 'Side bet'} "), "side_bet"),
            dial(chips(stake), "←", "→", "step_side_stake") if stake else "off",
        )

    def _seat_keys(self) -> Content:
        """They work at any table, and are shown to a player who has asked for company."""
        rules, spots = self.sitting.chosen_table.rules, self.sitting.chips.spots
        offers = [self.offer("two_spots", "one spot" if spots > 1 else "two spots")] * (
            rules.hands == 1
        )
        offers += [self.offer("sit_out"), *[self.offer("fresh_shoe")] * bool(rules.penetration)]
        keys = (
            clickable(Content.assemble("   ", (key, ACCENT), f" {label}"), action)
            for key, label, action in offers
        )
        return Content.assemble(*keys)

    def betting_keys(self) -> list[Offer]:
        side_bet = [self.offer("side_bet")] if self.side_bet else []
        return [self.offer("go_on", "Deal"), self.offer("step_bet(1)"), *side_bet]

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
        if is_dial := action in ("step_bet", "step_side_stake"):
            self.act(f"{action}({direction})")
        return is_dial

    def on_paste(self, event: events.Paste) -> None:
        self.wake()
        if self.sitting.rounds.in_round:
            self.news = Content.styled("Only a bet can be pasted, between rounds.", "$error")
        else:
            self.typed.add(printable(event.text.strip()))
        self.redraw()

    @redrawing
    async def nothing_to_choose(self, direction: int) -> None:
        if not self.sitting.chips.side_stake:
            raise IllegalMove("the up and down arrows change the bet")
        await self.action_step_side_stake(direction)

    @redrawing
    async def action_step_side_stake(self, direction: int) -> None:
        held = self.sitting.chips
        held.set_bets(held.bet, held.side_stake + direction * CHIP)
        self._explain_side_bet()

    @redrawing
    async def action_side_bet(self) -> None:
        if self.typed.text:
            self.sitting.chips.set_bets(self.sitting.chips.bet, self.take_typed_bet())
        else:
            self.sitting.chips.toggle_side_bet()
        self._explain_side_bet()

    @redrawing
    async def action_two_spots(self) -> None:
        self.sitting.toggle_spots()

    @redrawing
    async def action_fresh_shoe(self) -> None:
        self.sitting.leave_for_a_fresh_shoe()
        self.news = Content.assemble((FRESH_SHOE, ACCENT), "\n", self.bet_line())

    def _explain_side_bet(self) -> None:
        if lines := side_bet_news(self.sitting):
            self.news = Content("\n").join([*map(Content, lines), self.bet_line()])

    @redrawing
    async def action_type(self, characters: str) -> None:
        self.sitting.rounds.check_between_rounds()
        self.typed.add(characters)

    @redrawing
    async def action_erase(self) -> None:
        self.typed.erase()

    @redrawing
    async def action_step_bet(self, direction: int) -> None:
        self.place_typed_bet()
        self.sitting.chips.step_bet(direction)

    @redrawing
    async def action_scale_bet(self, direction: int) -> None:
        if self.typed.text:
            raise IllegalMove("you are typing a bet: deal it, or drop it with Esc")
        self.sitting.chips.scale_bet(direction)

    @redrawing
    async def action_back(self) -> None:
        if self.typed.text:
            self.typed = TypedBet()
        else:
            await super().action_back()

    def take_typed_bet(self) -> Cents:
        if self.sitting.coach.checks.is_due:
            raise IllegalMove("answer the question first, with Enter")
        return self.typed.take()

    def place_typed_bet(self) -> None:
        if self.typed.text:
            self.sitting.chips.set_bets(self.take_typed_bet(), self.sitting.chips.side_stake)
