"""What a tour leaves, in words: its ending, and the collection."""

from collections.abc import Iterator
from typing import NamedTuple

from tui_blackjack.coach.judging.phrases import listed
from tui_blackjack.engine import Cents, chips, signed_chips
from tui_blackjack.engine.amounts import nearest_cent, so_many_chips
from tui_blackjack.engine.tricks import HELD_TRICKS
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.tour.ending import Ending, tally
from tui_blackjack.play.tour.journey import Journey, Stage
from tui_blackjack.play.tour.keeper import TourKeeper, saved_journey
from tui_blackjack.play.tour.rulebook import edition_data, favours_of, places_of
from tui_blackjack.play.tour.seeds import NEWEST, written
from tui_blackjack.play.tour.steps import GIVE_UP
from tui_blackjack.play.tour.unlocks import Feat, all_unlocks, met_on, unlocked
from tui_blackjack.reports.common.rounds import total_text
from tui_blackjack.reports.table.remarks import deed
from tui_blackjack.reports.tour.choices import favour_card, trick_card
from tui_blackjack.reports.tour.stop_text import boss_says, chance_text, shortfall_text
from tui_blackjack.store.tours import Tours

ASK_TO_GIVE_UP = "You have an unfinished tour. Give it up, as a loss, and start this one?"
_SCORED = {
    "stops": ("stop", "stops"),
    "decisions": ("right decision", "right decisions"),
    "sharp": ("sharp move", "sharp moves"),
    "spare": ("spare round", "spare rounds"),
    "lives": ("life", "lives"),
    "chips": ("chip", "chips"),
}
_MOST_EARNERS = 6


def fate_text(journey: Journey) -> str:
    if journey.stage is Stage.WON:
        return f"You beat {journey.visits[-1].place.name}."
    return "You gave this tour up." if journey.steps[-1] == GIVE_UP else shortfall_text(journey)


def last_words(journey: Journey) -> str:
    """The boss's, if the tour got so far."""
    has_met = any(visit.place.boss for visit in journey.visits)
    return boss_says(journey, "loses" if journey.stage is Stage.WON else "wins") * has_met


def score_lines(tour: TourKeeper, ending: Ending) -> tuple[str, str]:
    assert tour.result
    score = tour.result.score
    best = max((each.score for each in tour.earlier_results()), default=None)
    beside = "" if best is None else f" Your best is {best:,}."
    if not tour.counts:
        beside = " A typed or repeated tour sets no record."
    elif best is not None and score > best:
        beside = f" A new best: it was {best:,}."
    counted = tally(ending.journey, ending.moves).items()
    parts = [f"{n:,} {_SCORED[name][n > 1]}" for name, n in counted if n]
    return f"Score {score:,}.{beside}", f"That is for {listed(parts)}." if parts else ""


def story_lines(ending: Ending) -> Iterator[tuple[str, str]]:
    if earned := (+ending.earned).most_common(_MOST_EARNERS):
        yield "Favours", ", ".join(f"{name} {signed_chips(_whole(n))}" for name, n in earned)
    if biggest := ending.biggest:
        visit, won = biggest
        hand = f"{total_text(won.hand)} in {len(won.hand.cards)} cards"
        hand = "a blackjack" if won.hand.blackjack else hand
        yield "Biggest", f"{chips(won.net)} for {hand}, at {visit.place.name}."
    if sharpest := ending.sharpest:
        gain = chips(_whole(nearest_cent(sharpest.over_the_chart)) or 100)
        yield "Sharpest", f"{deed(sharpest.decision)}: {gain} better than the chart."
    if turn := ending.turning_point:
        before, after = (chance_text(each).removeprefix("about ") for each in turn[2:])
        after = {0.0: "nothing", 1.0: "a pass"}.get(turn.after, after)
        where = f"Round {turn.number + 1} at {turn.visit.place.name}"
        yield "The turn", f"{where}, from {before} to {after}."
    if ending.moves:
        worth, missed = signed_chips(_whole(ending.expected)), chips(_whole(ending.given_up))
        tricks = f" Tricks won {chips(_whole(ending.from_tricks))}." * (ending.from_tricks > 0)
        yield "Skill", f"Perfect play was worth {worth}; you gave up {missed}.{tricks}"
        luck = "gave" if ending.luck >= 0 else "took"
        yield "Luck", f"The cards {luck} {so_many_chips(abs(_whole(ending.luck)))}."


def unlock_text(tour: TourKeeper) -> str:
    """What this tour unlocked; or else, the nearest thing that is still to come."""
    if new := tour.new_unlocks():
        return f"Unlocked: {listed([each.name for each in new])}."
    if not tour.counts:
        return ""
    have = unlocked(Tours(tour.player.database).results().values())
    locked = sorted((u.needs, u.name) for u in all_unlocks() if u.needs and u not in have)
    return next((f"{needs_text(needs)} to unlock {name}." for needs, name in locked), "")


def needs_text(needs: Feat) -> str:
    if needs.wins:
        return f"Win {edition_data(NEWEST)['levels'][needs.level]['name']}"
    if needs.sharp:
        return f"Make {needs.sharp} sharp moves in a tour"
    return f"Pass {needs.stops} stops"


def share_lines(tour: TourKeeper) -> list[str]:
    assert tour.result
    journey, book = tour.journey, tour.journey.book
    marks = "".join("●" if each.is_paid else "○" for each in journey.visits)
    where = journey.visits[-1].place.name if journey.visits else "the start"
    fate = "won" if journey.stage is Stage.WON else f"out at {where}"
    title = f"The Tour of {tour.day}" if tour.day else book.title
    command = f"--date {tour.day}" if tour.day else f"--seed {written(book.seed)}"
    outcome = f"{title}  {marks.ljust(len(book.stops), '·')}  {fate}, score {tour.result.score:,}"
    if not tour.counts:
        outcome += " (no record)"
    return [outcome, f"tui-blackjack tour {command}"]


def _whole(amount: Cents) -> Cents:
    return round(amount, -2)


class Item(NamedTuple):
    name: str
    text: str
    tag: str
    is_met: bool
    is_won: bool


def collection_of(player: Player) -> dict[str, list[Item]]:
    """By kind. What has not been met keeps its name and its words to itself."""
    tours = Tours(player.database)
    begun = (saved_journey(player, saved) for saved in tours if saved.is_open)
    met = {name: False for journey in begun for name in met_on(journey)} | tours.collected()
    have = unlocked(tours.results().values())
    locked = [(each.needs, each.favours) for each in all_unlocks() if each not in have]
    locks = {name: needs for needs, favours in locked for name in favours if needs}

    def item(key: str, name: str, text: str, tag: str, how: str) -> Item:
        if key in met:
            return Item(name, text, tag, True, met[key])
        how = f"{needs_text(locks[key])} to unlock it." if key in locks else how
        return Item("? ? ?", how, tag, False, False)

    favours, tricks = map(favour_card, favours_of(NEWEST).values()), map(trick_card, HELD_TRICKS)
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
