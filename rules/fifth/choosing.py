"""The choices that a sheet's features offer, and that it has not made yet."""

from collections.abc import Iterator

from rules.core.status import Question
from rules.fifth.features import tables
from rules.fifth.features.feature import Row
from rules.fifth.features.tables import OTHER
from rules.fifth.sheet import FifthSheet


def open_questions(sheet: FifthSheet) -> Iterator[Question]:
    offering = [(row, level) for row, level in sheet.in_force.granted if row.choices and row.asks]
    for row, level in offering:
        # Several features can offer the same choices, as a second fighting style does.
        alike = [(other, its_level) for other, its_level in offering if _is_a_list(other) and _overlap(other, row)]
        alike = alike or [(row, level)]
        picked = [choice for other, _ in alike for choice in sheet.in_force.picks.get(tables.key(other.name), ())]
        shared = {choice for other, _ in alike for choice in other.choices}
        made = len(picked) + sum(_times_taken(sheet, row, choice) for choice in shared)
        if OTHER not in picked and made < sum(tables.at_level(other.picks, own) for other, own in alike):
            options = dict(_options(sheet, row, level, picked))
            yield Question(row.name, options | {row.name_of(OTHER): "None of these"})


def _overlap(one: Row, other: Row) -> bool:
    """Whether they share most of the shorter list. Two classes' lists of fighting styles need not be the same."""
    return 2 * len(one.choices.keys() & other.choices.keys()) > min(len(one.choices), len(other.choices))


def _times_taken(sheet: FifthSheet, row: Row, choice: str) -> int:
    """How often a choice that is a feature was given. It counts once if it comes with the species instead."""
    if not _is_a_list(row):
        return 0
    given = [one.times for one in sheet.features if _is_named(sheet, one.name, choice)]
    return sum(given) or int(sheet.feature(choice) is not None)


def _is_named(sheet: FifthSheet, given: str, feature: str) -> bool:
    meant = sheet.tables.named(given)
    return meant is not None and tables.key(meant.row.name) == tables.key(feature)


def _is_a_list(row: Row) -> bool:
    """Whether its choices are features in their own right."""
    return not row.named and "{" not in row.does


def _options(sheet: FifthSheet, row: Row, level: int, picked: list[str]) -> Iterator[tuple[str, str]]:
    for choice in row.choices:
        meant = sheet.tables.named(row.name_of(choice))
        assert meant
        is_a_feature = meant.row is not row and not meant.choice
        is_taken = meant.name in sheet.feature_names and not meant.row.repeatable if is_a_feature else choice in picked
        if not is_taken and meant.row.level <= max(level, row.level):
            yield meant.name, choice
