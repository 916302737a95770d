"""Recorded rounds: all that it takes to play one again, and their form as JSON."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from tui_blackjack.engine.amounts import Cents, json_chips, parse_chips
from tui_blackjack.engine.cards import VALUES, Card, format_cards, parse_cards, value_name
from tui_blackjack.engine.errors import BadInput, IllegalMove, quoted, unknown_name_error
from tui_blackjack.engine.moves import Move, parse_move, resolve_move
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.rules import Rules, read_rules
from tui_blackjack.engine.seat import Chooser
from tui_blackjack.engine.seating import MOST_OTHERS
from tui_blackjack.engine.shoe import (
    Seen,
    Shoe,
    dealt_after,
    red_sevens_in,
    stacked,
    unseen,
    with_red_sevens,
)
from tui_blackjack.engine.trick_round import TrickRound
from tui_blackjack.engine.tricks import HELD_TRICKS, MOST_HELD, Play, Trick, parse_play
from tui_blackjack.engine.view import Position

LONGEST_LINE = 64 * 1024


class RecordedRound(NamedTuple):
    """Everything needed to replay one round: its rules, bets, cards and moves."""

    table: str
    rules: Rules
    bet: Cents
    cards: tuple[Card, ...]  # the shoe from the top
    moves: tuple[Play, ...] = ()
    first_choices: tuple[Play, ...] = ()  # as `moves`, but for a second try allowed by the coach
    bankroll: Cents | None = None
    side_stake: Cents = 0
    seen: Seen | None = None  # the cards dealt from its shoe before it; None for a fresh shoe
    system: str = ""  # the count that the player was keeping
    spots: int = 1
    others: tuple[tuple[Move, ...], ...] = ()  # each other player's moves
    tricks: tuple[Trick, ...] = ()  # those that the player held at the deal

    @property
    def hands(self) -> int:
        """The number of hands dealt to the player."""
        return self.rules.hands * self.spots

    @property
    def awaits_second_try(self) -> bool:
        """Whether the coach rejected the last choice, and no move has replaced it yet."""
        return len(self.first_choices) > len(self.moves)

    def steps(self) -> Iterator[Round]:
        """Replay the round, yielding the same Round after the deal and after each move."""
        shoe = stacked(self.rules, self.cards)
        if self.seen:
            shoe = dealt_after(self.rules, self.seen, shoe)
        others = [_replay_chooser(*each) for each in enumerate(self.others, 1)]
        deal = self.rules, self.bet, shoe, self.bankroll, self.side_stake, False, self.spots, others
        round_ = TrickRound(self.tricks, *deal) if self.tricks else Round(*deal)
        yield self._checked(round_)
        for made, written in enumerate(self.moves):
            move, first = (
                resolve_move(m, round_.moves) for m in (written, self.first_choices[made])
            )
            if round_.outcome:
                raise BadInput(f"moves left over: the round ends before move {made + 1} ({move})")
            if reason := round_.refusal(move) or round_.refusal(first):
                raise IllegalMove(f"move {made + 1} is illegal: {reason}")
            round_.play(move)
            yield self._checked(round_)
        if self.awaits_second_try and (reason := round_.refusal(self.first_choices[-1])):
            raise IllegalMove(f"the last first choice is illegal: {reason}")

    def _checked(self, round_: Round) -> Round:
        for number, (other, moves) in enumerate(zip(round_.others, self.others, strict=True), 1):
            if round_.have_others_played and len(other.made) < len(moves):
                raise BadInput(f"other player {number} has moves left over")
        return round_

    def replay(self) -> Round:
        """Play every recorded move, and return the round."""
        *_, round_ = self.steps()
        return round_

    def shoe_after(self, dealt: Sequence[Card]) -> Shoe | None:
        """Return the shoe left for the next round, or None if that has a new one.

        The record must hold its whole shoe.
        """
        if self.seen is None:
            return None
        left = len(self.cards) - sum(self.seen)
        shoe = Shoe(self.cards[:left], self.cards[left:], self.seen)
        return shoe.after(dealt, self.rules.penetration)

    def to_data(self) -> dict[str, object]:
        data: dict[str, object] = {
            "table": self.table,
            "bet": json_chips(self.bet),
            "cards": format_cards(self.cards),
            "moves": " ".join(self.moves),
        }
        if self.first_choices != self.moves:
            data["first_choices"] = " ".join(self.first_choices)
        if self.bankroll is not None:
            data["bankroll"] = json_chips(self.bankroll)
        if self.side_stake:
            data["side_stake"] = json_chips(self.side_stake)
        if self.seen:
            data["seen"] = list(self.seen)
        if self.seen and red_sevens_in(self.seen):
            data["red_sevens"] = red_sevens_in(self.seen)
        if self.system:
            data["count_system"] = self.system
        if self.spots != 1:
            data["spots"] = self.spots
        if self.others:
            data["others"] = [" ".join(moves) for moves in self.others]
        if self.tricks:
            data["tricks"] = " ".join(self.tricks)
        return data | {"rules": self.rules.to_data()}


def read_record(line: str, rules_of: Callable[[str], Rules]) -> RecordedRound:
    """Read one line of JSON. `rules_of` is asked only if the line carries no rules itself."""
    data = _json_object(line)
    table = _read_text(data, "table")
    if not isinstance(data.get("rules", {}), dict):
        raise BadInput('"rules" must be a JSON object')
    if "bet" not in data:
        raise BadInput('the round has no "bet"')
    moves = _read_plays(data, "moves")
    first_choices = _read_plays(data, "first_choices") if "first_choices" in data else moves
    if len(first_choices) != len(moves):
        raise BadInput('"first_choices" must have one word for each of the "moves"')
    rules = read_rules(data["rules"]) if "rules" in data else rules_of(table)
    return RecordedRound(
        table=table,
        rules=rules,
        bet=parse_chips(data["bet"], "the bet"),
        cards=tuple(parse_cards(_read_text(data, "cards"))),
        moves=moves,
        first_choices=first_choices,
        bankroll=parse_chips(data["bankroll"], "the bankroll") if "bankroll" in data else None,
        side_stake=_read_side_stake(data, rules),
        seen=read_seen(data["seen"], rules, data.get("red_sevens", 0)) if "seen" in data else None,
        system=_read_text(data, "count_system") if "count_system" in data else "",
        spots=_read_spots(data.get("spots", 1)),
        others=read_others(data.get("others", [])),
        tricks=_read_tricks(data) if "tricks" in data else (),
    )


def _replay_chooser(number: int, moves: tuple[Move, ...]) -> Chooser:
    """Return a chooser that replays another player's recorded moves."""
    left = iter(moves)

    def choose(position: Position) -> Move:
        move = next(left, None)
        if move is None or resolve_move(move, position.moves) not in position.moves:
            problem = f"cannot {move}" if move else "has too few moves"
            raise BadInput(
                f"other player {number} {problem}: they must {' or '.join(position.moves)}"
            )
        return move

    return choose


def _read_spots(spots: object) -> int:
    if not (number := re.fullmatch(r"([12])(\.0+)?", str(spots).strip())):
        raise BadInput(f'"spots" must be 1 or 2, not {quoted(spots)}')
    return int(number[1])


def read_others(others: object) -> tuple[tuple[Move, ...], ...]:
    """Parse the other players' moves from a record's "others"."""
    if not (isinstance(others, list) and len(others) <= MOST_OTHERS):
        raise BadInput(f'"others" must be a list of up to {MOST_OTHERS} players\' moves')
    return tuple(tuple(map(parse_move, _words({"others": each}, "others"))) for each in others)


def _read_tricks(data: dict[str, Any]) -> tuple[Trick, ...]:
    if len(words := _words(data, "tricks")) > MOST_HELD:
        raise BadInput(f'"tricks" can hold up to {MOST_HELD}, not {len(words):,}')
    for word in words:
        if word.lower() not in HELD_TRICKS:
            raise unknown_name_error("trick", word, map(str, HELD_TRICKS))
    return tuple(Trick(word.lower()) for word in words)


def _read_side_stake(data: dict[str, Any], rules: Rules) -> Cents:
    stake, on_match = (
        parse_chips(data.get(k, 0), "the side bet") for k in ("side_stake", "super_match")
    )
    if on_match and rules.offered_side_bet != "super-match":
        raise BadInput('this table has no Super Match: "side_stake" is for any side bet')
    if stake and on_match and stake != on_match:
        raise BadInput('"side_stake" and "super_match" are one bet here, so give just one')
    return stake or on_match


def read_seen(numbers: object, rules: Rules, red_sevens: object = 0) -> Seen:
    """Parse and check a record's counts of the cards already dealt from its shoe."""
    listed = numbers if isinstance(numbers, list) else []
    if len(listed) != len(VALUES) or any(type(n) is bool or n not in range(1000) for n in listed):
        raise BadInput('"seen" must be ten whole numbers: the aces, twos and so on up to the tens')
    seen = tuple(map(int, listed))
    for value, left in zip(VALUES, unseen(rules, seen), strict=True):
        if left < 0:
            raise BadInput(f'"seen" has more of the card {value_name(value)} than the shoe holds')
    if type(red_sevens) is not int or not 0 <= red_sevens <= seen[7 - 1]:
        raise BadInput('"red_sevens" must be how many of the sevens in "seen" were red')
    return with_red_sevens(seen, red_sevens)


def _json_object(line: str) -> dict[str, Any]:
    if len(line.rstrip("\n").encode()) > LONGEST_LINE:
        raise BadInput(f"the line is longer than the limit of {LONGEST_LINE // 1024} KB")
    try:
        data = json.loads(line, parse_float=Decimal)
    except json.JSONDecodeError as error:
        if "\ufffd" in line:  # put in place of a byte that could not be decoded
            raise BadInput("the line is not UTF-8 text") from None
        raise BadInput(f"the line is not JSON: {error.msg} (column {error.colno})") from None
    except (ValueError, ArithmeticError, RecursionError):
        raise BadInput("the line has a number or a nesting too large to read") from None
    if not isinstance(data, dict):
        raise BadInput("the line must be one JSON object")
    return {key.lower(): value for key, value in data.items() if value is not None}


def _read_text(data: dict[str, Any], key: str) -> str:
    if key not in data:
        raise BadInput(f'the round has no "{key}"')
    value = data[key]
    if not isinstance(value, str):
        raise BadInput(f'"{key}" must be a string')
    return value


def _words(data: dict[str, Any], key: str) -> list[str]:
    return _read_text(data, key).replace(",", " ").split()


def _read_plays(data: dict[str, Any], key: str) -> tuple[Play, ...]:
    return tuple(map(parse_play, _words(data, key)))
