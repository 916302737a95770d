"""The Textual app. It draws state and sends moves, and knows no rule."""
