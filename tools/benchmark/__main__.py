"""python -m tools.benchmark [PART ...]"""

import compileall
import os
import platform
import sys
import tempfile
from pathlib import Path

import tui_blackjack
from tools.benchmark import calculation, screens, tours

PARTS = {
    "solver": calculation.solver,
    "boosts": calculation.revaluing,
    "exact": calculation.exact_values,
    "count": calculation.studies,
    "simulate": calculation.simulation,
    "replay": calculation.replay,
    "screens": screens.beside_an_empty_app,
    "memory": screens.memory_over_rounds,
    "tour": tours.ten_tours,
    "history": screens.with_a_long_history,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        raise SystemExit(f"no part {', '.join(unknown)}: choose from {', '.join(PARTS)}")
    compileall.compile_dir(Path(tui_blackjack.__file__).parent, quiet=1)  # as an install does
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    for name in sys.argv[1:] or PARTS:
        print(f"\n{name}")
        with tempfile.TemporaryDirectory() as folder:
            os.environ["TUI_BLACKJACK_HOME"] = folder  # so that no cache is warm
            for label, result in PARTS[name](Path(folder)):
                print(f"  {label:<47} {result}", flush=True)
