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


def add(sheet: WoundsSheet, action: AddWound, situation: Situation, report: Report) -> WoundsSheet:
    sheet.require_alive()
    kind = names.identifier(action.wound)
    if kind not in KINDS:
        raise Refused(f"{quoted(action.wound)} is not a kind of wound. Pick {series(KINDS, 'or')}.")
    if kind != "custom" and (action.name or action.hit or action.perception or action.drain):
        raise Refused("Only a custom wound takes a name, penalties or a daily loss. Use kind:custom.")
    answered = sheet.but(wounds_owed=max(sheet.wounds_owed - 1, 0))
    if kind == "waive":
        if not sheet.wounds_owed:
            raise Unable(f"{sheet.name} is owed no wound to waive. /wound cure removes one they have.")
        report.head("is spared a Lasting Wound")
        return answered
    if len(sheet.wounds) >= limits.WOUNDS:
        raise Unable(f"{sheet.name} has {limits.WOUNDS} wounds, the most allowed. Cure one, or waive this one.")
    if kind == "roll":
        kind = _roll_kind(sheet, situation, report)
    wound = _custom(action) if kind == "custom" else _from_table(kind, sheet, situation.house)
    report.head(f"has a Lasting Wound: {wound.name}", "is wounded")
    report.confide(f"{wound.name}: {wound.effect}.")
    max_hp = sheet.max_hp - wound.max_lost
    return answered.but(wounds=(*sheet.wounds, wound), max_hp=max_hp, hp=min(sheet.hp, max_hp))


def _roll_kind(sheet: WoundsSheet, situation: Situation, report: Report) -> str:
    """Roll on the table of wounds. A sense that is already lost is rolled again."""
    kinds = list(TABLE)
    sides = len(kinds)
    lost_senses = {wound.kind for wound in sheet.wounds}.intersection(SENSES)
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


def _from_table(kind: str, sheet: WoundsSheet, house: House) -> LastingWound:
    wound = LastingWound.of(kind)
    if kind == "ruptured_organ" and house.ruptured_organ == "maximum":
        return wound.but(drain=0, max_lost=min(wound.drain, sheet.max_hp - 1))
    return wound


def _matching(sheet: WoundsSheet, typed: str) -> list[int]:
    """Return the positions of the wounds with this name or, failing that, of this kind."""
    wounds = list(enumerate(sheet.wounds))
    without_note = typed.rsplit(names.NOTE, 1)[0]
    wanted = (names.key(typed), names.key(without_note))
    found = [position for position, wound in wounds if names.key(wound.name) in wanted]
    if not found:
        found = [position for position, wound in wounds if wound.kind == names.identifier(typed)]
    if not found:
        raise Unable(f"{sheet.name} has no wound called {quoted(typed)}. /sheet lists their wounds.")
    if len({sheet.wounds[position].name for position in found}) > 1:
        raise Unable(f"{quoted(typed)} could be more than one wound. Give its name.")
    return found


def find(sheet: WoundsSheet, typed: str) -> int:
    """Return the position of the named wound. Of several alike, it is the one that still costs the most."""

    def cost(position: int) -> tuple[int, bool]:
        wound = sheet.wounds[position]
        return wound.drain + wound.max_lost, not wound.adapted

    return max(_matching(sheet, typed), key=cost)


def adapt(sheet: WoundsSheet, action: AdaptWound, report: Report) -> WoundsSheet:
    sheet.require_alive()
    unadapted = [position for position in _matching(sheet, action.wound) if not sheet.wounds[position].adapted]
    if not unadapted:
        raise Unable(f"{sheet.name} has already adapted to that wound.")
    position = unadapted[0]
    wound = sheet.wounds[position].but(adapted=True)
    report.head(f"adapts: {wound.name}", "adapts")
    report.confide("It stays on the sheet, without its penalty to rolls.")
    if wound.drain:
        report.confide("The daily loss goes on until it is treated.")
    wounds = list(sheet.wounds)
    wounds[position] = wound
    return sheet.but(wounds=wounds)


def cured(sheet: WoundsSheet, at: int, report: Report) -> WoundsSheet:
    wound = sheet.wounds[at]
    report.confide(f"Wound removed: {wound.name}.")
    max_hp = min(sheet.max_hp + wound.max_lost, limits.NUMBER)
    return sheet.but(wounds=sheet.wounds[:at] + sheet.wounds[at + 1 :], max_hp=max_hp)


def losses_stopped(sheet: WoundsSheet, report: Report) -> WoundsSheet:
    restored = sum(wound.max_lost for wound in sheet.wounds)
    if sheet.daily_loss:
        report.confide(f"The daily loss of {sheet.daily_loss} HP stops for good.")
    if restored:
        report.confide(f"The maximum gets its {restored} HP back.")
    wounds = [
        wound.but(drain=0, max_lost=0, was_treated=wound.was_treated or (wound.kind == "custom" and wound.drain > 0))
        for wound in sheet.wounds
    ]
    return sheet.but(wounds=wounds, max_hp=min(sheet.max_hp + restored, limits.NUMBER))


def wound_owed(sheet: WoundsSheet, house: House) -> Owed:
    table = [_from_table(kind, sheet, house) for kind in TABLE]
    return Owed(
        kind="wound",
        title="Lasting Wound",
        lines=("A hit left exactly 1 HP. GM: pick a wound, roll for it, name another, or waive it.",),
        count=sheet.wounds_owed,
        of_gm=True,
        menu=Answer(id="wound-pick", label="Pick a wound"),
        choices=tuple(Answer(id=wound.kind, label=f"{wound.name}: {wound.effect}") for wound in table),
        buttons=(
            Answer(id="wound-roll", label="Roll for it"),
            Answer(id="wound-name", label="Name another"),
            Answer(id="wound-waive", label="Waive"),
        ),
    )
