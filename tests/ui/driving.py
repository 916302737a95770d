"""Driving the app without a terminal, and asking its widgets what they hold.

Read `text` only where the words, or their being in view, are the point of the test.
"""

import asyncio
from contextlib import asynccontextmanager
from time import monotonic
from unittest.mock import patch

from textual import events
from textual._compositor import Compositor
from textual.content import Content
from textual.geometry import Size

from tui_blackjack.config.settings import Settings
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine import CHIP
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.engine.seating import Seating
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.counting.card_counter import counter_for
from tui_blackjack.store.database import Database
from tui_blackjack.ui.app import BlackjackApp
from tui_blackjack.ui.pages import PAGES
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen
from tui_blackjack.ui.widgets.bars import TitleBar
from tui_blackjack.ui.widgets.hint_panel import HintPanel

_PATIENCE = 60  # seconds
_CHARACTERS = {"space": " ", "question_mark": "?", "full_stop": ".", "minus": "-", "comma": ","}


def make_app(
    table=None,
    cards="",
    style=None,
    player=None,
    count=None,
    colours="truecolor",
    opening=None,
    others=0,
    **settings,
):
    """In a terminal with every colour, unless `colours` names another of Rich's systems."""

    def sit_down(app):
        if table is None:
            return app.lobby.action_start()
        counter = count and counter_for(app.player, find_table(table).rules, count)
        return app.tables.action_sit(
            find_table(table), style, counter, parse_cards(cards), Seating(others)
        )

    player = player or Player(Database(None), seed=1)
    with patch("textual.constants.COLOR_SYSTEM", colours):
        return BlackjackApp(
            player, opening or sit_down, Settings(**{"speed": "off", "faces": "letters"} | settings)
        )


class Game:
    def __init__(self, pilot):
        self.app = pilot.app

    # Waiting

    async def caught_up(self):
        """Until every key has been acted on, and nothing is left to run but timers and threads."""
        done, deadline = asyncio.Event(), monotonic() + _PATIENCE
        self.app.call_later(done.set)
        while True:
            await asyncio.sleep(0)
            assert not self.app.failure
            assert monotonic() < deadline, self.text
            if not asyncio.get_running_loop()._ready:
                if done.is_set() and not self.app.typeahead.waiting:
                    return
                await asyncio.sleep(0.002)  # the app is waiting for a thread or a timer

    async def laid_out(self):
        """What Textual keeps for its next frame is done at once."""
        await self.caught_up()
        deadline = monotonic() + _PATIENCE
        while self.app._resize_event or self.screen._update_timer._active.is_set():
            assert monotonic() < deadline, f"{self.screen} is never still at {self.app.size}"
            await self.next_frame()

    async def settle(self):
        await self.laid_out()
        self.paint()

    def paint(self):
        """So that a widget which cannot be drawn fails the test."""
        for widget, (region, clip) in self.screen._compositor.visible_widgets.items():
            widget.render_lines(region.intersection(clip).translate(-region.offset))

    async def next_frame(self):
        self.app._check_resize()
        self.screen._on_timer_update()
        await self.caught_up()

    async def until(self, condition):
        deadline = monotonic() + _PATIENCE
        while not condition():
            assert monotonic() < deadline, self.text
            await asyncio.sleep(0.02)

    async def until_showing(self, name):
        await self.until(lambda: self.showing == name)
        await self.settle()

    async def work_done(self):
        """Until every worker has ended, and its result is drawn."""
        await self.until(lambda: all(worker.is_finished for worker in self.app.workers))
        await self.settle()

    # Acting

    def send(self, keys):
        """All at once, with no pause for the app to catch up."""
        for key in keys.split():
            self.app.post_message(events.Key(key, key if len(key) == 1 else _CHARACTERS.get(key)))

    async def press(self, keys=""):
        """One at a time, as a player types."""
        for key in keys.split():
            self.send(key)
            await (self.caught_up() if isinstance(self.screen, FeltScreen) else self.laid_out())
        await self.settle()

    def send_size(self, width, height):
        self.app._driver._size = size = Size(width, height)
        self.app.post_message(events.Resize(size, size))

    async def resize(self, width, height):
        self.send_size(width, height)
        await self.settle()

    def click_at(self, x, y, button=1):
        for kind in (events.MouseMove, events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False))

    async def click(self, place, button=1):
        self.click_at(*place, button)
        await self.settle()

    async def scroll(self, place, kind):
        self.app.post_message(kind(None, *place, 0, 0, 0, False, False, False))
        await self.settle()

    async def find(self, words):
        """By the command palette."""
        await self.press("ctrl+p")
        for character in words:
            self.app.post_message(events.Key(character, character))
        await self.settle()
        await self.work_done()
        await self.press("enter")

    async def find_page(self, name):
        await self.find(PAGES[name].title)

    async def pick(self, action):
        """The answer that runs this action, on a screen of choices."""
        listed = getattr(self.screen, "listed", None) or self.screen.choices
        self.screen.menu.highlighted = [each.action for each in listed].index(action)
        await self.press("enter")

    async def point_at(self, table):
        """Open table selection from home, and move to the table of that name."""
        await self.press("m home")
        for _ in range(30):
            if self.table == table:
                return await self.settle()
            self.send("right down")
            await self.caught_up()
        raise AssertionError(f"{table} is not listed")

    async def focus(self, name):
        self.field(name).focus()
        await self.settle()

    async def choose(self, name, value):
        self.field(name).value = value
        await self.settle()

    # Any screen

    @property
    def screen(self):
        return self.app.screen

    @property
    def showing(self):
        """Such as "Table", for a TableScreen; or the kind of questions that are asked."""
        return type(getattr(self.screen, "questions", self.screen)).__name__.removesuffix("Screen")

    @property
    def table(self):
        return self.screen.table_in_view().name

    @property
    def title_bar(self):
        return self.screen.query_one(TitleBar)

    @property
    def figures(self):
        """The title bar's, without their labels. At a table: the free chips, and those staked."""
        return [figure for label, figure in self.title_bar.figures if label != "Streak"]

    @property
    def toast(self):
        return "".join(each.message for each in self.app._notifications)

    @property
    def complaint(self):
        """Whatever is said as an error: in a toast, under the felt, or on a form."""
        said = [each.message for each in self.app._notifications if each.severity == "error"]
        texts = [each.content for each in self.screen.query("Static")]
        for text in texts + [each.text for each in self.screen.query("NoticeLine")]:
            if isinstance(text, Content):
                said += [text.plain[start:end] for start, end, how in text.spans if how == "$error"]
        return "".join(said)

    def field(self, name):
        """A row or a button of a form."""
        (field,) = (each for each in self.screen.query("*") if each.name == name)
        return field

    def place_of(self, within=None, **meta):
        """The first cell that is drawn with this meaning, such as an `action` or an `option`."""
        region = (within or self.screen).region
        for y, strip in enumerate(self.strips):
            x = 0
            for segment in strip:
                if region.contains(x, y) and meta.items() <= segment.style.meta.items():
                    return x, y
                x += segment.cell_length
        raise AssertionError(f"nothing has {meta} in\n{self.text}")

    # A screen with felt

    @property
    def scene(self):
        return self.screen.felt.scene

    @property
    def totals(self):
        return [spot.hand.total for spot in self.scene.spots]

    @property
    def nets(self):
        """In chips, for each hand."""
        return [spot.net / CHIP for spot in self.scene.spots]

    @property
    def bet(self):
        """In chips, as it is set for the next round."""
        return self.app.tables.session.chips.bet / CHIP

    @property
    def keys(self):
        """The key bar's, by their actions."""
        return {offer.action: offer.key for offer in self.screen.key_bar.offers}

    @property
    def moves(self):
        """Those in the key bar, in its order."""
        return [action.split("'")[1] for action in self.keys if action.startswith("move(")]

    @property
    def hint(self):
        """Each move's value, best first; or None if the panel is hidden."""
        shown = [panel for panel in self.screen.query(HintPanel) if panel.display]
        return {row.move: round(row.value, 3) for row in shown[0].rows} if shown else None

    @property
    def notice(self):
        return self.screen.notice.text.plain

    # What is drawn

    async def read(self, keys=""):
        await self.press(keys)
        return self.text

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def strips(self):
        return self.screen._compositor.render_strips()


@asynccontextmanager
async def playing(*args, size=(80, 24), **kwargs):
    """Frames are laid out as usual, but painted only once a step has settled."""
    with patch.object(Compositor, "render_update", lambda self, **_: self._dirty_regions.clear()):
        async with make_app(*args, **kwargs).run_test(size=size, notifications=True) as pilot:
            game = Game(pilot)
            await game.settle()
            yield game
