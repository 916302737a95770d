"""Counting, in words and tables."""
