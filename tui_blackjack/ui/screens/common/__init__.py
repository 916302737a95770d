"""Base classes for screens, and the screens for waiting, confirming and store errors."""
