"""The spells that give a shape."""

from rules.classic import shifting
from rules.classic.actions import Cast
from rules.classic.creatures import book, kinds
from rules.classic.creatures import shape as shapes
from rules.classic.creatures.kinds import Kinds
from rules.classic.creatures.shape import Shaping
from rules.classic.magic import effects
from rules.classic.magic.effects import Casting
from rules.classic.sheet import ClassicSheet
from rules.core import names
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.sheet import Sheet
from rules.core.situation import Situation
from rules.fifth.activity import Activity, Affects

_KEEPS_OWN_TEMPORARY_HP = 'remind "their own temporary HP stay"'  # This is in place of losing them at the end.
_ON_NOBODY = Affects(only=("nobody",))


def source_of(caster: ClassicSheet, spell: str) -> Shaping | None:
    return shapes.sources(caster.edition).get(spell)


def _open_to(source: Shaping, bearer: Sheet | None) -> Kinds:
    if source.is_limited_by_bearer and isinstance(bearer, ClassicSheet):
        return source.kinds.up_to(bearer.challenge)
    return source.kinds


def offered(caster: ClassicSheet, source: Shaping, bearer: Sheet | None) -> dict[str, str]:
    """The kinds to pick from. Where the bearer is an enemy, whose rating is a secret, the weakest come first."""
    allowed = _open_to(source, bearer).allowed(caster.edition, 0)
    if source.is_limited_by_bearer and (not bearer or bearer.npc != caster.npc):
        allowed.sort(key=lambda one: (one.challenge, one.hp))
    return {one.name: kinds.label(one) for one in allowed}


def with_shape(
    activity: Activity,
    caster: ClassicSheet,
    cast: Cast,
    casting: Casting,
    target: Sheet,
    situation: Situation,
    report: Report,
) -> Activity:
    """What a spell does, with the shape that it gives this target."""
    source, kind = source_of(caster, cast.spell), book.monsters(caster.edition).get(names.key(cast.creature))
    if not (source and kind):
        raise Unable(f"The {caster.edition} rules have no {cast.creature} for {cast.spell}.")
    if not isinstance(target, ClassicSheet):
        raise Unable(f"{target.name} plays {target.game}, which has no shapes.")
    shape = effects.label(casting).but(
        detail=kind.name, minutes=casting.spell.minutes, is_all_of_its_spell=True, is_in_heading=True
    )
    temp_hp = None if cast.repeats else shifting.temporary_hp(source, kind)
    if cast.repeats and target.shape:
        shape = shape.but(value=target.shape.condition.value)
    elif temp_hp and target.temp_hp > kind.hp:
        shape = shape.but(value=_KEEPS_OWN_TEMPORARY_HP)
    activity = activity.but(conditions=[shape], temp_hp=temp_hp)
    obstacle = _obstacle(source, kind.name, target)
    if obstacle and not situation.target.secret:
        raise Unable(obstacle)
    if obstacle:
        # A refusal would tell players what their enemy is.
        report.confide(f"{obstacle.partition('. ')[0]}. To give the slot back, reject or undo this.")
        return activity.but(affects=_ON_NOBODY)
    return activity


def announce(took_effect: bool, kind: str, report: Report) -> None:
    """Head the card with the shape. While it waits, players read the same whether or not the target has saved."""
    report.head(shifting.headline(kind) if took_effect else "is not affected")
    report.until_real("is targeted")


def _obstacle(source: Shaping, kind: str, target: ClassicSheet) -> str:
    try:
        shifting.kind_picked(source, _open_to(source, target), kind, target.edition)
    except Refused as refusal:
        return str(refusal)
    if source.hit_points == "borrowed" and not target.hp:
        return f"{source.name} does nothing to {target.name}, who has 0 HP. Nothing was spent."
    if source.fails_on in target.origins.traits:
        return f"{source.name} does nothing to {target.name}, who is a {source.fails_on.lower()}. Nothing was spent."
    return ""
