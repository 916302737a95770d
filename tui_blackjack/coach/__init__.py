"""Pricing and grading decisions, giving reasons, and choosing what to drill."""
