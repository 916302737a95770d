"""Asking what a player is learning for. A trip is changed here, and nowhere else."""

from textual.widgets import Select

from tui_blackjack.config.built_in import (
    GAMES,
    USUAL_TABLE,
    availability_of,
    built_in_tables,
    game_of,
    is_rare,
)
from tui_blackjack.config.tables import all_tables, split_placard, with_placard
from tui_blackjack.engine import BadInput, Table, chips, sentence
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.lobby.plans import read_goal
from tui_blackjack.reports.common.rules_text import table_summary
from tui_blackjack.store.preferences import planner_field
from tui_blackjack.ui.pages import PageContext
from tui_blackjack.ui.screens.common.form_screen import FormRows, FormScreen
from tui_blackjack.ui.screens.common.menu_screen import ChoiceScreen, MenuChoice
from tui_blackjack.ui.widgets.fields import Chooser, Field

# Up to version 6 of the saved game, the planner asked for these, and remembered them.
_OLD_PLANNER_FIELDS = ("Bet a hand", "15"), ("You bring", "300"), ("Hours", "4")
_RARE = " Casinos rarely deal it."


class PurposeScreen(ChoiceScreen):
    """The question of whether the player is learning for fun or for a casino."""

    def __init__(self, context: PageContext) -> None:
        self._player = context.player
        choices = [
            MenuChoice("For fun", "Learn to play well here.", "games"),
            MenuChoice(
                "For a casino", "Get ready for a trip: the table, the money and all.", "trip"
            ),
        ]
        super().__init__("Learn", "For fun, or for a casino?", choices)

    def action_games(self) -> None:
        games = [built_in_tables()[name] for name in GAMES]
        self.question.update("Which game?")
        self.offer([MenuChoice(each.title, each.about, f"learn('{each.name}')") for each in games])

    async def action_learn(self, name: str) -> None:
        await self.run_app_action("jump", ("learning", "open", (built_in_tables()[name],)))

    async def action_trip(self) -> None:
        await self.app.switch_screen(TripScreen(self._player, "learning.budget"))


class TripScreen(FormScreen):
    """The form for a casino trip: its table, bet, bankroll and hours.

    `then` is the app's action to run once it is saved.
    """

    def __init__(self, player: Player, then: object, is_another_game: bool = False) -> None:
        super().__init__("Your trip")
        self._player, self._then = player, then
        trips = [goal for goal in player.goals() if goal.is_a_trip]
        self._others = trips if is_another_game else trips[1:]
        current_goal = None if is_another_game else next(iter(player.goals()), None)
        has_switch = any(each.table.rules.can_switch for each in trips)
        usual = built_in_tables()[USUAL_TABLE if has_switch else GAMES[0]]
        table, placard = split_placard(current_goal.table if current_goal else usual)
        self._tables = {each.name: each for each in (*all_tables()[0], table)}
        games = {name: built_in_tables()[name].title for name in GAMES}
        games |= {name: each.title for name, each in self._tables.items() if not game_of(each)}
        self._shown = game_of(table) or table.name
        self._game = Chooser("The game", games, self._shown)
        places = self._places(self._shown)
        where = table.name if current_goal and trips else next(iter(places))
        self._where = Chooser("Where it is dealt", places, where)
        self._placard = Field(
            "Rules, if known", placard, "optional, such as 8 decks, 6:5", longest=300
        )
        kept = [player.preferences[planner_field(*each)] for each in _OLD_PLANNER_FIELDS]
        if trips:
            kept = [chips(trips[0].bet), chips(trips[0].bankroll), f"{trips[0].hours:g}"]
        self._figures = list(map(Field, ("Lowest bet", "You bring", "Hours of play"), kept))
        fields = [self._game, self._where, self._placard, *self._figures]
        actions = {"Continue": "save"}
        if current_goal and trips:
            actions["Drop this game"] = "drop"
        self.rows = FormRows("Where are you playing, and with how much?", fields, actions)

    def on_select_changed(self, event: Select.Changed) -> None:
        if (game := self._game.chosen) != self._shown:
            self._shown = game
            self._where.offer(self._places(game))
        self.on_input_changed()

    def on_input_changed(self) -> None:
        try:
            table = self._table
            note = f"{table.title}. {table_summary(table)}"
            if (game := game_of(table)) and game != table.name:
                note = f"{built_in_tables()[game].about}\n{note}"
            if is_rare(table):
                note += _RARE
        except BadInput as error:
            note = sentence(error)
        self.rows.note.update(note)

    async def action_save(self) -> None:
        goal = read_goal(self._table, *(field.value.strip() for field in self._figures))
        self._player.add_trip(goal, self._others)
        await self.run_app_action("jump", self._then)

    async def action_drop(self) -> None:
        self._player.set_goals(self._others)
        await self.app.run_action("jump('learning.open')")

    @property
    def _table(self) -> Table:
        return with_placard(self._tables[self._where.chosen], self._placard.value)

    def _places(self, game: str) -> dict[str, str]:
        """Return where each variant of the game is dealt, with those common in casinos first."""
        family = [each for each in self._tables.values() if game in (game_of(each), each.name)]
        return {
            each.name: availability_of(each.name).where if game_of(each) else "As its own rules say"
            for each in sorted(family, key=is_rare)
        }
