"""Fails if the code knows a feature by its name. Features are data, and `make lint` runs this.

python -m tools.feature_names
"""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from rules.classic.features import TABLES
from rules.triage import training

_CHECKED = ("rules", "bot")
# These read names in people's files or in what a release stored, or play a made-up table.
_EXEMPT = ("readers/", "old_data.py", "monsters/regeneration.py", "bot/demo/", "classic/origins.py")
# An example in a command's help, or in an error, shows a name and decides nothing.
_EXAMPLE = re.compile(r"such as|as in|name:|extra:|features:|potion of", re.IGNORECASE)


def names() -> set[str]:
    """The names of features that have rules. One plain word, such as Help or Push, is too common to look for."""
    games = [*TABLES.values(), training.TABLES]
    rows = [row for game in games for section in game.by_class.values() for row in section.values() if row.does]
    return {row.name for row in rows if " " in row.name or row.uses or row.released}


def texts(path: Path) -> Iterator[tuple[int, str]]:
    tree = ast.parse(path.read_text(encoding="utf-8"))
    docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and id(node) not in docstrings:
            yield node.lineno, node.value


def main() -> None:
    any_name = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(names())))})\b")
    paths = [path for folder in _CHECKED for path in sorted(Path(folder).rglob("*.py"))]
    found = [
        f"{path}:{line}: {name[0]}"
        for path in paths
        if not any(part in path.as_posix() for part in _EXEMPT)
        for line, text in texts(path)
        if (name := any_name.search(text)) and not _EXAMPLE.search(text[: name.start()])
    ]
    print(*found or ["The code names no feature."], sep="\n")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()
