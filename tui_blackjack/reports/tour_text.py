"""The Tour, in words."""

from collections.abc import Iterator

from tui_blackjack.coach.judging.phrases import listed
from tui_blackjack.config.files import read_asset
from tui_blackjack.config.rule_descriptions import in_force
from tui_blackjack.engine.errors import sentence
from tui_blackjack.engine.figures import number_of
from tui_blackjack.engine.money import chips, cost_text, signed_chips
from tui_blackjack.play.tour.ending import Ending
from tui_blackjack.play.tour.itinerary import Itinerary
from tui_blackjack.play.tour.journey import Journey, Stage
from tui_blackjack.play.tour.tour import Tour
from tui_blackjack.play.tour.unlocks import Needs, all_unlocks
from tui_blackjack.reports.remarks import deed

GIVE_UP = "You have an unfinished tour. Give it up, and start this one?"


def introduction(plan: Itinerary) -> list[str]:
    stops = len(plan.stops)
    return [
        f"{stops} stops, each with {plan.rounds} rounds of Switch and a twist of its own.",
        "In Switch you play two hands, and may trade their second cards.",
        f"You set out with {chips(plan.purse)} chips. None of your own are at stake.",
        "Before each stop, pick a favour. It bends the rules for the rest of the way.",
        "After each stop, pay the toll on the road. If you cannot, you are out.",
        *filter(None, [plan.perk]),
    ]


def worth_text(worth: float) -> str:
    return f"{worth:+z.1%}"


def edge_text(tour: Tour) -> str:
    """Just after a pick."""
    edge = tour.appraisal.edge(tour.journey.favoured_rules)
    gain = f"{'win' if edge >= 0 else 'lose'} {100 * abs(edge):.1f} chips in every 100"
    return f"Your edge is now {worth_text(edge)}: on average you {gain} staked."


def twisted_edge_text(tour: Tour) -> str:
    visits = tour.journey.visits
    edge = -tour.appraisal.advisor(len(visits) - 1).solution.house_edge
    return f"With the twist at {visits[-1].stop.name}, it is {worth_text(edge)}."


def tips(tour: Tour) -> list[str]:
    """How the right play has changed at this stop."""
    visits = tour.journey.visits
    favour, twist = tour.appraisal.tips(len(visits) - 1)
    said = favour and f"With {visits[-1].picked.name}, {favour}.", twist and f"Here, {twist}."
    return list(filter(None, said))


def held_text(journey: Journey) -> str:
    return f"You hold {listed([each.name for each in journey.held])}." if journey.held else ""


def favours_in_force(journey: Journey) -> list[str]:
    """What they come to at the latest stop."""
    plain, here = journey.itinerary.rules, journey.visits[-1].rules
    bent = journey.favoured_rules.unlike(plain).keys() & here.unlike(plain).keys()
    said = [words.phrase for key, words in in_force(here).items() if key in bent]
    return [sentence(each) for each in said] or ["The twist overrules them here."]


def standing_text(journey: Journey) -> str:
    """Beside the toll of the latest stop."""
    spare = journey.purse - journey.visits[-1].stop.toll
    return f"You have {chips(spare)} to spare." if spare >= 0 else f"You need {chips(-spare)} more."


def fate_text(journey: Journey) -> str:
    visit = journey.visits[-1]
    if journey.stage is Stage.WON:
        return f"You beat {visit.stop.name}, and finish with {chips(journey.purse)} chips."
    if len(visit.rounds) == journey.itinerary.rounds and not visit.is_paid:
        short = chips(visit.stop.toll - journey.purse)
        return f"You are {short} short of the toll at {visit.stop.name}."
    return f"Your chips ran out at {visit.stop.name}."


def score_lines(tour: Tour, ending: Ending) -> list[str]:
    score, points = ending.result.score, ending.points
    best = max((each.score for each in tour.earlier_results()), default=None)
    beside = "" if best is None else f" Your best is {best:,}."
    if best is not None and score > best:
        beside = f" A new best: it was {best:,}."
    return [
        f"Score {score:,}.{beside}",
        f"{points['stops']:,} for {number_of(ending.journey.passed, 'stop')}, "
        f"{points['decisions']:,} for {len(ending.right)} right decisions of "
        f"{ending.result.decisions}, and {points['chips']:,} for chips.",
    ]


def skill_lines(ending: Ending) -> Iterator[tuple[str, str]]:
    slips = f"Your slips cost {chips(round(ending.given_up, -2))}." if ending.worst else ""
    worth = signed_chips(round(ending.expected, -2))
    yield "Skill", f"Perfect play was worth {worth} chips. {slips}".strip()
    yield "Luck", f"The cards {'gave' if ending.luck >= 0 else 'took'} {_whole(ending.luck)} chips."
    picks = number_of(len(ending.journey.visits), "time")
    yield "Picks", f"You took the best favour {ending.best_picks} of {picks}."
    if best := ending.best:
        yield "Best", f"{deed(best.decision)} gained {cost_text(best.gain)} chips."
    if worst := ending.worst:
        cost = cost_text(worst.decision.cost)
        yield "Worst", f"{deed(worst.decision)} cost {cost}: better to {worst.decision.best}."


def unlock_lines(tour: Tour) -> list[str]:
    """What this tour unlocked; or else, the nearest thing that is still to come."""
    if new := tour.new_unlocks():
        return [f"Unlocked: {listed([each.name for each in new])}."]
    results = [*tour.earlier_results(), tour.score().result]
    locked = [(u.needs, u.name) for u in all_unlocks() if u.needs and not u.is_open(results)]
    return [f"{needs_text(needs)} to unlock {name}." for needs, name in sorted(locked)[:1]]


def needs_text(needs: Needs) -> str:
    data = read_asset("tour")
    if needs.stops == len(data["stops"]):
        return f"Win {data['levels'][needs.level]['name']}"
    skill = f" with {needs.right}% of decisions right" * bool(needs.right)
    return f"Pass {needs.stops} stops{skill}"


def share_lines(ending: Ending) -> list[str]:
    journey, plan = ending.journey, ending.journey.itinerary
    marks = ("●" * journey.passed + "○").ljust(len(plan.stops), "·")[: len(plan.stops)]
    fate = "won" if journey.stage is Stage.WON else f"out at {journey.visits[-1].stop.name}"
    return [
        f"{plan.title}  {marks}  {fate}, score {ending.result.score:,}",
        f"tui-blackjack tour --seed {plan.seed}",
    ]


def _whole(amount: int) -> str:
    return chips(round(abs(amount), -2))
