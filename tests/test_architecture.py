import ast
import sys

import pytest

from tests.helpers import ROOT

PACKAGE = ROOT / "tui_blackjack"
# From the bottom up. A part imports only from itself and from earlier lines.
LAYERS = [
    {"engine", "__init__"},
    {"folders", "files"},
    {"tables", "crash"},
    {"strategy"},
    {"text"},
    {"coach", "store"},
    {"player", "review"},
    {"sitting", "drilling", "reports"},
    {"ui"},
    {"cli"},
    {"__main__"},
]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("level", range(len(LAYERS)))
def test_imports_point_one_way(level):
    below = {"tui_blackjack"}.union(*LAYERS[:level])
    for part in LAYERS[level]:
        paths = [*PACKAGE.glob(f"{part}.py"), *PACKAGE.glob(f"{part}/**/*.py")]
        assert paths
        for path in paths:
            ours = [name for name in imports_of(path) if name.startswith("tui_blackjack")]
            assert {name.split(".")[:2][-1] for name in ours} <= below | {part}, path


def test_the_engine_needs_only_the_standard_library():
    used = {name.split(".")[0] for path in PACKAGE.glob("engine/*.py") for name in imports_of(path)}
    assert used - sys.stdlib_module_names == {"tui_blackjack"}
