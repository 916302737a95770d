"""Blackjack Switch and Single Deck Blackjack in the terminal. docs/python.md has the Python API."""

__version__ = "2.1.0"

__all__ = [
    "BadInput",
    "Card",
    "DealtRound",
    "Hand",
    "Move",
    "Table",
    "deal",
    "get_table",
    "house_edge",
]

TYPE_CHECKING = False  # type checkers take it for true, and `typing` need not be imported
if TYPE_CHECKING:
    from tui_blackjack.api import DealtRound, deal, get_table, house_edge
    from tui_blackjack.engine import BadInput, Card, Hand, Move, Table
else:

    def __getattr__(name: str) -> object:
        """Import the API when it is first used, so that the command starts without it."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from tui_blackjack import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
