"""The rules of the game. Synchronous, standard library only, no I/O.

The core types and helpers are re-exported here. Import the rest from its own module.
"""

from tui_blackjack.engine.amounts import (
    CHIP,
    Cents,
    Micros,
    chips,
    micros,
    parse_chips,
    percent,
    pluralise,
    signed,
    signed_chips,
)
from tui_blackjack.engine.cards import ACE, TEN, UP_CARDS, VALUES, Card, value_name
from tui_blackjack.engine.errors import BadInput, IllegalMove, printable, quoted, sentence
from tui_blackjack.engine.hands import Hand, HandHistory
from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.rules import Rules, Table
from tui_blackjack.engine.shoe import Seen, shuffled
from tui_blackjack.engine.view import Position

__all__ = [
    "ACE",
    "CHIP",
    "TEN",
    "UP_CARDS",
    "VALUES",
    "BadInput",
    "Card",
    "Cents",
    "Hand",
    "HandHistory",
    "IllegalMove",
    "Micros",
    "Move",
    "Phase",
    "Position",
    "Round",
    "Rules",
    "Seen",
    "Table",
    "chips",
    "micros",
    "parse_chips",
    "percent",
    "pluralise",
    "printable",
    "quoted",
    "sentence",
    "shuffled",
    "signed",
    "signed_chips",
    "value_name",
]  # fmt: skip
