"""Several attacks in one entry, by a group or by one character. Each is dealt a target, who gets one report."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from bot.play.draft import Draft
from bot.records import Character, Request
from bot.records.entry import Use
from bot.records.events import Share
from rules.core import doing, limits, names, playing
from rules.core.actions import Action
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.sheet import Sheet
from rules.core.situation import TargetList


class Attempt(NamedTuple):
    actor: Character
    share: Share
    report: Report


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
    """Play each attack on a target. Gives those that were made, and notes why any other was not."""
    at_first = {target.id: target for target in draft.world.characters(request.targets)}
    now = {id_: target.sheet for id_, target in at_first.items()}
    by_target: dict[int, list[Attempt]] = defaultdict(list)
    made: list[Attempt] = []
    idle = []
    strikes = _strikes(draft, request)
    for place, strike in enumerate(strikes):
        actor = strike.actor
        candidates = _dealt(draft, list(at_first.values()), now, place)
        if not candidates:
            idle.append(actor)
            continue
        target = candidates[0]
        earlier = tuple(attempt.report for attempt in made if attempt.actor is actor)
        try:
            aimed_at = _aimed_at(draft, strike, target, now[target.id], is_first=target.id not in by_target)
            now[target.id], report = _attempt(draft, strike, target, now[target.id], aimed_at, earlier)
        except Unable as unable:
            is_secret = actor.npc or target.hidden
            draft.note(actor, str(unable), secret=is_secret and not draft.entry.private)
            continue
        attempt = Attempt(actor, strike.share, report)
        made.append(attempt)
        by_target[target.id].append(attempt)
        if request.group:
            draft.result.uses[actor.id] = Use(used=report.for_actor.used, rounds=report.for_actor.rounds)
    for id_, attempts in by_target.items():
        target = at_first[id_]
        draft.change(id_, target.but(sheet=now[id_]), _merged(draft, target, attempts, alone=not request.group))
    why = "each of a group has one target" if len(strikes) == len(request.group) else "no attack is left for them"
    for target in at_first.values():
        if made and len(strikes) < len(at_first) and target.id not in by_target and not target.sheet.dead:
            draft.note(target, f"{target.name} is not attacked, since {why}.")
    seen = list(dict.fromkeys(actor.name for actor in idle if not actor.hidden))
    if seen and made:
        draft.result.lines.append(f"Nobody was left standing for {names.roll_call(seen)} to attack.")
    return made


def _dealt(draft: Draft, targets: list[Character], now: dict[int, Sheet], place: int) -> list[Character]:
    """The targets, from the one whose turn it is to be attacked. Someone whom this action has felled is spared."""
    living = [target for target in targets if not target.sheet.dead]
    if not living:
        return []
    start = place % len(living)
    in_turn = living[start:] + living[:start]

    def is_spared(target: Character) -> bool:
        # A player's roll may wait, and must not tell them by then that an enemy has fallen.
        if target.npc and not draft.entry.member.gm:
            return False
        return now[target.id].dead or (target.sheet.hp > 0 and not now[target.id].hp)

    return [target for target in in_turn if not is_spared(target)]


def _aimed_at(draft: Draft, strike: _Strike, target: Character, sheet: Sheet, *, is_first: bool) -> Sheet:
    """All are aimed at the target as they were at first, but for what only the first attack on them gets.

    One character's later attacks come after their first, and so count any condition that it gave.
    """
    aimed_at = draft.as_rolled(target)
    if not is_first:
        aimed_at = aimed_at.after_being_attacked()
    # A player's roll may wait, and its later dice must not tell them that an enemy has fallen.
    fell_in_secret = target.npc and not sheet.hp and not draft.entry.member.gm
    if strike.number and not fell_in_secret:
        return aimed_at.with_changed_conditions(target.sheet, sheet)
    return aimed_at


def _attempt(
    draft: Draft, strike: _Strike, target: Character, sheet: Sheet, aimed_at: Sheet, earlier: tuple[Report, ...]
) -> tuple[Sheet, Report]:
    """Each attack has dice of its own."""
    actor = strike.actor
    situation = draft.situation(target, actor, TargetList(earlier=earlier))
    part = f"by {actor.id} attack {strike.number}" if strike.number else f"by {actor.id}"
    situation = situation.with_target(when_rolled=aimed_at).for_part(part)
    name = draft.entry.known_as(target) or target.name
    if not sheet.dead:
        after, report = playing.apply(sheet.but(name=name), strike.action, situation)
        return after.but(name=target.name), report
    # The dice are rolled and the rounds are spent, but nothing more can happen to the target.
    _, report = playing.apply(target.sheet.but(name=name), strike.action, situation)
    # Without the attacker's usual offers, such as a smite, a waiting card would tell that the target has fallen.
    offers = tuple(response for response in report.responses if response.harms)
    return sheet, replace(
        report, steps=[], working="", taken=0, for_actor=replace(report.for_actor, feeds=0), responses=offers
    )


def _merged(draft: Draft, target: Character, attempts: list[Attempt], *, alone: bool) -> Report:
    merged = Report(own_roll=True, harmless=all(attempt.report.harmless for attempt in attempts))
    lines = []
    for actor, _, report in attempts:
        roll = report.roll if alone else f"{actor.name}: {report.roll}"
        if not target.npc:
            roll += report.working
        elif report.working:
            merged.confide(f"{actor.name}: {report.basis}{report.working}".replace("\n", " "))
        lines.append(roll.replace("\n", " · "))
        merged.take_over(report)
        merged.asks = merged.asks or report.asks
        merged.shows_dice = merged.shows_dice or report.has_dice
    merged.roll = "\n".join(filter(None, lines))

    if len(attempts) == 1:
        only = attempts[0].report
        merged.head(only.headline, only.for_players)
        merged.for_players_once_real = only.for_players_once_real
        merged.title, merged.title_for_players = only.title, only.title_for_players
        return merged
    # A part that only forces a save, such as a mummy's glare, is neither a hit nor a miss.
    blows = [attempt.report for attempt in attempts if attempt.report.own_roll] or [one.report for one in attempts]
    hits = sum(not blow.harmless for blow in blows)
    for_players = f"is hit by {hits} of {len(blows)}" if hits else blows[-1].for_players
    merged.head(f"{for_players}, and takes {merged.taken}" if hits or merged.taken else for_players, for_players)
    if rolled := sum(attempt.report.rolled for attempt in attempts):
        merged.for_players += f", for {rolled}"
    attackers = list(dict.fromkeys(attempt.actor.name for attempt in attempts))
    lead = f"{names.roll_call(attackers, 4)} attack"
    if len(attackers) == 1:
        lead = attempts[0].share.action.doing(attackers[0])
    name = draft.entry.known_as(target) or target.name
    merged.title = f"{lead}: {name} {merged.headline}"
    merged.title_for_players = f"{lead}: {name} {merged.for_players}"
    return merged
