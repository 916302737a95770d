"""The text for the end of a tour, and for the player's collection."""

from collections.abc import Iterator
from typing import NamedTuple

from tui_blackjack.coach.judging.phrases import join_with_and
from tui_blackjack.engine import Cents, chips, signed_chips
from tui_blackjack.engine.amounts import chips_with_unit, nearest_cent
from tui_blackjack.engine.tricks import HELD_TRICKS
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.tour.controller import TourController, load_state
from tui_blackjack.play.tour.seeds import NEWEST, format_seed
from tui_blackjack.play.tour.state import Stage, TourState
from tui_blackjack.play.tour.steps import GIVE_UP
from tui_blackjack.play.tour.summary import TourSummary, score_counts
from tui_blackjack.play.tour.tour_config import edition_data, favours_of, places_of
from tui_blackjack.play.tour.unlocks import UnlockCondition, all_unlocks, names_met, unlocked
from tui_blackjack.reports.common.rounds import total_text
from tui_blackjack.reports.table.remarks import decision_text
from tui_blackjack.reports.tour.choices import favour_card, trick_card
from tui_blackjack.reports.tour.stop_text import boss_says, chance_text, shortfall_text
from tui_blackjack.store.tours import TourStore

ASK_TO_GIVE_UP = "You have an unfinished tour. Give it up, as a loss, and start this one?"
_SCORE_NOUNS = {
    "stops": ("stop", "stops"),
    "decisions": ("right decision", "right decisions"),
    "sharp": ("sharp move", "sharp moves"),
    "spare": ("spare round", "spare rounds"),
    "lives": ("life", "lives"),
    "chips": ("chip", "chips"),
}
_MOST_EARNERS = 6


def outcome_text(state: TourState) -> str:
    """Say how a finished tour ended."""
    if state.stage is Stage.WON:
        return f"You beat {state.attempts[-1].place.name}."
    return "You gave this tour up." if state.steps[-1] == GIVE_UP else shortfall_text(state)


def boss_farewell(state: TourState) -> str:
    """Return the boss's last line, or "" if the tour never reached the boss."""
    if not any(attempt.place.boss for attempt in state.attempts):
        return ""
    return boss_says(state, "loses" if state.stage is Stage.WON else "wins")


def score_lines(tour: TourController, ending: TourSummary) -> tuple[str, str]:
    """Return two lines: the score beside the player's best, and what it was earned for."""
    assert tour.result
    score = tour.result.score
    best = max((each.score for each in tour.earlier_results()), default=None)
    comparison = "" if best is None else f" Your best is {best:,}."
    if not tour.counts:
        comparison = " A typed or repeated tour sets no record."
    elif best is not None and score > best:
        comparison = f" A new best: it was {best:,}."
    counted = score_counts(ending.state, ending.moves).items()
    parts = []
    for name, number in counted:
        if number:
            singular, plural = _SCORE_NOUNS[name]
            parts.append(f"{number:,} {plural if number > 1 else singular}")
    breakdown = f"That is for {join_with_and(parts)}." if parts else ""
    return f"Score {score:,}.{comparison}", breakdown


def highlight_lines(ending: TourSummary) -> Iterator[tuple[str, str]]:
    """Yield a label and a line for each highlight of a finished tour."""
    if earned := (+ending.earned).most_common(_MOST_EARNERS):
        yield (
            "Favours",
            ", ".join(f"{name} {signed_chips(_round_to_chips(n))}" for name, n in earned),
        )
    if biggest := ending.biggest:
        attempt, won = biggest
        hand = f"{total_text(won.hand)} in {len(won.hand.cards)} cards"
        hand = "a blackjack" if won.hand.blackjack else hand
        yield "Biggest", f"{chips(won.net)} for {hand}, at {attempt.place.name}."
    if sharpest := ending.sharpest:
        gain = chips(_round_to_chips(nearest_cent(sharpest.over_the_chart)) or 100)
        yield "Sharpest", f"{decision_text(sharpest.decision)}: {gain} better than the chart."
    if turn := ending.turning_point:
        before, after = (chance_text(each).removeprefix("about ") for each in turn[2:])
        after = {0.0: "nothing", 1.0: "a pass"}.get(turn.after, after)
        where = f"Round {turn.number + 1} at {turn.attempt.place.name}"
        yield "The turn", f"{where}, from {before} to {after}."
    if ending.moves:
        worth = signed_chips(_round_to_chips(ending.expected))
        missed = chips(_round_to_chips(ending.given_up))
        tricks = ""
        if ending.from_tricks > 0:
            tricks = f" Tricks won {chips(_round_to_chips(ending.from_tricks))}."
        yield "Skill", f"Perfect play was worth {worth}; you gave up {missed}.{tricks}"
        luck = "gave" if ending.luck >= 0 else "took"
        yield "Luck", f"The cards {luck} {chips_with_unit(abs(_round_to_chips(ending.luck)))}."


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
    marks = "".join("●" if each.is_paid else "○" for each in state.attempts)
    where = state.attempts[-1].place.name if state.attempts else "the start"
    status = "won" if state.stage is Stage.WON else f"out at {where}"
    title = f"The Tour of {tour.day}" if tour.day else config.title
    command = f"--date {tour.day}" if tour.day else f"--seed {format_seed(config.seed)}"
    outcome = (
        f"{title}  {marks.ljust(len(config.stops), '·')}  {status}, score {tour.result.score:,}"
    )
    if not tour.counts:
        outcome += " (no record)"
    return [outcome, f"tui-blackjack tour {command}"]


def _round_to_chips(amount: Cents) -> Cents:
    return round(amount, -2)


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

    favours = map(favour_card, favours_of(NEWEST).values())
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
