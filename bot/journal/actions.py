"""An action on sheets: whether the caller may, what it would do, and whether it waits."""

from bot.journal import effects, order
from bot.journal.sitting import Sitting
from bot.records import Character, Effect, Entry, Request
from rules import names
from rules.actions import Action, Damage, Delete, Edit, Rest, Terms, Waits
from rules.refusal import Refused, Unable
from rules.report import Report
from rules.wording import series

_LOOSEST = {"all": Waits.ALL, "key": Waits.KEY, "off": Waits.ALWAYS}
_PLURAL = {"damage": "are hit", "heal": "are healed", "delete": "are deleted"}


def perform(sitting: Sitting, action: Action, targets: list[Character], helper: Character | None = None) -> Entry:
    request = Request.model_validate(
        {"action": action, "targets": [target.id for target in targets], "helper": helper.id if helper else None}
    )
    for target in targets:
        _require_right(sitting, _terms(target, action), target)
        _require_no_reroll(sitting, request, target)
    entry = sitting.new_entry(action.kind, request=request, state="waiting")
    entry.private = action.bookkeeping and all(target.hidden for target in targets)
    run(sitting, entry)
    entry.buttons = bool(sitting.caller and not sitting.caller.bot_may_react)
    if not needs_ruling(sitting, entry):
        approve(sitting, entry)
        if isinstance(action, Rest):
            entry.lines += overtaken(sitting, [effect.character.id for effect in entry.subjects])
    return entry


def overtaken(sitting: Sitting, characters: list[int]) -> list[str]:
    """A warning for when the game moves on past rolls on these characters that nobody has ruled on."""
    numbers = [
        f"#{e.number}" for e in sitting.table.waiting() if e.request and set(e.request.targets) & set(characters)
    ]
    return [f"⚠️ Still waiting for the GM, so not counted here: {series(numbers[:10])}."] if numbers else []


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


def answers_waiting(sitting: Sitting, kind: str, target: int) -> list[Entry]:
    return [
        entry
        for entry in sitting.table.waiting()
        if entry.request and entry.request.action.answers == kind and target in entry.request.targets
    ]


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
            for entry in sitting.table.waiting()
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
    request = entry.request
    assert request
    helper = sitting.table.character(request.helper) if request.helper else None
    if request.helper and not helper:
        raise Refused("The helper has been deleted.")
    outcome: dict[int, Effect] = {}
    left_out: list[str] = []
    for target in sitting.table.characters(list(request.targets)):
        helping = _latest(outcome, helper) if helper else None
        try:
            after, report = _outcome(sitting, entry, request.action, _latest(outcome, target), helping)
        except Unable as unable:
            left_out.append(str(unable))
            continue
        outcome[target.id] = Effect(before=target, after=after, report=report)
        if helper and report.used:
            spent = _latest(outcome, helper)
            spent = spent.but(sheet=spent.sheet.using_up(report.used, report))
            aside = Effect(before=helper, after=spent, report=Report(), aside=True)
            outcome[helper.id] = outcome.get(helper.id, aside).but(after=spent)
    if not outcome:
        raise Refused("\n".join(dict.fromkeys(left_out)) or "The target has been deleted.")
    entry.effects, entry.lines = list(outcome.values()), list(dict.fromkeys(left_out))
    entry.title = _title(request.action, entry.subjects)


def _latest(outcome: dict[int, Effect], character: Character) -> Character:
    return outcome[character.id].character if character.id in outcome else character


def _outcome(
    sitting: Sitting, entry: Entry, action: Action, target: Character, helper: Character | None
) -> tuple[Character | None, Report]:
    if isinstance(action, Delete):
        return None, Report(headline="is deleted", veiled="is deleted")
    owner = target.owner
    if isinstance(action, Edit):
        if action.name:
            names.new_name(action.name, (name for id_, name in sitting.table.names.items() if id_ != target.id))
        if action.player and target.hidden:
            raise Refused(f"{target.name} is the GM's character and cannot have a player.")
        owner = action.player or owner
    sheet, report = target.sheet.apply(action, sitting.scene(entry, target.id, helper))
    if owner != target.owner:
        report.tell("Handed over to another player.")
    return target.but(sheet=sheet, owner=owner), report


def _title(action: Action, subjects: list[Effect]) -> str:
    if len(subjects) == 1:
        return ""
    if isinstance(action, Rest):
        return action.title
    return f"{group([effect.character for effect in subjects])} {_PLURAL[action.kind]}"


def group(characters: list[Character]) -> str:
    return (
        series([character.name for character in characters])
        if len(characters) <= 3
        else f"{len(characters)} characters"
    )


def needs_ruling(sitting: Sitting, entry: Entry) -> bool:
    if entry.actor.gm or entry.confirmed_by or not entry.request:
        return False
    action = entry.request.action
    waits = max(_terms(effect.character, action).waits for effect in entry.subjects)
    for effect in entry.subjects:
        target = effect.character
        dies = target.sheet.dead and effect.before is not None and not effect.before.sheet.dead
        if not target.hidden and (dies or (isinstance(action, Damage) and target.owner != entry.actor.id)):
            waits = max(waits, Waits.KEY)
    return waits >= _LOOSEST[sitting.settings.confirm]


def behind_another(sitting: Sitting, entry: Entry) -> Entry | None:
    """Answers to one character's prompts apply in the order in which they were rolled."""
    if not entry.request or not (kind := entry.request.action.answers):
        return None
    first = answers_waiting(sitting, kind, entry.request.targets[0])[0]
    return None if first is entry else first


def approve(sitting: Sitting, entry: Entry) -> None:
    entry.queued = behind_another(sitting, entry) is not None
    sitting.table.revise(entry)
    if not entry.queued:
        effects.write(sitting, entry)
        order.drop(sitting, entry, [effect.character.id for effect in entry.effects if not effect.after])
