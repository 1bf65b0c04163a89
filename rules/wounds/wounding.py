"""Gaining, adapting to and losing a Lasting Wound."""

from rules.core import limits, names
from rules.core.house import House
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.situation import Situation
from rules.core.status import Answer, Owed
from rules.core.wording import quoted, series
from rules.wounds.actions import AdaptWound, AddWound
from rules.wounds.sheet import WoundsSheet
from rules.wounds.wound import SENSES, TABLE, LastingWound

KINDS = (*TABLE, "custom", "roll", "waive")


def add(mortal: WoundsSheet, action: AddWound, situation: Situation, report: Report) -> WoundsSheet:
    mortal.require_alive()
    kind = names.identifier(action.wound)
    if kind not in KINDS:
        raise Refused(f"{quoted(action.wound)} is not a kind of wound. Pick {series(KINDS, 'or')}.")
    if kind != "custom" and (action.name or action.hit or action.perception or action.drain):
        raise Refused("Only a custom wound takes a name, penalties or a daily loss. Use kind:custom.")
    answered = mortal.but(wounds_owed=max(mortal.wounds_owed - 1, 0))
    if kind == "waive":
        if not mortal.wounds_owed:
            raise Unable(f"{mortal.name} is owed no wound to waive. /wound cure removes one they have.")
        report.head("is spared a Lasting Wound")
        return answered
    if len(mortal.wounds) >= limits.WOUNDS:
        raise Unable(f"{mortal.name} has {limits.WOUNDS} wounds, the most allowed. Cure one, or waive this one.")
    if kind == "roll":
        kind = _roll_kind(mortal, situation, report)
    wound = _custom(action) if kind == "custom" else _from_table(kind, mortal, situation.house)
    report.head(f"has a Lasting Wound: {wound.name}", "is wounded")
    report.confide(f"{wound.name}: {wound.effect}.")
    max_hp = mortal.max_hp - wound.max_lost
    return answered.but(wounds=(*mortal.wounds, wound), max_hp=max_hp, hp=min(mortal.hp, max_hp))


def _roll_kind(mortal: WoundsSheet, situation: Situation, report: Report) -> str:
    """Roll on the table of wounds. A sense that is already lost is rolled again."""
    kinds = list(TABLE)
    sides = len(kinds)
    lost_senses = {wound.kind for wound in mortal.wounds}.intersection(SENSES)
    faces = [situation.own_dice.die("wound", sides)]
    kind = kinds[faces[-1] - 1]
    while kind in lost_senses and len(faces) <= limits.REROLLS:
        # The dice keep their faces by purpose, so asking for one more rolls only that one.
        faces = situation.own_dice.roll("wound", len(faces) + 1, sides)
        kind = kinds[faces[-1] - 1]
    listed = "→".join(map(str, faces))
    report.show(f"d{sides} ({listed})", dice=True)
    if len(faces) > 1:
        report.confide("That sense was already lost, so the die was rolled again.")
    return kind


def _custom(action: AddWound) -> LastingWound:
    if not action.name:
        raise Refused("A custom wound needs a name.")
    name = names.label(action.name)
    return LastingWound(kind="custom", name=name, hit=action.hit, perception=action.perception, drain=action.drain)


def _from_table(kind: str, mortal: WoundsSheet, house: House) -> LastingWound:
    wound = LastingWound.of(kind)
    if kind == "ruptured_organ" and house.ruptured_organ == "maximum":
        return wound.but(drain=0, max_lost=min(wound.drain, mortal.max_hp - 1))
    return wound


def _matching(mortal: WoundsSheet, typed: str) -> list[int]:
    """Return the positions of the wounds with this name or, failing that, of this kind."""
    wounds = list(enumerate(mortal.wounds))
    without_note = typed.rsplit(names.NOTE, 1)[0]
    wanted = (names.key(typed), names.key(without_note))
    found = [position for position, wound in wounds if names.key(wound.name) in wanted]
    if not found:
        found = [position for position, wound in wounds if wound.kind == names.identifier(typed)]
    if not found:
        raise Unable(f"{mortal.name} has no wound called {quoted(typed)}. /sheet lists their wounds.")
    if len({mortal.wounds[position].name for position in found}) > 1:
        raise Unable(f"{quoted(typed)} could be more than one wound. Give its name.")
    return found


def find(mortal: WoundsSheet, typed: str) -> int:
    """Return the position of the named wound. Of several alike, it is the one that still costs the most."""

    def cost(position: int) -> tuple[int, bool]:
        wound = mortal.wounds[position]
        return wound.drain + wound.max_lost, not wound.adapted

    return max(_matching(mortal, typed), key=cost)


def adapt(mortal: WoundsSheet, action: AdaptWound, report: Report) -> WoundsSheet:
    mortal.require_alive()
    unadapted = [position for position in _matching(mortal, action.wound) if not mortal.wounds[position].adapted]
    if not unadapted:
        raise Unable(f"{mortal.name} has already adapted to that wound.")
    position = unadapted[0]
    wound = mortal.wounds[position].but(adapted=True)
    report.head(f"adapts: {wound.name}", "adapts")
    report.confide("It stays on the sheet, without its penalty to rolls.")
    if wound.drain:
        report.confide("The daily loss goes on until it is treated.")
    wounds = list(mortal.wounds)
    wounds[position] = wound
    return mortal.but(wounds=wounds)


def cured(mortal: WoundsSheet, at: int, report: Report) -> WoundsSheet:
    wound = mortal.wounds[at]
    report.confide(f"Wound removed: {wound.name}.")
    max_hp = min(mortal.max_hp + wound.max_lost, limits.NUMBER)
    return mortal.but(wounds=mortal.wounds[:at] + mortal.wounds[at + 1 :], max_hp=max_hp)


def losses_stopped(mortal: WoundsSheet, report: Report) -> WoundsSheet:
    restored = sum(wound.max_lost for wound in mortal.wounds)
    if mortal.daily_loss:
        report.confide(f"The daily loss of {mortal.daily_loss} HP stops for good.")
    if restored:
        report.confide(f"The maximum gets its {restored} HP back.")
    wounds = [wound.but(drain=0, max_lost=0) for wound in mortal.wounds]
    return mortal.but(wounds=wounds, max_hp=min(mortal.max_hp + restored, limits.NUMBER))


def wound_owed(mortal: WoundsSheet, house: House) -> Owed:
    table = [_from_table(kind, mortal, house) for kind in TABLE]
    return Owed(
        kind="wound",
        title="Lasting Wound",
        lines=("A hit left exactly 1 HP. GM: pick a wound, roll for it, name another, or waive it.",),
        count=mortal.wounds_owed,
        of_gm=True,
        menu=Answer(id="wound-pick", label="Pick a wound"),
        choices=tuple(Answer(id=wound.kind, label=f"{wound.name}: {wound.effect}") for wound in table),
        buttons=(
            Answer(id="wound-roll", label="Roll for it"),
            Answer(id="wound-name", label="Name another"),
            Answer(id="wound-waive", label="Waive"),
        ),
    )
