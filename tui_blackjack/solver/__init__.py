"""Rules and a shoe in, values out; and the files that keep them.

Only `calculation` imports numpy, and it is imported only when a table has to be solved.
"""
