"""The exact calculation on the finite shoe. The method is in docs/mathematics.md."""

import os

# The arrays are small, and on a busy machine threads that wait for a core make a solve ten times
# slower. This is read when numpy is first imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
