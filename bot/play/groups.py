"""Several characters who attack as one: each is dealt a target in turn, and each target gets one report."""

from collections import defaultdict
from typing import NamedTuple

from bot.play.draft import Draft
from bot.records import Character, Request
from bot.records.entry import Use
from bot.records.events import Share
from rules import names
from rules.refusal import Unable
from rules.report import Report
from rules.sheet import Sheet, TargetList


class Attempt(NamedTuple):
    actor: Character
    share: Share
    report: Report


def attack(draft: Draft, request: Request) -> list[Attempt]:
    """Play each share on a target. Gives those that were made, and notes why any other was not."""
    at_first = {target.id: target for target in draft.world.characters(request.targets)}
    now = {id_: target.sheet for id_, target in at_first.items()}
    by_target: dict[int, list[Attempt]] = defaultdict(list)
    made, idle = [], []
    for place, share in enumerate(request.group):
        actor = draft.world.character(share.actor)
        if not actor:
            continue
        candidates = _dealt(draft, list(at_first.values()), now, place)
        if not candidates:
            idle.append(actor)
            continue
        target = candidates[0]
        try:
            now[target.id], report = _attempt(draft, actor, share, target, now[target.id])
        except Unable as unable:
            is_secret = actor.npc or target.unseen
            draft.note(actor, str(unable), secret=is_secret and not draft.entry.private)
            continue
        attempt = Attempt(actor, share, report)
        made.append(attempt)
        by_target[target.id].append(attempt)
        draft.result.uses[actor.id] = Use(used=report.used, rounds=report.rounds)

    for id_, attempts in by_target.items():
        target = at_first[id_]
        draft.change(id_, target.but(sheet=now[id_]), _merged(draft, target, attempts))
    for target in at_first.values():
        if made and len(request.group) < len(at_first) and target.id not in by_target and not target.sheet.dead:
            draft.note(target, f"{target.name} is not attacked, since each of a group has one target.")
    seen = [actor.name for actor in idle if not actor.unseen]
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
        if target.npc and not draft.entry.actor.gm:
            return False
        return now[target.id].dead or (target.sheet.hp > 0 and not now[target.id].hp)

    return [target for target in in_turn if not is_spared(target)]


def _attempt(draft: Draft, actor: Character, share: Share, target: Character, sheet: Sheet) -> tuple[Sheet, Report]:
    """All are aimed at the target as they were at first, and each actor has dice of their own."""
    scene = draft.situation(target, actor, TargetList())
    scene = scene.with_target(when_rolled=scene.target.when_rolled or target.sheet)
    scene = scene.with_dice(scene.dice.within(f"by {actor.id}"), scene.own_dice.within(f"by {actor.id}"))
    name = draft.entry.known_as(target) or target.name
    if not sheet.dead:
        after, report = sheet.but(name=name).apply(share.action, scene)
        return after.but(name=target.name), report
    # The dice are rolled and the rounds are spent, but nothing more can happen to the target.
    _, report = target.sheet.but(name=name).apply(share.action, scene)
    return sheet, report.model_copy(update={"steps": [], "working": "", "taken": 0})


def _merged(draft: Draft, target: Character, attempts: list[Attempt]) -> Report:
    merged = Report(own_roll=True, harmless=all(attempt.report.harmless for attempt in attempts))
    lines = []
    for actor, _, report in attempts:
        roll = f"{actor.name}: {report.roll}"
        if not target.npc:
            roll += report.working
        elif report.working:
            merged.confide(f"{actor.name}: {report.basis}{report.working}".replace("\n", " "))
        lines.append(roll.replace("\n", " · "))
        merged.add_steps(report.steps)
        merged.taken += report.taken
        merged.asks = merged.asks or report.asks
        merged.shows_dice = merged.shows_dice or report.has_dice
    merged.roll = "\n".join(lines)

    if len(attempts) == 1:
        only = attempts[0].report
        told = ("headline", "veiled", "veiled_once_real", "title", "veiled_title")
        return merged.model_copy(update={name: getattr(only, name) for name in told})
    hits = sum(not attempt.report.harmless for attempt in attempts)
    veiled = f"is hit by {hits} of {len(attempts)}" if hits else attempts[-1].report.veiled
    merged.head(f"{veiled}, and takes {merged.taken}" if hits else veiled, veiled)
    actors = names.roll_call([attempt.actor.name for attempt in attempts], 4)
    name = draft.entry.known_as(target) or target.name
    merged.title = f"{actors} attack: {name} {merged.headline}"
    merged.veiled_title = f"{actors} attack: {name} {merged.veiled}"
    return merged
