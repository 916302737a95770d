"""Finding the analysis of a system at a table: shipped, cached, or else derived now."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from zlib import crc32

from tui_blackjack.config.worked_out import keep, kept
from tui_blackjack.counting.analysis import CountAnalysis, read_analysis
from tui_blackjack.counting.systems import System
from tui_blackjack.engine.rules import Rules
from tui_blackjack.solver.solution import solution_key
from tui_blackjack.solver.solution_cache import cache_file

# Raise it whenever the derivation's results or their layout change: analyses are found by it.
ANALYSIS_VERSION = 3
SHIPPED_ANALYSES = "counts.json"
USUAL_PENETRATION = 75
_OWN_SURVEY = 20_000  # rounds
_deriving = threading.Lock()
_known: dict[str, CountAnalysis] = {}


def as_analysed(rules: Rules) -> Rules:
    """A table that shuffles for every round is analysed as if it dealt a shoe."""
    return rules._replace(penetration=rules.penetration or USUAL_PENETRATION)


def analysis_key(rules: Rules, system: System) -> str:
    dealt = as_analysed(rules).penetration
    _name, _title, tags, ramp, *the_rest, _deck = system
    return f"study={ANALYSIS_VERSION} {solution_key(rules)} {dealt}% {tags} {ramp} {the_rest}"


def ready_analysis(rules: Rules, system: System) -> CountAnalysis | None:
    """The analysis, if it can be had without waiting for the solver."""
    key, read = analysis_key(rules, system), partial(read_analysis, system)
    if key not in _known and (
        found := kept(SHIPPED_ANALYSES, _cache_file(rules, system), key, read)
    ):
        _known[key] = found
    # Systems that differ only in name share one.
    return _known[key]._replace(system=system.at(rules)) if key in _known else None


def analysis_for(
    rules: Rules, system: System, progress: Callable[[float], None] = lambda done: None
) -> CountAnalysis:
    with _deriving:
        if analysis := ready_analysis(rules, system):
            return analysis
        from tui_blackjack.counting.derivation import derive

        key = analysis_key(rules, system)
        analysis = _known[key] = derive(as_analysed(rules), system, _OWN_SURVEY, progress)
        keep(_cache_file(rules, system), key, analysis.to_data())
        return analysis


def _cache_file(rules: Rules, system: System) -> Path:
    return cache_file(rules).with_suffix(f".{crc32(analysis_key(rules, system).encode()):x}.json")
