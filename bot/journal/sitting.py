"""One person's moment at one table."""

from dataclasses import dataclass, field
from typing import Any

from bot.records import NOBODY, Character, Entry, Fight, Person, Settings
from bot.store.table import Table
from rules.dice import Chance, Dice
from rules.refusal import Refused
from rules.sheet import Scene

GM_ROLES = ("gm", "dm", "game master", "dungeon master")


@dataclass(frozen=True)
class Caller:
    id: int
    name: str
    channel: int
    roles: dict[int, str] = field(default_factory=dict)
    manages_server: bool = False
    interaction: int | None = None
    bot_may_react: bool = True

    def is_gm(self, settings: Settings) -> bool:
        if settings.role:
            return settings.role in self.roles
        return self.manages_server or any(name.strip().casefold() in GM_ROLES for name in self.roles.values())


@dataclass
class Sitting:
    table: Table
    caller: Caller | None
    actor: Person
    channel: int
    chance: Chance
    now: float
    old_settings: Settings
    settled: bool = False
    acted: list[Entry] = field(default_factory=list)  # What a person made or ruled on.
    causes: dict[int, str] = field(default_factory=dict)  # What last changed each character, as players may know it.

    @classmethod
    def of(cls, table: Table, caller: Caller | None, chance: Chance, now: float) -> "Sitting":
        settings = table.server.settings
        actor = Person(id=caller.id, name=caller.name, gm=caller.is_gm(settings)) if caller else NOBODY
        return cls(table, caller, actor, caller.channel if caller else 0, chance, now, settings)

    @property
    def settings(self) -> Settings:
        return self.table.server.settings

    @property
    def gm(self) -> bool:
        return self.actor.gm

    def require_gm(self, to: str) -> None:
        if not self.gm:
            who = (
                "has the GM role chosen in /gm settings"
                if self.settings.role
                else "has Manage Server or a role named GM"
            )
            raise Refused(f"Only a GM can {to}. Ask someone who {who}.")

    def require_owner(self, character: Character, to: str) -> None:
        if not self.gm and character.owner != self.actor.id:
            whose = "the GM" if character.hidden else "their player or a GM"
            raise Refused(f"{character.name} is not your character. Only {whose} can {to}.")

    def require_fight(self) -> Fight:
        if fight := self.table.fights.get(self.channel):
            return fight
        if self.table.fights:
            raise Refused(
                "There is no fight in this channel. Go to the channel that has one, or use /fight start here."
            )
        raise Refused("There is no fight in this channel. The GM opens one with /fight start.")

    def the_gm(self, channel: int) -> int:
        fight = self.table.fights.get(channel)
        return (fight and fight.gm) or self.table.server.last_gm

    def next_moment(self) -> int:
        self.table.last_moment += 1
        return self.table.last_moment

    def new_entry(self, kind: str, **fields: Any) -> Entry:
        self.table.last_number += 1
        moment = self.next_moment()
        entry = Entry(
            number=self.table.last_number,
            kind=kind,
            at=self.now,
            made=moment,
            moment=moment,
            **{"channel": self.channel, "actor": self.actor, "automatic": not self.caller, **fields},
        )
        self.table.add(entry)
        if self.caller and entry.logged:
            self.acted.append(entry)
        return entry

    def notice(self, kind: str, title: str, **fields: Any) -> Entry:
        """A card that is no action: it is not in the log, and there is nothing to undo."""
        return self.new_entry(kind, title=title, logged=False, final=True, **fields)

    def dice(self, entry: Entry) -> Dice:
        return Dice(self.chance, entry.dice)

    def scene(self, entry: Entry, target: int, helper: Character | None = None) -> Scene:
        dice = self.dice(entry)
        in_fight = self.table.fight_of(target) is not None
        return Scene(dice, dice.of(target), self.settings, helper.sheet if helper else None, in_fight)
