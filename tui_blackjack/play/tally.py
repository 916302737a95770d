"""How the rounds of a sitting have gone."""

from typing import NamedTuple

from tui_blackjack.engine.hands import Hand
from tui_blackjack.engine.money import Cents
from tui_blackjack.engine.view import View

_KEPT = 40


class Played(NamedTuple):
    hands: tuple[Hand, ...]
    dealer: Hand
    net: Cents


class Tally(NamedTuple):
    won: int = 0
    even: int = 0
    lost: int = 0
    net: Cents = 0
    latest: tuple[Played, ...] = ()  # the newest first

    def plus(self, view: View) -> "Tally":
        assert view.outcome
        net = view.outcome.net
        played = Played(tuple(each.hand for each in view.hands), view.dealer, net)
        counts = self.won + (net > 0), self.even + (net == 0), self.lost + (net < 0)
        return Tally(*counts, self.net + net, (played, *self.latest)[:_KEPT])
