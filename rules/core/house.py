from typing import ClassVar, Literal

from pydantic import Field

from rules.core.values import Value

Edition = Literal["2024", "2014"]


# Entries and sheets from before features were written in the notation have 0. They are played again as they were.
RULES_VERSION = 1


class House(Value):
    """The rulings that a GM can switch."""

    rules_version: ClassVar[int] = RULES_VERSION

    natural_20: Literal["one_hp", "yellow"] = Field(
        "one_hp", description="A death save of 20 wakes you with 1 HP, or at the bottom of Yellow"
    )
    second_wind: Literal["divided", "full"] = Field(
        "divided", description="That healing is divided by the Triage Code, or heals in full"
    )
    long_rest: Literal["full", "divided"] = Field(
        "full", description="A long rest heals fully, or the missing HP divided by the Triage Code"
    )
    bleed_at_zero: Literal["failure", "harmless"] = Field(
        "failure", description="Bleeding at 0 HP costs a failure each turn, or is harmless"
    )
    ties: Literal["miss", "hit"] = Field("miss", description="An attack that equals the AC misses, or hits")
    stress: Literal["typed", "every_hit"] = Field(
        "typed", description="Stress comes only from stress damage, or from every hit too"
    )
    knockouts: Literal["remind", "roll"] = Field(
        "remind", description="Force, morphine and Quick Clot remind you of their knockout save, or roll it"
    )
    ruptured_organ: Literal["daily", "maximum"] = Field(
        "daily", description="A new ruptured organ costs 2 HP a day, or 2 from the maximum"
    )
    misfires: Literal["remind", "track"] = Field(
        "remind", description="A misfire is only told of, or stops its weapon until that is cleared or resupplied"
    )
    edition: Edition = Field("2024", description="Classic 5E is played by the 2024 rules, or by those of 2014")


class EarlierHouse(House):
    """The rulings of an entry that has no `rules_version`."""

    rules_version = 0


USUAL_HOUSE = House()
