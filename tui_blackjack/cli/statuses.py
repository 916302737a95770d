"""Exit statuses. A signal's is 128 plus its number, on Windows too."""

FAILED = 1
BAD_INPUT = 2
HUNG_UP = 129
INTERRUPTED = 130
PIPE_CLOSED = 141
