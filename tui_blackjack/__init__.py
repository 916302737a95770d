"""Blackjack Switch and Single Deck Blackjack in the terminal."""

__version__ = "1.0.0"
