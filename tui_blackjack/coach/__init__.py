"""Grading decisions, giving reasons, and choosing what to drill."""
