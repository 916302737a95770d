"""What some hours at a table may cost, and how much to bring."""

from bisect import bisect_left
from collections.abc import Callable, Collection
from contextlib import suppress
from math import floor
from typing import TYPE_CHECKING, NamedTuple, Protocol

from tui_blackjack.engine import CHIP, BadInput, Cents, IllegalMove, Rules, parse_chips, quoted
from tui_blackjack.engine.amounts import MOST_CHIPS
from tui_blackjack.engine.bets import USUAL_PACE, check_bets
from tui_blackjack.engine.seating import Seating, usual_pace
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.flat_trips import DiffusionModel, RandomWalkModel

if TYPE_CHECKING:
    from tui_blackjack.solver.calculation.walk import WalkResults

USUAL_RISK = 5  # percent
_MOST_HOURS = 10_000
MOST_HOURS_TO_RUIN = 1_000  # hours
_MOST_PACE = 1_000
_LEAST_RISK = 0.000_001  # percent
_NO_RISK = 1e-7
_CHECKPOINTS = 20  # at which a trip's likely range is found
# Up to here the bankroll is followed round by round. Beyond, it is as good as a Brownian motion.
MOST_ROUNDS_WALKED = 3_000


class Trip(NamedTuple):
    """A planned casino trip: its table, bet, length and bankroll."""

    rules: Rules
    bet: Cents  # on each hand
    hours: float
    rounds: int
    bankroll: Cents | None
    risk: float  # the chance of ruin that the player will accept
    others: int | None = None  # players, if that was said
    pace: float = USUAL_PACE  # rounds an hour

    def lasting(self, hours: float) -> "Trip":
        """Return the same trip with another length."""
        return self._replace(hours=hours, rounds=round(hours * self.pace))


class LikelyRange(NamedTuple):
    """The expected result of a trip, and the range that two thirds of trips end in.

    A sixth of all trips are below `low`, and a sixth above `high`.
    """

    low: Cents
    expected: Cents
    high: Cents


class TripOutlook(NamedTuple):
    """The forecast for a trip: its likely results, its risk and the bankroll that it needs.

    The first three fields are for a player who never runs out.
    """

    course: dict[int, LikelyRange]  # by the rounds played
    standard_deviation: Cents
    chance_ahead: float
    bankroll_needed: Cents
    ruin: float | None
    with_bankroll: "TripOutlook | None" = None  # its course and chance are for one who then stops

    @property
    def stopping_at_ruin(self) -> "TripOutlook":
        """The outlook for a player who stops on running out, if a bankroll was given."""
        return self.with_bankroll or self

    @property
    def end(self) -> LikelyRange:
        """The likely range at the end of the trip."""
        return self.course[max(self.course)]


class TripDistribution(Protocol):
    """How trips of so many rounds turn out, in bets."""

    def expected(self, rounds: int) -> float: ...

    def deviation(self, rounds: int) -> float: ...

    def quantile(self, rounds: int, share: float) -> float: ...

    def chance_ahead(self, rounds: int) -> float: ...

    def ruin(self, rounds: int, spare: float) -> float:
        """Return the chance of running out, given `spare` bets beyond one round's stake."""

    def stopping(self, moments: Collection[int], spare: float) -> list["WalkResults"]:
        """Return the results after each number of rounds, stopping at ruin."""


def read_trip(
    rules: Rules,
    bet: str,
    hours: str,
    pace: str | None,
    bankroll: str | None,
    risk: str | None,
    others: int | None = None,
) -> Trip:
    """Parse and check the details of a trip that a player typed."""
    if rules.boosts:
        raise BadInput("no casino deals boosts, so there is no trip to plan or rehearse")
    Seating(others or 0).check(rules)
    usual = USUAL_PACE if others is None else usual_pace(others)
    stake = parse_chips(bet, "the bet")
    brought = parse_chips(bankroll, "the bankroll") if bankroll else None
    check_bets(rules, stake, 0, None)
    check_bankroll(rules, stake, brought)
    length = _parse_number(hours, "the hours", _MOST_HOURS)
    rounds_an_hour = _parse_number(pace or usual, "the pace", _MOST_PACE)
    rounds = round(length * rounds_an_hour)
    if not rounds:
        remedy = "raise the pace, or a plan's hours" if pace else "give more hours"
        raise BadInput(f"that is too short a time for one round: {remedy}")
    percent = _parse_number(str(risk or USUAL_RISK).rstrip("%"), "the risk", 99)
    if percent < _LEAST_RISK:
        raise BadInput(f"that risk is too small to work out: give {_LEAST_RISK:f}% or more")
    return Trip(rules, stake, length, rounds, brought, percent / 100, others, rounds_an_hour)


def check_bankroll(rules: Rules, bet: Cents, bankroll: Cents | None) -> None:
    try:
        check_bets(rules, bet, 0, bankroll)
    except IllegalMove as short:
        raise BadInput(f"{short}, so bring more or lower the bet") from None


def outlook(trip: Trip, mistakes: float = 0.0, steps: int = _CHECKPOINTS) -> TripOutlook:
    """Forecast a flat bettor's trip. `mistakes` is what their errors add to the house edge."""
    return outlook_from(_flat_distribution(trip, mistakes), trip, steps)


def _flat_distribution(trip: Trip, mistakes: float = 0.0) -> TripDistribution:
    mean = -(advisor_for(trip.rules).solution.house_edge + mistakes) * trip.rules.hands
    if trip.rounds > MOST_ROUNDS_WALKED:
        return DiffusionModel(trip.rules, mean)
    return RandomWalkModel(trip.rules, mean, trip.rounds)


def chance_of_ruin(trip: Trip) -> float:
    """Return the chance that a flat bettor's bankroll runs out during the trip."""
    return ruin_from(_flat_distribution(trip), trip)


def ruin_from(distribution: TripDistribution, trip: Trip) -> float:
    """Return the chance that a trip's bankroll runs out, given the distribution of its results."""
    spare = (trip.bankroll or 0) / trip.bet - trip.rules.hands
    return distribution.ruin(trip.rounds, spare) if spare >= 0 else 1.0


def hours_within_risk(
    trip: Trip, ruin_of: Callable[[Trip], float] = chance_of_ruin
) -> float | None:
    """Return the longest play whose chance of ruin is within the trip's risk.

    It is rounded down, and is None if even one round is too much.
    """

    def is_too_long(rounds: int) -> bool:
        return ruin_of(trip._replace(rounds=rounds)) > trip.risk

    most = round(_MOST_HOURS * trip.pace)
    limit = 1
    while limit < most and not is_too_long(limit):  # short trips are far quicker to work out
        limit = min(2 * limit, most)
    rounds = bisect_left(range(1, limit + 1), True, lo=limit // 2, key=is_too_long)
    return min(floor(1000 * rounds / trip.pace) / 1000, _MOST_HOURS) if rounds else None


def median_hours_to_ruin(trip: Trip, bankroll: Cents) -> float | None:
    """Return the median hours that a flat bettor's bankroll lasts; None if beyond any trip."""
    rules = trip.rules
    distribution = DiffusionModel(rules, -advisor_for(rules).solution.house_edge * rules.hands)
    spare = bankroll / trip.bet - rules.hands
    rounds = range(1, round(MOST_HOURS_TO_RUIN * trip.pace))
    lasts = bisect_left(rounds, True, key=lambda played: distribution.ruin(played, spare) >= 0.5)
    return (lasts + 1) / trip.pace if lasts < len(rounds) else None


def outlook_from(distribution: TripDistribution, trip: Trip, steps: int) -> TripOutlook:
    """Forecast a trip from a distribution of results, at `steps` points along the way."""
    rounds, bet, hands = trip.rounds, trip.bet, trip.rules.hands

    def ruin_with(bankroll: Cents) -> float:
        return ruin_from(distribution, trip._replace(bankroll=bankroll))

    def likely(after: int) -> LikelyRange:
        low, high = (distribution.quantile(after, share) for share in (1 / 6, 5 / 6))
        return LikelyRange(
            *(round(bets * bet) for bets in (low, distribution.expected(after), high))
        )

    moments = sorted({-(-rounds * step // steps) for step in range(1, steps + 1)})
    bankrolls = range(hands * bet, MOST_CHIPS * bet, CHIP)
    enough = bisect_left(bankrolls, True, key=lambda chips: ruin_with(chips) <= trip.risk)
    found = TripOutlook(
        course={0: LikelyRange(0, 0, 0)} | {after: likely(after) for after in moments},
        standard_deviation=round(distribution.deviation(rounds) * bet),
        chance_ahead=distribution.chance_ahead(rounds),
        bankroll_needed=bankrolls.start + enough * CHIP,
        ruin=None if trip.bankroll is None else ruin_with(trip.bankroll),
    )
    if trip.bankroll is None:
        return found
    if (found.ruin or 0) < _NO_RISK:
        return found._replace(with_bankroll=found)
    course = dict.fromkeys(found.course, LikelyRange(0, 0, 0))
    ahead = 0.0
    if (spare := trip.bankroll / bet - hands) >= 0:
        for after, ends in zip(moments, distribution.stopping(moments, spare), strict=True):
            course[after] = LikelyRange(
                *(max(round(bets * bet), -trip.bankroll) for bets in ends[:3])
            )
            ahead = ends.chance_ahead
    return found._replace(with_bankroll=found._replace(course=course, chance_ahead=ahead))


def _parse_number(text: object, what: str, most: int) -> float:
    with suppress(ValueError):
        if 0 < (number := float(str(text))) <= most:
            return number
    raise BadInput(f"{what} must be a number above 0 and at most {most:,}, not {quoted(text)}")
