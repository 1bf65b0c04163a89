"""Several attacks in one entry, by a group or by one character. Each is dealt a target, who gets one report."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from bot.play.attempts import Attempt, merged_report
from bot.play.draft import Draft
from bot.records.entry import Use
from bot.records.events import Request, Share
from bot.records.table import Character
from rules.core import doing, limits, names, playing
from rules.core.actions import Action
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.sheet import Sheet
from rules.core.situation import TargetList


class _Strike(NamedTuple):
    actor: Character
    share: Share
    action: Action  # This is the share's own action, or one of the attacks that it is made of.
    number: int


def _strikes(draft: Draft, request: Request) -> list[_Strike]:
    strikes = []
    for share in request.group or [Share(actor=request.actor or 0, action=request.action)]:
        for actor in draft.world.characters([share.actor]):
            sheet = draft.as_rolled(actor)
            if doing.covers_an_area(sheet, share.action):
                raise Refused(
                    f"{share.action.made_with} reaches all of its targets. Use it with one attacker at a time."
                )
            actions = doing.strikes(sheet, share.action) or [share.action]
            strikes += [_Strike(actor, share, action, number) for number, action in enumerate(actions)]
    if len(strikes) > limits.GROUP_STRIKES:
        raise Refused(f"That is more than {limits.GROUP_STRIKES} attacks at once. Name fewer attackers.")
    return strikes


def attack(draft: Draft, request: Request) -> list[Attempt]:
    """Play each attack on a target. Return those that were made, and note why any other was not."""
    attacks = _Attacks(draft, request)
    strikes = _strikes(draft, request)
    for place, strike in enumerate(strikes):
        attacks.make(strike, place)
    attacks.record_effects()
    attacks.note_what_was_left_out(len(strikes))
    return attacks.made


class _Attacks:
    """The attacks of one entry, as they are made one after another."""

    def __init__(self, draft: Draft, request: Request) -> None:
        self.made: list[Attempt] = []
        self._draft = draft
        self._request = request
        self._targets = {target.id: target for target in draft.world.characters(request.targets)}  # As at first.
        self._sheets = {id_: target.sheet for id_, target in self._targets.items()}  # As the attacks so far left them.
        self._by_target: dict[int, list[Attempt]] = defaultdict(list)
        self._without_target: list[Character] = []

    def make(self, strike: _Strike, place: int) -> None:
        draft, actor = self._draft, strike.actor
        target = self._target_for(place)
        if not target:
            self._without_target.append(actor)
            return
        try:
            self._sheets[target.id], report = self._play(strike, target)
        except Unable as unable:
            is_secret = actor.npc or target.hidden
            draft.note(actor, str(unable), secret=is_secret and not draft.entry.private)
            return
        attempt = Attempt(actor, strike.share, report)
        self.made.append(attempt)
        self._by_target[target.id].append(attempt)
        if self._request.group:
            draft.result.uses[actor.id] = Use(used=report.for_actor.used, rounds=report.for_actor.rounds)

    def _target_for(self, place: int) -> Character | None:
        """Return an attack's target. Targets are dealt round, passing over anyone whom these attacks have felled."""
        living = [target for target in self._targets.values() if not target.sheet.dead]
        if not living:
            return None
        start = place % len(living)
        in_turn = living[start:] + living[:start]
        return next((target for target in in_turn if self._is_secret(target) or not self._has_fallen(target)), None)

    def _has_fallen(self, target: Character) -> bool:
        now = self._sheets[target.id]
        return now.dead or (target.sheet.hp > 0 and not now.hp)

    def _is_secret(self, target: Character) -> bool:
        """Whether a target's fall must not show. A player's roll may wait, and cannot tell them of it by then."""
        return target.npc and not self._draft.entry.member.gm

    def _aimed_at(self, strike: _Strike, target: Character) -> Sheet:
        """Return the sheet that an attack is rolled against.

        That is the target's as it was at first, less what only the first attack on them gets. One character's later
        attacks come after their first, and so count any condition that it gave and any harm that it did.
        """
        now = self._sheets[target.id]
        aimed_at = self._draft.as_rolled(target)
        if target.id in self._by_target:
            aimed_at = aimed_at.after_being_attacked()
        fell_in_secret = self._is_secret(target) and not now.hp
        if not strike.number or fell_in_secret:
            return aimed_at
        lost = min(target.sheet.hp - now.hp, aimed_at.hp - 1)
        aimed_at = aimed_at.but(hp=aimed_at.hp - lost) if lost > 0 else aimed_at
        return aimed_at.with_changed_conditions(target.sheet, now)

    def _play(self, strike: _Strike, target: Character) -> tuple[Sheet, Report]:
        """Play one attack, with dice of its own."""
        actor, sheet = strike.actor, self._sheets[target.id]
        earlier = tuple(attempt.report for attempt in self.made if attempt.actor is actor)
        by_others = tuple(attempt.report for attempt in self.made if attempt.actor is not actor)
        part = f"by {actor.id} attack {strike.number}" if strike.number else f"by {actor.id}"
        situation = self._draft.situation(target, actor, TargetList(earlier=earlier, by_others=by_others))
        situation = situation.with_target(when_rolled=self._aimed_at(strike, target)).for_part(part)
        name = self._name_on_card(target)
        if not sheet.dead:
            after, report = playing.apply(sheet.but(name=name), strike.action, situation)
            return after.but(name=target.name), report
        _, report = playing.apply(target.sheet.but(name=name), strike.action, situation)
        return sheet, _without_effect(report)

    def _name_on_card(self, target: Character) -> str:
        return self._draft.entry.known_as(target) or target.name

    def record_effects(self) -> None:
        for id_, attempts in self._by_target.items():
            target = self._targets[id_]
            report = merged_report(attempts, target, self._name_on_card(target), by_a_group=bool(self._request.group))
            self._draft.change(id_, target.but(sheet=self._sheets[id_]), report)

    def note_what_was_left_out(self, strikes: int) -> None:
        if not self.made:
            return
        if strikes < len(self._targets):
            one_each = strikes == len(self._request.group)
            why = "each of a group has one target" if one_each else "no attack is left for them"
            for target in self._targets.values():
                if target.id not in self._by_target and not target.sheet.dead:
                    self._draft.note(target, f"{target.name} is not attacked, since {why}.")
        if seen := list(dict.fromkeys(actor.name for actor in self._without_target if not actor.hidden)):
            self._draft.result.lines.append(f"Nobody was left standing for {names.roll_call(seen)} to attack.")


def _without_effect(report: Report) -> Report:
    """Return the report of an attack on someone who is already dead. Its dice are rolled, and its rounds are spent."""
    # Without the attacker's usual offers, such as a smite, a waiting card would tell that the target has fallen.
    offers = tuple(response for response in report.responses if response.harms and not response.tells_result)
    for_actor = replace(report.for_actor, feeds=0)
    seen = [one for one in report.consequences if not one.action.tells_result]
    return replace(report, steps=[], working="", taken=0, for_actor=for_actor, responses=offers, consequences=seen)
