"""Bringing characters into a server."""

from dataclasses import dataclass

from bot.journal import actions, effects
from bot.journal.sitting import Sitting
from bot.records import Character, Effect, Entry, Settings
from rules import limits, names
from rules.game import Form, GroupForm
from rules.refusal import Refused
from rules.report import Report
from rules.sheet import Sheet
from rules.wording import counted


@dataclass(frozen=True)
class Arrival:
    """A character to make from a form, or to take in whole."""

    source: Form | Sheet
    player: int = 0
    where: str = ""  # Its place in an imported file.


def create(sitting: Sitting, form: Form, player: int | None = None) -> Entry:
    if form.for_gm:
        sitting.require_gm(f"create a {form.noun}")
    if player and player != sitting.actor.id:
        sitting.require_gm("make a character for another player")
    entry = sitting.new_entry("create", private=form.for_gm)
    _admit(sitting, entry, Arrival(form, player or sitting.actor.id))
    made = [effect.character for effect in entry.effects]
    if len(made) > 1:
        entry.title = f"{actions.group(made)} are ready"
    if not form.for_gm:
        _choose(sitting, made[0])
    return entry


def take_in(sitting: Sitting, arrivals: list[Arrival], settings: Settings | None, notes: list[str]) -> Entry:
    sitting.require_gm("import")
    entry = sitting.new_entry("import", private=True)
    if settings and settings != sitting.settings:
        entry.settings = (sitting.settings, settings)
        changed = [f"{key} {value}" for key, value in settings if value != getattr(sitting.settings, key)]
        notes = [*notes, f"Settings changed: {', '.join(changed)}."]
        sitting.table.server = sitting.table.server.but(settings=settings)
    unowned = 0
    for arrival in arrivals:
        try:
            _admit(sitting, entry, arrival)
        except Refused as refusal:
            raise Refused(f"Nothing was imported. {arrival.where}: {refusal}") from refusal
        unowned += not arrival.player and not entry.effects[-1].character.hidden
    if not entry.effects and not entry.settings:
        raise Refused("Nothing was imported: the file has no characters.")
    if entry.effects:
        party = sum(not effect.character.hidden for effect in entry.effects)
        notes = [f"{counted(party, 'player character')} and {len(entry.effects) - party} of the GM's.", *notes]
    if unowned:
        handover = "A file names a player by id or mention. Hand them over with /character edit player."
        notes = [
            *notes,
            f"{counted(unowned, 'player character')} had no player in this server, so you own them. {handover}",
        ]
    entry.title, entry.lines = f"Imported {counted(len(entry.effects), 'character')}", notes
    return entry


def _admit(sitting: Sitting, entry: Entry, arrival: Arrival) -> None:
    table, source = sitting.table, arrival.source
    wanted = [source.name]
    if isinstance(source, GroupForm) and source.count:
        wanted = names.numbered(names.label(source.name), source.count, table.names.values())
    for typed in wanted:
        if len(table.names) >= limits.CHARACTERS:
            raise Refused(f"A server holds at most {limits.CHARACTERS} characters. Make room with /character delete.")
        named = source.but(name=names.new_name(typed, table.names.values()))
        id_ = table.server.last_id + 1
        table.server = table.server.but(last_id=id_)
        report = Report(headline="is imported", veiled="is imported", asks=True)
        sheet = named.make(sitting.dice(entry).of(id_), report) if isinstance(named, Form) else named
        owner = 0 if sheet.hidden else arrival.player or sitting.actor.id
        character = Character.model_validate({"id": id_, "sheet": sheet, "owner": owner})
        effects.write_one(sitting, entry, Effect(before=None, after=character, report=report))


def use(sitting: Sitting, character: Character) -> Character:
    if character.owner != sitting.actor.id:
        raise Refused(f"{character.name} is not your character. A GM can hand one over with /character edit player.")
    _choose(sitting, character)
    return character


def _choose(sitting: Sitting, character: Character) -> None:
    server = sitting.table.server
    sitting.table.server = server.but(current={**server.current, character.owner: character.id})
