"""The drawings of letters, suits and court cards, from assets/art.toml."""

from tui_blackjack.config.files import read_asset
from tui_blackjack.ui.felt.art.pixels import Drawing


def _cut_up(names: str, sheet: str) -> dict[str, Drawing]:
    rows = [line.split() for line in sheet.splitlines()]
    return dict(zip(names, zip(*rows, strict=True), strict=True))


SHEETS = {name: _cut_up(**each) for name, each in read_asset("art").items()}
LETTERS = SHEETS["figures"] | SHEETS["letters"] | SHEETS["more_letters"]
SMALL_RANKS = LETTERS | {"T": [f"#.{row}" for row in LETTERS["0"]]}  # as a rank, T is 10


def enlarged(drawing: Drawing, scale: int) -> Drawing:
    return ["".join(dot * scale for dot in row) for row in drawing for _ in range(scale)]


def written(words: str) -> Drawing:
    return [".".join(row) for row in zip(*(LETTERS[letter] for letter in words), strict=True)]
