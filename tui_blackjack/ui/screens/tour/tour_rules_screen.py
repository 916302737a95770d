"""The rules in force on a tour: the favours, the twists, and then all of them."""

from tui_blackjack.engine.money import chips
from tui_blackjack.play.tour.journey import Journey
from tui_blackjack.ui.screens.table.rules_screen import RulesScreen, topics
from tui_blackjack.ui.widgets.reading import Reading


class TourRulesScreen(RulesScreen):
    def __init__(self, journey: Journey) -> None:
        super().__init__(journey.table, {"Favours and twists": self._tour})
        self._journey = journey

    async def _tour(self) -> Reading:
        journey = self._journey
        rows = [(each.name, each.sentence) for each in journey.held]
        rows += [("", ""), ("", "A twist overrules any favour, at its own stop.")]
        rows += [
            (stop.name, f"{stop.twist} The toll is {chips(stop.toll)}.")
            for stop in journey.itinerary.stops[journey.passed :]
        ]
        return topics(rows)
