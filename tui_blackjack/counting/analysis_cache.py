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
_derivation_lock = threading.Lock()
_known: dict[str, CountStudy] = {}


def rules_to_analyse(rules: Rules) -> Rules:
    """Return the rules, with the usual penetration if the table shuffles for every round."""
    return rules._replace(penetration=rules.penetration or USUAL_PENETRATION)


@lru_cache(maxsize=64)
def study_key(rules: Rules, system: CountingSystem) -> str:
    """Return the cache key of a system's study at a table.

    Systems that differ only in name, or in the indices that they use, share a study.
    """
    counted = system.tags, system.red_seven, system.start, system.start_per_deck, system.rounding
    table = f"{solution_key(rules)} {rules_to_analyse(rules).penetration}%"
    tagged = f"{counted} {system.ramp} {system.listed} {system.adjusts}"
    return f"study={ANALYSIS_VERSION} {table} {tagged}"


def cached_analysis(rules: Rules, system: CountingSystem) -> CountAnalysis | None:
    """Return the analysis if it needs no solving, and else None."""
    is_ready = all(_cached_study(rules, each) for each in set(_systems_to_study(system)))
    return _from_studies(rules_to_analyse(rules), system) if is_ready else None


def analysis_for(
    rules: Rules, system: CountingSystem, progress: Callable[[float], None] = lambda done: None
) -> CountAnalysis:
    """Return the analysis, first deriving and caching any study that is missing."""
    with _derivation_lock:
        if analysis := cached_analysis(rules, system):
            return analysis
        from tui_blackjack.counting.derivation import derive

        for each in _systems_to_study(system):
            if not _cached_study(rules, each):
                study = derive(rules_to_analyse(rules), each, _OWN_SURVEY, progress)
                _cache_study(rules, each, study)
                usual = each._replace(own_indices=())
                if not _cached_study(rules, usual):
                    _cache_study(rules, usual, study._replace(own=[]))
        return _from_studies(rules_to_analyse(rules), system)


@lru_cache(maxsize=64)
def _from_studies(rules: Rules, system: CountingSystem) -> CountAnalysis:
    own, usual, betting = (_known[study_key(rules, each)] for each in _systems_to_study(system))
    return analysis_of(rules, system.at(rules), usual._replace(own=own.own), betting)


def _systems_to_study(
    system: CountingSystem,
) -> tuple[CountingSystem, CountingSystem, CountingSystem]:
    """Return the systems to study: as given, without the player's own indices, and for betting.

    The player's own indices are priced separately, so that they change none of the others.
    """
    usual = system._replace(own_indices=())
    return system, usual, usual.for_betting


def _cached_study(rules: Rules, system: CountingSystem) -> CountStudy | None:
    key = study_key(rules, system)
    if key not in _known:
        found = read_cached(SHIPPED_ANALYSES, _cache_file(rules, key), key, unpack_study)
        if found:
            _known[key] = found
    return _known.get(key)


def _cache_study(rules: Rules, system: CountingSystem, study: CountStudy) -> None:
    """Cache a study in memory and on disk.

    It is kept as it will be read back, so that the first answer is the same as later ones.
    """
    key = study_key(rules, system)
    packed = study.packed()
    _known[key] = unpack_study(packed)
    write_cached(_cache_file(rules, key), key, packed)


def _cache_file(rules: Rules, key: str) -> Path:
    return cache_file(rules).with_suffix(f".{crc32(key.encode()):x}.json")
