"""A 5E sheet's features in an export: the names of all of them, and the record of each that was given."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from rules.core import export, limits, names
from rules.core.features import GivenFeature
from rules.core.house import RULES_VERSION
from rules.core.refusal import Refused
from rules.core.values import Label, Value
from rules.core.wording import quoted
from rules.fifth import giving
from rules.fifth.features import tables
from rules.fifth.notation import reading
from rules.fifth.sheet import AnyFifthSheet, FifthSheet

_GIVEN = "given_features"


@export.export_keys.register(FifthSheet)
def export_keys(sheet_class: type[FifthSheet]) -> list[str]:
    return [*export.export_keys.standard(sheet_class), _GIVEN]


@export.exported.register(FifthSheet)
def exported(sheet: FifthSheet) -> dict[str, Any]:
    values = export.exported.standard(sheet.with_bonuses())
    given = {_GIVEN: values.pop("features")} if sheet.features else {}
    return {**values, "features": sheet.feature_names, **given}


@export.imported.register(FifthSheet)
def imported(sheet_class: type[AnyFifthSheet], values: Mapping[str, Any]) -> AnyFifthSheet:
    return with_features(sheet_class, values).without_bonuses()


class _Features(Value):
    features: tuple[Label, ...] | None = Field(max_length=2 * limits.FEATURES)
    given_features: tuple[GivenFeature, ...] = Field(max_length=limits.FEATURES)


def with_features(sheet_class: type[AnyFifthSheet], values: Mapping[str, Any]) -> AnyFifthSheet:
    """The sheet that has these values. Whoever edits a file adds a feature, or removes one, in its list of names."""
    values = dict(values)
    listed = values.pop("features", None)
    listed = giving.names_in(listed) if isinstance(listed, str) else listed
    read = _Features.checked({"features": listed, _GIVEN: values.pop(_GIVEN, None) or ()})
    wanted = {tables.key(name): name for name in read.features or ()}
    given = [one for one in read.given_features if read.features is None or tables.key(one.name) in wanted]
    sheet = sheet_class.checked(
        export.upgraded(sheet_class, {**values, "features": given, "rules_version": RULES_VERSION})
    )
    for feature in sheet.features:
        _require_readable(feature, sheet)
    # A class's feature above the sheet's level is left over from before the level was changed.
    follows = {*map(tables.key, sheet.feature_names), *sheet.tables.keys_from(dict(sheet.class_levels))}
    return giving.with_listed(sheet, [name for key, name in wanted.items() if key not in follows])


def _require_readable(feature: GivenFeature, sheet: FifthSheet) -> None:
    giving.checked_name(names.label(feature.name))
    try:
        if feature.does:
            reading.understood(feature.does, sheet.tables.vocabulary)
    except Refused as refusal:
        raise Refused(f"the feature {quoted(feature.name)} cannot be read. {refusal}") from refusal
