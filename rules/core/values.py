"""The base of every stored value, and the kinds of number on a sheet."""

import operator
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, ValidationInfo

from rules.core import limits, names
from rules.core.refusal import Refused
from rules.core.wording import quoted

Count = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Field(ge=1, le=limits.NUMBER)]
Bonus = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]

_Kept = TypeVar("_Kept")

_LONGEST_FIELD_SHOWN = 60
_FROM_A_USER = "from a user"


def _label(name: str, info: ValidationInfo) -> str:
    # Only what a user gave is checked, since a stored name must open even if the rule for names changes.
    return names.label(name) if info.context == _FROM_A_USER else name


Label = Annotated[str, AfterValidator(_label)]


def stored_as(key: str, **options: Any) -> Any:
    """A field whose key in the database is not its name. Its model needs `RENAMED_FIELDS`."""
    return Field(validation_alias=key, serialization_alias=key, **options)


def sparse(empty: Any, **bounds: Any) -> Any:
    """A field that is stored only when it is not empty, since every entry holds each of its sheets twice."""
    if empty == {}:
        # pydantic would make a deep copy of it for each value that it reads.
        return Field(default_factory=dict, exclude_if=operator.not_, **bounds)
    return Field(empty, exclude_if=operator.not_, **bounds)


# A model with this has fields that are stored under other keys than their names.
RENAMED_FIELDS = ConfigDict(validate_by_name=True, serialize_by_alias=True)


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def __eq__(self, other: object) -> bool:
        # pydantic's own compares an unequal pair twice, in case a cached property is all that differs.
        return type(other) is type(self) and self.__dict__ == other.__dict__

    def but(self, **changes: object) -> Self:
        """Return a changed copy. Unlike one from `model_copy`, it is validated."""
        changed: Self = self.__pydantic_validator__.validate_python(self.__dict__ | changes)
        return changed

    def kept(self, slot: str, work_out: Callable[[], _Kept]) -> _Kept:
        """Something that follows from this value, which is worked out once and kept in a slot."""
        try:
            value: _Kept = object.__getattribute__(self, slot)
        except AttributeError:
            object.__setattr__(self, slot, value := work_out())
        return value

    @classmethod
    def checked(cls, given: Mapping[str, object]) -> Self:
        """Make a value from what a user gave, or refuse with the first thing that is wrong."""
        try:
            return cls.model_validate(given, context=_FROM_A_USER)
        except ValidationError as error:
            fault = error.errors()[0]
        path = [part for part in fault["loc"] if isinstance(part, str)]
        field = ".".join(path)[:_LONGEST_FIELD_SHOWN]
        match fault["type"]:
            case "missing":
                cause = f"{field} is missing"
            case "extra_forbidden":
                cause = f"{quoted(field)} is not something that this can have"
            case "value_error":
                reason = fault["ctx"]["error"]
                cause = f"{field}: {reason}" if field else str(reason)
            case "int_parsing" | "int_from_float" | "int_type":
                cause = f"{field} must be a whole number, not {quoted(str(fault['input']))}"
            case "bool_parsing":
                cause = f"{field} must be true or false, not {quoted(str(fault['input']))}"
            case _:
                # The field's name takes the place of the first word in pydantic's "Input should be …".
                requirement = fault["msg"].split(" ", 1)[-1]
                cause = f"{field} {requirement}, not {quoted(str(fault['input']))}".strip()
        raise Refused(f"{cause}.")


class LazyValue(Value):
    """A value whose validator is built on first use, so that a game that nobody plays takes little memory."""

    model_config = ConfigDict(defer_build=True)
