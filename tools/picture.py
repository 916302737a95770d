"""Makes the README's pictures from the real app: python -m tools.picture"""

import asyncio
import os
import tempfile
from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate, groupby, pairwise
from pathlib import Path

from textual.strip import Strip

from tools.tour_bots.bots import BOTS, states
from tools.tour_bots.typing_in import lines_for
from tui_blackjack.config.settings import Settings
from tui_blackjack.config.tables import find_table
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.tour.seeds import read_seed
from tui_blackjack.play.tour.starting import open_tour
from tui_blackjack.play.tour.state import Stage, TourState
from tui_blackjack.store.database import Database, saved_file
from tui_blackjack.ui.app import BlackjackApp, Opening

_FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
_WIDTH, _HEIGHT = 9, 18  # of a cell
_BLOCKS = {"▀": (0, 9), "▄": (9, 9), "█": (0, 18)}  # a font's would leave gaps
_TOUR = "CCCH64KVT"
_SAMPLE = 0.1  # seconds
_Frame = tuple[str, ...]  # its lines, as SVG


def _shapes(line: Strip) -> Iterator[str]:
    x = 0
    for text, style, _ in line.simplify():
        ink, paper = (
            each.get_truecolor().hex for each in (style.color or style.bgcolor, style.bgcolor)
        )
        ink, paper = (paper, ink) if style.reverse else (ink, paper)
        yield f'<path d="M{x} 0h{len(text) * _WIDTH}v{_HEIGHT}H{x}" fill="{paper}"/>'
        for kind, run in groupby(text, lambda each: each if each in " ▀▄█" else ""):
            cells = "".join(run)
            width = len(cells) * _WIDTH
            if kind in _BLOCKS:
                top, height = _BLOCKS[kind]
                yield f'<path d="M{x} {top}h{width}v{height}H{x}" fill="{ink}"/>'
            elif not kind:
                places = " ".join(map(str, range(x, x + width, _WIDTH)))
                weight = ' font-weight="bold"' * bool(style.bold)
                yield f'<text x="{places}" y="14" fill="{ink}"{weight}>{escape(cells)}</text>'
            x += width


def _svg(frames: Sequence[_Frame], size: tuple[int, int]) -> str:
    """The frames stand side by side, and slide past. A line that repeats is drawn once."""
    width, height = size[0] * _WIDTH, size[1] * _HEIGHT
    held = [(frame, len(list(same))) for frame, same in groupby(frames)]
    lines = {line: n for n, line in enumerate(dict.fromkeys(sum((f for f, _ in held), ())))}
    starts = accumulate((times for _, times in held), initial=0)
    steps = "".join(
        f"{100 * start / len(frames):.2f}%{{transform:translateX({-n * width}px)}}"
        for n, start in zip(range(len(held)), starts, strict=False)
    )
    drawn = "".join(f'<g id="l{n}">{line}</g>\n' for line, n in lines.items())
    placed = "".join(
        f'<use href="#l{lines[line]}" x="{n * width}" y="{y * _HEIGHT}"/>'
        for n, (frame, _) in enumerate(held)
        for y, line in enumerate(frame)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="14.5" '
        f'shape-rendering="crispEdges"><style>@keyframes play{{{steps}}}'
        f"#film{{animation:play {len(frames) * _SAMPLE:.1f}s step-end infinite}}</style>\n"
        f'<defs>{drawn}</defs><g id="film">{placed}</g></svg>\n'
    )


async def _film(
    name: str, opening: Opening, size: tuple[int, int], setup: str, script: dict[str, float]
) -> None:
    """`script` has each key, and the seconds for which what follows is filmed."""
    app, frames = BlackjackApp(Player(Database(saved_file())), opening, Settings(), False), []
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        await pilot.press(*setup.split())
        for key, seconds in script.items():
            await pilot.press(*key.split())
            for _ in range(round(seconds / _SAMPLE)):
                await asyncio.sleep(_SAMPLE / 2)  # drawing a frame takes the rest
                strips = app.screen._compositor.render_strips()
                frames.append(tuple("".join(_shapes(line)) for line in strips))
    (_FOLDER / f"{name}.svg").write_text(_svg(frames, size), "utf-8")


async def main() -> None:
    switch, cards = find_table("switch"), parse_cards("5h Kc 6d Qd 6s 9h Ts Jd")
    await _film(
        "switch",
        lambda app: app.tables.action_sit(switch, top=cards),
        (80, 24),
        "t space t t",  # the first frame, which a still picture shows, has the switch
        {"": 6, "w": 2.5, "d": 2, "s": 5},
    )
    before, after = next(filter(_is_a_fine_win, pairwise(states(read_seed(_TOUR), BOTS["best"]))))
    tour = open_tour(Player(Database(saved_file())), before.config.seed)
    for step in before.steps:
        tour.take(step)
    (key,) = lines_for([before, after])
    await _film("tour", lambda app: app.tours.action_open(), (80, 24), "", {"": 3, key: 10})


def _is_a_fine_win(states: tuple[TourState, TourState]) -> bool:
    """A stand after which three favours pay one hand, and that raises a toll."""
    before, after = states
    hands = after.latest.round_.hands if after.stage is Stage.TOLL else ()
    is_a_stand = after.steps[-1] == "stand" and len(before.latest.round_.moves) > 1
    return is_a_stand and len(hands) == 2 and any(len(each.fired) >= 3 for each in hands)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"COLORTERM": "truecolor", "TUI_BLACKJACK_HOME": home}
        _FOLDER.mkdir(exist_ok=True)
        asyncio.run(main())
