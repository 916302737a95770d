"""What counting wins and risks, in words."""

from collections.abc import Iterator
from math import ceil

from tui_blackjack.counting.worth import CONFIDENCE
from tui_blackjack.engine.figures import number_of, percent, signed
from tui_blackjack.engine.money import chips, signed_chips
from tui_blackjack.play.plans import Prospect
from tui_blackjack.reports.count_text import wager_text
from tui_blackjack.reports.plan_text import risk_text, whole_chips


def win_text(prospect: Prospect) -> str:
    return (
        f"{prospect.system.title}: {signed_chips(prospect.win_an_hour)} an hour, or "
        f"{percent(prospect.worth.edge, 2)} of your bets. An hour swings by "
        f"{whole_chips(prospect.deviation_an_hour)}."
    )


def ramp_text(prospect: Prospect) -> str:
    (_, first), *others = prospect.ramp.steps
    said = [wager_text(first.in_cents(prospect.trip.bet), first.spots)]
    said += [
        f"from {signed(n)}, {wager_text(b.in_cents(prospect.trip.bet), b.spots)}" for n, b in others
    ]
    return f"Your bets, by the {prospect.system.bets_by}: {'; '.join(said)}."


def too_small_text(prospect: Prospect) -> str:
    needed = prospect.lasting_bankroll
    if needed is None:
        return "No bankroll is enough, since this ramp loses."
    return f"Your bankroll is too small even for the table's lowest bets: {chips(needed)} would do."


def long_run_lines(prospect: Prospect) -> Iterator[str]:
    worth, hours = prospect.worth, prospect.hours_to_be_ahead
    if worth.n0 and hours:
        sure = percent(CONFIDENCE)
        yield f"N0 is {worth.n0:,.0f} rounds, and SCORE is {worth.score:.1f}."
        yield f"To be {sure} sure of being ahead takes {number_of(ceil(hours), 'hour')}."


def for_ever_text(prospect: Prospect) -> str:
    trip, lasting, ruin = prospect.trip, prospect.lasting_bankroll, prospect.risk_of_ruin
    if lasting is None:
        return "For ever: the risk of ruin is 100%."
    risk = f"a {risk_text(trip)} takes {chips(lasting)}"
    if trip.bankroll is None or ruin is None:
        return f"For ever: {risk}."
    return f"For ever: the risk of ruin with {chips(trip.bankroll)} is {percent(ruin, 1)}; {risk}."


def beaten_text(calculated: Prospect) -> str:
    fresh = "Every round has a fresh shoe, so the count never raises a bet"
    if calculated.worth.mean > 0:
        beaten = "This game can be beaten."
        return (
            beaten if calculated.trip.rules.penetration else f"{fresh}, but you are ahead without."
        )
    if calculated.trip.rules.penetration:
        return "This game cannot be beaten with this ramp."
    return f"This game cannot be beaten. {fresh}."
