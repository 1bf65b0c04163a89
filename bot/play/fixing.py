"""A fix changes an earlier action, or puts a late one in its place. All that followed is then worked out again."""

from collections.abc import Sequence

from bot.play import summoning, undoing
from bot.play.draft import Draft
from bot.play.replay import Replay, gist
from bot.records.entry import Entry
from bot.records.events import Fix
from bot.records.table import Character
from rules.core import steps
from rules.core.order import Place
from rules.core.report import Report


def fix(draft: Draft, event: Fix, past: Sequence[Entry]) -> None:
    """Play a stretch of history again with the fix, and record each corrected sheet in the draft.

    `past` has the entries to go through, in their order. It may end with the rolls that still wait.
    """
    replay = Replay(draft, event, [entry for entry in past if not entry.pending])
    replay.run()
    headline = "is updated" if event.response else "is corrected"
    for old in draft.world.characters(replay.involved):
        if new := replay.now.character(old.id):
            hidden = new.hidden and (old.hidden or old.id in replay.hidden_by_fix)
            new = new.but(last_entry=old.last_entry, prompt=old.prompt, hidden=hidden)
            report = Report(headline=headline, for_players=headline, asks=_is_newly_owed(draft, old, new))
            draft.change(old.id, new, report, aside=gist(new) == gist(old))
    _pass_on_reminders(draft, event, past)
    for back in replay.now.characters(replay.spared):
        report = Report(headline="is back", for_players="is back", asks=True)
        draft.change(back.id, back.but(prompt=None), report)
    _correct_summons(draft, replay)
    undoing.restore_turns(draft, event.number)
    for entry in past:
        if entry.pending:
            replay.correct_waiting(entry)


def _correct_summons(draft: Draft, replay: Replay) -> None:
    """Remove each summons that the corrected history lacks, and bring back each that it still has."""
    played = draft.world.characters(replay.involved)
    gone = [one.id for one in played if one.id not in replay.now.names]
    for id_ in gone:
        draft.change(id_, None, Report(headline="is gone", for_players="is gone"))
    draft.drop(gone)
    for back in replay.now.characters(id_ for id_ in replay.involved if id_ not in draft.world.names):
        draft.change(back.id, back.but(prompt=None), Report(headline="is back", for_players="is back", asks=True))
        _rejoin(draft, back, replay.last_place(back.id))


def _rejoin(draft: Draft, summons: Character, place: Place | None) -> None:
    summoner = summoning.summoner_of(summons)
    fight = draft.world.fight_of(summoner)
    if not fight:
        return
    place = place or summoning.place_of(fight.order, summoner)
    assert place
    order = fight.order.joining(summons.id, place.initiative, place.bonus, place.agility, place.group)
    draft.set_fight(fight.channel, fight.but(order=order.but(left=[one for one in order.left if one != summons.id])))


def _pass_on_reminders(draft: Draft, event: Fix, past: Sequence[Entry]) -> None:
    """Repeat what a monster's answer leaves to the GM. It is in the answered entry, which nobody reads again."""
    if not event.response:
        return
    answered = next(entry for entry in past if entry.number == event.number)
    known = [step for effect in answered.effects for step in effect.report.steps]
    for effect in draft.result.versions[0].result.effects:
        new = [step for step in effect.report.steps if step.gm_only and step.reminder and step not in known]
        if new and (bearer := draft.world.character(effect.character.id)):
            draft.change(bearer.id, bearer, Report(steps=new), aside=True)


def _is_newly_owed(draft: Draft, old: Character, new: Character) -> bool:
    """Whether the corrected sheet is owed something that no open prompt already asks for."""
    owed, was_owed = steps.owed(new.sheet, draft.house), steps.owed(old.sheet, draft.house)
    if not owed:
        return False
    return not (old.prompt and was_owed and was_owed.kind == owed.kind)
