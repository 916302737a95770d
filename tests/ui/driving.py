"""Driving the app without a terminal."""

import asyncio
import os
from contextlib import asynccontextmanager
from unittest.mock import patch

from textual import events

from tui_blackjack.config.settings import Settings
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.play.card_counter import counter_for
from tui_blackjack.play.player import Player
from tui_blackjack.store.database import Database
from tui_blackjack.ui.app import BlackjackApp
from tui_blackjack.ui.screens.common.felt_screen import FeltScreen

_CHARACTERS = {"space": " ", "question_mark": "?", "full_stop": ".", "minus": "-", "comma": ","}


def make_app(table=None, cards="", style=None, player=None, count=None, term=None, **settings):
    """In a terminal with every colour, unless `term` names another."""

    def opening(app):
        if table is None:
            return app.open_home()
        counter = count and counter_for(app.player, find_table(table).rules, count)
        return app.action_sit(find_table(table), style, counter, parse_cards(cards))

    player = player or Player(Database(None), seed=1)
    with patch.dict(os.environ, TERM=term or "xterm", COLORTERM="" if term else "truecolor"):
        return BlackjackApp(
            player, opening, Settings(**{"speed": "off", "faces": "letters"} | settings)
        )


class Game:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    def send(self, keys):
        """All at once, with no pause for the app to catch up."""
        for key in keys.split():
            self.app.post_message(events.Key(key, key if len(key) == 1 else _CHARACTERS.get(key)))

    async def caught_up(self):
        done = asyncio.Event()
        self.app.call_later(done.set)
        while not done.is_set() or self.app.typeahead.waiting:
            assert not self.app.failure
            await asyncio.sleep(0.001)

    async def press(self, keys=""):
        """One at a time, as a player types. Gives the screen once it has settled."""
        for key in keys.split():
            self.send(key)
            await self.caught_up()
            if self.app.focused or not isinstance(self.app.screen, FeltScreen):
                await self.settle()
        await self.settle()
        return self.text

    async def settle(self):
        """A message may cause an action, which may cause another message."""
        for _ in range(2):
            await self.caught_up()
            await self.pilot.pause(0.01)

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settle()

    def place_of(self, words):
        y, line = next((y, line) for y, line in enumerate(self.text.splitlines()) if words in line)
        return line.index(words), y

    async def click(self, words, button=1):
        self.click_at(*self.place_of(words), button)
        return await self.press()

    def click_at(self, x, y, button=1):
        for kind in (events.MouseMove, events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False))

    async def scroll(self, words, kind):
        self.app.post_message(kind(None, *self.place_of(words), 0, 0, 0, False, False, False))
        return await self.press()

    async def go_to(self, words):
        """By the command palette."""
        await self.press(f"ctrl+p {' '.join(words)}")
        while any(not w.is_finished for w in self.app.workers):
            await asyncio.sleep(0.01)
        await self.settle()
        return await self.press("enter")

    async def until(self, words):
        for _ in range(2000):
            if words in self.text:
                return self.text
            await asyncio.sleep(0.01)
        raise AssertionError(self.text)

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()


@asynccontextmanager
async def playing(*args, size=(80, 24), **kwargs):
    async with make_app(*args, **kwargs).run_test(size=size, notifications=True) as pilot:
        game = Game(pilot)
        await game.press()
        yield game
