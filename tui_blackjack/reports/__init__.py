"""The wording and tables that the screens, plain mode and the commands share."""
