"""Each played feature and lasting spell, with numbers that were worked out from the SRD's text."""

import tomllib
from pathlib import Path

import pytest

from rules.classic.features import TABLES
from rules.classic.spells import tables as spells
from rules.core import limits
from rules.fifth.features.tables import OTHER, filled_in
from rules.fifth.notation import reading
from tests.journal.features import arena

CASES = [
    pytest.param(case, case.get("edition", "2014" if "2014" in file.name else "2024"), id=f"{file.stem}|{name}")
    for file in sorted((Path(__file__).parent / "cases").glob("*.toml"))
    for name, case in tomllib.loads(file.read_text(encoding="utf-8")).items()
]


@pytest.mark.parametrize(("case", "edition"), CASES)
async def test_case(game, case, edition):
    await arena.play(game, case, edition)


@pytest.mark.parametrize("edition", TABLES)
def test_every_row_can_be_read_at_every_level(edition):
    """Rules that cannot be read would play nothing, without a word."""
    game = TABLES[edition]
    rows = [(row, "feature") for section in game.by_class.values() for row in section.values()]
    for row, bearer in [*rows, *((row, "table") for row in game.conditions.values())]:
        levels = {row.level, *row.more, *(level for by_level in row.values.values() for level in by_level)}
        choices = list(game.choices_for(row).values())[:4] or [{"value": row.value or "fire"}]
        for text in {filled_in(row, level, values) for level in levels for values in choices if row.does}:
            assert reading.read(text, game.vocabulary, bearer), row.name
        for spell in row.casts:
            (rule,) = reading.read(f"can cast {spell}", game.vocabulary)
            assert spells.find(rule.effects[0].spell, edition), row.name


@pytest.mark.parametrize("edition", TABLES)
def test_every_choice_has_a_name_that_a_sheet_can_hold(edition):
    game = TABLES[edition]
    rows = [row for section in game.by_class.values() for row in section.values() if row.choices]
    meant = [game.named(row.name_of(choice)) for row in rows for choice in (*row.choices, *[OTHER] * row.asks)]
    assert [one.name for one in meant if len(one.name) > limits.NAME_LENGTH] == []


def test_every_played_feature_has_a_case():
    named = {name for case in CASES for name in case.id.split("|")[1].partition(" · ")[0].split(" + ")}
    rows = [row for game in TABLES.values() for section in game.by_class.values() for row in section.values()]
    # Those of a release are among the tests of the rules, and a list of spells has no number to check.
    new = [row for row in rows if row.does and not row.released and not row.does.startswith(("know ", "{at"))]
    assert {row.name for row in new} - named == set()
