"""A counter's bankroll over many seeded trips down model shoes, as in docs/mathematics.md."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from math import exp
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tui_blackjack.solver.calculation.arrays import Floats
from tui_blackjack.solver.calculation.walk import WalkResults, summarise_walks

_MOST_ROUNDS = 1_500_000  # of all the shoes together
_MOST_SHOES = 60_000
_CUTS = 4  # shoes from one shuffle, which is the slow step
_TILTS = np.linspace(-2, 2, 801)
_TAIL = 200  # the worst trips: too few to count, so a curve is fitted to them


class ModelBet(NamedTuple):
    """The bet at one true count, and its expected result."""

    true_count: int
    units: float  # on each hand
    mean: float  # of a round's result, for a bet of one


class ModelShoe(NamedTuple):
    """A shoe as the model sees it: each card's count tag, and where each round starts."""

    tags: Sequence[float]  # of every card
    depths: Sequence[int]  # the cards dealt before each round, and after the last
    hands: int
    deck: int  # the cards in one
    start: float | None  # of a running count that the bets go by; None for a true count
    middle: float  # of the true counts that are rounded to a whole one, beyond it


class _Stretch(NamedTuple):
    """The results of some rounds from the top of a shoe, with a value for each trip."""

    net: Floats
    spare: Floats  # the least that sees it through, beyond one unit on each hand
    mean: float


class ModelTrips:
    """A counter's TripDistribution, from simulated shoes.

    Amounts are in betting units. `mean` is what an average round wins in the long run.
    """

    def __init__(
        self,
        shoe: ModelShoe,
        counts: Sequence[ModelBet],
        results: Mapping[float, float],
        mean: float,
    ) -> None:
        self._source = np.random.default_rng(0)
        units, means, shifts = self._deal_shoes(shoe, counts)
        means += (mean - np.einsum("ij,ij", units, means) / units.size) / units.mean()
        self._means = (np.einsum("ij,ij->i", units, means) / units.shape[1]).cumsum().tolist()
        means += shifts
        self._hands = shoe.hands
        self._units = units
        self._nets = self._sample_results(results, means)
        self._stretches = {len(units): self._whole_shoe()}

    def expected(self, rounds: int) -> float:
        return self._stretch(rounds).mean

    def deviation(self, rounds: int) -> float:
        return float(self._stretch(rounds).net.std())

    def quantile(self, rounds: int, share: float) -> float:
        return float(np.quantile(self._stretch(rounds).net, share, method="inverted_cdf"))

    def chance_ahead(self, rounds: int) -> float:
        return float((self._stretch(rounds).net > 1e-9).mean())

    def ruin(self, rounds: int, spare: float) -> float:
        """Return the chance of running out, with an exponential curve fitted to the worst trips.

        A real tail is thinner, so it errs on the safe side.
        """
        falls = self._stretch(rounds).spare
        worst = np.partition(falls, -_TAIL)[-_TAIL:]
        share = float((falls > min(spare, worst[0]) + 1e-9).mean())
        if spare <= worst[0] or not share:
            return share
        return share * exp((worst[0] - spare) / (worst[worst > worst[0]] - worst[0]).mean())

    def stopping(self, moments: Collection[int], spare: float) -> list[WalkResults]:
        """Return the results after each number of rounds, for a player who stops on running out.

        Such a player is left with half of the least that a round takes.
        """

        def ends(trips: _Stretch) -> WalkResults:
            lasts = trips.spare <= spare + 1e-9
            nets = np.where(lasts, trips.net, -spare - self._hands / 2).clip(-spare - self._hands)
            found = summarise_walks(np.sort(nets), np.full(len(nets), 1 / len(nets)))
            luck = trips.net.mean() - trips.mean  # of the sample, which is known
            return found._replace(expected=float(found.expected - luck * lasts.mean()))

        return [ends(self._stretch(rounds)) for rounds in moments]

    def _deal_shoes(
        self, shoe: ModelShoe, counts: Sequence[ModelBet]
    ) -> tuple[Floats, Floats, Floats]:
        """Return by round and shoe: the bet, its mean result, and the shift from its own cards."""
        halves = self._halves_dealt(shoe)
        before = halves.cumsum(axis=0, dtype=np.int16) - halves
        # All that follows from a count is worked out once, for each round and running count.
        running = np.arange(before.min(), before.max() + 1) / 2
        places = before + (np.arange(len(halves)) * len(running) - before.min())[:, None]
        depths = np.array(shoe.depths)[:, None]
        drift = np.mean(shoe.tags)  # not zero for an unbalanced count
        exact = (running - drift * depths[:-1]) * shoe.deck / (len(shoe.tags) - depths[:-1])
        counted = exact + 0.5 - shoe.middle if shoe.start is None else running + shoe.start
        true_counts, units, means = np.array(counts).T
        band = np.digitize(np.broadcast_to(counted, exact.shape), true_counts[1:]).ravel()
        times = np.bincount(places.ravel(), minlength=exact.size)
        met = np.bincount(band, times, len(counts))
        middles = np.bincount(band, times * exact.ravel(), len(counts))[met > 0] / met[met > 0]
        # High cards win the round that they fall in, so a bankroll sinks as the bets grow.
        at, edges = (true_counts, means) if shoe.start is None else (middles, means[met > 0])
        gain = np.polyfit(at, edges, 1)[0]
        shifts = (gain * (drift * shoe.deck - exact)).take(places)
        shifts -= halves * (gain * shoe.deck / 2 / np.diff(depths, axis=0))
        means = np.interp(exact, np.sort(middles), means[met > 0])
        return units[band].take(places), means.take(places), shifts

    def _halves_dealt(self, shoe: ModelShoe) -> NDArray[np.int16]:
        """Shuffle the shoes, and return twice the sum of each round's tags, by round and shoe."""
        shoes = min(_MOST_ROUNDS // (len(shoe.depths) - 1), _MOST_SHOES)
        cards = np.tile(np.multiply(shoe.tags, 2).astype(np.int8), (shoes // _CUTS, 1))
        cards = self._source.permuted(cards, axis=1).T
        cuts = [np.roll(cards, cut * len(shoe.tags) // _CUTS, axis=0) for cut in range(_CUTS)]
        cards = np.ascontiguousarray(np.concatenate(cuts, axis=1))
        rounds = pairwise(shoe.depths)
        return np.array([cards[start:end].sum(axis=0, dtype=np.int16) for start, end in rounds])

    def _sample_results(self, results: Mapping[float, float], means: Floats) -> Floats:
        """Sample each round's net from `results`, exponentially tilted to that round's mean."""
        nets = np.array(list(results))
        chances = np.array(list(results.values())) * np.exp(np.outer(_TILTS, nets))
        chances /= chances.sum(axis=1, keepdims=True)
        tilted = chances @ nets
        ends = chances.cumsum()
        drawn = np.empty_like(means)
        for round_, wanted in enumerate(means):  # one at a time is quicker: it fits the cache
            rows = np.rint(np.interp(wanted, tilted, np.arange(len(_TILTS))))
            places = np.searchsorted(ends, rows + self._source.random(len(rows)))
            drawn[round_] = nets[places % len(nets)]
        return drawn

    def _stretch(self, rounds: int) -> _Stretch:
        if rounds not in self._stretches:
            make = self._last_shoe if rounds < len(self._units) else self._join_stretches
            self._stretches[rounds] = make(rounds)
        return self._stretches[rounds]

    def _last_shoe(self, rounds: int) -> _Stretch:
        """Return the results of a trip's last, partial shoe, working back from the last bet.

        A player who is short of a bet stakes what is left.
        """
        hands = self._hands
        units = self._units[:rounds]
        nets = self._nets[:rounds]
        needed = np.full(units.shape[1], float(hands))
        for bet, net in zip(units[-2::-1], nets[-2::-1], strict=True):
            in_full = needed - bet * net
            all_in = needed / np.maximum(1 + net / hands, 1e-9)
            needed = np.where(in_full >= bet * hands, in_full, all_in).clip(hands)
        return _Stretch((units * nets).sum(axis=0), needed - hands, self._means[rounds - 1])

    def _whole_shoe(self) -> _Stretch:
        """Return the results of one whole shoe that is not the trip's last.

        With more to come, staking what is left is much like being out with under half a bet.
        """
        won = self._units * self._nets
        spare = (self._hands * (self._units - 1) / 2 + won - won.cumsum(axis=0)).max(axis=0)
        # The shoes' own luck would add up over a long trip. Whole units keep a tie a tie.
        net = won.sum(axis=0)
        mean = self._means[-1]
        luck = np.floor(net.mean() - mean + np.linspace(0, 1, len(net), endpoint=False))
        return _Stretch(net - luck, spare, mean)

    def _join_stretches(self, rounds: int) -> _Stretch:
        """Build trips of many shoes by pairing two shorter trips at random."""
        a_shoe = len(self._units)
        start = a_shoe * 2 ** (((rounds - 1) // a_shoe).bit_length() - 1)
        first, rest = self._stretch(start), self._stretch(rounds - start)
        partners = np.random.default_rng(rounds).permutation(len(first.net))
        spare = np.maximum(first.spare, rest.spare[partners] - first.net)
        return _Stretch(first.net + rest.net[partners], spare, first.mean + rest.mean)
