"""The collection in words."""

from typing import NamedTuple

from tui_blackjack.engine.tricks import HELD_TRICKS
from tui_blackjack.play.player import Player
from tui_blackjack.play.tour.collection import met_on
from tui_blackjack.play.tour.keeper import saved_journey
from tui_blackjack.play.tour.rulebook import favours_of, places_of
from tui_blackjack.play.tour.seeds import NEWEST
from tui_blackjack.play.tour.starting import tour_in_hand
from tui_blackjack.play.tour.unlocks import all_unlocks, unlocked
from tui_blackjack.reports.tour.choices import favour_card, trick_card
from tui_blackjack.reports.tour.ending_text import needs_text
from tui_blackjack.store.tours import Tours


class Item(NamedTuple):
    name: str
    text: str
    tag: str
    is_met: bool
    is_won: bool


def collection_of(player: Player) -> dict[str, list[Item]]:
    """By kind. What has not been met keeps its name and its words to itself."""
    tours, in_hand = Tours(player.database), tour_in_hand(player)
    met = dict.fromkeys(met_on(saved_journey(player, in_hand)) if in_hand else (), False)
    met |= tours.collected()
    have = unlocked(tours.results().values())
    locks = {
        name: f"{needs_text(each.needs)} to unlock it."
        for each in all_unlocks()
        for name in each.favours
        if each.needs and each not in have
    }

    def item(key: str, name: str, text: str, tag: str, how: str) -> Item:
        if key in met:
            return Item(name, text, tag, True, met[key])
        return Item("? ? ?", locks.get(key, how), tag, False, False)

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
