"""One transaction: who is acting, in which campaign, and the entries that they make."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from bot.records.entry import Delivery, Entry, Result
from bot.records.events import Event
from bot.records.table import NOBODY, Campaign, Character, Fight, Person, Settings
from bot.store import loading
from bot.store.table import Location, Table
from bot.view import PUBLIC, View
from rules.core.refusal import Refused
from rules.core.rolling.dice import Chance, Dice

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
    parent: int = 0
    category: int = 0
    in_private_thread: bool = False
    # If it is known, this says whether each role or member may view the channel, or a thread's parent.
    audience: Mapping[int, bool] | None = None

    @property
    def place(self) -> Location:
        return Location(self.channel, self.parent, self.category, self.in_private_thread)

    def is_gm(self, settings: Settings) -> bool:
        """Return whether the caller is a GM of the server, and so of its first campaign."""
        if settings.role:
            return settings.role in self.roles
        return self.manages_server or any(name.strip().casefold() in GM_ROLES for name in self.roles.values())

    def runs(self, campaign: Campaign, id_: int) -> bool:
        """Return whether the caller is a GM of a campaign."""
        if not {self.id, *self.roles}.isdisjoint(campaign.gms):
            return True
        if id_ == 0:
            return self.is_gm(campaign.settings)
        return campaign.settings.role in self.roles


@dataclass
class Transaction:
    """One transaction in one campaign, with its caller.

    Attributes:
        acted: The entries that a person made or ruled on.
        written: The entries that took effect.
        late: Those of them that had waited, and have yet to be put before what was rolled after them.
        causes: What last changed each character, in words that players may read.
        named: The ids of the characters that the caller's own words referred to.
        rivals: If the channel serves several of the caller's campaigns, the name of each by its id.
        others: The transactions in other campaigns that are saved with this one.
    """

    table: Table
    caller: Caller | None
    member: Person
    channel: int
    chance: Chance
    now: float
    old_settings: Settings
    settled: bool = False
    typed_a_secret: bool = False
    acted: list[Entry] = field(default_factory=list)
    written: list[Entry] = field(default_factory=list)
    late: list[Entry] = field(default_factory=list)
    causes: dict[int, str] = field(default_factory=dict)
    named: set[int] = field(default_factory=set)
    rivals: dict[int, str] = field(default_factory=dict)
    others: list["Transaction"] = field(default_factory=list)

    @classmethod
    def of(cls, table: Table, caller: Caller | None, chance: Chance, now: float) -> "Transaction":
        campaign = table.campaign
        if any(absence.until <= now for absence in campaign.away.values()):
            still_away = {member: absence for member, absence in campaign.away.items() if absence.until > now}
            table.campaign = campaign.but(away=still_away)
        member = Person(id=caller.id, name=caller.name, gm=caller.runs(campaign, table.id)) if caller else NOBODY
        channel = caller.channel if caller else 0
        return cls(table, caller, member, channel, chance, now, old_settings=campaign.settings)

    async def beside(self, campaign: int) -> "Transaction":
        """Return a transaction for the same caller in another campaign, within this transaction."""
        for transaction in (self, *self.others):
            if transaction.table.id == campaign:
                return transaction
        table = await loading.load(self.table.database, self.table.guild, Location(), campaign, None)
        table.numbering = self.table.numbering
        self.others.append(Transaction.of(table, self.caller, self.chance, self.now))
        return self.others[-1]

    def by_itself(self) -> "Transaction":
        """Return this transaction with no caller, for what the bot does of its own accord meanwhile."""
        return replace(self, caller=None, member=NOBODY)

    @property
    def settings(self) -> Settings:
        return self.table.campaign.settings

    @property
    def new_rules(self) -> bool:
        return self.settings is not self.old_settings and self.settings != self.old_settings

    @property
    def gm(self) -> bool:
        return self.member.gm

    @property
    def view(self) -> View:
        return View(self.gm, self.member.id)

    def update(self, **changes: object) -> None:
        self.table.campaign = self.table.campaign.but(**changes)

    def require_gm(self, to: str) -> None:
        if self.gm:
            return
        if self.table.id:
            raise Refused(f"Only a GM of {self.table.name} can {to}. /campaign list shows who they are.")
        who = "the GM role chosen in /gm settings" if self.settings.role else "Manage Server or a role named GM"
        raise Refused(f"Only a GM can {to}. Ask someone who has {who}.")

    def plays(self, character: Character) -> bool:
        return self.table.campaign.plays(self.member.id, character)

    def controls(self, character: Character) -> bool:
        return self.gm or self.plays(character)

    def require_owner(self, character: Character, to: str) -> None:
        if not self.controls(character):
            whose = "the GM" if character.npc else "their player or a GM"
            name = character.name if self.view.knows(character) else "That"
            raise Refused(f"{name} is not your character. Only {whose} can {to}.")

    @property
    def at_screen(self) -> bool:
        """Whether the caller is a GM in the channel of their screen, from which they can run a fight."""
        return self.gm and self.channel == self.settings.screen

    @property
    def fight(self) -> Fight | None:
        """The fight at hand: the one in this channel or, at the GM's screen, the campaign's only one."""
        fights = self.table.fights
        if self.channel not in fights and len(fights) == 1 and self.at_screen:
            return next(iter(fights.values()))
        return fights.get(self.channel)

    @property
    def fight_channel(self) -> int:
        return self.fight.channel if self.fight else self.channel

    def channel_for(self, ids: Iterable[int]) -> int:
        """The channel in which to tell of an action on these characters: their fight's, if they are in one."""
        if not self.table.fights:
            return self.channel
        channels = [fight.channel for fight in map(self.table.fight_of, ids) if fight]
        return self.channel if self.channel in channels or not channels else channels[0]

    def require_fight(self) -> Fight:
        if fight := self.fight:
            return fight
        if self.table.fights and self.at_screen:
            raise Refused("Several fights are going on. Use the screen's buttons, or go to that fight's channel.")
        if self.table.fights:
            raise Refused(
                "There is no fight in this channel. Go to the channel that has one, or use /fight start here."
            )
        raise Refused("There is no fight in this channel. The GM opens one with /fight start.")

    def dice(self, entry: Entry) -> Dice:
        return Dice(self.chance, entry.dice)

    def next_moment(self) -> int:
        self.table.last_moment += 1
        while self.table.last_moment in self.table.campaign.reserved:
            self.table.last_moment += 1
        return self.table.last_moment

    def new_entry(
        self,
        event: Event,
        *,
        secret: bool = False,
        title: str = "",
        lines: Iterable[str] = (),
        pings: Iterable[int] = (),
        **fields: Any,
    ) -> Entry:
        numbering = self.table.numbering
        numbering.last_number += 1
        fields = {"channel": self.channel, "member": self.member, "automatic": not self.caller, **fields}
        if self.caller and fields["channel"] != self.caller.channel:
            fields["typed_in"] = self.caller.channel
        moment = fields.get("moment") or self.next_moment()
        entry = Entry.model_validate(
            {
                "number": numbering.last_number,
                "event": event,
                "at": self.now,
                "made": moment,
                "moment": moment,
                "house": self.settings,
                "result": Result(title=title, lines=list(lines)),
                "delivery": Delivery(pings=list(filter(None, pings))),
                **fields,
            }
        )
        self.table.add(entry)
        if self.caller and event.logged:
            self.acted.append(entry)
        if secret:
            self.make_secret(entry)
        return entry

    def make_secret(self, entry: Entry) -> None:
        """Make the newest entry secret. It gives its number back, and takes one below 0."""
        numbering = self.table.numbering
        numbering.last_number -= 1
        numbering.last_secret -= 1
        self.table.renumber(entry, numbering.last_secret)
        entry.private = True


def the_gm(table: Table, channel: int) -> int:
    """Return the GM to ping in a channel: the one who runs its fight, or else the last to act."""
    fight = table.fights.get(channel)
    if fight and fight.gm:
        return fight.gm
    return table.campaign.last_gm


def called(table: Table, fight: Fight) -> list[int]:
    """Return the members whom a turn pings: each player or their deputy, and the GM for the GM's characters."""
    active = table.active(PUBLIC.fight(table, fight))
    active = [character for character in active if not character.sheet.dead] or active
    visible = [character for character in active if not character.hidden]
    members = []
    for character in visible or active:
        absence = table.campaign.away.get(character.owner)
        deputy = absence.deputy if absence else 0
        member = deputy or character.owner or the_gm(table, fight.channel)
        if member and member not in members:
            members.append(member)
    return members


def all_hidden(characters: Iterable[Character | None]) -> bool:
    return all(character.hidden for character in characters if character)
