"""Making a choice between two stops, in the same way for every front end."""

from tui_blackjack.engine import IllegalMove, chips, pluralise
from tui_blackjack.play.tour.controller import TourController
from tui_blackjack.play.tour.state import Stage
from tui_blackjack.play.tour.steps import STEP_SEPARATOR
from tui_blackjack.reports.tour.choices import ChoiceCard, choices_at, held_card

PASS, SELL = "Pass", "Sell a favour"


class ChoiceController:
    """The player's choice at a pick, the shop or a fork."""

    def __init__(self, tour: TourController) -> None:
        self._tour = tour
        self.wanted: ChoiceCard | None = None  # a favour that is waiting for a place
        self.is_selling = False

    @property
    def is_parting(self) -> bool:
        """Whether the choice is of a held favour to give up or to sell."""
        return bool(self.wanted) or self.is_selling

    @property
    def choices(self) -> list[ChoiceCard]:
        """The cards to choose from."""
        if not self.is_parting:
            return choices_at(self._tour.state)
        start = f"{self.wanted.step}{STEP_SEPARATOR}" if self.wanted else "sell "
        return [held_card(each, start + each.name) for each in self._tour.state.held.favours]

    @property
    def last_choice(self) -> str:
        """The label of what the number after the last card does, or "" if it does nothing."""
        state = self._tour.state
        if self.is_parting:
            return ""
        if state.stage is Stage.SHOP and state.config.sale_price and state.held.favours:
            return SELL
        return PASS if state.stage is Stage.PICK and state.config.may_pass else ""

    @property
    def may_leave(self) -> bool:
        return self.is_parting or self._tour.state.stage is Stage.SHOP

    @property
    def prompt(self) -> str:
        state = self._tour.state
        if self.wanted:
            return f"Which favour will you give up for {self.wanted.name} ({self.wanted.sign})?"
        if self.is_selling:
            return f"Which favour will you sell, for {pluralise(state.config.sale_price, 'coin')}?"
        if state.stage is Stage.SHOP:
            return f"The shop. You have {pluralise(state.held.coins, 'coin')}."
        if state.stage is Stage.ROAD:
            stake = chips(state.config.stop(state.number).stakes[0])
            return f"Which way, for stop {state.number + 1}? You will bet {stake} a hand."
        if not state.config.may_pass:
            return "Pick a favour. You keep it to the end."
        if state.is_retrying:
            return "Pick a favour, and then try again."
        is_second = 0 < len(state.picks) < state.config.first_picks
        return "Pick one more." if is_second else "Pick a favour."

    def keep_favours(self) -> None:
        """Go back from choosing a favour to part with."""
        self.wanted, self.is_selling = None, False

    def leave(self) -> None:
        """Keep the held favours if one was to be parted with, or else leave the shop."""
        if not self.is_parting:
            self._tour.go_on()
        self.keep_favours()

    def choose(self, number: int) -> None:
        """Choose a card by its number, from 1. A favour with no room for it becomes `wanted`."""
        state, choices = self._tour.state, self.choices
        last_choice = self.last_choice if number == len(choices) + 1 else ""
        if last_choice == PASS:
            self._tour.take("pass")
        elif last_choice == SELL:
            self.is_selling = True
        elif not 1 <= number <= len(choices):
            raise IllegalMove(f"choose by number, from 1 to {len(choices)}")
        elif (choice := choices[number - 1]).refusal:
            raise IllegalMove(choice.refusal)
        elif choice.is_a_favour and not self.is_parting and state.held.is_full(state.config):
            self.wanted = choice
        else:
            self.keep_favours()
            self._tour.take(choice.step)
