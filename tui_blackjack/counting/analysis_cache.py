"""Finding the analysis of a system at a table, from studies that are shipped, cached or derived."""

import threading
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from zlib import crc32

from tui_blackjack.config.files import read_cached, write_cached
from tui_blackjack.counting.analysis import CountAnalysis
from tui_blackjack.counting.study import CountStudy, analysis_of, unpack_study
from tui_blackjack.counting.systems import CountingSystem
from tui_blackjack.engine import Rules
from tui_blackjack.solver.solution import solution_key
from tui_blackjack.solver.solution_cache import cache_file

# Raise it whenever the derivation's results or their layout change: studies are found by it.
ANALYSIS_VERSION = 4
SHIPPED_ANALYSES = "counts.json"
USUAL_PENETRATION = 75
_OWN_SURVEY = 20_000  # rounds
_deriving = threading.Lock()
_known: dict[str, CountStudy] = {}


def rules_to_analyse(rules: Rules) -> Rules:
    """A table that shuffles for every round is analysed as if it dealt a shoe."""
    return rules._replace(penetration=rules.penetration or USUAL_PENETRATION)


@lru_cache(maxsize=64)
def study_key(rules: Rules, system: CountingSystem) -> str:
    """Systems that differ only in name, or in the indices that they use, share a study."""
    counted = system.tags, system.red_seven, system.start, system.start_per_deck, system.rounding
    table = f"{solution_key(rules)} {rules_to_analyse(rules).penetration}%"
    tagged = f"{counted} {system.ramp} {system.listed} {system.adjusts}"
    return f"study={ANALYSIS_VERSION} {table} {tagged}"


def cached_analysis(rules: Rules, system: CountingSystem) -> CountAnalysis | None:
    """The analysis, if it can be had without waiting for the solver."""
    is_ready = all(_ready_study(rules, each) for each in set(_needed(system)))
    return _from_studies(rules_to_analyse(rules), system) if is_ready else None


def analysis_for(
    rules: Rules, system: CountingSystem, progress: Callable[[float], None] = lambda done: None
) -> CountAnalysis:
    with _deriving:
        if analysis := cached_analysis(rules, system):
            return analysis
        from tui_blackjack.counting.derivation import derive

        for each in _needed(system):
            if not _ready_study(rules, each):
                study = derive(rules_to_analyse(rules), each, _OWN_SURVEY, progress)
                _keep(rules, each, study)
                if not _ready_study(rules, usual := each._replace(own_indices=())):
                    _keep(rules, usual, study._replace(own=[]))
        return _from_studies(rules_to_analyse(rules), system)


@lru_cache(maxsize=64)
def _from_studies(rules: Rules, system: CountingSystem) -> CountAnalysis:
    own, usual, betting = (_known[study_key(rules, each)] for each in _needed(system))
    return analysis_of(rules, system.at(rules), usual._replace(own=own.own), betting)


def _needed(system: CountingSystem) -> tuple[CountingSystem, CountingSystem, CountingSystem]:
    """A player's own indices are priced apart, so that they change none of the others."""
    usual = system._replace(own_indices=())
    return system, usual, usual.for_betting


def _ready_study(rules: Rules, system: CountingSystem) -> CountStudy | None:
    if (key := study_key(rules, system)) not in _known and (
        found := read_cached(SHIPPED_ANALYSES, _cache_file(rules, key), key, unpack_study)
    ):
        _known[key] = found
    return _known.get(key)


def _keep(rules: Rules, system: CountingSystem, study: CountStudy) -> None:
    """As it will be read back, so that the first answer is the same as later ones."""
    key, packed = study_key(rules, system), study.packed()
    _known[key] = unpack_study(packed)
    write_cached(_cache_file(rules, key), key, packed)


def _cache_file(rules: Rules, key: str) -> Path:
    return cache_file(rules).with_suffix(f".{crc32(key.encode()):x}.json")
