"""Runs the game as `python -m tui_blackjack`."""

from tui_blackjack.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
