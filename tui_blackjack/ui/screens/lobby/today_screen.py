"""The two things that are new each day, and the same for everyone."""

from datetime import date

from tui_blackjack.coach.judging.grades import daily_grade
from tui_blackjack.play.player import Player
from tui_blackjack.play.tour.seeds import seed_of_the_day
from tui_blackjack.store.dailies import Dailies
from tui_blackjack.store.tours import Tours
from tui_blackjack.ui.screens.common.menu_screen import Choice, ChoiceScreen


class TodayScreen(ChoiceScreen):
    def __init__(self, player: Player) -> None:
        choices = [
            Choice("Today's deal", deal_text(Dailies(player.database)), "app.daily"),
            Choice("Today's tour", _tour_text(Tours(player.database)), "tour"),
        ]
        super().__init__("Today", "Either one keeps your streak going.", choices)

    async def action_tour(self) -> None:
        await self.app.run_action(("app", "tour", (date.today(),)))


def deal_text(dailies: Dailies) -> str:
    attempt = dailies.attempt(date.today())
    if attempt and attempt.given_up is not None:
        return f"Done, with grade {daily_grade(attempt.given_up)}. A new one comes tomorrow."
    if attempt:
        return f"You are at round {len(attempt.rounds)}."
    return "Twenty rounds of Switch, the same for everyone."


def _tour_text(tours: Tours) -> str:
    if tours.unfinished(date.today()):
        return "It is waiting where you left it."
    if first := tours.first_with(seed_of_the_day(date.today())):
        result = tours.results().get(first.id)
        score = f", with a score of {result.score:,}" if result else ""
        return f"Done{score}. Only the first try counts."
    return "Eight stops, the same for everyone. Only your first try counts."
