"""An action on sheets: whether the caller may, what it would do, and whether it waits."""

from contextlib import suppress

from bot.journal import effects, holds
from bot.journal.sitting import Sitting, all_unseen
from bot.play import play
from bot.records import Character, Effect, Entry, Prompt, Request
from bot.records.entry import Ruling
from rules import limits
from rules.actions import Action, Terms, Waits
from rules.refusal import Refused, Unable
from rules.report import Report
from rules.sheet import Sheet, Situation
from rules.status import Owed

_LOOSEST = {"all": Waits.ALL, "key": Waits.KEY, "off": Waits.ALWAYS}


def perform(sitting: Sitting, action: Action, targets: list[Character], helper: Character | None = None) -> Entry:
    targets = seen_first(targets)
    request = Request.model_validate(
        {"action": action, "targets": [target.id for target in targets], "helper": helper.id if helper else None}
    )
    for target in targets:
        _require_right(sitting, _terms(target, action), target)
        _require_no_reroll(sitting, request, target)
    entry = sitting.new_entry(
        request,
        private=action.bookkeeping and all(target.npc for target in targets),
        ruling=Ruling(state="waiting"),
    )
    entry.delivery.buttons = bool(sitting.caller and not sitting.caller.bot_may_react)
    if sitting.gm and (rolls := holds.on_rest(sitting, entry)):
        entry.result.title = action.heading("", "")
        if all_unseen(targets):
            sitting.make_secret(entry)
        holds.hold(sitting, entry, rolls)
        return entry
    stood: dict[int, Sheet] = {target.id: target.sheet for target in targets}
    if helper:
        stood[helper.id] = _equipped(sitting, entry, action, helper)
    entry.stood = stood
    run(sitting, entry)
    if all_unseen(effect.character for effect in entry.subjects):
        sitting.make_secret(entry)
    if not needs_ruling(sitting, entry):
        approve(sitting, entry)
    if not entry.pending:
        # Only a helper whose waiting rolls changed what they had to hand is needed, to play it again.
        entry.stood = {
            id_: one for id_, one in entry.stood.items() if helper and id_ == helper.id and one != helper.sheet
        }
    elif sitting.caller and not sitting.gm and not action.answers:
        # What a sheet owes can always be paid, or a turn could not end.
        _require_room(sitting)
    return entry


def seen_first(targets: list[Character]) -> list[Character]:
    """A target's place in the list can show on a card, as "volley 2" does, so hidden targets come last."""
    return sorted(targets, key=lambda target: target.unseen)


def _require_room(sitting: Sitting) -> None:
    """Every command reads all that waits, and may work it out again."""
    waiting = sitting.table.waiting()
    if sum(entry.actor.id == sitting.actor.id for entry in waiting) > limits.WAITING:
        raise Refused(f"You have {limits.WAITING} rolls waiting for the GM, the most allowed. Let them catch up first.")
    if sum(len(entry.request.targets) for entry in waiting if entry.request) > limits.WAITING_TARGETS:
        raise Refused(
            f"The rolls waiting for the GM can have at most {limits.WAITING_TARGETS} targets in all. "
            "Let the GM catch up first."
        )


def _equipped(sitting: Sitting, entry: Entry, action: Action, helper: Character) -> Sheet:
    """The helper, without what their waiting rolls have used, and after any waiting action that this one follows."""
    sheet: Sheet = helper.sheet
    for earlier in sitting.table.pending():
        request = earlier.request
        if earlier is entry or not request:
            continue
        if request.helper == helper.id:
            sheet = sheet.after_acting(request.action, [effect.report for effect in earlier.subjects], Report())
        if request.kind in action.follows and helper.id in request.targets:
            dice = sitting.dice(earlier)
            with suppress(Refused):
                sheet, _ = sheet.apply(request.action, Situation(dice, dice, sitting.settings))
    return sheet


def _terms(target: Character, action: Action) -> Terms:
    try:
        return target.sheet.terms(action)
    except Unable:
        # Running the action leaves this target out, with the same reason.
        return action.terms()


def _require_right(sitting: Sitting, terms: Terms, target: Character) -> None:
    if terms.who == "gm":
        sitting.require_gm("do that")
    elif terms.who == "owner":
        sitting.require_owner(target, "do that for them")
    if terms.effort and not sitting.gm and sitting.plays(target):
        target.sheet.require_able("do that")


def answers_waiting(sitting: Sitting, kind: str, target: int) -> list[Entry]:
    return [
        entry
        for entry in sitting.table.pending()
        if entry.request and entry.request.action.answers == kind and target in entry.request.targets
    ]


def prompt_for(sitting: Sitting, character: Character, owed: Owed) -> Prompt:
    """Their open prompt, as it is now."""
    rolled = len(answers_waiting(sitting, owed.kind, character.id))
    return effects.asking(character, character.prompt or 0, owed, rolled)


def _require_no_reroll(sitting: Sitting, request: Request, target: Character) -> None:
    action = request.action
    if action.answers:
        owed = target.sheet.owed(sitting.settings)
        rivals = answers_waiting(sitting, action.answers, target.id)[max(owed.count if owed else 1, 1) - 1 :]
    elif sitting.gm or not action.slot():
        rivals = []
    else:
        needs_no_helper = _terms(target, action).who == "owner"
        rivals = [
            entry
            for entry in sitting.table.pending()
            if entry.request
            and entry.request.action.slot() == action.slot()
            and target.id in entry.request.targets
            and (needs_no_helper or entry.request.helper == request.helper)
            and (request.helper or entry.actor.id == sitting.actor.id)
        ]
    if rivals:
        raise Refused(
            f"That is already waiting for the GM as #{rivals[-1].number}, for {target.name}. "
            "It has to be confirmed or rejected first."
        )


def run(sitting: Sitting, entry: Entry) -> None:
    """Work out what the entry would do to the sheets as they are now, with the dice that it already has."""
    entry.house = sitting.settings
    play(sitting.table, entry, sitting.chance)


def needs_ruling(sitting: Sitting, entry: Entry) -> bool:
    subjects = entry.subjects
    if entry.actor.gm or entry.ruling.confirmed_by or not entry.request or all(e.report.harmless for e in subjects):
        return False
    waits = max(_waits(sitting, entry, entry.request.action, effect) for effect in subjects)
    # In every mode, only a GM's ruling can cancel a roll that has been made.
    return waits >= _LOOSEST[sitting.settings.confirm] or holds.spoils_a_roll(sitting, entry)


def _waits(sitting: Sitting, entry: Entry, action: Action, effect: Effect) -> Waits:
    target = effect.character
    terms = _terms(target, action)
    imposed = terms.imposes and not sitting.table.campaign.plays(entry.actor.id, target)
    harms_another = imposed or (action.harms and target.owner != entry.actor.id)
    if not target.npc and (effect.kills or harms_another):
        return max(terms.waits, Waits.KEY)
    return max(terms.waits, Waits.ALL) if imposed else terms.waits


def behind_another(sitting: Sitting, entry: Entry) -> bool:
    """Some of one character's actions apply only in the order in which they were made, as death saves do."""

    def doers(request: Request) -> set[int]:
        return {request.helper} if request.helper else set(request.targets)

    own = entry.request
    return own is not None and any(
        other.made < entry.made and other.kind in own.action.follows and doers(other.request) & doers(own)
        for other in sitting.table.pending()
        if other.request
    )


def approve(sitting: Sitting, entry: Entry, *, regardless: bool = False) -> None:
    entry.ruling.queued = behind_another(sitting, entry)
    sitting.table.revise(entry)
    if entry.ruling.queued:
        entry.ruling.state = "waiting"
    elif not regardless and (rolls := holds.on_action(sitting, entry)):
        holds.hold(sitting, entry, rolls)
    else:
        entry.delivery.pings = []
        effects.write(sitting, entry)
