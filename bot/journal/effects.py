"""The only way in which an entry changes sheets and fights."""

from bot.journal.sitting import Sitting
from bot.records import Character, Effect, Entry, Fight, FightChange, Prompt
from rules.status import Owed


def write(sitting: Sitting, entry: Entry) -> None:
    entry.state = "applied"
    if entry.moment != sitting.table.last_moment:
        entry.moment = sitting.next_moment()
    entry.effects = [_written(sitting, entry, effect) for effect in entry.effects]
    sitting.table.revise(entry)


def write_one(sitting: Sitting, entry: Entry, effect: Effect) -> None:
    entry.effects.append(_written(sitting, entry, effect))


def _written(sitting: Sitting, entry: Entry, effect: Effect) -> Effect:
    after = effect.after
    # An enemy is stamped even when nothing got through, or an undo would tell players that nothing did.
    masked = entry.request is not None and effect.character.hidden
    if after == effect.before and not effect.report.asks and not masked:
        return effect
    if after:
        owed = after.sheet.owed(sitting.settings)
        prompt = _ask(sitting, entry, after, owed) if owed and effect.report.asks else after.prompt if owed else None
        after = after.but(stamp=entry.number, prompt=prompt)
    character = effect.character
    sitting.table.put(character.id, after)
    headline = effect.report.veiled if character.hidden else effect.report.headline
    sitting.causes[character.id] = f"{character.name} {headline or 'has moved on'} (#{entry.number})"
    return effect.but(after=after)


def _ask(sitting: Sitting, entry: Entry, character: Character, owed: Owed) -> int:
    card = entry
    # A message of its own, since only a new message pings. A private one takes no number, or the gap would tell.
    if owed.of_gm and not character.hidden and not entry.private:
        title = f"{character.name} is owed a {owed.title}"
        card = sitting.notice("prompt", title, channel=entry.channel, ping=sitting.the_gm(entry.channel))
    card.prompts.append(Prompt(card=card.number, character=character.id, sheet=character.sheet, owed=owed))
    return card.number


def write_fight(sitting: Sitting, entry: Entry, channel: int, fight: Fight | None) -> None:
    after = fight.but(stamp=entry.number) if fight else None
    entry.fights.append(FightChange(channel=channel, before=sitting.table.fights.get(channel), after=after))
    sitting.table.put_fight(channel, after)
