"""The table's keys, which a player may change."""

from collections.abc import Mapping

from tui_blackjack.engine.errors import BadInput, quoted, unknown
from tui_blackjack.engine.moves import MOVES_OF, Move, Phase

DEFAULT_KEYS: dict[str, str] = {
    "deal": "space",
    **{
        str(move): move.letter
        for phase in (Phase.PLAY, Phase.SWITCH, Phase.INSURANCE)
        for move in MOVES_OF[phase]
        if move is not Move.RESCUE  # it is on the key for surrender
    },
    "double_bet": "x",
    "halve_bet": "/",
    "super_match": "m",
    "two_spots": "o",
    "sit_out": "z",
    "fresh_shoe": "f",
    "hints": "t",
    "values": "v",
    "chart": "c",
    "rules": "?",
}
_SPARE_LETTERS = "abcdefghijklmnoprstuvwxyz"
# Q, Esc, Enter, the arrows and whatever can be part of a bet keep their meanings.
_SYMBOLS = ("space", *"?/;'[]\\=`")


def all_keys(own: Mapping[str, str]) -> dict[str, str]:
    """The player's own keys, and a key for every other action.

    Their own win. An action whose usual key they have taken gets the one that this freed, or
    else a spare letter, so that a new action can never spoil settings from an earlier release.
    """
    owners: dict[str, str] = {}
    for action, key in own.items():
        check_key(action, key)
        if owners.setdefault(key, action) != action:
            raise BadInput(f"{owners[key]} and {action} have the same key, {quoted(key)}")
    keys = DEFAULT_KEYS | dict(own)
    for action, usual in DEFAULT_KEYS.items():
        if action not in own and usual in owners:
            spares = (DEFAULT_KEYS[owners[usual]], *_SPARE_LETTERS)
            keys[action] = next(key for key in spares if key not in keys.values())
    return keys


def check_key(action: str, key: str) -> None:
    if action not in DEFAULT_KEYS:
        raise unknown("action", action, DEFAULT_KEYS)
    is_letter = len(key) == 1 and key.isalpha() and key != "q"
    if not (is_letter or key in _SYMBOLS):
        symbols = " ".join(_SYMBOLS[1:])
        raise BadInput(f"{action} can be space, a letter but Q, or {symbols}; not {quoted(key)}")


def action_name(action: str) -> str:
    return "side bet" if action == "super_match" else action.replace("_", " ")
