"""Changing the bet between rounds: by keys, by typing it, and with the mouse."""

from textual.content import Content

from tui_blackjack.engine import CHIP, Cents, IllegalMove, chips
from tui_blackjack.engine.side_bets import side_bet_at
from tui_blackjack.play.table.session import TableSession
from tui_blackjack.reports.table.remarks import side_bet_lines
from tui_blackjack.ui.keyboard import priority_binding, remappable_binding
from tui_blackjack.ui.widgets.bars import ACCENT, clickable
from tui_blackjack.ui.widgets.bet_line import TYPING_KEYS, TypedBet, dial
from tui_blackjack.ui.widgets.key_bar import KeyBar, KeyHint

BETTING_KEYS = [
    priority_binding("up", "step_bet(1)", "Bet", shown_as="↑↓"),
    priority_binding("down", "step_bet(-1)"),
    remappable_binding("double_bet", "scale_bet(1)", "Double bet"),
    remappable_binding("halve_bet", "scale_bet(-1)", "Halve bet"),
    remappable_binding("super_match", "side_bet", "Side bet"),
    remappable_binding("two_spots", "two_spots"),
    remappable_binding("sit_out", "sit_out", "sit out"),
    remappable_binding("fresh_shoe", "fresh_shoe", "new shuffle"),
    *TYPING_KEYS,
]


class BetControls:
    """The bet line, keys and buttons that are shown between rounds, and what they do."""

    def __init__(self, session: TableSession, keys: KeyBar) -> None:
        self._session, self._chips, self._offer = session, session.chips, keys.offer
        self._rules = session.chosen_table.rules
        self.side_bet = side_bet_at(self._rules)
        self.typed = TypedBet()

    def line(self) -> Content:
        """Return the line with the bet and the side bet, and their clickable arrows."""
        amount = f"{self.typed.text}_" if self.typed.text else chips(self._chips.bet)
        each = " a hand" if self._rules.hands * self._chips.spots > 1 else ""
        line = Content.assemble("Bet ", dial(amount, "↓", "↑", "step_bet"), each)
        stake = self._chips.side_stake
        if self._session.others:
            line += self._seat_keys()
        if not self.side_bet or (self._session.others and not stake):
            return line
        return Content.assemble(
            line + "     ",
            clickable(Content(f"{self.side_bet.title if stake else 'Side bet'} "), "side_bet"),
            dial(chips(stake), "←", "→", "step_side_stake") if stake else "off",
        )

    def keys(self) -> list[KeyHint]:
        side_bet = [self._offer("side_bet")] if self.side_bet else []
        return [self._offer("go_on", "Deal"), self._offer("step_bet(1)"), *side_bet]

    def buttons(self) -> list[KeyHint]:
        offer = self._offer
        return [offer("scale_bet(-1)"), offer("go_on", "Deal"), offer("scale_bet(1)")]

    def place_typed_bet(self) -> None:
        """Make the typed amount the bet, if one has been typed."""
        if self.typed.text:
            self._chips.set_bets(self._take_typed(), self._chips.side_stake)

    def scale(self, direction: int) -> None:
        """Double the bet if `direction` is 1, or halve it if -1."""
        if self.typed.text:
            raise IllegalMove("you are typing a bet: deal it, or drop it with Esc")
        self._chips.scale_bet(direction)

    def toggle_side_bet(self) -> Content:
        """Toggle the side bet, or set it to the typed amount. Return any message about it."""
        if self.typed.text:
            self._chips.set_bets(self._chips.bet, self._take_typed())
        else:
            self._chips.toggle_side_bet()
        return self._side_bet_message()

    def step_side_stake(self, direction: int) -> Content:
        """Change the side bet by one chip. Return any message about it."""
        self._chips.set_bets(self._chips.bet, self._chips.side_stake + direction * CHIP)
        return self._side_bet_message()

    def _side_bet_message(self) -> Content:
        lines = side_bet_lines(self._session)
        return Content("\n").join([*map(Content, lines), self.line()] if lines else [])

    def _take_typed(self) -> Cents:
        if self._session.coach.checks.is_due:
            raise IllegalMove("answer the question first, with Enter")
        return self.typed.take()

    def _seat_keys(self) -> Content:
        """Return the keys for two spots, sitting out and a fresh shoe.

        They work at any table, but are shown only when there are other players.
        """
        spots = self._offer(
            "two_spots", "play one hand" if self._chips.spots > 1 else "play two hands"
        )
        offers = [spots] if self._rules.hands == 1 else []
        offers.append(self._offer("sit_out"))
        if self._rules.penetration:
            offers.append(self._offer("fresh_shoe"))
        keys = (
            clickable(Content.assemble("   ", (key, ACCENT), f" {label}"), action)
            for key, label, action in offers
        )
        return Content.assemble(*keys)
