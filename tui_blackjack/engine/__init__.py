"""The rules of the game. Synchronous, standard library only, no I/O.

These are the words that every other folder speaks in. The rest is imported from its own module.
"""

from tui_blackjack.engine.amounts import (
    CHIP,
    Cents,
    Micros,
    chips,
    micros,
    number_of,
    parse_chips,
    percent,
    signed,
    signed_chips,
)
from tui_blackjack.engine.cards import ACE, TEN, UP_CARDS, VALUES, Card, value_name
from tui_blackjack.engine.errors import BadInput, IllegalMove, printable, quoted, sentence
from tui_blackjack.engine.hands import Hand, Past
from tui_blackjack.engine.moves import Move, Phase
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.rules import Rules, Table
from tui_blackjack.engine.shoe import Seen, shuffled
from tui_blackjack.engine.view import Position

__all__ = [
    "ACE", "CHIP", "TEN", "UP_CARDS", "VALUES", "BadInput", "Card", "Cents", "Hand", "IllegalMove",
    "Micros", "Move", "Past", "Phase", "Position", "Round", "Rules", "Seen", "Table", "chips",
    "micros", "number_of", "parse_chips", "percent", "printable", "quoted", "sentence", "shuffled",
    "signed", "signed_chips", "value_name",
]  # fmt: skip
