"""Finding the study of a system at a table: shipped, cached, or else derived now."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tui_blackjack.config.files import write_whole
from tui_blackjack.config.folders import assets_folder
from tui_blackjack.counting.study import Study, read_study
from tui_blackjack.counting.systems import System
from tui_blackjack.engine.rules import Rules
from tui_blackjack.solver.library import cache_file
from tui_blackjack.solver.solution import solution_key

# Raise it whenever the derivation's results or their layout change: studies are found by it.
STUDY_VERSION = 1
USUAL_PENETRATION = 75
_OWN_SURVEY = 20_000  # rounds
_deriving = threading.Lock()
_known: dict[str, Study] = {}


def as_studied(rules: Rules) -> Rules:
    """A table that shuffles for every round is studied as if it dealt a shoe."""
    return rules._replace(penetration=rules.penetration or USUAL_PENETRATION)


def study_key(rules: Rules, system: System) -> str:
    dealt = as_studied(rules).penetration
    return f"study={STUDY_VERSION} {solution_key(rules)} {dealt}% {system.tags} {system.ramp}"


def shipped_studies() -> Path:
    return assets_folder() / "ev" / "counts.json"


def ready_study(rules: Rules, system: System) -> Study | None:
    """The study, if it can be had without waiting for the solver."""
    if (key := study_key(rules, system)) not in _known:
        for path in (shipped_studies(), _cache_file(rules, system)):
            # A cache that is missing or damaged only costs a new derivation.
            with suppress(OSError, ValueError, LookupError, TypeError):
                _known[key] = read_study(system, json.loads(path.read_bytes())[key])
    return _known.get(key)


def study_for(
    rules: Rules, system: System, progress: Callable[[float], None] = lambda done: None
) -> Study:
    with _deriving:
        if study := ready_study(rules, system):
            return study
        from tui_blackjack.counting.derivation import derive

        key = study_key(rules, system)
        study = _known[key] = derive(as_studied(rules), system, _OWN_SURVEY, progress)
        with suppress(OSError):
            write_whole(_cache_file(rules, system), json.dumps({key: study.to_data()}).encode())
        return study


def _cache_file(rules: Rules, system: System) -> Path:
    return cache_file(rules).with_suffix(f".{as_studied(rules).penetration}.{system.name}.json")
