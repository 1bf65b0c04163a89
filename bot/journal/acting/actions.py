"""An action on sheets: whether the caller may, what it would do, and whether it waits."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle

from bot import view
from bot.journal import effects
from bot.journal.acting import holds, late_rolls
from bot.journal.transaction import Transaction, all_hidden
from bot.play import play, trials
from bot.records.entry import Effect, Entry, Prompt, Ruling
from bot.records.events import Request, Share
from bot.records.table import Character
from rules.core import doing, limits, playing, steps
from rules.core.actions import Action, Terms, Waits
from rules.core.refusal import Refused, Unable
from rules.core.report import ForActor, Report
from rules.core.sheet import Sheet
from rules.core.situation import ActorFacts, Situation
from rules.core.status import Owed

# In each mode of confirmation, an action waits for the GM if its terms are at least this strict.
_WAITS_FROM = {"all": Waits.ALL, "key": Waits.KEY, "off": Waits.ALWAYS}


def perform(
    transaction: Transaction,
    action: Action,
    targets: list[Character],
    actor: Character | None = None,
    *,
    notes: Sequence[str] = (),
) -> Entry:
    """Make an entry for an action, which applies at once or waits.

    `notes` are for the card, and tell of anything that was asked for and is not used.
    """
    return _perform(transaction, action, targets, [actor] if actor else [], notes=notes)


def perform_together(
    transaction: Transaction, shares: Sequence[tuple[Character, Action]], targets: list[Character]
) -> Entry:
    """Make one entry in which each character makes their own attack, on the next of the targets."""
    if len(shares) > limits.GROUP:
        raise Refused(f"At most {limits.GROUP} characters can attack as one. Name fewer.")
    shares = sorted(shares, key=lambda share: share[0].hidden)
    actors = [actor for actor, _ in shares]
    group = [Share(actor=actor.id, action=action) for actor, action in shares] if len(shares) > 1 else []
    if group:
        require_targets_for_group([actor.id for actor in actors], targets)
    first_actor, first_action = shares[0]
    if group and any(_prepared_share(actor.sheet, action).needs_a_verdict for actor, action in shares):
        whole = Request(
            action=first_action, targets=tuple(one.id for one in targets), actor=first_actor.id, group=tuple(group)
        )
        return _perform_one_by_one(transaction, shares, targets, whole)
    return _perform(transaction, first_action, targets, actors, group)


def _perform_one_by_one(
    transaction: Transaction, shares: Sequence[tuple[Character, Action]], targets: list[Character], whole: Request
) -> Entry:
    """Make an entry for each attack of a group, since the GM rules on each by itself. Return the first."""
    able = [(actor, action) for actor, action in shares if not actor.sheet.incapacity] or list(shares[:1])
    living = [target for target in targets if not target.sheet.dead] or targets
    entries = [
        _perform(transaction, action, [target], [actor], part_of=whole)
        for (actor, action), target in zip(able, cycle(living), strict=False)
    ]
    return entries[0]


def require_targets_for_group(actors: list[int], targets: list[Character]) -> None:
    if any(target.id in actors for target in targets):
        raise Refused("Someone is both an attacker and a target. Leave them out of one list.")
    if len({target.hidden for target in targets}) > 1:
        raise Refused("Players would see that some of the group shot at nothing. Attack the hidden separately.")


def would_work(transaction: Transaction, action: Action, targets: list[Character], actor: Character) -> bool:
    """Whether the action would reach all of its targets. Asking changes nothing, and rolls no die."""
    try:
        action = doing.prepared(actor.sheet.under(transaction.settings), action)
    except Refused:
        return False
    request = Request(action=action, targets=tuple(target.id for target in targets), actor=actor.id)
    if any(_rivals(transaction, request, target) for target in targets):
        return False
    trial = Entry(number=0, event=request, channel=0, member=transaction.member, at=0, made=0, moment=0)
    trial.house = transaction.settings
    return len(trials.reached(transaction.table, trial)) == len(targets)


def _perform(
    transaction: Transaction,
    action: Action,
    targets: list[Character],
    actors: list[Character],
    group: Sequence[Share] = (),
    notes: Sequence[str] = (),
    part_of: Request | None = None,
) -> Entry:
    equipped = {actor.id: _equipped(transaction, action, actor) for actor in actors}
    if group:
        group = [
            share.but(action=_prepared_share(equipped[actor.id], _as_made_by(actor, share.action)))
            for actor, share in zip(actors, group, strict=True)
        ]
        action = group[0].action
    elif actors:
        action = doing.prepared(equipped[actors[0].id].under(transaction.settings), _as_made_by(actors[0], action))
    notes = list(notes)
    if action.is_on_self and targets != actors:
        notes.append(f"{action.made_with} is only for {actors[0].name}, so its target was not used.")
    targets = actors if action.is_on_self else seen_first(targets)
    if actors:
        doing.require_number_of_targets(actors[0].sheet.under(transaction.settings), action, len(targets))
    summoned = doing.summoned(actors[0].sheet.under(transaction.settings), action) if actors else []
    request = Request(
        action=action,
        targets=tuple(target.id for target in targets),
        actor=actors[0].id if actors else None,
        group=tuple(group),
        notes=tuple(notes),
        part_of=part_of,
        newcomers=tuple(transaction.table.new_ids(len(summoned))) if summoned else (),
        made_in=_turn_and_round(transaction, [*actors, *targets]),
        out_of_turn=bool(action.again()) and any(_is_out_of_turn(transaction, actor, action) for actor in actors),
        between_turns=any(_is_between_turns(transaction, actor, action) for actor in actors if not actor.sheet.dead),
    )
    for target in targets:
        _require_right(transaction, _terms(target, action), target)
        _require_no_reroll(transaction, request, target)
    private = action.secret or (action.bookkeeping and all(target.npc for target in targets))
    channel = transaction.channel if private else transaction.channel_for([*request.targets, *request.actors])
    entry = transaction.new_entry(request, private=private, channel=channel, ruling=Ruling(state="waiting"))
    entry.delivery.buttons = bool(transaction.caller and not transaction.caller.bot_may_react)
    if transaction.gm and (rolls := holds.on_rest(transaction, entry)):
        entry.result.title = action.heading("", "")
        if all_hidden(targets):
            transaction.make_secret(entry)
        holds.hold(transaction, entry, rolls)
        return entry
    when_rolled: dict[int, Sheet] = {target.id: target.sheet for target in targets}
    when_rolled |= equipped
    entry.when_rolled = when_rolled
    run(transaction, entry)
    if (action.secret and transaction.gm) or all_hidden(effect.character for effect in entry.subjects):
        transaction.make_secret(entry)
    # Nobody can react to a private message.
    entry.delivery.buttons |= entry.private and action.needs_a_verdict
    if not needs_ruling(transaction, entry):
        approve(transaction, entry)
    if not entry.pending:
        # To play it again, only an actor whose waiting rolls changed what they had to hand is needed.
        entry.when_rolled = {
            actor.id: when_rolled[actor.id] for actor in actors if when_rolled[actor.id] != actor.sheet
        }
    elif transaction.caller and (action.needs_a_verdict or not transaction.gm) and not action.answers:
        # What a sheet owes can always be paid, or a turn could not end.
        require_room(transaction)
    return entry


def _turn_and_round(transaction: Transaction, involved: list[Character]) -> tuple[int, int] | None:
    fights = (transaction.table.fight_of(one.id) for one in involved) if transaction.table.fights else ()
    fight = next(filter(None, fights), None)
    return (fight.turn_id, fight.order.round) if fight else None


def _as_made_by(actor: Character, action: Action) -> Action:
    return doing.from_hiding(actor.sheet, action) if actor.hidden else action


def _is_out_of_turn(transaction: Transaction, actor: Character, action: Action) -> bool:
    """Whether the actor is attacking out of turn. One of a group who cannot act is left out, so makes no attack."""
    if actor.sheet.incapacity or doing.is_between_turns(actor.sheet, action):
        return False
    return _is_waiting_for_turn(transaction, actor)


def _is_between_turns(transaction: Transaction, actor: Character, action: Action) -> bool:
    is_late = actor.npc and doing.is_between_turns(actor.sheet, action)
    return is_late or _is_waiting_for_turn(transaction, actor)


def _prepared_share(actor: Sheet, action: Action) -> Action:
    """Return one group member's action as their game prepares it.

    One of a group who cannot do their share is left out when it is played, and does not stop the rest.
    """
    with suppress(Unable):
        prepared = doing.prepared(actor, action)
        if prepared.kind != action.kind:
            raise Refused(f"{action.made_with} casts a spell. Use it with one attacker at a time.")
        return prepared
    return action


def _is_waiting_for_turn(transaction: Transaction, actor: Character) -> bool:
    fight = transaction.table.fight_of(actor.id)
    if not fight:
        return False
    seen = view.PUBLIC.fight(transaction.table, fight).order
    return bool(seen.turn) and actor.id not in (*seen.active, *fight.order.active, *fight.unplayed)


def seen_first(targets: list[Character]) -> list[Character]:
    """Sort hidden targets last, since a target's place in the list can show on a card, as in "volley 2"."""
    return sorted(targets, key=lambda target: target.hidden)


def require_room(transaction: Transaction) -> None:
    """Refuse if the caller has too many waiting rolls, or if all waiting rolls have too many targets.

    There are limits because every command reads all that waits, and may work it out again.
    """
    waiting = transaction.table.log.waiting()
    if sum(entry.member.id == transaction.member.id for entry in waiting) > limits.WAITING:
        raise Refused(f"You have {limits.WAITING} rolls waiting for the GM, the most allowed. Let them catch up first.")
    requests = [entry.request for entry in waiting if entry.request]
    if sum(max(len(request.targets), len(request.group)) for request in requests) > limits.WAITING_TARGETS:
        raise Refused(
            f"The rolls waiting for the GM can have at most {limits.WAITING_TARGETS} targets in all. "
            "Let the GM catch up first."
        )


def leave_what_others_hold(transaction: Transaction, entry: Entry, actor: Character) -> None:
    """Take off a waiting roll's actor whatever their other waiting rolls will spend, and work the roll out again."""
    assert entry.request
    left = _equipped(transaction, entry.request.action, actor, but_for=entry)
    entry.when_rolled = {**entry.when_rolled, actor.id: entry.when_rolled[actor.id].with_no_more_than(left)}
    run(transaction, entry)


def release_what_was_used(transaction: Transaction, closed: Entry) -> None:
    """A roll has come to nothing, so whatever works once a turn is open again to its actor's later waiting rolls."""
    if not closed.request:
        return
    actors = transaction.table.characters(closed.request.actors)
    for later in transaction.table.log.pending():
        for actor in actors if later.made > closed.made else ():
            if rolled_on := later.when_rolled.get(actor.id):
                sheet = rolled_on.having_used_only(_equipped(transaction, closed.request.action, actor, but_for=later))
                if sheet != rolled_on:
                    later.when_rolled = {**later.when_rolled, actor.id: sheet}
                    transaction.table.changes.revise(later)


def _equipped(transaction: Transaction, action: Action, actor: Character, but_for: Entry | None = None) -> Sheet:
    """The actor, without what their waiting rolls have used, and after any waiting action that this one follows."""
    sheet: Sheet = actor.sheet
    for earlier in transaction.table.log.pending():
        request = earlier.request
        if not request or earlier is but_for:
            continue
        reports = []
        if use := earlier.result.uses.get(actor.id):
            reports = [Report(for_actor=ForActor(use.used, use.rounds))]
        elif request.actor == actor.id and not request.group:
            reports = [effect.report.for_its_actor() for effect in earlier.subjects]
        if reports:
            by = ActorFacts(actor.id, in_fight=bool(transaction.table.fight_of(actor.id)), moment=earlier.made)
            with suppress(Refused):
                sheet = doing.after_acting(sheet, request.action, reports, Report(), by)
        if request.kind in action.follows and actor.id in request.targets:
            dice = transaction.dice(earlier)
            with suppress(Refused):
                sheet, _ = playing.apply(sheet, request.action, Situation(dice, dice, transaction.settings))
    return sheet


def _terms(target: Character, action: Action) -> Terms:
    try:
        return steps.terms(target.sheet, action)
    except Unable:
        # Running the action leaves this target out, with the same reason.
        return action.terms()


def _require_right(transaction: Transaction, terms: Terms, target: Character) -> None:
    if terms.who == "gm":
        transaction.require_gm("do that")
    elif terms.who == "owner":
        transaction.require_owner(target, "do that for them")
    if terms.effort and not transaction.gm and transaction.plays(target):
        target.sheet.require_able("do that")


def answers_waiting(transaction: Transaction, kind: str, target: int) -> list[Entry]:
    return [
        entry
        for entry in transaction.table.log.pending()
        if entry.request and entry.request.action.answers == kind and target in entry.request.targets
    ]


def prompt_for(transaction: Transaction, character: Character, owed: Owed) -> Prompt:
    """Their open prompt, as it is now."""
    rolled = len(answers_waiting(transaction, owed.kind, character.id))
    return effects.asking(character, character.prompt or 0, owed, rolled)


def _rivals(transaction: Transaction, request: Request, target: Character) -> list[Entry]:
    """The waiting entries of which this request would be a reroll."""
    action = request.action
    if action.answers:
        owed = steps.owed(target.sheet, transaction.settings)
        allowed = max(owed.count, 1) if owed else 1
        return answers_waiting(transaction, action.answers, target.id)[allowed - 1 :]
    if transaction.gm or not action.slot():
        return []
    waiting = [entry for entry in transaction.table.log.pending() if _would_repeat(transaction, request, entry, target)]
    return waiting[_may_wait(transaction, request) - 1 :]


def _require_no_reroll(transaction: Transaction, request: Request, target: Character) -> None:
    if rivals := _rivals(transaction, request, target):
        raise Refused(
            f"That is already waiting for the GM as #{rivals[-1].number}, for {target.name}. "
            "It has to be confirmed or rejected first."
        )


def _may_wait(transaction: Transaction, request: Request) -> int:
    actors = transaction.table.characters(request.actors)
    return min((doing.may_wait(actor.sheet, request.action) for actor in actors), default=1)


def _would_repeat(transaction: Transaction, request: Request, entry: Entry, target: Character) -> bool:
    """Whether a request would be a second try at what a waiting entry does to a target."""
    earlier = entry.request
    if not earlier or earlier.action.slot() != request.action.slot() or target.id not in earlier.targets:
        return False
    done_by_target = _terms(target, request.action).who == "owner"
    if request.actors:
        return done_by_target or not set(request.actors).isdisjoint(earlier.actors)
    return (done_by_target or not earlier.actors) and entry.member.id == transaction.member.id


def run(transaction: Transaction, entry: Entry) -> None:
    """Work out what the entry would do to the sheets as they are now, with the dice that it already has."""
    entry.house = transaction.settings
    play(transaction.table, entry, transaction.chance)


def needs_ruling(transaction: Transaction, entry: Entry) -> bool:
    if entry.ruling.confirmed_by or not entry.request:
        return False
    if entry.request.action.needs_a_verdict:
        return True
    if entry.member.gm or entry.harmless:
        return False
    waits = max(_waits(transaction, entry, entry.request.action, effect) for effect in entry.subjects)
    # In every mode, only a GM's ruling can cancel a roll that has been made.
    return waits >= _WAITS_FROM[transaction.settings.confirm] or holds.spoils_a_roll(transaction, entry)


def _waits(transaction: Transaction, entry: Entry, action: Action, effect: Effect) -> Waits:
    target = effect.character
    terms = _terms(effect.before or target, action)
    imposed = terms.imposes and not transaction.table.campaign.plays(entry.member.id, target)
    harms_another = imposed or (action.is_harmful and target.owner != entry.member.id)
    if not target.npc and (effect.kills or harms_another):
        return max(terms.waits, Waits.KEY)
    return max(terms.waits, Waits.ALL) if imposed else terms.waits


def behind_another(transaction: Transaction, entry: Entry) -> bool:
    """Whether an entry has to wait for an earlier one that is still pending.

    Some of one character's actions apply only in the order in which they were made, as death saves do.
    """

    def doers(request: Request) -> set[int]:
        return set(request.actors or request.targets)

    own = entry.request
    if not own:
        return False
    for other in transaction.table.log.pending():
        if not other.request or other.made >= entry.made or doers(other.request).isdisjoint(doers(own)):
            continue
        same_target = not set(own.targets).isdisjoint(other.request.targets)
        # A miss changes nothing, so it has no need to wait its turn.
        repeats = other.kind == own.kind and same_target and not entry.harmless and _may_wait(transaction, own) > 1
        if repeats or other.kind in own.action.follows:
            return True
    return False


def approve(transaction: Transaction, entry: Entry, *, regardless: bool = False) -> None:
    entry.ruling.queued = behind_another(transaction, entry)
    transaction.table.changes.revise(entry)
    if entry.ruling.queued:
        entry.ruling.state = "waiting"
    elif not regardless and (rolls := holds.on_action(transaction, entry)):
        holds.hold(transaction, entry, rolls)
    else:
        entry.delivery.pings = []
        effects.write(transaction, entry)
        late_rolls.pass_on(transaction, entry)
