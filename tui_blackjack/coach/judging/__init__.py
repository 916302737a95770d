"""Pricing decisions, and saying how good they were and why."""
