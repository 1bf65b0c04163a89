"""Bringing characters into a campaign."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.journal import effects
from bot.journal.sitting import Sitting
from bot.records import Character, Entry
from bot.records.events import Admit, Newcomer
from rules import names
from rules.amount import Amount
from rules.game import Form, GroupForm
from rules.refusal import Refused
from rules.sheet import Sheet


@dataclass(frozen=True)
class Arrival:
    """A character to make from a form, or to take in whole."""

    source: Form | Sheet
    player: int = 0
    where: str = ""  # Its place in an imported file.
    hp: Amount | None = None  # Rolled for each, in place of the form's own.
    hidden: bool = False
    current: bool = False  # Its player's chosen character.
    player_name: str = ""
    encounter: str = ""  # It goes to the library instead.

    @property
    def count(self) -> int:
        """How many characters it makes."""
        return (self.source.count or 1) if isinstance(self.source, GroupForm) else 1


def create(sitting: Sitting, form: Form, player: int | None = None) -> Entry:
    if form.for_gm:
        sitting.require_gm(f"create a {form.noun}")
    if player and player != sitting.actor.id:
        sitting.require_gm("make a character for another player")
    made = newcomers(sitting, [Arrival(form, player or 0)], sitting.table.names.values())
    entry = effects.happen(sitting, Admit(newcomers=made), private=form.for_gm, secret=made[0].unseen)
    if not form.for_gm:
        choose(sitting, entry.subjects[0].character)
    return entry


def newcomers(sitting: Sitting, arrivals: list[Arrival], taken: Iterable[str]) -> tuple[Newcomer, ...]:
    """Each with its id and its name. The GM's characters that share a name are numbered."""
    made: list[Newcomer] = []
    taken = list(taken)
    alike = Counter(names.key(one.source.name) for one in arrivals if isinstance(one.source, GroupForm))
    for arrival in arrivals:
        source = arrival.source
        count = (source.count or int(alike[names.key(source.name)] > 1)) if isinstance(source, GroupForm) else 0
        try:
            wanted = names.numbered(names.label(source.name), count, taken) if count else [source.name]
            made += _named(sitting, arrival, wanted := list(map(names.label, wanted)))
        except Refused as refusal:
            raise Refused(f"{arrival.where}: {refusal}" if arrival.where else str(refusal)) from refusal
        taken += wanted
    return tuple(made)


def _named(sitting: Sitting, arrival: Arrival, wanted: list[str]) -> Iterator[Newcomer]:
    source = arrival.source
    shape = {"form": source.noun, "options": source.model_dump()} if isinstance(source, Form) else {"sheet": source}
    unseen = arrival.hidden or (isinstance(source, GroupForm) and source.hidden)
    npc = source.for_gm if isinstance(source, Form) else source.npc
    facts = {"owner": 0 if npc else arrival.player or sitting.actor.id, "hp": arrival.hp, "where": arrival.where}
    for id_, name in zip(sitting.table.new_ids(len(wanted)), wanted, strict=True):
        yield Newcomer.model_validate({"id": id_, "name": name, "unseen": unseen and npc, **shape, **facts})


def use(sitting: Sitting, character: Character) -> Character:
    if character.owner != sitting.actor.id:
        raise Refused(f"{character.name} is not your character. A GM can hand one over with /character edit player.")
    choose(sitting, character)
    return character


def choose(sitting: Sitting, character: Character) -> None:
    sitting.update(current={**sitting.table.campaign.current, character.owner: character.id})
