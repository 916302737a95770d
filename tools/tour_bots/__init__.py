"""Bots that play whole tours through the real engine and solver, and what they show."""
