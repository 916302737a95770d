"""The exact calculation on the finite shoe. The method is in docs/mathematics.md."""
