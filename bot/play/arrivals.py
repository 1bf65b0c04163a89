"""Characters coming into a campaign, and leaving it."""

from collections.abc import Sequence

from bot.play import summoning
from bot.play.draft import Draft
from bot.records.events import Depart, Newcomer
from bot.records.table import Character
from rules.core import limits, offering, playing, steps
from rules.core.house import House
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.core.rolling.dice import Dice
from rules.core.sheet import Sheet
from rules.core.situation import Situation
from rules.core.wording import quoted
from rules.games import FORMS

_DEPARTURE_HEADLINES = {"shelve": "is in the library", "move_out": "has moved", "delete": "is deleted"}


def made(newcomer: Newcomer, dice: Dice, report: Report, house: House) -> Sheet:
    sheet = _unarmed(newcomer, dice, report, house).under(house)
    for options in newcomer.weapons:
        try:
            situation = Situation(dice, dice, house)
            sheet, arming = playing.apply(sheet, offering.arming(sheet, options), situation)
        except Refused as refusal:
            report.confide(f"⚠️ Left out the weapon {quoted(str(options['name']))}. {refusal}")
        else:
            report.add_steps(arming.steps)
    return steps.arrived(sheet, newcomer.definitions, report)


def _unarmed(newcomer: Newcomer, dice: Dice, report: Report, house: House) -> Sheet:
    hp = None
    if newcomer.hp:
        roll = newcomer.hp.roll(dice, "hit points")
        hp = min(max(roll.total, 1), limits.NUMBER)
        report.confide(f"{roll.text} HP")
    if newcomer.sheet:
        sheet = newcomer.sheet.but(name=newcomer.name)
        return sheet.with_hit_points(hp) if hp else sheet
    options = newcomer.options | {"name": newcomer.name} | ({"hp": hp} if hp else {})
    return FORMS[newcomer.form].model_validate(options).make(dice, report, house)


def admit(draft: Draft, newcomers: Sequence[Newcomer]) -> None:
    for newcomer in newcomers:
        report = Report(headline="arrives", for_players="arrives", asks=True)
        try:
            if len(draft.world.names) >= limits.CHARACTERS:
                raise Refused(
                    f"A campaign holds at most {limits.CHARACTERS} characters. Make room with /character delete."
                )
            draft.claim(newcomer.name, newcomer.id)
            sheet = made(newcomer, draft.dice.of(newcomer.id), report, draft.house)
        except Refused as refusal:
            raise Refused(f"{newcomer.where}: {refusal}" if newcomer.where else str(refusal)) from refusal
        ownership = {"owner": 0, "hidden": newcomer.hidden} if sheet.npc else {"owner": newcomer.owner}
        character = Character.model_validate({"id": newcomer.id, "sheet": sheet, **ownership})
        draft.change(newcomer.id, character, report)
    summoning.find_summoners(draft, draft.world.characters(newcomer.id for newcomer in newcomers))


def depart(draft: Draft, event: Depart) -> None:
    headline = _DEPARTURE_HEADLINES[event.type]
    for character in draft.world.characters(event.targets):
        draft.change(character.id, None, Report(headline=headline, for_players=headline))
    draft.drop(list(event.targets))
