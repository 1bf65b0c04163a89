"""An action on each of its targets."""

from contextlib import suppress

from bot.play.draft import Draft
from bot.records import Character, Entry, Request
from rules.actions import Action, Conceal, Delete, Edit
from rules.refusal import Refused, Unable
from rules.report import Report
from rules.sheet import Scene, Sheet

NO_REASON = "It can no longer be done."
NO_HELPER = "The helper has been deleted."
NO_TARGET = "The target has been deleted."


class Impossible(Refused):
    """The rules refuse an action. The message may name hidden characters, and `public` is what players may be told."""

    def __init__(self, message: str, public: str) -> None:
        super().__init__(message)
        self.public = public or NO_REASON

    def reason_for(self, entry: Entry) -> str:
        return str(self) if entry.private else self.public


def perform(draft: Draft, request: Request) -> None:
    world, entry = draft.world, draft.entry
    helper = world.character(request.helper or 0)
    if request.helper and not helper:
        raise Impossible(NO_HELPER, NO_HELPER)
    helping: Sheet | None = entry.stood.get(helper.id, helper.sheet) if helper else None
    left_out, stopped = [], ""
    for place, target in enumerate(map(world.character, request.targets)):
        if not target:
            continue
        if stopped:
            draft.note(target, f"{stopped}, so {target.name} is not attacked.")
            continue
        scene = draft.scene(
            target.id,
            helper=helping,
            place=place,
            among=len(request.targets),
            first=not draft.effects,
            stood=entry.stood.get(target.id),
            prying=target.npc and not entry.actor.gm,
        )
        try:
            after, report = _outcome(draft, request.action, target, scene)
            helping = helping and spent(helping, report, Report())
        except Unable as unable:
            left_out.append(str(unable))
            # Why an enemy cannot do something of its own, such as reload, is as secret as its sheet.
            own = target.npc and request.action.terms().who != "anyone" and not request.action.passes_time
            draft.note(target, str(unable), secret=own and not entry.private)
        except Refused as refusal:
            secret = target.unseen or bool(helper and helper.unseen)
            raise Impossible(str(refusal), "" if secret else str(refusal)) from refusal
        else:
            draft.change(target.id, after, report)
            stopped = report.stops
    if not left_out and not draft.effects:
        raise Impossible(NO_TARGET, NO_TARGET)
    if not draft.effects:
        public = [] if helper and helper.unseen else draft.result.lines
        raise Impossible("\n".join(dict.fromkeys(left_out)), "\n".join(public))
    if helper:
        _help(draft, helper.id)
    draft.drop([id_ for id_, effect in draft.effects.items() if not effect.after])


def spent(helper: Sheet, use: Report, report: Report) -> Sheet:
    """The helper without whatever a report says that they used."""
    report.rounds = use.rounds
    return helper.using_up(use.used, report) if use.used else helper


def _help(draft: Draft, id_: int) -> None:
    (helper,) = draft.world.characters([id_])
    draft.result.helper = helper.name
    sheet: Sheet = helper.sheet
    report = Report()
    effects = list(draft.effects.values())
    for effect in effects:
        # The roll stands even if what it used has gone since.
        with suppress(Unable):
            sheet = spent(sheet, effect.report, latest := Report())
            report = latest if latest.steps else report
    revealed = helper.unseen and not all(effect.character.unseen for effect in effects)
    if revealed:
        draft.result.lines.append(f"{helper.name} is revealed.")
    if revealed or sheet != helper.sheet:
        draft.change(id_, helper.but(sheet=sheet, unseen=helper.unseen and not revealed), report, aside=True)


def _outcome(draft: Draft, action: Action, target: Character, scene: Scene) -> tuple[Character | None, Report]:
    """What is not on the sheet is changed here: that a character exists, is seen, and whose it is."""
    if isinstance(action, Delete):
        return None, Report(headline="is deleted", veiled="is deleted")
    if isinstance(action, Conceal):
        if not target.npc:
            raise Unable(f"{target.name} is a player character, and is always seen.")
        if target.unseen == action.unseen:
            raise Unable(f"{target.name} is {'already' if action.unseen else 'not'} hidden.")
        headline = "is hidden" if action.unseen else "appears"
        return target.but(unseen=action.unseen), Report(headline=headline, veiled=headline)
    owner = target.owner
    if isinstance(action, Edit):
        if action.name:
            draft.claim(action.name, target.id)
        if action.player and target.npc:
            raise Refused(f"{target.name} is the GM's character and cannot have a player.")
        owner = action.player or owner
    if known_as := draft.entry.known_as(target):
        # The report is what players read, so it uses the name that they knew.
        sheet, report = target.sheet.but(name=known_as).apply(action, scene)
        return target.but(sheet=sheet.but(name=target.name)), report
    sheet, report = target.sheet.apply(action, scene)
    if owner != target.owner:
        report.tell("Handed over to another player.")
    return target.but(sheet=sheet, owner=owner), report
