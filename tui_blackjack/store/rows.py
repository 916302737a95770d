"""The game's values as columns, and back. A column that makes no sense raises BadInput."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable
from datetime import date, datetime
from functools import lru_cache
from itertools import starmap
from typing import TypeVar

from tui_blackjack.config.built_in import listed_table
from tui_blackjack.engine import (
    BadInput,
    Hand,
    HandHistory,
    Move,
    Phase,
    Position,
    Rules,
    Table,
    quoted,
)
from tui_blackjack.engine.cards import format_cards, parse_cards
from tui_blackjack.engine.hands import Stake, hand_of
from tui_blackjack.engine.moves import parse_move
from tui_blackjack.engine.playing import half_of_a_split
from tui_blackjack.engine.recorded_rounds import RecordedRound, read_others, read_seen
from tui_blackjack.engine.rules import read_rules
from tui_blackjack.engine.shoe import NONE_SEEN, Shoe, red_sevens_in, with_cards

_Value = TypeVar("_Value")


class DatabaseRow(sqlite3.Row):
    """A row whose columns are decoded and checked as they are read."""

    def get(self, column: str, kind: type[_Value]) -> _Value:
        """Return a column as a value of type `kind`, or raise BadInput."""
        read = _SAVED_AS_TEXT.get(kind)
        value = self[column]
        if read:
            value = read(_check_type(value, str))
        return _check_type(value, kind)

    def day(self, column: str) -> date:
        return self.get(column, datetime).date()

    def record(self, kind: type[_Value]) -> _Value:
        """Build a NamedTuple of type `kind`, reading each field from the column of that name."""
        return kind(*starmap(self.get, kind.__annotations__.items()))


def record_columns(record: RecordedRound) -> dict[str, object]:
    """Return the columns in which a round is saved."""
    return {
        "bet": record.bet,
        "cards": format_cards(record.cards),
        "moves": " ".join(record.moves),
        "first_choices": " ".join(record.first_choices),
        "bankroll": record.bankroll,
        "super_match": record.side_stake,
        "seen": json.dumps(record.seen) if record.seen else "",
        "system": record.system,
        "red_sevens": red_sevens_in(record.seen or NONE_SEEN),
        "spots": record.spots,
        "others": json.dumps([" ".join(moves) for moves in record.others]),
    }


def record_from(row: DatabaseRow) -> RecordedRound:
    """Decode a round from its row, joined with its table's."""
    rules = row.get("rules", Rules)
    seen = row.get("seen", str)
    record = RecordedRound(
        table=row.get("name", str),
        rules=rules,
        bet=row.get("bet", int),
        cards=tuple(parse_cards(row.get("cards", str))),
        moves=moves_from(row.get("moves", str)),
        first_choices=moves_from(row.get("first_choices", str)),
        bankroll=row.get("bankroll", int),
        side_stake=row.get("super_match", int),
        seen=read_seen(_parse_json(seen), rules) if seen else None,
        system=row.get("system", str),
    )
    if "others" in row.keys():  # noqa: SIM118 - a migration reads rounds from before it
        others = read_others(_parse_json(row.get("others", str)))
        seen_with_red_sevens = record.seen and read_seen(
            _parse_json(seen), rules, row["red_sevens"]
        )
        record = record._replace(
            spots=row.get("spots", int), others=others, seen=seen_with_red_sevens
        )
    if len(record.first_choices) - len(record.moves) not in (0, 1):
        raise BadInput("a round's moves and first choices do not agree")
    return record


def shoe_from(row: DatabaseRow) -> Shoe:
    """Decode a shoe from its row, joined with its table's."""
    to_come, discards = (tuple(parse_cards(row.get(part, str))) for part in ("to_come", "discards"))
    rules = row.get("rules", Rules)
    if not to_come or Counter(to_come + discards) != Counter(rules.cards * rules.decks):
        raise BadInput("its shoe has the wrong cards")
    return Shoe(to_come, discards, with_cards(NONE_SEEN, discards))


def table_from(row: DatabaseRow) -> Table:
    return listed_table(row.get("name", str), row.get("rules", Rules))


def _time_from(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        raise BadInput(f"{quoted(text)} is not a time") from None


def position_column(position: Position) -> str:
    """Encode a position as JSON text."""
    hands = [format_cards(hand.cards) for hand in position.hands]
    moves = " ".join(position.moves)
    bets = position.split_hands, position.spare_bets
    past = position.hands[0].past._asdict()
    return json.dumps([position.phase, hands, str(position.up), moves, *bets, past])


def position_from(text: str) -> Position:
    """Decode a position. Files before version 5 did not save a hand's history."""
    match _parse_json(text):
        case [str(phase), [*hands], str(up), str(moves), int(splits), int(spare_bets), *past] if (
            phase in list(Phase) and len(ups := parse_cards(up)) == 1
        ):
            held = tuple(_hand_from(_check_type(hand, str), splits, *past[:1]) for hand in hands)
            return Position(Phase(phase), held, ups[0], moves_from(moves), splits, spare_bets)
    raise BadInput(f"{quoted(text)} is not a position")


def _hand_from(text: str, split_hands: int, past: object = None) -> Hand:
    cards = parse_cards(text)
    match past:
        case None if split_hands > 1 and cards:
            return hand_of(*cards, past=half_of_a_split(cards[0].value))
        case None:
            return hand_of(*cards)
        case {"stake": [int(own), int(house)], **flags}:
            done = {name: bool(flags.get(name)) for name in HandHistory._fields if name != "stake"}
            return hand_of(*cards, past=HandHistory(**done, stake=Stake(own, house)))
    raise BadInput(f"{quoted(past)} is not a hand's past")


@lru_cache(maxsize=64)
def _rules_from(text: str) -> Rules:
    return read_rules(_check_type(_parse_json(text), dict))


def moves_from(text: str) -> tuple[Move, ...]:
    return tuple(map(parse_move, text.split()))


def _parse_json(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError:
        raise BadInput(f"{quoted(text)} is not JSON") from None


def _check_type(value: object, kind: type[_Value]) -> _Value:
    if not isinstance(value, kind):
        raise BadInput(f"{quoted(value)} is out of place")
    return value


_SAVED_AS_TEXT: dict[type, Callable[[str], object]] = {
    Move: parse_move,
    Position: position_from,
    Rules: _rules_from,
    datetime: _time_from,
}
