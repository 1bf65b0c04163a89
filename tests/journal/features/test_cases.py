"""Each played feature and lasting spell, with numbers that were worked out from the SRD's text."""

import tomllib
from pathlib import Path

import pytest

from tests.journal.features import arena

CASES = [
    pytest.param(case, case.get("edition", "2014" if "2014" in file.name else "2024"), id=f"{file.stem}-{name}")
    for file in sorted((Path(__file__).parent / "cases").glob("*.toml"))
    for name, case in tomllib.loads(file.read_text(encoding="utf-8")).items()
]


@pytest.mark.parametrize(("case", "edition"), CASES)
async def test_case(game, case, edition):
    await arena.play(game, case, edition)
