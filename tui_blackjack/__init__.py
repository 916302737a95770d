"""Blackjack Switch and Single Deck Blackjack in the terminal."""

__version__ = "2.0.0"
