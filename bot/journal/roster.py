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
    """A character to make from a form, or to take in whole.

    Attributes:
        where: Its place in an imported file.
        hp: Dice to roll for each character's HP, in place of the form's own number.
        current: Whether it becomes its player's chosen character.
        encounter: The encounter in the library that it goes to, if it is not to come into play.
    """

    source: Form | Sheet
    player: int = 0
    where: str = ""
    hp: Amount | None = None
    hidden: bool = False
    current: bool = False
    player_name: str = ""
    encounter: str = ""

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
    """Give each arrival an id and a name. The GM's characters that share a name are numbered."""
    made: list[Newcomer] = []
    taken = list(taken)
    uses = Counter(names.key(arrival.source.name) for arrival in arrivals if isinstance(arrival.source, GroupForm))
    for arrival in arrivals:
        try:
            new_names = _names_for(arrival.source, uses, taken)
            made += _named(sitting, arrival, new_names)
        except Refused as refusal:
            raise Refused(f"{arrival.where}: {refusal}" if arrival.where else str(refusal)) from refusal
        taken += new_names
    return tuple(made)


def _names_for(source: Form | Sheet, uses: Counter[str], taken: list[str]) -> list[str]:
    """A group is numbered if it has a count, or if another group in the same batch has its name."""
    name = names.label(source.name)
    if isinstance(source, GroupForm) and (source.count or uses[names.key(source.name)] > 1):
        numbered = names.numbered(name, source.count or 1, taken)
        return [names.label(numbered_name) for numbered_name in numbered]
    return [name]


def _named(sitting: Sitting, arrival: Arrival, new_names: list[str]) -> Iterator[Newcomer]:
    source = arrival.source
    fields: dict[str, object] = {"hp": arrival.hp, "where": arrival.where}
    if isinstance(source, Form):
        npc = source.for_gm
        fields["form"] = source.noun
        fields["options"] = source.model_dump()
    else:
        npc = source.npc
        fields["sheet"] = source
    if npc:
        fields["unseen"] = arrival.hidden or (isinstance(source, GroupForm) and source.hidden)
    else:
        fields["owner"] = arrival.player or sitting.actor.id
    ids = sitting.table.new_ids(len(new_names))
    for id_, name in zip(ids, new_names, strict=True):
        yield Newcomer.model_validate({"id": id_, "name": name, **fields})


def use(sitting: Sitting, character: Character) -> Character:
    if character.owner != sitting.actor.id:
        raise Refused(f"{character.name} is not your character. A GM can hand one over with /character edit player.")
    choose(sitting, character)
    return character


def choose(sitting: Sitting, character: Character) -> None:
    sitting.update(current={**sitting.table.campaign.current, character.owner: character.id})
