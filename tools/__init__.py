"""For maintainers: the benchmarks, the kill test and the README's picture."""
