"""The text for the end of a tour, and for the player's collection."""

from collections.abc import Iterator
from typing import NamedTuple

from tui_blackjack.coach.judging.phrases import join_with_and
from tui_blackjack.engine import CHIP, Micros, chips
from tui_blackjack.engine.amounts import chips_with_unit, nearest_cent
from tui_blackjack.engine.tricks import HELD_TRICKS
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.tour.controller import TourController, load_state
from tui_blackjack.play.tour.editions import edition_data, lineage
from tui_blackjack.play.tour.seeds import NEWEST, format_seed
from tui_blackjack.play.tour.state import TourState
from tui_blackjack.play.tour.steps import GIVE_UP
from tui_blackjack.play.tour.summary import TourSummary, score_counts
from tui_blackjack.play.tour.tour_config import favours_of, places_of
from tui_blackjack.play.tour.unlocks import UnlockCondition, all_unlocks, names_met, unlocked
from tui_blackjack.reports.common.rounds import total_text
from tui_blackjack.reports.table.remarks import decision_text
from tui_blackjack.reports.tour.amounts import short_chips
from tui_blackjack.reports.tour.choices import favour_card, trick_card, trick_name
from tui_blackjack.reports.tour.stop_text import boss_says, shortfall_text
from tui_blackjack.store.tours import TourStore

ASK_TO_GIVE_UP = "You have an unfinished tour. Give it up, and start this one?"
DRIVE_ON_TEXT = "to drive on, to ever higher tolls. Your win is kept."
_SCORE_NOUNS = {
    "big_win": ("big win", "big wins"),
    "stops": ("stop", "stops"),
    "decisions": ("right decision", "right decisions"),
    "sharp": ("sharp move", "sharp moves"),
    "spare": ("spare round", "spare rounds"),
    "lives": ("life", "lives"),
    "chips": ("chip", "chips"),
}
_MOST_EARNERS = 5


def outcome_text(state: TourState) -> str:
    """Say how a finished tour ended."""
    if state.has_won:
        boss = state.config.stops[-1].roads[0].name
        is_further = state.furthest > len(state.config.stops)
        further = f", and went on to pass stop {state.furthest}" if is_further else ""
        return f"You beat {boss}{further}."
    return "You gave this tour up." if state.steps[-1] == GIVE_UP else shortfall_text(state)


def give_up_question(state: TourState) -> str:
    return f"Give this tour up? {'Your win is kept' if state.has_won else 'It counts as a loss'}."


def boss_farewell(state: TourState) -> str:
    """Return the boss's last line, or "" if the tour never reached the boss."""
    if not any(attempt.place.boss for attempt in state.attempts):
        return ""
    return boss_says(state, "loses" if state.has_won else "wins")


def score_lines(tour: TourController, ending: TourSummary) -> tuple[str, str]:
    """Return two lines: the score beside the player's best, and what it was earned for."""
    assert tour.result
    score = tour.result.score
    earlier = [each for each in tour.earlier_results() if each.edition == tour.result.edition]
    best = max((each.score for each in earlier), default=None)
    comparison = "" if best is None else f" Your best is {best:,}."
    if not tour.counts:
        comparison = " A typed or repeated tour sets no record."
    elif best is not None and score > best:
        comparison = f" A new best: it was {best:,}."
    furthest = max((each.furthest for each in earlier), default=0)
    if tour.counts and tour.result.furthest > max(furthest, len(ending.state.config.stops)):
        comparison += f" Stop {tour.result.furthest} is your furthest yet."
    counted = score_counts(ending.state, ending.moves)
    parts = ["the win"] if counted.pop("win", 0) else []
    for name, number in counted.items():
        if number:
            singular, plural = _SCORE_NOUNS[name]
            parts.append(f"{number:,} {plural if number > 1 else singular}")
    breakdown = f"That is for {join_with_and(parts)}." if parts else ""
    return f"Score {score:,}.{comparison}", breakdown


def highlight_lines(ending: TourSummary) -> Iterator[tuple[str, str]]:
    """Yield a label and a line for each highlight of a finished tour."""
    if biggest := ending.biggest:
        attempt, won = biggest
        hand = f"{total_text(won.hand)} in {len(won.hand.cards)} cards"
        hand = "a blackjack" if won.hand.blackjack else hand
        yield "Best hand", f"{chips(won.net)} for {hand}, at {attempt.place.name}."
    if trick := ending.best_trick:
        yield (
            "Best trick",
            f"{trick_name(trick.trick)} at {trick.place} gained {_whole(trick.gain)} on average.",
        )
    if ending.costliest:
        decision, place = ending.costliest
        better = f"{decision.best.title()} was worth {_whole(decision.cost)} more"
        yield "Costliest move", f"{decision_text(decision)}, at {place}. {better}."
    if earned := (+ending.earned).most_common(_MOST_EARNERS):
        yield "Favours paid", ", ".join(f"{name} {short_chips(round(n, -2))}" for name, n in earned)


def unlock_text(tour: TourController) -> str:
    """Name what this tour unlocked, or else the nearest unlock that is still to come."""
    if new := tour.new_unlocks():
        return f"Unlocked: {join_with_and([each.name for each in new])}."
    if not tour.counts:
        return ""
    have = unlocked(TourStore(tour.player.database).results().values())
    locked = sorted((u.needs, u.name) for u in all_unlocks() if u.needs and u not in have)
    return next((f"{unlock_condition_text(needs)} to unlock {name}." for needs, name in locked), "")


def unlock_condition_text(needs: UnlockCondition) -> str:
    """Describe an unlock's condition, such as "Pass 3 stops"."""
    if needs.wins:
        return f"Win {edition_data(NEWEST)['levels'][needs.level]['name']}"
    if needs.sharp:
        return f"Make {needs.sharp} sharp moves in a tour"
    return f"Pass {needs.stops} stops"


def share_lines(tour: TourController) -> list[str]:
    """Return the result, and the command that replays the tour, as lines to share."""
    assert tour.result
    state, config = tour.state, tour.state.config
    attempts = (each for each in state.attempts if each.number <= config.last_stop)
    marks = "".join("●" if each.is_paid else "○" for each in attempts)
    where = state.attempts[-1].place.name if state.attempts else "the start"
    status = "won" if state.has_won else f"out at {where}"
    if state.furthest > len(config.stops):
        status += f", on to stop {state.furthest}"
    title = f"The Tour of {tour.day}" if tour.day else config.title
    command = f"--date {tour.day}" if tour.day else f"--seed {format_seed(config.seed)}"
    outcome = (
        f"{title}  {marks.ljust(len(config.stops), '·')}  {status}, score {tour.result.score:,}"
    )
    if not tour.counts:
        outcome += " (no record)"
    return [outcome, f"tui-blackjack tour {command}"]


def _whole(amount: Micros) -> str:
    """Format an average gain or cost in whole chips, as at least one."""
    return chips_with_unit(max(round(nearest_cent(amount), -2), CHIP))


class CollectionItem(NamedTuple):
    """A favour, trick or place in the collection, and whether it has been met or won with."""

    name: str
    text: str
    tag: str
    is_met: bool
    is_won: bool


def collection_of(player: Player) -> dict[str, list[CollectionItem]]:
    """Return the player's collection by kind, hiding the name and text of anything not yet met."""
    tours = TourStore(player.database)
    begun = (load_state(player, saved) for saved in tours if saved.is_open)
    met = {name: False for state in begun for name in names_met(state)} | tours.collected()
    have = unlocked(tours.results().values())
    locked = [(each.needs, each.favours) for each in all_unlocks() if each not in have]
    locks = {name: needs for needs, favours in locked for name in favours if needs}

    def item(key: str, name: str, text: str, tag: str, how: str) -> CollectionItem:
        if key in met:
            return CollectionItem(name, text, tag, True, met[key])
        how = f"{unlock_condition_text(locks[key])} to unlock it." if key in locks else how
        return CollectionItem("? ? ?", how, tag, False, False)

    # A retired favour is shown only to those who met it.
    shown = favours_of(NEWEST)
    for edition in lineage(NEWEST):
        shown |= {k: v for k, v in favours_of(edition).items() if k in met and k not in shown}
    favours = map(favour_card, shown.values())
    tricks = map(trick_card, HELD_TRICKS)
    return {
        "Favours": [
            item(c.name, c.name, c.text, c.tag, "It may come up at any pick.") for c in favours
        ],
        "Tricks": [
            item(key, card.name, card.text, "", "Look in the shop.")
            for key, card in zip(HELD_TRICKS, tricks, strict=True)
        ],
        "Places": [
            item(name, name, f'"{place.boss.says["greets"]}"', "boss", "It waits at a last stop.")
            if place.boss
            else item(name, name, place.twist.sentence, "", "It lies at some fork.")
            for name, place in places_of(NEWEST).items()
        ],
    }
