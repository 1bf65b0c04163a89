"""Playing a stretch of history again, with its own dice. The turn order stays as it was played."""

from collections.abc import Sequence
from typing import NamedTuple

from bot import view
from bot.play import aftermath, concentration, requests, rolls, ties, trials, undoing, versions
from bot.play.draft import Draft
from bot.play.requests import Impossible
from bot.records.entry import Effect, Entry, Result
from bot.records.events import Depart, Fix, PlainRoll, Request
from bot.records.report import StoredReport
from bot.records.table import Character
from bot.world import World
from rules.core import steps
from rules.core.actions import Conceal, Delete
from rules.core.conditions import ANYONE
from rules.core.order import Place
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.games import AnySheet

NOT_OWED = "What it answered is no longer owed."


def gist(character: Character | None) -> object:
    return character and (character.sheet, character.owner, character.hidden)


class _SheetChange(NamedTuple):
    """A character's sheet after an entry, as it was played and as it is corrected."""

    entry: Entry
    character: int
    was: AnySheet
    now: AnySheet


class Replay:
    """Two histories, side by side: `was` as it was played, and `now` as it is corrected."""

    def __init__(self, draft: Draft, event: Fix, past: Sequence[Entry]) -> None:
        self.draft = draft
        self.event = event
        self.past = past
        self.now = draft.world.fork()
        for entry in reversed([entry for entry in past if entry.state == "applied"]):
            undoing.step_back(self.now, entry)
        self.was = self.now.fork()
        self.involved: dict[int, None] = {}  # These were changed, in either history, by an entry that was played again.
        self.differing: set[int] = set()  # These are not the same in the two histories, at the entry reached so far.
        self.spared: list[int] = []  # These were cleared away as dead, and now never died.
        self.hidden_by_fix: set[int] = set()
        self._may_differ: set[int] = set()
        self._changes: list[_SheetChange] = []
        self._start = next(entry.made for entry in past if entry.number == event.number)

    def run(self) -> None:
        played_on = {}
        for entry in self.past:
            played_on[entry.number] = self.was.fork()
            _step(self.was, entry)
        in_order = self.past
        if self.event.reorders:
            in_order = sorted(self.past, key=lambda entry: entry.made)
            self._may_differ = {id_ for entry in self.past for id_ in entry.concerned}
        for entry in in_order:
            self.was = played_on[entry.number]
            self.differing = {id_ for id_ in self._may_differ if self._differs(id_)}
            self._follow(entry)

    def last_place(self, id_: int) -> Place | None:
        """The place that a character last had in a fight, as it was played."""
        fights = [fight for entry in self.past for one in entry.result.fights for fight in (one.before, one.after)]
        places = [place for fight in fights if fight for place in fight.order.places if place.id == id_]
        return places[-1] if places else None

    def _differs(self, id_: int) -> bool:
        return gist(self.now.character(id_)) != gist(self.was.character(id_))

    def _follow(self, entry: Entry) -> None:
        is_named = entry.number == self.event.number
        fix = self.event if is_named and not self.event.reorders else None
        turns = {whose for id_, _ in entry.result.hooks for whose in (id_, ANYONE)}
        broken = concentration.broken(entry.effects)
        if fix and fix.response and turns:
            self.differing |= {fix.response.by, fix.response.about} - {0}
        touched = entry.involves
        for one in self.now.characters(self.differing):
            is_released = concentration.held_on(one) & broken or ties.sources_of(one) & entry.concerned
            if is_released or one.sheet.awaited_turns & turns:
                touched.add(one.id)
        for effect in entry.effects:
            self._keep_seen(effect.before)
        _step(self.was, entry)
        replayed = entry
        if is_named or touched & self.differing or self._moves(entry):
            replayed = self._replayed(entry, fix)
            touched |= replayed.concerned
            changed = [effect.character.id for one in (entry, replayed) for effect in undoing.changes(one)]
            self.involved |= dict.fromkeys(changed)
        _step(self.now, replayed)
        if fix and entry.request and isinstance(entry.request.action, Conceal):
            self.hidden_by_fix = set(fix.targets) & self.now.hidden
        self._may_differ |= touched
        for id_ in touched:
            was = self.was.character(id_)
            if not (fix and id_ in self.hidden_by_fix):
                self._keep_seen(was)
            now = self.now.character(id_)
            if now and id_ in self.involved:
                self._changes.append(_SheetChange(replayed, id_, (was or now).sheet, now.sheet))

    def _moves(self, entry: Entry) -> bool:
        """Whether an entry that took effect late gets an earlier place."""
        return self.event.reorders and entry.place.moment > max(entry.made, self._start)

    def _keep_seen(self, played: Character | None) -> None:
        """Keep a character visible if players have seen them, even if the shot that revealed them is taken out."""
        now = self.now.character(played.id) if played and not played.hidden else None
        if now and now.hidden:
            self.now.put(now.id, now.but(hidden=False))
            self.draft.note(now, f"Players have seen {now.name}, who stays seen until you use /character hide.")

    def _replayed(self, entry: Entry, fix: Fix | None) -> Entry:
        if entry.legacy:
            raise Refused(
                f"#{entry.number} was stored by an earlier release, without its action, so what follows it cannot "
                "be worked out again. Correct the sheets with /gm set."
            )
        for target in self.draft.world.characters(fix.targets if fix else ()):
            if target.id not in self.now.names:
                raise Refused(f"{target.name} was made after #{entry.number}, so cannot have been its target.")
        # Dice that an entry newly needs are stored with the fix, under that entry's number.
        own, mark = self.draft.entry, f"{entry.number}|"
        kept = {purpose.removeprefix(mark): faces for purpose, faces in own.dice.items() if purpose.startswith(mark)}
        copy = entry.model_copy(
            update={
                "dice": {purpose: list(faces) for purpose, faces in (entry.dice | kept).items()},
                "house": entry.house or own.house,
                "when_rolled": self._all_when_rolled(entry),
                "ruling": entry.ruling.model_copy(update={"fixed_by": own.number, "state": "applied", "why": ""}),
            }
        )
        is_an_answer = self.event.response is not None
        copy.ruling.only_answered = is_an_answer and (entry.ruling.only_answered or not entry.ruling.fixed_by)
        if fix and fix.response:
            copy.responses += (fix.response,)
        if self._moves(entry):
            copy.counts_from = max(entry.made, self._start)
        if fix and fix.takes_out:
            copy.ruling.state = "removed"
        elif entry.request and isinstance(entry.request.action, Delete):
            self._delete_again(copy, entry.request)
        elif entry.request:
            request = _changed(copy, entry.request, fix) if fix else entry.request
            self._perform(copy, request, must=bool(fix), was_applied=entry.state == "applied")
            if self.event.reorders and _has_become_a_hit(entry, copy):
                self._leave_to_the_gm(copy)
        elif isinstance(entry.event, PlainRoll):
            again = Draft(self.now.fork(), copy, self.draft.dice.chance)
            rolls.roll(again, entry.event)
            copy.result = again.finished()
        else:
            copy.result = self._hooks(copy)
        own.dice |= {mark + purpose: faces for purpose, faces in copy.dice.items() if faces != entry.dice.get(purpose)}
        if fix or (copy.state, copy.place, _told(copy.result)) != (entry.state, entry.place, _told(entry.result)):
            copy.ruling.only_moved = self._is_only_moved(entry, copy)
            self.draft.result.versions.append(versions.of(copy))
        return copy

    def _is_only_moved(self, entry: Entry, replayed: Entry) -> bool:
        was_corrected = entry.ruling.fixed_by and not entry.ruling.only_moved
        if not self.event.reorders or was_corrected:
            return False
        return entry.number == self.draft.entry.parent or versions.dice_as_read(entry) == versions.dice_as_read(
            replayed
        )

    def _leave_to_the_gm(self, entry: Entry) -> None:
        """Make a replayed entry wait again.

        It is queued, so that the journal asks whether it needs a ruling as it does for any roll that is released.
        """
        assert entry.request
        rolled_on = self.now.characters([*entry.request.targets, *entry.request.actors])
        entry.when_rolled = {character.id: character.sheet for character in rolled_on} | entry.when_rolled
        entry.ruling.state = "waiting"
        entry.ruling.queued = True

    def _delete_again(self, entry: Entry, request: Request) -> None:
        """Play a deletion again. Someone who was deleted when dead is spared if they turn out to have lived."""
        dead = [effect.character.id for effect in entry.subjects if effect.character.sheet.dead]
        spared = [one.id for one in self.now.characters(dead) if not one.sheet.dead]
        self.spared += spared
        if targets := tuple(id_ for id_ in request.targets if id_ not in spared):
            self._perform(entry, request.but(targets=targets), must=False, was_applied=entry.state == "applied")
        else:
            entry.ruling.state = "removed"

    def correct_waiting(self, entry: Entry) -> None:
        """Have a roll that still waits count as rolled on the corrected sheets, and say so if that rules it out."""
        result, when_rolled = self.draft.result, self._all_when_rolled(entry)
        if changed := {id_: sheet for id_, sheet in when_rolled.items() if not sheet.rolls_as(entry.when_rolled[id_])}:
            result.rolled_on[entry.number] = changed
        corrected = entry.model_copy(update={"when_rolled": when_rolled})
        affected = not entry.concerned.isdisjoint(self.involved)
        if affected and entry.subjects and not trials.reached(self.draft.world, corrected):
            notes = result.secrets if entry.private else result.lines
            notes.append(f"#{entry.number}, which was waiting, no longer makes sense, and is void.")

    def _all_when_rolled(self, entry: Entry) -> dict[int, AnySheet]:
        return {id_: self._when_rolled(entry, id_) for id_ in entry.when_rolled}

    def _when_rolled(self, entry: Entry, id_: int) -> AnySheet:
        """A character's corrected sheet, after all that was rolled before an entry."""
        sheet = when_rolled = entry.when_rolled[id_]
        if self.event.reorders and entry.made <= self._start:
            return when_rolled
        for change in self._changes:
            if change.character != id_ or change.entry.made >= entry.made:
                continue
            if change.entry.place.moment < entry.made:
                sheet = change.now
            else:
                # That sheet has what happened after the roll too, so only the correction is taken from it.
                sheet = sheet.with_changed_conditions(change.was, change.now)
        return sheet.with_no_more_than(when_rolled) if self.event.reorders and sheet is not when_rolled else sheet

    def _perform(self, entry: Entry, request: Request, *, must: bool, was_applied: bool) -> None:
        """Play an action again on the corrected history.

        If the rules now refuse it, it becomes void. With `must`, it is the fix that is refused instead.
        """
        entry.event = request
        again = Draft(self.now.fork(), entry, self.draft.dice.chance)
        try:
            if not must:
                self._require_still_asked(entry)
            requests.perform(again, request)
        except Impossible as refusal:
            if must:
                raise
            entry.ruling.state, entry.ruling.why = "void", refusal.reason_for(entry)
            if was_applied:
                self._note_void(entry)
            return
        told = view.PUBLIC.account(entry).summary
        lapsed_before = entry.result.lapsed
        entry.result = again.finished().model_copy(update={"fights": entry.result.fights})
        if not entry.private and not view.PUBLIC.account(entry).outcomes:
            entry.result.lapsed = told
            if was_applied and not lapsed_before:
                self._note_void(entry)

    def _note_void(self, entry: Entry) -> None:
        already_told = entry.state == "void" and entry.result.lapsed
        notes = self.draft.result.secrets if entry.private or already_told else self.draft.result.lines
        notes.append(f"#{entry.number} no longer makes sense, and is void.")

    def _require_still_asked(self, entry: Entry) -> None:
        """Refuse the GM's answer to a prompt if the corrected sheet no longer has that prompt."""
        house = self.draft.house

        def owed(character: Character | None) -> int:
            asked = steps.owed(character.sheet, house) if character else None
            return asked.count if asked and asked.of_gm else 0

        for effect in entry.subjects:
            answered = owed(effect.before) > owed(effect.after) and not effect.character.sheet.dead
            if answered and effect.after and not owed(self.now.character(effect.character.id)):
                raise Impossible(NOT_OWED, NOT_OWED)

    def _hooks(self, entry: Entry) -> Result:
        """Play an entry's `hooks`, such as a turn's start and end, again. Return the new result.

        Only the sheets that differ, or that depend on another character, go through them.
        """
        again = Draft(self.now.fork(), entry, self.draft.dice.chance)
        played = {effect.character.id: effect for effect in entry.effects}
        # A spell or a grapple may now last, or end, because of a change to whoever keeps it up.
        replayed = self.differing | {id_ for id_, one in played.items() if aftermath.depends_on_others(one.before)}
        if entry.responses:
            replayed |= {id_ for id_, _ in entry.result.hooks}
        for id_, hook in entry.result.hooks:
            again.hook(id_, hook, only=replayed)
        for id_, hook in dict(entry.result.hooks).items():
            if id_ in self.differing and hook == "end":
                self._excuse(again, id_)
        # A summons that the corrected history lacks takes no part, and one that it has goes only if it must now.
        played = {id_: one for id_, one in played.items() if not one.before or id_ in self.now.names}
        for id_ in replayed & played.keys():
            old, now = played[id_], again.effects.get(id_)
            told = {"headline": old.report.headline, "for_players": old.report.for_players}
            report = (now.report if now else StoredReport()).model_copy(update=told)
            after = again.world.character(id_) if old.after or _was_sent_away(entry, old) else None
            again.effects[id_] = old.but(before=self.now.character(id_), after=after, report=report)
        again.effects = played | again.effects
        for id_, effect in again.effects.items():
            again.world.put(id_, effect.after)
        again.result.hooks = list(entry.result.hooks)
        aftermath.follow(again)
        return entry.result.model_copy(update={"effects": list(again.effects.values())})

    def _excuse(self, again: Draft, id_: int) -> None:
        """Excuse a character from any overdue save that nobody was asked for at the time. It is not rolled now."""
        house, was = again.house, self.was.character(id_)
        asked = steps.owed(was.sheet, house) if was and was.sheet.overdue() else None
        while (one := again.world.character(id_)) and one.sheet.overdue() and (owed := steps.owed(one.sheet, house)):
            if asked and owed.count <= asked.count:
                return
            again.change(id_, one.but(sheet=one.sheet.excused()), Report(), aside=True)
            self.draft.note(one, f"{one.name} would have owed a {owed.title.lower()}, which is not rolled.")


def _step(world: World, entry: Entry) -> None:
    if entry.state != "applied":
        return
    for effect in undoing.changes(entry):
        world.put(effect.character.id, effect.after)
    for change in entry.result.fights:
        world.put_fight(change.channel, change.after)


def _was_sent_away(entry: Entry, effect: Effect) -> bool:
    return effect.character.sheet.is_summoned and not isinstance(entry.event, Depart)


def _told(result: Result) -> object:
    return result.title, result.lines, [(gist(one.before), gist(one.after), one.report) for one in result.effects]


def _has_become_a_hit(played: Entry, replayed: Entry) -> bool:
    """Whether a player's miss, which no GM had to confirm, now does harm."""
    if played.member.gm or played.ruling.confirmed_by or replayed.state != "applied":
        return False
    return played.harmless and not replayed.harmless


def _changed(entry: Entry, request: Request, fix: Fix) -> Request:
    """Return the request with the fix's targets and amount, and update the entry's dice and answers to match.

    A target that takes another's place takes their dice too, and what the actor added to those.
    """
    targets = fix.targets or request.targets
    gone = [id_ for id_ in request.targets if id_ not in targets]
    added = [id_ for id_ in targets if id_ not in request.targets]
    for old, new in zip(gone, added, strict=False):
        for purpose in [purpose for purpose in entry.dice if purpose.startswith(f"{old}/")]:
            entry.dice.setdefault(f"{new}/{purpose.partition('/')[2]}", entry.dice.pop(purpose))
        entry.responses = tuple(
            one.but(key=f"{new}/{one.key.partition('/')[2]}") if one.key.startswith(f"{old}/") else one
            for one in entry.responses
            if one.by != old
        )
    request = request.but(targets=targets)
    return request.with_amount(fix.amount) if fix.amount else request
