"""An action: first on each of its targets, and then once on its actor."""

from bot.play import aftermath, groups, summoning
from bot.play.draft import Draft
from bot.records.entry import Entry
from bot.records.events import Request
from bot.records.table import Character
from rules.core import doing, names, playing
from rules.core.actions import Action, Conceal, Delete, Edit, Rest
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.situation import Situation, TargetList

NO_REASON = "It can no longer be done."
ACTOR_IS_GONE = "Whoever did it is no longer here."
NO_TARGET = "The target has been deleted."
NOBODY_ATTACKS = "None of them can attack any of those targets."


class Impossible(Refused):
    """The rules refuse an action. The message may name hidden characters, and `public` is what players may be told."""

    def __init__(self, message: str, public: str) -> None:
        super().__init__(message)
        self.public = public or NO_REASON

    def reason_for(self, entry: Entry) -> str:
        return str(self) if entry.private else self.public


def perform(draft: Draft, request: Request) -> None:
    reports: list[Report] = []
    if request.group or _is_several_attacks(draft, request):
        _perform_together(draft, request)
    else:
        reports = _perform_alone(draft, request)
    draft.result.lines += request.notes
    if request.out_of_turn:
        draft.result.lines.append("⚠️ This attack was made out of turn.")
    if isinstance(request.action, Rest):
        rested = [effect.character.id for effect in draft.effects.values() if not effect.aside]
        summoning.pass_time(draft, rested, request.action.hours)
    if isinstance(request.action, Edit) and request.action.player:
        summoning.hand_over(draft, request.targets)
    aftermath.follow(draft)
    # This comes after, so that those of a spell which it has ended make room.
    if request.newcomers:
        _summon(draft, request, reports)
    draft.drop([id_ for id_, effect in draft.effects.items() if not effect.after])


def _summon(draft: Draft, request: Request, reports: list[Report]) -> None:
    (actor,) = draft.world.characters(request.actors)
    try:
        if sheets := doing.summoned(draft.as_rolled(actor), request.action, reports, draft.as_actor(actor.id)):
            summoning.bring(draft, actor, sheets, request.newcomers)
    except Refused as refusal:
        raise Impossible(str(refusal), "" if actor.hidden else str(refusal)) from refusal


def _is_several_attacks(draft: Draft, request: Request) -> bool:
    """Whether the action is to be played as several attacks.

    With no living target, the action is left whole, so that it is refused in the usual words.
    """
    actor = draft.world.character(request.actor) if request.actor else None
    if not actor or not doing.strikes(draft.as_rolled(actor), request.action):
        return False
    return not all(target.sheet.dead for target in draft.world.characters(request.targets))


def _perform_alone(draft: Draft, request: Request) -> list[Report]:
    actor = draft.world.character(request.actor or 0)
    if request.actor and not actor:
        raise Impossible(ACTOR_IS_GONE, ACTOR_IS_GONE)
    reports = _reach_targets(draft, request, actor)
    if actor:
        draft.result.actor = actor.name
        _reach_actor(draft, actor.id, request.action, reports)
    draft.follow(reports)
    if for_others := request.action.for_everyone_else():
        for id_ in [id_ for id_ in draft.world.names if id_ not in request.targets and draft.world.character(id_)]:
            draft.apply(id_, for_others, draft.dice.of(id_))
    return reports


def _perform_together(draft: Draft, request: Request) -> None:
    involved = draft.world.characters([*request.actors, *request.targets])
    anyone_hidden = any(character.hidden for character in involved)
    try:
        attempts = groups.attack(draft, request)
    except Refused as refusal:
        raise Impossible(str(refusal), "" if anyone_hidden else str(refusal)) from refusal
    if not attempts:
        reasons = [*draft.result.lines, *draft.result.secrets]
        raise Impossible("\n".join(reasons) or NOBODY_ATTACKS, NOBODY_ATTACKS)
    actors = {attempt.actor.id: attempt for attempt in attempts}
    draft.result.actor = names.roll_call([attempt.actor.name for attempt in actors.values()], 4)
    for id_, last in actors.items():
        reports = [attempt.report for attempt in attempts if attempt.actor.id == id_]
        _reach_actor(draft, id_, last.share.action, reports, named=bool(request.group))
    draft.follow(attempt.report for attempt in attempts)


def _reach_targets(draft: Draft, request: Request, actor: Character | None) -> list[Report]:
    """Apply the action to each target, and return the reports of those not left out. Refuse if there are none."""
    entry, action = draft.entry, request.action
    actor_is_hidden = bool(actor and actor.hidden)
    reports: list[Report] = []
    left_out: list[str] = []
    sheets = tuple(target.sheet for target in draft.world.characters(request.targets)) if actor else ()
    for place, id_ in enumerate(request.targets):
        target = draft.world.character(id_)
        if not target:
            continue
        situation = draft.situation(target, actor, TargetList(place, len(request.targets), tuple(reports), sheets))
        try:
            after, report = _outcome(draft, action, target, situation)
        except Unable as unable:
            left_out.append(str(unable))
            # Why an enemy cannot do something of its own, such as reload, is as secret as its sheet.
            its_own_affair = target.npc and action.terms().who != "anyone" and not action.passes_time
            draft.note(target, str(unable), secret=its_own_affair and not entry.private)
        except Refused as refusal:
            raise Impossible(str(refusal), "" if target.hidden or actor_is_hidden else str(refusal)) from refusal
        else:
            draft.change(target.id, after, report)
            reports.append(report)
    if not reports and not left_out:
        raise Impossible(NO_TARGET, NO_TARGET)
    if not reports:
        public = "" if actor_is_hidden else "\n".join(draft.result.lines)
        raise Impossible("\n".join(dict.fromkeys(left_out)), public)
    return reports


def _reach_actor(draft: Draft, id_: int, action: Action, reports: list[Report], *, named: bool = False) -> None:
    """Have the actor pay from their sheet as it is now, and reveal them if any target is visible."""
    (actor,) = draft.world.characters([id_])
    report = Report()
    try:
        sheet = doing.after_acting(actor.sheet.under(draft.house), action, reports, report, draft.as_actor(id_))
    except Unable as unable:
        raise Impossible(str(unable), "" if actor.npc else str(unable)) from unable
    if named:
        report.steps = [step.but(text=f"{actor.name}: {step.text}") for step in report.steps]
    targets = [effect.character for effect in draft.effects.values() if not effect.aside]
    revealed = actor.hidden and not all(target.hidden for target in targets)
    if revealed:
        draft.result.lines.append(f"{actor.name} is revealed.")
    if revealed or sheet != actor.sheet or any(step.reminder or step.would for step in report.steps):
        draft.change(id_, actor.but(sheet=sheet, hidden=actor.hidden and not revealed), report, aside=True)


def _outcome(draft: Draft, action: Action, target: Character, situation: Situation) -> tuple[Character | None, Report]:
    """Return the target after an action, or None if deleted, and the report.

    What is not on the sheet is changed here: that a character exists, is seen, and whose it is.
    """
    if isinstance(action, Delete):
        return None, Report(headline="is deleted", for_players="is deleted")
    if isinstance(action, Conceal):
        return _concealed(target, action)
    if isinstance(action, Edit):
        return _edited(draft, target, action, situation)
    if known_as := draft.entry.known_as(target):
        # The report is what players read, so it uses the name that they knew.
        sheet, report = playing.apply(target.sheet.but(name=known_as), action, situation)
        return target.but(sheet=sheet.but(name=target.name)), report
    sheet, report = playing.apply(target.sheet, action, situation)
    return target.but(sheet=sheet), report


def _concealed(target: Character, action: Conceal) -> tuple[Character, Report]:
    if not target.npc:
        raise Unable(f"{target.name} is a player character, and is always seen.")
    if target.hidden == action.hidden:
        raise Unable(f"{target.name} is {'already' if action.hidden else 'not'} hidden.")
    headline = "is hidden" if action.hidden else "appears"
    return target.but(hidden=action.hidden), Report(headline=headline, for_players=headline)


def _edited(draft: Draft, target: Character, action: Edit, situation: Situation) -> tuple[Character, Report]:
    if action.name:
        draft.claim(action.name, target.id)
    sheet, report = playing.apply(target.sheet, action, situation)
    if action.player and target.npc:
        sheet = sheet.given_to_a_player()
        target = target.but(hidden=False)
    owner = action.player or target.owner
    if owner != target.owner:
        report.tell("Handed over to another player.")
    return target.but(sheet=sheet, owner=owner), report
