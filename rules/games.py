"""The one module that lists the games."""

from typing import Annotated

from pydantic import Field

from rules import actions as shared
from rules import triage, wounds
from rules.game import Form, Game

GAMES: dict[str, Game] = {"triage": triage.GAME, "wounds": wounds.GAME}
FORMS: dict[str, type[Form]] = {form.noun: form for game in GAMES.values() for form in game.forms}

AnySheet = Annotated[triage.Casualty | wounds.Mortal, Field(discriminator="rules")]

AnyAction = Annotated[
    shared.Damage
    | shared.Heal
    | shared.Rest
    | shared.Edit
    | shared.Correct
    | shared.Delete
    | shared.AddCondition
    | shared.RemoveCondition
    | shared.Conceal
    | shared.SetCounter
    | shared.UseCounter
    | shared.RemoveCounter
    | triage.OwnAction
    | wounds.OwnAction,
    Field(discriminator="kind"),
]
