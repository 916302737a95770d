"""Rebuilds the studies of the built-in tables in assets/."""

import json

from tui_blackjack.config.built_in import built_in_tables
from tui_blackjack.config.files import write_whole
from tui_blackjack.counting.derivation import derive
from tui_blackjack.counting.library import as_studied, shipped_studies, study_key
from tui_blackjack.counting.systems import all_systems

_SURVEY = 200_000  # rounds

if __name__ == "__main__":
    lines = []
    for table in built_in_tables().values():
        for system in all_systems().values():
            study = derive(as_studied(table.rules), system, _SURVEY, lambda done: None)
            data = json.dumps(study.to_data(), separators=(",", ":"))
            lines.append(f'"{study_key(table.rules, system)}":\n{data}')
        print(table.name, flush=True)
    write_whole(shipped_studies(), ("{\n" + ",\n".join(lines) + "\n}\n").encode())
