"""The words and layouts that every area shares."""
