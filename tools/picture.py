"""Makes the README's picture from the real app: python -m tools.picture"""

import asyncio
import os
import re

from tui_blackjack.config.folders import assets_folder
from tui_blackjack.config.settings import Settings
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.play.player import Player
from tui_blackjack.store.database import Database
from tui_blackjack.ui.app import BlackjackApp

_BLOCKS = re.compile(
    r'<text (class="\S+") x="(\S+)" y="(\S+)"[^>]*>((?:[▀▄█]|&#160;)*[▀▄█](?:[▀▄█]|&#160;)*)</text>'
)
_CELL_WIDTH, _CELL_HEIGHT, _BASELINE = 12.2, 24.65, 18.5  # of Rich's pictures
_PARTS = {"▀": (0, 0.5), "▄": (0.5, 0.5), "█": (0, 1)}  # where each starts in a cell, and its size


def _as_rectangles(text: re.Match[str]) -> str:
    """A terminal's blocks fill their cells. A browser's, in whatever font it has, would not."""
    style, left, baseline, blocks = text.groups()
    return "".join(
        f'<rect {style} x="{float(left) + place * _CELL_WIDTH:.1f}" width="{_CELL_WIDTH}" '
        f'y="{float(baseline) - _BASELINE + _PARTS[block][0] * _CELL_HEIGHT:.1f}" '
        f'height="{_PARTS[block][1] * _CELL_HEIGHT:.1f}" shape-rendering="crispEdges"/>'
        for place, block in enumerate(blocks.replace("&#160;", " "))
        if block in _PARTS
    )


async def main() -> None:
    os.environ["COLORTERM"] = "truecolor"  # whatever terminal this is run from
    cards = parse_cards("Td 9s 7c 9d Ts Jc  As 8h 6d Kd 3c 9c Th 9h  5h Kc 6d Qd 6s")
    app = BlackjackApp(
        Player(Database(None)),
        lambda app: app.action_sit(find_table("switch"), top=cards),
        Settings(speed="off"),
    )
    async with app.run_test(size=(140, 40)) as pilot:
        await pilot.pause()
        await pilot.press("space", *"kss", "space", *"kd", "space", "t")
        picture = app.export_screenshot(title="tui-blackjack", simplify=True)
    (assets_folder() / "switch.svg").write_text(_BLOCKS.sub(_as_rectangles, picture), "utf-8")


if __name__ == "__main__":
    asyncio.run(main())
