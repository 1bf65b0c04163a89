"""Bringing characters into a campaign."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.journal import effects
from bot.journal.characters import foreign_casts
from bot.journal.transaction import Transaction
from bot.records.entry import Entry
from bot.records.events import Admit, Newcomer
from bot.records.table import Character
from rules.core import names
from rules.core.features import Definition
from rules.core.game import Form, GroupForm, WeaponOptions
from rules.core.refusal import Refused
from rules.core.rolling.amount import Amount
from rules.core.sheet import Sheet


@dataclass(frozen=True)
class Arrival:
    """A character to make from a form, or to take in whole.

    Attributes:
        where: Its place in an imported file.
        hp: Dice to roll for each character's HP, in place of the form's own number.
        current: Whether it becomes its player's chosen character.
        encounter: The encounter in the library that it goes to, if it is not to come into play.
        copies: For a sheet that is one of a kind, how many to make and number. It is 0 for one with no number.
    """

    source: Form | Sheet
    player: int = 0
    where: str = ""
    hp: Amount | None = None
    hidden: bool = False
    current: bool = False
    player_name: str = ""
    encounter: str = ""
    copies: int | None = None
    weapons: tuple[WeaponOptions, ...] = ()
    definitions: tuple[Definition, ...] = ()  # These are the library's, for the features that it names.
    unstated: frozenset[str] = frozenset()  # Its file does not state these, so an update leaves them as they are.

    @property
    def count(self) -> int:
        """How many characters it makes."""
        return self.numbered or 1

    @property
    def numbered(self) -> int | None:
        """How many it asks to have numbered. It is None for a character who never is."""
        return (self.source.count or 0) if isinstance(self.source, GroupForm) else self.copies


def create(
    transaction: Transaction,
    form: Form,
    player: int | None = None,
    weapons: tuple[WeaponOptions, ...] = (),
    definitions: tuple[Definition, ...] = (),
) -> Entry:
    if form.for_gm:
        transaction.require_gm(f"create a {form.noun}")
    if player and player != transaction.member.id:
        transaction.require_gm("make a character for another player")
    arrival = Arrival(form, player or 0, weapons=weapons, definitions=definitions)
    made = newcomers(transaction, [arrival], transaction.table.names.values())
    entry = effects.happen(transaction, Admit(newcomers=made), private=form.for_gm, secret=made[0].hidden)
    if not form.for_gm:
        choose(transaction, entry.subjects[0].character)
    return entry


def newcomers(transaction: Transaction, arrivals: list[Arrival], taken: Iterable[str]) -> tuple[Newcomer, ...]:
    """Give each arrival an id and a name. The GM's characters that share a name are numbered."""
    made: list[Newcomer] = []
    taken = list(taken)
    uses = Counter(names.key(arrival.source.name) for arrival in arrivals if arrival.numbered is not None)
    for arrival in arrivals:
        try:
            new_names = _names_for(arrival, uses, taken)
            made += _named(transaction, arrival, new_names)
        except Refused as refusal:
            raise Refused(f"{arrival.where}: {refusal}" if arrival.where else str(refusal)) from refusal
        taken += new_names
    return foreign_casts.kept_apart(transaction, tuple(made))


def _names_for(arrival: Arrival, uses: Counter[str], taken: list[str]) -> list[str]:
    """Return the name of each character that an arrival makes.

    Someone who is the only one of their name gets no number, even with a count of 1.
    """
    name = names.label(arrival.source.name)
    has_namesake = arrival.numbered is not None and any(names.key(names.stem(one)) == names.key(name) for one in taken)
    is_one_of_several = arrival.count > 1 or (arrival.numbered is not None and uses[names.key(name)] > 1)
    if is_one_of_several or (arrival.numbered and has_namesake and arrival.copies is None):
        numbered = names.numbered(name, arrival.count, taken)
        return [names.label(numbered_name) for numbered_name in numbered]
    is_another_of_its_kind = arrival.copies is not None and has_namesake
    return [names.next_free(name, taken) if is_another_of_its_kind else name]


def unnumbered(arrival: Arrival, name: str) -> Newcomer:
    """A newcomer with no id and no owner yet."""
    source = arrival.source
    made_of = {"form": source.noun, "options": source.model_dump()} if isinstance(source, Form) else {"sheet": source}
    fields = {"id": 0, "name": name, "hp": arrival.hp, "where": arrival.where, "weapons": arrival.weapons}
    return Newcomer.model_validate({**fields, **made_of, "definitions": arrival.definitions})


def _named(transaction: Transaction, arrival: Arrival, new_names: list[str]) -> Iterator[Newcomer]:
    source = arrival.source
    if source.for_gm if isinstance(source, Form) else source.npc:
        whose: dict[str, object] = {"hidden": arrival.hidden or (isinstance(source, GroupForm) and source.hidden)}
    else:
        whose = {"owner": arrival.player or transaction.member.id}
    for id_, name in zip(transaction.table.new_ids(len(new_names)), new_names, strict=True):
        yield unnumbered(arrival, name).but(id=id_, **whose)


def use(transaction: Transaction, character: Character) -> Character:
    if character.owner != transaction.member.id:
        raise Refused(f"{character.name} is not your character. A GM can hand one over with /character edit player.")
    choose(transaction, character)
    return character


def choose(transaction: Transaction, character: Character) -> None:
    transaction.update(current={**transaction.table.campaign.current, character.owner: character.id})
