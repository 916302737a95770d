"""A player's chips at a table: the bankroll, the next bets, and running out."""

from contextlib import suppress

from tui_blackjack.engine import CHIP, Cents, IllegalMove, Rules, Table
from tui_blackjack.engine.bets import check_bets, least_stake, nearest_bet, scaled_bet, stepped_bet
from tui_blackjack.engine.seating import rules_for_spots
from tui_blackjack.play.common.round_controller import RoundController
from tui_blackjack.play.counting.card_counter import CardCounter, Wager
from tui_blackjack.play.records.review import BankrollLoss, bankroll_loss
from tui_blackjack.store.errors import UnwritableError
from tui_blackjack.store.preferences import FIRST_BET, Preferences, bet_at, side_stake_at
from tui_blackjack.store.purse import STARTING_CHIPS, Purse


class PlayerChips:
    """The player's bankroll and next bets at one table, kept within its limits."""

    bankroll: Cents  # with any that are staked
    bet_was_lowered: bool
    recent_loss: BankrollLoss | None

    def __init__(
        self,
        purse: Purse,
        table: Table,
        rounds: RoundController,
        counter: CardCounter | None,
        spots: int = 1,
    ) -> None:
        self._purse = purse
        self._table_rules = table.rules
        self._rounds = rounds
        self._counter = counter
        self.spots = spots
        self._preferences = Preferences(purse.database)
        self._saved_bet = bet_at(table.name, purse.name)
        self._saved_side_stake = side_stake_at(table.name, purse.name)
        self.bet = counter.unit if counter else self._preferences[self._saved_bet]
        self.side_stake: Cents = self._preferences[self._saved_side_stake]

    @property
    def _rules(self) -> Rules:
        return rules_for_spots(self._table_rules, self.spots)

    @property
    def broke(self) -> bool:
        """Whether the player is between rounds and cannot cover the minimum bet."""
        return not self._rounds.in_round and self.bankroll < least_stake(self._rules)

    @property
    def can_take_new_chips(self) -> bool:
        """Whether the player may take new chips."""
        return self.broke

    @property
    def on_offer(self) -> Cents:
        """The new chips offered: the starting amount, or the multiple that the table needs."""
        return -((self.bankroll - least_stake(self._rules)) // STARTING_CHIPS) * STARTING_CHIPS

    @property
    def available_for_hands(self) -> Cents:
        """The bankroll less the side bet."""
        return self.bankroll - self.side_stake

    def set_bets(self, bet: Cents, side_stake: Cents) -> None:
        self._rounds.check_between_rounds()
        self.bankroll = self._purse.bankroll()
        check_bets(self._rules, bet, side_stake, self.bankroll)
        self._remember_bets(bet, side_stake)
        self.bet, self.side_stake = bet, side_stake
        self.bet_was_lowered = False

    def set_spots(self, spots: int) -> None:
        self._rounds.check_between_rounds()
        check_bets(
            rules_for_spots(self._table_rules, spots), self.bet, self.side_stake, self.bankroll
        )
        self._remember_spots(spots)
        self.spots = spots

    def _remember_bets(self, bet: Cents, side_stake: Cents) -> None:
        with self._purse.database.transaction():
            self._preferences[self._saved_side_stake] = side_stake
            if not self._counter:  # a ramp's bets should not carry over to the next session
                self._preferences[self._saved_bet] = bet

    def _remember_spots(self, spots: int) -> None:
        """Do nothing, since an ordinary session saves its spots when it deals."""

    def toggle_side_bet(self) -> None:
        self.set_bets(self.bet, 0 if self.side_stake else CHIP)

    def step_bet(self, direction: int) -> None:
        """Move the bet one step up or down. A counter's bet moves along their ramp."""
        if not self._counter:
            bet = stepped_bet(self._rules, self.bet, direction, self.available_for_hands)
            self.set_bets(bet, self.side_stake)
            return
        self._rounds.check_between_rounds()
        now = Wager(self.bet, self.spots)
        bet, spots = self._counter.next_wager(
            self._table_rules, now, direction, self.available_for_hands
        )
        if any(each.spots > 1 for each in self._counter.ramp.bets):
            self.spots = spots
        self.set_bets(bet, self.side_stake)

    def scale_bet(self, direction: int) -> None:
        self.set_bets(
            scaled_bet(self._rules, self.bet, direction, self.available_for_hands), self.side_stake
        )

    def take_new_chips(self) -> None:
        self._rounds.check_between_rounds()
        with self._rounds.transaction():
            self.bankroll = self._purse.bankroll()
            if not self.broke:
                raise IllegalMove("you have enough chips for this table")
            self._purse.add_chips(self.on_offer)
            self._preferences[self._saved_bet] = FIRST_BET
        self.bet = self._counter.unit if self._counter else FIRST_BET
        self._rounds.resume()  # which clears the round that lost the last ones
        self.catch_up()

    def catch_up(self) -> None:
        """Reload the bankroll, bring the next bets within it and the limits, and save them."""
        self.bankroll = self._purse.bankroll()
        if self.bankroll < least_stake(self._rules):
            self.spots = 1
        old_bet, old_side_stake = self.bet, self.side_stake
        self.bet = nearest_bet(self._rules, self.bet, self.bankroll)
        self.bet_was_lowered = self.bet < old_bet
        try:
            check_bets(self._rules, self.bet, self.side_stake, self.bankroll)
        except IllegalMove:
            self.side_stake = 0
        if (self.bet, self.side_stake) != (old_bet, old_side_stake):
            with suppress(UnwritableError):  # the next deal reports that
                self._remember_bets(self.bet, self.side_stake)
        self.recent_loss = bankroll_loss(self._purse) if self.broke else None
