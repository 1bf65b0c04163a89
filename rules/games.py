"""The one module that lists the games."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from pydantic import GetPydanticSchema
from pydantic_core import core_schema

from rules import classic, triage, wounds
from rules.classic.features import TABLES as CLASSIC_TABLES
from rules.core import actions as shared
from rules.core import attacks, export
from rules.core.actions import Action
from rules.core.game import Bestiary, Boxes, Form, Game, Reading, WeaponTable
from rules.core.house import House
from rules.core.rolling import amount, qualities
from rules.core.rolling.amount import Amount
from rules.core.rolling.damage_types import DamageTypes
from rules.core.sheet import Sheet
from rules.core.sheet_pool import SheetPool
from rules.core.values import Value
from rules.fifth import actions as fifth
from rules.fifth.features.tables import Tables
from rules.triage.training import TABLES as TRIAGE_TABLES

GAMES: dict[str, Game] = {}  # By the `rules` of their sheets.
FORMS: dict[str, type[Form]] = {}  # By the noun in /create.

_SHEETS: dict[str, type[Value]] = {}
_ACTIONS: dict[str, type[Value]] = {}


def register(game: Game) -> None:
    """Make a game's sheets and actions known, so that they can be stored, read back and imported."""
    rules = _claim(_SHEETS, game.sheet, "rules")
    for action in game.actions:
        _claim(_ACTIONS, action, "kind")
    GAMES[rules] = game
    FORMS.update({form.noun: form for form in game.forms})


def _claim(known: dict[str, type[Value]], model: type[Value], tag: str) -> str:
    """Record a class under its tag, and return the tag.

    What is stored is read back by its tag, so no two classes may share one.
    """
    name: str = model.model_fields[tag].default
    if known.setdefault(name, model) is not model:
        raise ValueError(f"{model.__name__} and {known[name].__name__} both have the {tag} {name!r}.")
    return name


def _sheet_class(values: dict[str, object]) -> type[Value] | None:
    game = GAMES.get(str(values.get("rules")))
    return game.sheet_for(values) if game else None


def _action_class(values: dict[str, object]) -> type[Value] | None:
    return _ACTIONS.get(str(values.get("kind")))


def _one_of(class_of: Callable[[dict[str, object]], type[Value] | None], tag: str) -> GetPydanticSchema:
    """A field that holds any class that is registered by the time that it is read."""

    def read(value: Any, info: core_schema.ValidationInfo) -> Value:
        if isinstance(value, Value):
            return value
        model = class_of(value) if isinstance(value, dict) else None
        if not model:
            raise ValueError(f"its {tag} is not known")
        made = model.model_validate(export.upgraded(model, value))
        if isinstance(info.context, SheetPool) and isinstance(made, Sheet):
            value.clear()  # Its JSON would otherwise stay in memory until the whole record has been read.
            return info.context.shared(made)
        return made

    as_itself = core_schema.simple_ser_schema("any")
    return GetPydanticSchema(lambda *_: core_schema.with_info_plain_validator_function(read, serialization=as_itself))


AnySheet = Annotated[Sheet, _one_of(_sheet_class, "rules")]
AnyAction = Annotated[Action, _one_of(_action_class, "kind")]


def bestiary() -> Bestiary:
    """The bestiary of the one game that has monsters by kind."""
    return next(game.bestiary for game in GAMES.values() if game.bestiary)


def feature_tables(house: House) -> list[Tables]:
    """The tables of each game that has features."""
    return [CLASSIC_TABLES[house.edition], TRIAGE_TABLES]


def weapon_table(rows: Sequence[Sequence[str]]) -> WeaponTable | None:
    tables = (game.read_weapon_table(rows) for game in GAMES.values() if game.read_weapon_table)
    return next((table for table in tables if table is not None), None)


def filled_form(boxes: Boxes, house: House) -> Reading | None:
    return next(filter(None, (game.read_form(boxes, house) for game in GAMES.values() if game.read_form)), None)


def damage_word(typed: str) -> str:
    """A word that some game has for a damage type. Each target's own game decides later what it means."""
    declared = [game.sheet.damage_types for game in GAMES.values()]
    if any(types.knows(typed) for types in declared):
        return typed.strip().lower()
    every_name = dict.fromkeys(name for types in declared for name in types.names)
    return DamageTypes(tuple(every_name)).resolve(typed)


def set_up_kinds() -> list[str]:
    """The kinds of action that only prepare a sheet for play."""
    in_play = ("correct", "delete", "use_counter")
    return [kind for kind, model in _ACTIONS.items() if getattr(model, "bookkeeping", False) and kind not in in_play]


def read_amount(typed: str) -> Amount:
    """An amount for targets of any game, with its damage types still in the words that were typed."""
    return amount.read(qualities.without(typed), damage_word)


for _action in (*shared.STORED, *attacks.STORED, *fifth.STORED):
    _claim(_ACTIONS, _action, "kind")
register(triage.GAME)
register(wounds.GAME)
register(classic.GAME)
