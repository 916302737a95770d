import ast
import re
import shutil
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from tests.helpers import ROOT

PACKAGE = ROOT / "tui_blackjack"
# A folder imports only from itself and from those before it.
FOLDERS = [
    "engine",
    "config",
    "solver",
    "strategy",
    "counting",
    "api",
    "store",
    "coach",
    "play",
    "reports",
    "ui",
    "cli",
]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imports_of(path):
    """Those inside functions, and those only for types, count too."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"a relative import in {path}"
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in MODULES else node.module


IMPORTS = {name: set(imports_of(path)) for name, path in MODULES.items()}
OURS = {name: imported & MODULES.keys() - {"tui_blackjack"} for name, imported in IMPORTS.items()}


def folder_of(module):
    return module.split(".")[1]


def users_of(library):
    return {name for name, used in IMPORTS.items() if library in {u.split(".")[0] for u in used}}


def test_every_module_is_in_one_of_the_folders():
    inside = MODULES.keys() - {"tui_blackjack", "tui_blackjack.__main__"}
    assert set(map(folder_of, inside)) == set(FOLDERS)


@pytest.mark.parametrize("folder", FOLDERS)
def test_imports_point_one_way(folder):
    allowed = FOLDERS[: FOLDERS.index(folder) + 1]
    if folder == "store":  # it knows plain records, and not the code that made them
        allowed = ["engine", "config", "store"]
    for name, used in OURS.items():
        if name.startswith(f"tui_blackjack.{folder}"):
            assert set(map(folder_of, used)) <= set(allowed), name


def test_no_imports_go_in_a_circle():
    assert len(list(TopologicalSorter(OURS).static_order())) == len(MODULES)


def test_each_library_keeps_to_its_place():
    engine = {u.split(".")[0] for name in IMPORTS if ".engine" in name for u in IMPORTS[name]}
    assert engine - sys.stdlib_module_names == {"tui_blackjack"}
    assert {name.rpartition(".")[0] for name in users_of("numpy")} == {
        "tui_blackjack.solver.calculation"
    }
    assert set(map(folder_of, users_of("textual"))) == {"ui"}
    assert set(map(folder_of, users_of("sqlite3"))) == {"store"}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="mypy does not run under Wine")
def test_a_new_move_result_or_event_fails_the_type_check_where_it_is_not_handled(tmp_path):
    copy = shutil.copytree(PACKAGE, tmp_path / "tui_blackjack")
    for file, line, added in [
        ("moves", '    SPLIT = "split"\n', '    REDOUBLE = "redouble"\n'),
        ("settlement", "    LOWER = auto()\n", "    JACKPOT = auto()\n"),
        ("events", "Event = (\n", "    bytes |\n"),
    ]:
        path = copy / "engine" / f"{file}.py"
        path.write_text(path.read_text("utf-8").replace(line, line + added), "utf-8")
    checked = [
        "engine/round.py",
        "coach/judging/reasons.py",
        "ui/felt/motion.py",
    ]
    command = [
        sys.executable,
        "-m",
        "mypy",
        *(str(copy / file) for file in checked),
    ]
    ran = subprocess.run(command, cwd=tmp_path, input="", capture_output=True, text=True)
    found = ran.stdout + ran.stderr
    unhandled = re.findall(r"(\w+)\.py:.*assert_never.*(REDOUBLE|JACKPOT|bytes)", found)
    assert set(unhandled) >= {
        *((name, "REDOUBLE") for name in ("moves", "playing", "seat", "reasons")),
        *((name, "JACKPOT") for name in ("settlement", "rounds")),
        ("motion", "bytes"),
    }, found
