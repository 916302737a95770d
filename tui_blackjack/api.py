"""The public Python API, which docs/python.md describes. Import it from `tui_blackjack`."""

import os
from decimal import Decimal
from random import Random

from tui_blackjack.config.tables import find_table
from tui_blackjack.engine import (
    BadInput,
    Card,
    Cents,
    Hand,
    Move,
    Round,
    Table,
    chips,
    parse_chips,
    quoted,
    shuffled,
)
from tui_blackjack.engine.cards import format_cards, parse_cards
from tui_blackjack.engine.moves import parse_move, resolve_move
from tui_blackjack.engine.shoe import random_source, stacked
from tui_blackjack.engine.view import RoundOutcome
from tui_blackjack.strategy.advisor import advisor_for

_Amount = int | Decimal | str


def get_table(name: str | os.PathLike[str]) -> Table:
    """Return the table that a name, some rules in shorthand or a table file describes."""
    if not isinstance(name, str | os.PathLike):
        raise BadInput(f"a table is given by its name, its rules or its file, not {quoted(name)}")
    return find_table(os.fspath(name))


def house_edge(table: Table) -> float:
    """Return the share of the first bets that best play loses. It is negative if it wins."""
    return advisor_for(_checked(table).rules).solution.house_edge


def deal(
    table: Table,
    bet: _Amount | None = None,
    *,
    seed: int | Random | None = None,
    cards: str = "",
    bankroll: _Amount | None = None,
    side_bet: _Amount = 0,
) -> "DealtRound":
    """Deal a round from a full shoe, with any given `cards` on top.

    Amounts are in chips. The bet is on each hand, and is by default the table's lowest.
    """
    rules = _checked(table).rules
    if not isinstance(seed, int | Random | None):
        raise BadInput(f"a seed is a whole number or a random.Random, not {quoted(seed)}")
    if not isinstance(cards, str):
        raise BadInput(f'cards are text such as "5h Tc 6d", not {quoted(cards)}')
    source = seed if isinstance(seed, Random) else random_source(seed)
    top = list(stacked(rules, parse_cards(cards)))  # all are checked now, and not as they come
    round_ = Round(
        rules,
        parse_chips(rules.min_bet if bet is None else bet, "the bet"),
        shuffled(rules, source, top),
        None if bankroll is None else parse_chips(bankroll, "the bankroll"),
        parse_chips(side_bet, "the side bet"),
        quiet=True,
    )
    return DealtRound(round_)


class DealtRound:
    """A round that `deal` has dealt. It takes moves until it is over, and hides the hole card."""

    def __init__(self, round_: Round) -> None:
        self._round = round_

    def __repr__(self) -> str:
        hands = " and ".join(map(_hand_text, self.hands))
        return f"<{hands} against {_hand_text(self.dealer)}>"

    @property
    def hands(self) -> tuple[Hand, ...]:
        """The player's hands, from left to right."""
        return tuple(each.hand for each in self._round.hands)

    @property
    def active_hand(self) -> Hand | None:
        """The hand to be played now. None at insurance, at the switch and after the round."""
        view = self._round.view()
        return None if view.active is None else view.hands[view.active].hand

    @property
    def dealer(self) -> Hand:
        """The dealer's cards that are face up."""
        return self._round.dealer

    @property
    def up_card(self) -> Card:
        return self._round.up

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The moves that can be played now. There are none once the round is over."""
        return self._round.moves

    @property
    def is_over(self) -> bool:
        return self._round.outcome is not None

    @property
    def net(self) -> Decimal:
        """The chips won or lost, with any insurance and side bet. The round must be over."""
        return _in_chips(self._outcome().net)

    @property
    def hand_nets(self) -> tuple[Decimal, ...]:
        """The chips won or lost by each of `hands`. The round must be over."""
        self._outcome()
        return tuple(_in_chips(each.net) for each in self._round.hands)

    def play(self, move: Move | str) -> None:
        """Make a move. One that is refused leaves the round as it was."""
        self._round.play(resolve_move(parse_move(str(move)), self.legal_moves))

    def move_values(self) -> dict[Move, float]:
        """Return each legal move's expected value in bets, best first."""
        return dict(advisor_for(self._round.rules).move_values(self._round.position()))

    def best_move(self) -> Move:
        if self.is_over:
            raise BadInput("the round is over, so there is no move to make")
        return advisor_for(self._round.rules).best_move(self._round.position())

    def _outcome(self) -> RoundOutcome:
        if not self._round.outcome:
            raise BadInput(f"the round is not over: it waits for {' or '.join(self.legal_moves)}")
        return self._round.outcome


def _checked(table: object) -> Table:
    if not isinstance(table, Table):
        raise BadInput(f"{quoted(table)} is not a table: get one from get_table")
    return table


def _in_chips(amount: Cents) -> Decimal:
    return Decimal(chips(amount).replace(",", ""))


def _hand_text(hand: Hand) -> str:
    return f"{format_cards(hand.cards)} ({hand.total})"
