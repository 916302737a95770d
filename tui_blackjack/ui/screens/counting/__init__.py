"""For those who count cards."""
