"""The keys that open every other screen, from home and the lists that it leads to."""

from textual.binding import BindingType

from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.screens.common.game_screen import GameScreen
from tui_blackjack.ui.screens.common.menu_screen import NUMBER_KEYS

LOBBY_KEYS: list[BindingType] = [
    in_order("p", "app.open('practise')", "Practise"),
    in_order("?", "app.open('rules')", "Rules"),
    in_order("g", "app.open('guided')"),
    in_order("l", "app.learn"),
    in_order("d", "app.open('drill')"),
    in_order("c", "app.open('chart')"),
    in_order("a", "app.open('ask')"),
    in_order("b", "app.open('build')"),
    in_order("t", "app.open('plan')"),
    in_order("h", "app.open('history')"),
    in_order("s", "app.open('stats')"),
    in_order("o", "app.open('settings')"),
    in_order("k", "app.open('count')"),
    in_order("r", "app.open('records')"),
    in_order("m", "app.choose_table"),
    in_order("u", "app.tour"),
    in_order("y", "app.today"),
    *NUMBER_KEYS,
]


async def sit_at_number(screen: GameScreen, number: int) -> None:
    """The tables are numbered as `tui-blackjack tables` lists them."""
    from tui_blackjack.config.tables import all_tables

    for table in all_tables()[0][number - 1 : number]:
        await screen.app.run_action(("app", "sit", (table,)))
