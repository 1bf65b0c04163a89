"""One report for all the attacks that an entry has made on one target."""

from typing import NamedTuple

from bot.records.events import Share
from bot.records.table import Character
from rules.core import names
from rules.core.report import Report


class Attempt(NamedTuple):
    actor: Character
    share: Share
    report: Report


def merged_report(attempts: list[Attempt], target: Character, name: str, *, by_a_group: bool) -> Report:
    merged = Report(own_roll=True, harmless=all(attempt.report.harmless for attempt in attempts))
    lines = []
    for actor, _, report in attempts:
        roll = f"{actor.name}: {report.roll}" if by_a_group else report.roll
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
        _head_as(merged, attempts[0].report)
    else:
        _head_with_totals(merged, attempts, name)
    return merged


def _head_as(merged: Report, only: Report) -> None:
    merged.head(only.headline, only.for_players)
    merged.for_players_once_real = only.for_players_once_real
    merged.title = only.title
    merged.title_for_players = only.title_for_players


def _head_with_totals(merged: Report, attempts: list[Attempt], name: str) -> None:
    reports = [attempt.report for attempt in attempts]
    # A part that only forces a save, such as a mummy's glare, is neither a hit nor a miss.
    blows = [report for report in reports if report.own_roll] or reports
    hits = sum(not blow.harmless for blow in blows)
    outcome = f"is hit by {hits} of {len(blows)}" if hits else blows[-1].for_players
    rolled = sum(report.rolled for report in reports)
    merged.headline = f"{outcome}, and takes {merged.taken}" if hits or merged.taken else outcome
    merged.for_players = f"{outcome}, for {rolled}" if rolled else outcome

    attackers = list(dict.fromkeys(attempt.actor.name for attempt in attempts))
    if len(attackers) == 1:
        lead = attempts[0].share.action.doing(attackers[0])
    else:
        lead = f"{names.roll_call(attackers, 4)} attack"
    merged.title = f"{lead}: {name} {merged.headline}"
    merged.title_for_players = f"{lead}: {name} {merged.for_players}"
