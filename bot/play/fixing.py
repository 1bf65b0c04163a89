"""A fix changes an earlier action, or puts a late one in its place. All that followed is then worked out again."""

from collections.abc import Sequence

from bot.play import undoing
from bot.play.draft import Draft
from bot.play.replay import Replay, gist
from bot.records.entry import Entry
from bot.records.events import Fix
from bot.records.table import Character
from rules.core import steps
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
    for back in replay.now.characters(replay.spared):
        report = Report(headline="is back", for_players="is back", asks=True)
        draft.change(back.id, back.but(prompt=None), report)
    undoing.restore_turns(draft, event.number)
    for entry in past:
        if entry.pending:
            replay.correct_waiting(entry)


def _is_newly_owed(draft: Draft, old: Character, new: Character) -> bool:
    """Whether the corrected sheet is owed something that no open prompt already asks for."""
    owed, was_owed = steps.owed(new.sheet, draft.house), steps.owed(old.sheet, draft.house)
    if not owed:
        return False
    return not (old.prompt and was_owed and was_owed.kind == owed.kind)
