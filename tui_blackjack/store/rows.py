"""The game's values as columns, and back."""

import json
from functools import lru_cache
from typing import Any

from tui_blackjack.engine.cards import parse_cards, spell
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.moves import Move, Phase, Position
from tui_blackjack.engine.records import Record
from tui_blackjack.engine.rules import Rules, read_rules
from tui_blackjack.store.database import Database

RECORD_COLUMNS = "bet, cards, moves, first_choices, bankroll, super_match"


def table_id(database: Database, record: Record) -> int:
    known = record.table, json.dumps(record.rules.to_data())
    database.run(
        "INSERT OR IGNORE INTO tables VALUES (NULL, ?, ?, ?)", *known, record.rules.strategy_key
    )
    return int(database.run("SELECT id FROM tables WHERE name = ? AND rules = ?", *known)[0][0])


@lru_cache(maxsize=64)
def rules_from(text: str) -> Rules:
    return read_rules(json.loads(text))


def record_row(record: Record) -> tuple[object, ...]:
    moves, first_choices = " ".join(record.moves), " ".join(record.first_choices)
    return (
        record.bet,
        spell(record.cards),
        moves,
        first_choices,
        record.bankroll,
        record.super_match,
    )


def record_from(row: Any) -> Record:
    """From the table's name and rules, and then RECORD_COLUMNS."""
    name, rules, bet, cards, moves, first_choices, bankroll, super_match = row
    return Record(
        name,
        rules_from(rules),
        bet,
        tuple(parse_cards(cards)),
        _moves_from(moves),
        _moves_from(first_choices),
        bankroll,
        super_match,
    )


def position_column(position: Position) -> str:
    phase, hands, up, moves, *counts = position
    return json.dumps([phase, [spell(h.cards) for h in hands], str(up), " ".join(moves), *counts])


def position_from(text: str) -> Position:
    phase, hands, up, moves, *counts = json.loads(text)
    held = tuple(hand_of(*parse_cards(hand)) for hand in hands)
    return Position(Phase(phase), held, parse_cards(up)[0], _moves_from(moves), *counts)


def _moves_from(text: str) -> tuple[Move, ...]:
    return tuple(map(Move, text.split()))
