"""Finding a counting system: one of the game's, or a player's own TOML file."""

import json
import os
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from unicodedata import normalize

from tui_blackjack.config.files import read_asset, read_toml
from tui_blackjack.counting.ramps import BetSpread, Ramp, read_ramp
from tui_blackjack.counting.systems import ROUNDINGS, USUAL_INDICES, CountingSystem, CustomIndex
from tui_blackjack.engine import ACE, VALUES, BadInput, Move, printable, quoted
from tui_blackjack.engine.errors import error_context, unknown_name_error
from tui_blackjack.engine.moves import parse_move
from tui_blackjack.strategy.chart_rows import ROWS, Cell, ChartRow

_KEYS = (
    *("base", "title", "tags", "red_seven", "start", "start_per_deck"),
    *("rounding", "ramp", "use", "ace_count", "indices"),
)
INDEX_LISTS = {
    "i18": "the Illustrious 18",
    "fab4": "the Fab 4",
    "i18+fab4": "the Illustrious 18 and the Fab 4",
    "all": "all that gain anything",
    "none": "none",
    "listed": "only those in the file",
}
_USUAL_RAMP = "1 2 4 8 12"
_LARGEST_TAG, _LARGEST_COUNT, _LONGEST_TITLE = 10, 200, 20
_MOVE_AND_COUNT = r"(?:([a-z]+) +(?:from +|at +)?)?([-+]?[0-9]{1,2})"
_INDEX_KEY = r"(?i)insurance|.+(?:vs?\.?|against) *[0-9atjqk]+"
_INDEX_EXAMPLE = 'lines like "16 vs 10" = 0, "12 vs 4" = "stand 0" or "10,10 vs 5" = false'


@cache
def all_systems() -> dict[str, CountingSystem]:
    """Return the built-in systems, by name."""
    return {name: _build_system(name, data) for name, data in read_asset("systems").items()}


def find_system(name: str) -> CountingSystem:
    """Find a system by its name, its title, the path of its file, or its JSON definition.

    Names and titles match whatever the case and the hyphens.
    """
    if name.startswith("{"):
        return _parse_definition(name)
    for system in all_systems().values():
        if _normalise_name(name) in (_normalise_name(system.name), _normalise_name(system.title)):
            return system
    path = Path(os.path.expanduser(name) if printable(name) == name else name)  # noqa: PTH111
    if not (os.path.isfile(path) or name.lower().endswith(".toml")):  # noqa: PTH113
        raise unknown_name_error("counting system", name, all_systems())
    with error_context(printable(path.name)):
        data = {"title": normalize("NFC", path.stem)[:_LONGEST_TITLE]} | read_toml(path)
        return _parse_definition(json.dumps(data, default=str))


def with_choices(system: CountingSystem, use: str | None, ace_count: bool | None) -> CountingSystem:
    """Return the system with the player's choice of indices and ace count. None changes nothing.

    The choices go into its name, by which its rounds are judged later.
    """
    data = system.definition
    chosen = (
        ("use", None if use is None else _parse_use(use), USUAL_INDICES),
        ("ace_count", ace_count, False),
    )
    for key, value, usual in chosen:
        if value is not None and value != getattr(system, key):
            data = {name: each for name, each in data.items() if name != key}
            if value != usual:
                data[key] = value
    if data == system.definition:
        return system
    return find_system(json.dumps(data) if data.keys() - {"base"} else data["base"])


@lru_cache(maxsize=16)
def _parse_definition(definition: str) -> CountingSystem:
    """Build a system from its JSON definition, which is also its name.

    A player's own system is named by all that its file said, so saved rounds outlive the file.
    """
    try:
        data = dict(json.loads(definition))
    except (ValueError, RecursionError):
        raise BadInput(f"{quoted(definition)} is not a counting system") from None
    _check_keys(data)
    if "base" in data:
        bases = {_normalise_name(name): each for name, each in read_asset("systems").items()}
        base = bases.get(_normalise_name(str(data["base"])))
        if base is None:
            raise unknown_name_error("base", data["base"], all_systems())
        data = base | data
    return _build_system(definition, data)


def _check_keys(data: Mapping[str, Any]) -> None:
    """Raise BadInput for a key that is unknown or misplaced.

    In TOML, all that follows a heading belongs to it.
    """
    for key, value in data.items():
        if re.fullmatch(_INDEX_KEY, key):
            raise BadInput(f"{quoted(key)} is an index: write it below a line [indices]")
        if key not in _KEYS:
            raise unknown_name_error("key", key, _KEYS)
        for inner in value if isinstance(value, dict) else ():
            if inner.lower() in _KEYS:
                raise BadInput(f"{inner} is written below [{key}]: move it above that line")


def _build_system(name: str, data: Mapping[str, Any]) -> CountingSystem:
    tags = data.get("tags")
    title = normalize("NFC", str(data.get("title", "")).strip())
    if not (isinstance(tags, list) and len(tags) == len(VALUES)):
        raise BadInput("tags must be ten numbers, from the ace to the ten; or name a base")
    if not 1 <= len(title) <= _LONGEST_TITLE:
        raise BadInput(f"a title is text of 1 to {_LONGEST_TITLE} characters")
    rounding = str(data.get("rounding", "down")).lower()
    rounding = rounding.replace("-", " ").replace("towards", "toward")
    if rounding not in ROUNDINGS:
        raise unknown_name_error("rounding", rounding, ROUNDINGS)
    ramp = _parse_ramp(data.get("ramp", _USUAL_RAMP))
    indices = data.get("indices", {})
    if not isinstance(ramp, Ramp) or ramp.is_in_chips:
        raise BadInput(f'a system\'s ramp is its bets in units, such as "{_USUAL_RAMP}"')
    if not isinstance(indices, dict):
        raise BadInput(f"indices must be a section, [indices], with {_INDEX_EXAMPLE}")
    system = CountingSystem(
        name,
        printable(title),
        tuple(_parse_number("a tag", tag, _LARGEST_TAG) for tag in tags),
        ramp,
        _parse_number("red_seven", data.get("red_seven", 0), _LARGEST_TAG),
        _parse_number("start", data.get("start", 0), _LARGEST_COUNT),
        _parse_number("start_per_deck", data.get("start_per_deck", 0), _LARGEST_COUNT),
        rounding=rounding,
        own_indices=tuple(own for each in indices.items() for own in _parse_own_indices(*each)),
        use=_parse_use(data.get("use", USUAL_INDICES)),
        ace_count=data.get("ace_count", False),
    )
    if not isinstance(system.ace_count, bool):
        raise BadInput(f"ace_count must be true or false, not {quoted(system.ace_count)}")
    if system.ace_count and not system.can_count_aces:
        raise BadInput(
            f"a side count of aces is for a balanced system that gives them no tag, "
            f"such as hi-opt-2, and not for {system.title}"
        )
    if system.use == "listed" and not system.listed:
        raise BadInput('"listed" is for a system file that has some, below [indices]')
    if system.tags[-1] >= sum(system.tags[1:6]) / 5:
        raise BadInput("tags run from the ace to the ten, and a ten's must be below a low card's")
    if system.is_balanced and (system.start or system.start_per_deck):
        raise BadInput("these tags add up to nothing over a deck, so the count starts at 0")
    if len({each.cell for each in system.own_indices}) < len(indices):
        raise BadInput('two of the indices are for the same hand: list them, as ["surrender 0", 4]')
    return system


def _parse_use(value: object) -> str:
    written = re.sub(r"[\s_-]", "", str(value).lower()).replace("illustrious", "i")
    names = "+".join(sorted(set(re.split("[+,&]", written)), reverse=True))
    if names in INDEX_LISTS:
        return names
    if re.fullmatch(" *[0-9]{1,3} *", str(value)):
        return str(int(written))
    lists = ", ".join(INDEX_LISTS)
    raise BadInput(f"the indices to use are a number up to 999, or {lists}; not {quoted(value)}")


def _parse_ramp(value: object) -> Ramp | BetSpread:
    if isinstance(value, dict):
        value = [f"{count}={bet}" for count, bet in value.items()]
    return read_ramp("; ".join(map(str, value)) if isinstance(value, list) else str(value))


def _parse_number(what: str, value: Any, largest: int) -> float:
    is_within = isinstance(value, int | float) and abs(value) <= largest
    if is_within and not isinstance(value, bool) and not 2 * value % 1:
        return value if value % 1 else int(value)
    allowed = f"a whole number or a half, within {largest} of 0"
    raise BadInput(f"{what} must be {allowed}, not {quoted(value)}")


def _parse_own_indices(hand: str, value: object) -> list[CustomIndex]:
    with error_context(f"{quoted(hand)}, below [indices]"):
        cell = None if hand.strip().lower() == "insurance" else _parse_cell(hand)
    if value is False:
        return [CustomIndex(cell, None)]
    indices = []
    for each in value if value and isinstance(value, list) else [value]:
        if not (said := re.fullmatch(_MOVE_AND_COUNT, str(each).strip().lower())):
            raise BadInput(f"cannot read the index for {quoted(hand)}: write {_INDEX_EXAMPLE}")
        move = parse_move(said[1]) if said[1] and cell else None
        indices.append(CustomIndex(cell, int(said[2]), move))
    moves = [each.move for each in indices]
    if len(set(moves)) < len(moves) or (None in moves and set(moves) - {None, Move.SURRENDER}):
        raise BadInput(f"name a different move for each index of {quoted(hand)}")
    return indices


def _parse_cell(text: str) -> Cell:
    from tui_blackjack.strategy import hand_parser

    (mine, *_), dealer = hand_parser.split_question(text, can_switch=False)
    hand = hand_parser.read_hand(mine)
    ups = hand_parser.read_up_cards(dealer)
    if isinstance(hand, hand_parser.HandTotal):
        row = ChartRow("soft" if hand.soft else "hard", hand.points)
    elif len(hand) == 2 and hand[0].value == hand[1].value:
        row = ChartRow("pair", hand[0].value)
    else:
        is_soft = any(card.value == ACE for card in hand)
        total = sum(card.value for card in hand)
        row = ChartRow("soft", total + 10) if is_soft else ChartRow("hard", total)
    if row not in ROWS or len(ups) != 1:
        raise BadInput("that is no cell of the chart")
    return row, ups[0].value


def _normalise_name(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
