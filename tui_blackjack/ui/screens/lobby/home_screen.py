"""The first screen, the keys that lead from it, and the day's two games."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from textual import events, on
from textual.actions import ActionParseResult
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Center, Vertical
from textual.content import Content
from textual.widgets import Static

from tui_blackjack.coach.judging.grades import daily_grade
from tui_blackjack.config.built_in import built_in_tables
from tui_blackjack.config.tables import all_tables
from tui_blackjack.engine import Table, chips, pluralise
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.records.achievements import Achievements
from tui_blackjack.play.tour.seeds import seed_of_the_day
from tui_blackjack.reports.records.achievements_report import next_milestone_text
from tui_blackjack.store.dailies import DailyStore
from tui_blackjack.store.preferences import LAST_PLAYED, LAST_TABLE, LAST_TOUR
from tui_blackjack.store.tours import TourStore
from tui_blackjack.ui.keyboard import priority_binding
from tui_blackjack.ui.screens.common.game_screen import TALL, GameScreen
from tui_blackjack.ui.screens.common.menu_screen import (
    CHOOSING_KEY,
    NUMBER_KEYS,
    ChoiceScreen,
    Menu,
    MenuChoice,
)
from tui_blackjack.ui.widgets.pictures import Banner

LOBBY_KEYS: list[BindingType] = [
    priority_binding("p", "app.open('practise')", "Practise"),
    priority_binding("?", "app.open('rules')", "Rules"),
    priority_binding("g", "app.open('guided')"),
    priority_binding("l", "learning.open"),
    priority_binding("d", "app.open('drill')"),
    priority_binding("c", "app.open('chart')"),
    priority_binding("a", "app.open('ask')"),
    priority_binding("b", "app.open('build')"),
    priority_binding("t", "app.open('plan')"),
    priority_binding("h", "app.open('history')"),
    priority_binding("s", "app.open('stats')"),
    priority_binding("o", "app.open('settings')"),
    priority_binding("k", "app.open('count')"),
    priority_binding("r", "app.open('records')"),
    priority_binding("m", "lobby.choose_table"),
    priority_binding("u", "tours.open"),
    priority_binding("y", "lobby.today"),
    *NUMBER_KEYS,
]
_GAMES = {
    "switch": "Two hands, and you may trade their second cards.",
    "single-deck": "The classic: one hand, from one deck.",
}


async def sit_at_number(screen: GameScreen, number: int) -> None:
    """Sit down at the table with this number, as `tui-blackjack tables` lists them."""
    for table in all_tables()[0][number - 1 : number]:
        await screen.app.run_action(("tables", "sit", (table,)))


class _Row(NamedTuple):
    key: str
    label: str
    detail: str
    action: "str | ActionParseResult" = "tables.play"
    table: Table | None = None


class HomeScreen(GameScreen):
    """The main menu."""

    DEFAULT_CSS = """
    HomeScreen {
        Vertical { align-vertical: middle; }
        Banner { height: 1fr; max-height: 14; }
        Menu { width: 78; height: auto; text-wrap: nowrap; text-overflow: ellipsis; }
        Menu { background: $page; }
        Menu > .option-list--separator { color: transparent; }
        .note { height: 1; text-align: center; }
        &.tall Menu { margin: 1 0; padding: 1 0; }
        ToastRack { dock: top; align: center top; }  /* over the banner, and not the menu */
    }
    """
    BINDINGS = [
        CHOOSING_KEY,
        priority_binding("d", "drill"),
        *LOBBY_KEYS,
        priority_binding("e", "app.open('more')"),
    ]
    CONTENT_WIDTH = 0
    action_pick = sit_at_number

    def __init__(self, player: Player, just_left: Table | None) -> None:
        super().__init__("tui-blackjack")
        self._just_left = just_left
        self._player = player
        self.menu = Menu()
        self._rows: list[_Row] = []
        self._goal = Static(classes="note", markup=False)
        self._spaced = self.app.size.height >= TALL
        self.action_relist()

    def body(self) -> ComposeResult:
        yield Vertical(Banner(), Center(self.menu), self._goal)

    def on_mount(self) -> None:
        self.set_interval(1, self._watch_for_midnight)  # one long timer would stop in a sleep

    def _watch_for_midnight(self) -> None:
        if self._listed_on != date.today():
            self.act("relist")

    @on(events.Resize)
    def space_rows(self) -> None:
        """Put blank lines between the rows in a tall terminal, and none in a short one."""
        if self._spaced != (self.app.size.height >= TALL):
            self._spaced = not self._spaced
            self._fill_menu()

    def action_relist(self) -> None:
        self._listed_on = date.today()
        if self._player.preferences[LAST_TABLE]:
            self._goal.update(next_milestone_text(Achievements(self._player)), layout=False)
        self.title_bar.figures = (("Bankroll", chips(self._player.purse().bankroll())),)
        if (rows := list(_rows(self._player, self._just_left))) != self._rows:
            self._rows = rows
            self._fill_menu()

    def table_in_view(self) -> Table | None:
        return self._highlighted.table

    async def action_choose(self) -> None:
        await self.app.run_action(self._highlighted.action)

    async def action_drill(self) -> None:
        trip = self._player.trip()
        await self.run_app_action("open", "drill", trip.table if trip else None)

    def on_screen_resume(self) -> None:
        if self.was_covered:
            self.act("relist")

    def is_action_enabled(self, action: str) -> bool:
        return action != "back"

    def key_escape(self) -> None:
        self.notify("This is the first screen. Q quits.")

    @property
    def _highlighted(self) -> _Row:
        return self._rows[self.menu.highlighted or 0]

    def _fill_menu(self) -> None:
        at = self.menu.highlighted or 0
        self.menu.clear_options()
        for key, label, detail, *_ in self._rows:
            text = Content.assemble((f" {key}  {label}", "bold"), "\n", (f"    {detail}", "dim"))
            self.menu.add_options([text, None] if self._spaced else [text])
        self.menu.highlighted = at


def _rows(player: Player, last: Table | None) -> Iterator[_Row]:
    tours, dailies = TourStore(player.database), DailyStore(player.database)
    mode = player.preferences[LAST_PLAYED]
    last_tour = tours.numbered(player.preferences[LAST_TOUR])
    attempt = dailies.attempt(date.today())
    if mode == "tour" and last_tour:
        day = last_tour.day if last_tour.is_open else None
        words = "Another tour."
        if day:
            words = f"The tour of {day}, where you left it."
        elif tours.unfinished():
            words = "Your tour, where you left it."
        yield _Row("▶", "Continue", words, ("tours", "start", (day,)))
    elif mode == "daily" and attempt and attempt.given_up is None:
        yield _Row(
            "▶", "Continue", f"Today's deal, at round {len(attempt.rounds)}.", "dailies.open"
        )
    elif rehearsal := player.current_rehearsal():
        yield _Row(
            "▶", "Continue", f"Your rehearsal at {rehearsal.table.title}.", "tables.rehearse"
        )
    elif last or player.preferences[LAST_TABLE]:
        last = last or player.last_table()
        unfinished = player.unfinished_table(practice=False)
        words = f"Your unfinished round at {unfinished.title}" if unfinished else last.title
        counting = ", counting cards" if player.was_counting_at(last) else ""
        yield _Row("▶", "Continue", f"{words}{counting}.", "tables.resume", last)
    for number, (name, about) in enumerate(_GAMES.items(), 1):
        game = built_in_tables()[name]
        yield _Row(str(number), game.title, about, table=game)
    yield _Row("U", "The Tour", _tour_text(tours), "tours.open")
    yield _Row("Y", "Today's deal and tour", _daily_text(dailies), "lobby.today")
    learn = "New to blackjack? Start here." if player.is_new() else "Lessons, drills and an exam."
    trip = player.trip()
    yield _Row(
        "L", "Learn", f"For your trip: {trip.table.title}." if trip else learn, "learning.open"
    )
    more = "More tables, the chart, your records and the settings."
    yield _Row("E", "Everything else", more, "open('more')")


def _tour_text(tours: TourStore) -> str:
    scored = (each for each in tours.results().values() if each.score)
    best = max(scored, key=lambda each: (each.edition, each.score), default=None)
    words = "Your tour is waiting where you left it." if tours.unfinished() else ""
    if not best:
        return words or "Eight stops in fifteen minutes, with favours that bend the rules."
    outcome = "a win" if best.won else pluralise(best.stops, "stop")
    return f"{words or 'Eight stops in fifteen minutes.'} Your best: {best.score:,}, {outcome}."


def _daily_text(dailies: DailyStore) -> str:
    if dailies.unfinished_from_yesterday(date.today()):
        return "Yesterday's is unfinished, and still counts for your streak."
    streak = dailies.streak(date.today())
    return deal_text(dailies) + (f" Streak: {pluralise(streak, 'day')}." if streak else "")


class TodayScreen(ChoiceScreen):
    """The choice between today's deal and today's tour."""

    def __init__(self, player: Player) -> None:
        choices = [
            MenuChoice("Today's deal", deal_text(DailyStore(player.database)), "dailies.open"),
            MenuChoice("Today's tour", _todays_tour_text(TourStore(player.database)), "tour(0)"),
        ]
        if TourStore(player.database).unfinished(date.today() - timedelta(days=1)):
            choices.append(MenuChoice("Yesterday's tour", "You left it unfinished.", "tour(1)"))
        super().__init__("Today", "Either one keeps your streak going.", choices)

    async def action_tour(self, days_ago: int) -> None:
        await self.run_app_action("tours.open", date.today() - timedelta(days=days_ago))


def deal_text(dailies: DailyStore) -> str:
    """Return one line on how far the player has got with today's deal."""
    attempt = dailies.attempt(date.today())
    if attempt and attempt.given_up is not None:
        return f"Done, with grade {daily_grade(attempt.given_up)}. A new one comes tomorrow."
    if attempt:
        return f"You are at round {len(attempt.rounds)}."
    return "Twenty rounds of Switch, the same for everyone."


def _todays_tour_text(tours: TourStore) -> str:
    if tours.unfinished(date.today()):
        return "It is waiting where you left it."
    if first := tours.first_with(seed_of_the_day(date.today())):
        result = tours.results().get(first.id)
        score = f", with a score of {result.score:,}" if result else ""
        return f"Done{score}. Only the first try counts."
    return "Eight stops, the same for everyone. Only your first try counts."
