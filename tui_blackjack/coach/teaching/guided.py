"""A first game, with stacked cards and a sentence or two at every step."""

from collections.abc import Sequence
from typing import NamedTuple

from tui_blackjack.coach.teaching.drills import DRILL_BET
from tui_blackjack.config.built_in import built_in_tables
from tui_blackjack.config.files import read_asset
from tui_blackjack.engine import Move, Round
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.engine.shoe import stacked


class GuidedStep(NamedTuple):
    """One instruction of the guided game, and the move that it asks for."""

    words: str  # "{key}" is the key to press
    move: Move | None = None  # None goes on with the deal key


class ScriptedRound(NamedTuple):
    """A round of the guided game: its table, its stacked cards and its steps."""

    table: str
    cards: str
    cues: list[GuidedStep]


def load_script(*parts: str) -> list[ScriptedRound]:
    """Load the guided rounds of the parts named: "blackjack", "switch" or both."""
    data = read_asset("guided")
    return [
        ScriptedRound(each["table"], each["cards"], [_read_step(**step) for step in each["steps"]])
        for part in parts
        for each in data[part]
    ]


def _read_step(words: str, move: str = "") -> GuidedStep:
    return GuidedStep(words, Move(move) if move else None)


class GuidedGame:
    """A tutorial game that steps through scripted rounds. Nothing is saved, and no chips count."""

    def __init__(self, script: Sequence[ScriptedRound]) -> None:
        self._script = iter(script)
        self.rounds = len(script)
        self.number = 0
        self.is_over = False
        self._deal(next(self._script))

    @property
    def cue(self) -> GuidedStep:
        """The current step."""
        return self._cues[0]

    def go_on(self) -> None:
        """Make the cue's move, if it has one, and go to the next cue."""
        if self.cue.move:
            self.round.play(self.cue.move)
        if len(self._cues) > 1:
            del self._cues[0]
        elif scripted := next(self._script, None):
            self._deal(scripted)
        else:
            self.is_over = True

    def _deal(self, scripted: ScriptedRound) -> None:
        rules = built_in_tables()[scripted.table].rules
        self.round = Round(rules, DRILL_BET, stacked(rules, parse_cards(scripted.cards)))
        self._cues = list(scripted.cues)
        self.number += 1
