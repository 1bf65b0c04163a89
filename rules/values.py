"""The base of every stored value, and the kinds of number on a sheet."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, ValidationInfo

from rules import limits, names
from rules.refusal import Refused
from rules.wording import quoted

Count = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Field(ge=1, le=limits.NUMBER)]
Bonus = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]


def _label(name: str, info: ValidationInfo) -> str:
    # Only what a user gave: a stored name must open even if the rule for names changes.
    return names.label(name) if info.context else name


Label = Annotated[str, AfterValidator(_label)]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: object) -> Self:
        """A changed copy, validated, which `model_copy` is not."""
        return self.model_validate({**self.__dict__, **changes})

    @classmethod
    def checked(cls, given: Mapping[str, object]) -> Self:
        """Made from what a user gave, or refused with the first thing wrong."""
        try:
            return cls.model_validate(given, context="from a user")
        except ValidationError as error:
            fault = error.errors()[0]
        field = ".".join(str(part) for part in fault["loc"] if isinstance(part, str))[:60]
        match fault["type"]:
            case "missing":
                cause = f"{field} is missing"
            case "extra_forbidden":
                cause = f"{quoted(field)} is not something that this can have"
            case "value_error":
                cause = f"{field}{': ' if field else ''}{fault['ctx']['error']}"
            case "int_parsing" | "int_from_float" | "int_type":
                cause = f"{field} must be a whole number, not {quoted(str(fault['input']))}"
            case "bool_parsing":
                cause = f"{field} must be true or false, not {quoted(str(fault['input']))}"
            case _:
                cause = f"{field} {fault['msg'].split(' ', 1)[-1]}, not {quoted(str(fault['input']))}".strip()
        raise Refused(f"{cause}.")
