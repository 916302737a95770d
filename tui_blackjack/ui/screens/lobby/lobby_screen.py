"""What home and table selection share: the keys that open every other screen."""

from textual.app import ComposeResult

from tui_blackjack.ui.keyboard import in_order
from tui_blackjack.ui.screens.common.menu_screen import NUMBER_KEYS, MenuScreen
from tui_blackjack.ui.widgets.footer import Footer


class LobbyScreen(MenuScreen):
    DEFAULT_CSS = """
    LobbyScreen {
        ToastRack { margin-bottom: 2; }
        Footer { layout: grid; grid-columns: 12 9 12 10 12 8 7; height: 2; }
        Footer.-compact FooterKey { margin: 0; }
    }
    """
    BINDINGS = [
        in_order("enter,space", "choose", "Play"),
        in_order("g", "app.open('guided')"),
        in_order("l", "app.open('learn')", "Learn"),
        in_order("p", "app.open('practise')", "Practise"),
        in_order("d", "app.open('drill')", "Drills"),
        in_order("c", "app.open('chart')", "Chart"),
        in_order("a", "app.open('ask')", "Ask"),
        in_order("?", "app.open('rules')", "Rules"),
        in_order("b", "app.open('build')", "Build"),
        in_order("t", "app.open('plan')", "Trip"),
        in_order("h", "app.open('history')", "History"),
        in_order("s", "app.open('stats')", "Stats"),
        in_order("o", "app.open('settings')", "Settings"),
        in_order("k", "app.open('count')"),
        in_order("u", "app.tour"),
        in_order("y", "app.daily"),
        in_order("r", "app.open('records')"),
        *NUMBER_KEYS,
    ]

    def on_screen_resume(self) -> None:
        if self.was_covered:
            self.act("relist")


class TwoRowFooter(Footer):
    def compose(self) -> ComposeResult:
        yield from super().compose()
        # Footer asks for a column to each key.
        self.styles.grid_size_columns = 7 if self.show_command_palette else 8
