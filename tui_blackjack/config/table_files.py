"""A player's own tables: TOML files in the settings folder."""

import re
from pathlib import Path
from unicodedata import normalize

from tui_blackjack.config.built_in import built_in_tables, variant_rules
from tui_blackjack.config.files import (
    edit_toml,
    player_folder,
    read_toml,
    settings_file,
    write_atomically,
)
from tui_blackjack.engine import BadInput, Rules, Table, printable, quoted
from tui_blackjack.engine.allowed import RATIO
from tui_blackjack.engine.errors import error_context

# These names mean the built-in tables whatever files there are, as they always have. A table that
# is built in later gives way to a player's own of the same name.
RESERVED_NAMES = (
    "switch",
    "switch-s17",
    "switch-22",
    "switch-taj",
    "switch-vegas",
    "single-deck",
    "single-deck-peek",
)
LONGEST_TITLE = 40
_BARE_RATIO = rf"(?im)^([ \t]*blackjack_pays[ \t]*=[ \t]*)({RATIO})"
_BARE_ODDS = r"(?im)^([ \t]*side_pays[ \t]*=[ \t]*)([0-9]+(?:[ \t]*(?:[/:,-]|to)[ \t]*[0-9]+)+)"
_WINDOWS_DEVICE = r"con|prn|aux|nul|(com|lpt)\d"


def own_table_files() -> list[Path]:
    files = player_folder("config").glob("*.[tT][oO][mM][lL]")
    return sorted(p for p in files if p != settings_file() and not p.name.startswith("."))


def table_name_of(path: Path) -> str:
    return printable(path.name if path.stem.lower() in RESERVED_NAMES else path.stem)


def read_table(path: Path) -> Table:
    with error_context(printable(path.name)):
        data = read_toml(path, _with_odds_quoted)
        title = _checked_title(data.pop("title")) if "title" in data else table_name_of(path)
        rules = variant_rules(data, built_in_tables())
    return Table(table_name_of(path), title, rules, data["base"].strip().lower())


def file_for(title: str) -> Path:
    """Return the path for a table of this title, named from its letters and digits."""
    stem = _stem_of(_checked_title(title))
    if not stem:
        raise BadInput("the name needs a letter or a digit")
    if stem in (*built_in_tables(), settings_file().stem) or re.fullmatch(_WINDOWS_DEVICE, stem):
        raise BadInput(f"the name {quoted(stem)} is taken: choose another")
    alike = (path for path in own_table_files() if path.stem.lower() == stem)
    return next(alike, player_folder("config") / f"{stem}.toml")


def write_table(path: Path, title: str, base: str, rules: Rules) -> Table:
    """Write a new file, which holds only the rules that differ from its base."""
    import tomlkit

    changed = rules.unlike(built_in_tables()[base].rules)
    text = tomlkit.dumps({"title": _checked_title(title), "base": base, **changed})
    with error_context(f"cannot save {printable(path.name)}", OSError):
        write_atomically(path, text.encode())
    return read_table(path)


def edit_table(path: Path, title: str, rules: Rules) -> Table:
    """Write what differs from the file, and keep its comments and other lines."""
    written = read_table(path)
    changes = rules.unlike(written.rules)
    if title != written.title:
        changes["title"] = _checked_title(title)
    if changes:
        with error_context(f"cannot save {printable(path.name)}", OSError):
            edit_toml(path, changes, _with_odds_quoted)
    return read_table(path)


def delete_table(path: Path) -> None:
    with error_context(f"cannot delete {printable(path.name)}", OSError):
        path.unlink(missing_ok=True)


def save_card(title: str, page: str) -> Path:
    """Save a table's pocket card as HTML beside the saved game, and return its path."""
    path = player_folder("data") / f"card-{_stem_of(title)[:100]}.html"
    with error_context(f"cannot save {path}", OSError):
        write_atomically(path, page.encode())
    return path


def _with_odds_quoted(text: str) -> str:
    for bare in (_BARE_RATIO, _BARE_ODDS):
        text = re.sub(bare, r'\1"\2"', text)
    return text


def _stem_of(title: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", title.lower()))


def _checked_title(title: object) -> str:
    text = " ".join(normalize("NFC", title).split()) if isinstance(title, str) else ""
    if not 1 <= len(text) <= LONGEST_TITLE:
        raise BadInput(f"a title is text of 1 to {LONGEST_TITLE} characters, not {quoted(title)}")
    return printable(text)
