"""Makes the README's picture from the real app: python -m tools.picture"""

import asyncio

from tui_blackjack.config.folders import assets_folder
from tui_blackjack.config.settings import Settings
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.play.player import Player, Style
from tui_blackjack.store.database import Database
from tui_blackjack.ui.app import BlackjackApp


async def main() -> None:
    cards = parse_cards("5h Kc 6d Ts 6c")
    app = BlackjackApp(
        Player(Database(None)),
        lambda app: app.open_table(find_table("switch"), Style.HINTS, cards),
        Settings(speed="off"),
    )
    async with app.run_test(size=(116, 34)) as pilot:
        await pilot.pause()
        await pilot.press("space")
        picture = app.export_screenshot(title="tui-blackjack", simplify=True)
    (assets_folder() / "switch.svg").write_text(picture, "utf-8")


if __name__ == "__main__":
    asyncio.run(main())
