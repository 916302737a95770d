"""The solver, which computes expected values from rules and a shoe, and its saved results.

Only `calculation` imports numpy, and it is imported only when a table has to be solved.
"""
