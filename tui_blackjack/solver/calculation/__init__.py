"""The exact calculation on the finite shoe. The method is in docs/mathematics.md."""

import os
import warnings

# The arrays are small, and on a busy machine threads that wait for a core make a solve ten times
# slower. This is read when numpy is first imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


# On Apple's M4, numpy warns of errors in matrix products that are right.
warnings.filterwarnings(
    "ignore", ".* encountered in (matmul|dot)", RuntimeWarning, r"tui_blackjack\."
)
