"""What some hours at a table may cost, and how much to bring."""

from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress
from math import erfc, exp, sqrt
from statistics import NormalDist
from typing import NamedTuple

from tui_blackjack.engine.bets import check_bets
from tui_blackjack.engine.errors import BadInput, quoted
from tui_blackjack.engine.money import CHIP, Cents, parse_chips
from tui_blackjack.engine.rules import Rules
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.spread import MOST_SPARE_BETS, Spread, spread_for

USUAL_PACE = 70  # rounds an hour
USUAL_RISK = 5  # percent
_MOST_HOURS = 10_000
_MOST_PACE = 1_000
# Up to here the bankroll is followed round by round. Beyond, it is as good as a Brownian motion.
MOST_ROUNDS_WALKED = 3_000
_MOST_ROUNDS_ON_A_FINE_GRID = 600
_OVERSHOOT = 0.5826  # of a step's deviation: how far a walk passes a limit (David Siegmund)
_STEEPEST_TILT = 8.0


class Trip(NamedTuple):
    rules: Rules
    bet: Cents  # on each hand
    hours: float
    rounds: int
    bankroll: Cents | None
    risk: float  # the chance of ruin that the player will accept


class Outlook(NamedTuple):
    """All but the last two are for a player who never runs out."""

    expected: Cents
    standard_deviation: Cents
    chance_ahead: float
    bankroll_needed: Cents
    ruin: float | None


def read_trip(
    rules: Rules, bet: str, hours: str, pace: str | None, bankroll: str | None, risk: str | None
) -> Trip:
    stake = parse_chips(bet, "the bet")
    brought = parse_chips(bankroll, "the bankroll") if bankroll else None
    check_bets(rules, stake, 0, brought)
    length = _number(hours, "the hours", _MOST_HOURS)
    rounds = round(length * _number(pace or USUAL_PACE, "the pace", _MOST_PACE))
    if not rounds:
        raise BadInput("that is too short a time for one round")
    percent = _number(str(risk or USUAL_RISK).rstrip("%"), "the risk", 99)
    return Trip(rules, stake, length, rounds, brought, percent / 100)


def outlook(trip: Trip, mistakes: float = 0.0) -> Outlook:
    """`mistakes` is what they add to the house edge."""
    rules, rounds = trip.rules, trip.rounds
    mean = -(advisor_for(rules).solution.house_edge + mistakes) * rules.hands
    spread = _with_mean(spread_for(rules), mean)
    deviation = sqrt(sum(chance * (net - mean) ** 2 for net, chance in spread[-1].items()))
    if rounds > MOST_ROUNDS_WALKED:
        return diffused_outlook(trip, mean, deviation)
    whole_trip = NormalDist(mean * rounds, deviation * sqrt(rounds))
    return _outlook(trip, whole_trip, *_walked(rules, spread, rounds))


def diffused_outlook(trip: Trip, mean: float, deviation: float) -> Outlook:
    """From a round's mean and standard deviation alone, in bets."""
    whole_trip = NormalDist(mean * trip.rounds, deviation * sqrt(trip.rounds))
    return _outlook(trip, whole_trip, _diffused(whole_trip, deviation), 1 - whole_trip.cdf(0))


def _outlook(
    trip: Trip, whole_trip: NormalDist, ruin: Callable[[float], float], ahead: float
) -> Outlook:
    rules, bet = trip.rules, trip.bet

    def ruin_with(bankroll: Cents) -> float:
        return ruin(bankroll / bet - rules.hands)

    most = round(abs(whole_trip.mean) + 40 * whole_trip.stdev + 2 * MOST_SPARE_BETS) * bet
    bankrolls = range(rules.hands * bet, most + CHIP, CHIP)
    enough = bisect_left(bankrolls, True, key=lambda chips: ruin_with(chips) <= trip.risk)
    return Outlook(
        expected=round(whole_trip.mean * bet),
        standard_deviation=round(whole_trip.stdev * bet),
        chance_ahead=ahead,
        bankroll_needed=bankrolls.start + enough * CHIP,
        ruin=None if trip.bankroll is None else ruin_with(trip.bankroll),
    )


def _number(text: object, what: str, most: int) -> float:
    with suppress(ValueError):
        if 0 < (number := float(str(text))) <= most:
            return number
    raise BadInput(f"{what} must be a number above 0 and at most {most:,}, not {quoted(text)}")


def _with_mean(spread: Spread, mean: float) -> Spread:
    """Played rounds give the shape, but only the solver knows the mean, so they are tilted."""

    def tilted(results: dict[float, float], by: float) -> dict[float, float]:
        weights = {net: chance * exp(by * net) for net, chance in results.items()}
        whole = sum(weights.values())
        return {net: weight / whole for net, weight in weights.items()}

    low, high = -_STEEPEST_TILT, _STEEPEST_TILT
    while high - low > 1e-12:
        middle = (low + high) / 2
        reached = sum(net * chance for net, chance in tilted(spread[-1], middle).items())
        low, high = (middle, high) if reached < mean else (low, middle)
    return [tilted(results, low) for results in spread]


def _walked(rules: Rules, spread: Spread, rounds: int) -> tuple[Callable[[float], float], float]:
    """The chance of ruin by the bets to spare, and the chance of ending ahead."""
    from tui_blackjack.solver.calculation import walk

    wins, stake = rules.blackjack_pays
    ticks = 10 if 2 * wins % stake and rounds <= _MOST_ROUNDS_ON_A_FINE_GRID else 2
    chances = walk.ruin_chances(spread, rounds - 1, ticks)  # no bet follows the last round

    def ruin(spare: float) -> float:
        tick = int(spare * ticks + 1e-9)
        return chances[tick] if tick < len(chances) else 0.0

    return ruin, walk.chance_ahead(spread[-1], rounds, ticks)


def _diffused(whole_trip: NormalDist, deviation: float) -> Callable[[float], float]:
    def ruin(spare: float) -> float:
        fall = spare + _OVERSHOOT * deviation
        back_up = erfc((fall - whole_trip.mean) / whole_trip.stdev / sqrt(2)) / 2
        mirrored = exp(min(-2 * fall * whole_trip.mean / whole_trip.variance, 700))
        return min(whole_trip.cdf(-fall) + mirrored * back_up, 1)

    return ruin
