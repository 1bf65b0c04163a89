"""Changing an earlier action, and working out again all that it led to. The turn order stays as it was played."""

from collections.abc import Sequence
from typing import NamedTuple

from bot import view
from bot.play import concentration, requests, trials, undoing
from bot.play.draft import Draft
from bot.play.requests import Impossible
from bot.records import Character, Entry, Request
from bot.records.entry import Result, Version
from bot.records.events import Fix
from bot.world import World
from rules.actions import Conceal, Delete
from rules.games import AnySheet
from rules.refusal import Refused
from rules.report import Report

NOT_OWED = "What it answered is no longer owed."


def fix(draft: Draft, event: Fix, past: Sequence[Entry]) -> None:
    """`past` begins with the entry to fix. It may end with the rolls that still wait."""
    played = [entry for entry in past if not entry.pending]
    retelling = _Retelling(draft, played)
    for entry in played:
        retelling.follow(entry, event if entry is past[0] else None)
    headline = "is updated" if event.response else "is corrected"
    for old in draft.world.characters(retelling.involved):
        if new := retelling.now.character(old.id):
            unseen = new.unseen and (old.unseen or old.id in retelling.hidden_by_fix)
            new = new.but(stamp=old.stamp, prompt=old.prompt, unseen=unseen)
            report = Report(headline=headline, veiled=headline, asks=_is_newly_owed(draft, old, new))
            draft.change(old.id, new, report, aside=_gist(new) == _gist(old))
    for back in retelling.now.characters(retelling.spared):
        report = Report(headline="is back", veiled="is back", asks=True)
        draft.change(back.id, back.but(prompt=None), report)
    undoing.restore_turns(draft, event.number)
    for entry in past:
        if entry.pending:
            retelling.correct_waiting(entry)


def _is_newly_owed(draft: Draft, old: Character, new: Character) -> bool:
    """Whether the corrected sheet is owed something that no open prompt already asks for."""
    owed, was_owed = new.sheet.owed(draft.house), old.sheet.owed(draft.house)
    if not owed:
        return False
    return not (old.prompt and was_owed and was_owed.kind == owed.kind)


def _gist(character: Character | None) -> object:
    return character and (character.sheet, character.owner, character.unseen)


class _SheetChange(NamedTuple):
    moment: int
    character: int
    sheet: AnySheet


class _Retelling:
    """Two histories, side by side: `was` as it was played, and `now` as it is corrected."""

    def __init__(self, draft: Draft, past: Sequence[Entry]) -> None:
        self.draft = draft
        self.was = draft.world.fork()
        for entry in reversed([entry for entry in past if entry.state == "applied"]):
            undoing.step_back(self.was, entry)
        self.now = self.was.fork()
        self.involved: dict[int, None] = {}  # These were changed, in either history, by an entry that was played again.
        self.differing: set[int] = set()  # These are not the same in the two histories, at the entry reached so far.
        self.spared: list[int] = []  # These were cleared away as dead, and now never died.
        self.hidden_by_fix: set[int] = set()
        self._changes: list[_SheetChange] = []

    def follow(self, entry: Entry, fix: Fix | None) -> None:
        turns = {id_ for id_, _ in entry.result.hooks}
        broken = concentration.broken(entry.effects)
        if fix and fix.response and turns:
            self.differing.add(fix.response.by)
        touched = entry.concerned | turns
        for one in self.now.characters(self.differing):
            if one.sheet.awaited_turns & turns or concentration.held_on(one) & broken:
                touched.add(one.id)
        for effect in entry.effects:
            self._keep_seen(effect.before)
        _step(self.was, entry)
        retold = entry
        if fix or touched & self.differing:
            retold = self._retold(entry, fix)
            touched |= retold.concerned
            changed = [effect.character.id for one in (entry, retold) for effect in undoing.changes(one)]
            self.involved |= dict.fromkeys(changed)
        _step(self.now, retold)
        if fix and entry.request and isinstance(entry.request.action, Conceal):
            self.hidden_by_fix = set(fix.targets) & self.now.unseen
        for id_ in touched:
            if not (fix and id_ in self.hidden_by_fix):
                self._keep_seen(self.was.character(id_))
            now = self.now.character(id_)
            if _gist(now) == _gist(self.was.character(id_)):
                self.differing.discard(id_)
            else:
                self.differing.add(id_)
            if now and id_ in self.involved:
                self._changes.append(_SheetChange(entry.moment, id_, now.sheet))

    def _keep_seen(self, played: Character | None) -> None:
        """What players have seen stays seen, even if the shot that revealed it is taken out."""
        now = self.now.character(played.id) if played and not played.unseen else None
        if now and now.unseen:
            self.now.put(now.id, now.but(unseen=False))
            self.draft.note(now, f"Players have seen {now.name}, who stays seen until you use /character hide.")

    def _retold(self, entry: Entry, fix: Fix | None) -> Entry:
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
                "stood": self._stood(entry),
                "ruling": entry.ruling.model_copy(update={"fixed_by": own.number, "state": "applied", "why": ""}),
            }
        )
        is_an_answer = isinstance(own.event, Fix) and own.event.response is not None
        copy.ruling.only_answered = is_an_answer and (entry.ruling.only_answered or not entry.ruling.fixed_by)
        if fix and fix.response:
            copy.responses += (fix.response,)
        if fix and fix.takes_out:
            copy.ruling.state = "removed"
        elif entry.request and isinstance(entry.request.action, Delete):
            self._delete_again(copy, entry.request)
        elif entry.request:
            request = _changed(copy, entry.request, fix) if fix else entry.request
            self._perform(copy, request, must=bool(fix), was_applied=entry.state == "applied")
        else:
            copy.result = self._hooks(copy)
        own.dice |= {mark + purpose: faces for purpose, faces in copy.dice.items() if faces != entry.dice.get(purpose)}
        if fix or copy.state != entry.state or _told(copy.result) != _told(entry.result):
            self.draft.result.versions.append(version(copy))
        return copy

    def _delete_again(self, entry: Entry, request: Request) -> None:
        """Someone who was deleted when dead is not deleted if they turn out to have lived."""
        dead = [effect.character.id for effect in entry.subjects if effect.character.sheet.dead]
        spared = [one.id for one in self.now.characters(dead) if not one.sheet.dead]
        self.spared += spared
        if targets := tuple(id_ for id_ in request.targets if id_ not in spared):
            self._perform(entry, request.but(targets=targets), must=False, was_applied=entry.state == "applied")
        else:
            entry.ruling.state = "removed"

    def correct_waiting(self, entry: Entry) -> None:
        """A roll that still waits counts as rolled on the corrected sheets, which may rule it out."""
        result, stood = self.draft.result, self._stood(entry)
        if stood != entry.stood:
            result.rolled_on[entry.number] = stood
        corrected = entry.model_copy(update={"stood": stood})
        affected = not entry.concerned.isdisjoint(self.involved)
        if affected and entry.subjects and not trials.reached(self.draft.world, corrected):
            notes = result.secrets if entry.private else result.lines
            notes.append(f"#{entry.number}, which was waiting, no longer makes sense, and is void.")

    def _stood(self, entry: Entry) -> dict[int, AnySheet]:
        return {id_: self._at(entry.made, id_, sheet) for id_, sheet in entry.stood.items()}

    def _at(self, moment: int, id_: int, otherwise: AnySheet) -> AnySheet:
        """A character's corrected sheet just before a moment."""
        for change in reversed(self._changes):
            if change.character == id_ and change.moment < moment:
                return change.sheet
        return otherwise

    def _perform(self, entry: Entry, request: Request, *, must: bool, was_applied: bool) -> None:
        """If the rules now refuse it, it becomes void. With `must`, it is the fix that is refused instead."""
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
        """The GM's answer to a prompt goes with the prompt."""
        house = self.draft.house

        def owed(character: Character | None) -> int:
            asked = character.sheet.owed(house) if character else None
            return asked.count if asked and asked.of_gm else 0

        for effect in entry.subjects:
            answered = owed(effect.before) > owed(effect.after) and not effect.character.sheet.dead
            if answered and effect.after and not owed(self.now.character(effect.character.id)):
                raise Impossible(NOT_OWED, NOT_OWED)

    def _hooks(self, entry: Entry) -> Result:
        """Only the sheets that differ go through it again."""
        again = Draft(self.now.fork(), entry, self.draft.dice.chance)
        played = {effect.character.id: effect for effect in entry.effects}
        # What a concentration holds may now last, or end, because of a change to its caster alone.
        replayed = self.differing | {id_ for id_, effect in played.items() if concentration.held_on(effect.before)}
        for id_, hook in entry.result.hooks:
            again.hook(id_, hook, only=replayed)
        for id_, hook in dict(entry.result.hooks).items():
            if id_ in self.differing and hook == "end":
                self._excuse(again, id_)
        for id_ in replayed & played.keys():
            old, now = played[id_], again.effects.get(id_)
            told = {"headline": old.report.headline, "veiled": old.report.veiled}
            report = (now.report if now else Report()).model_copy(update=told)
            after = again.world.character(id_) if old.after else None
            again.effects[id_] = old.but(before=self.now.character(id_), after=after, report=report)
        again.effects = played | again.effects
        for id_, effect in again.effects.items():
            again.world.put(id_, effect.after)
        concentration.end_broken_casts(again)
        return entry.result.model_copy(update={"effects": list(again.effects.values())})

    def _excuse(self, again: Draft, id_: int) -> None:
        """A save that nobody was asked for at the time is not rolled now."""
        house, was = again.house, self.was.character(id_)
        asked = was.sheet.owed(house) if was and was.sheet.overdue() else None
        while (one := again.world.character(id_)) and one.sheet.overdue() and (owed := one.sheet.owed(house)):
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


def _told(result: Result) -> object:
    return [(_gist(effect.before), _gist(effect.after), effect.report) for effect in result.effects]


def _changed(entry: Entry, request: Request, fix: Fix) -> Request:
    """A target that takes another's place takes their dice too, and what the actor added to those."""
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


def version(entry: Entry) -> Version:
    return Version(**{name: getattr(entry, name) for name in Version.model_fields})
