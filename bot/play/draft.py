"""An event's result, while it is being worked out."""

from collections import defaultdict
from collections.abc import Container, Iterable
from functools import lru_cache

from bot.records.entry import Effect, Entry, FightChange, Hook, Result
from bot.records.report import StoredReport
from bot.records.table import Character, Fight
from bot.world import World
from rules.core import names, playing
from rules.core.actions import (
    Action,
    AddCondition,
    BeginFight,
    EndTie,
    EndTurn,
    LeaveFight,
    RollInitiative,
    SourcesTurn,
    StartTurn,
)
from rules.core.conditions import ANYONE, SURPRISED
from rules.core.house import EarlierHouse, House
from rules.core.refusal import Unable
from rules.core.report import Report
from rules.core.rolling.dice import Chance, Dice
from rules.core.sheet import Sheet
from rules.core.situation import NO_ACTOR, ActorFacts, Bystander, Situation, Surroundings, TargetFacts, TargetList

_HOOKS: dict[Hook, Action] = {
    "start": StartTurn(),
    "end": EndTurn(),
    "leave": LeaveFight(),
    "initiative": RollInitiative(),
    "begin": BeginFight(),
    "surprise": AddCondition(name=SURPRISED),
}


_OF_THE_TURN_ORDER = (StartTurn, EndTurn, SourcesTurn, LeaveFight, AddCondition, EndTie)


@lru_cache(maxsize=16)
def _as_it_was_played(house: House) -> EarlierHouse:
    return EarlierHouse(**house.model_dump(include=set(House.model_fields)))


class Draft:
    def __init__(self, world: World, entry: Entry, chance: Chance) -> None:
        self.world, self.entry = world, entry
        self.dice = Dice(chance, entry.dice)
        self.result = Result()
        self.responses = {response.key for response in entry.responses}
        self.effects: dict[int, Effect] = {}
        self._fights: dict[int, FightChange] = {}
        self._allies: dict[int, list[Bystander]] = {}
        self._followed: dict[tuple[int, str], int] = defaultdict(int)

    def finished(self) -> Result:
        self.result.effects, self.result.fights = list(self.effects.values()), list(self._fights.values())
        return self.result

    @property
    def house(self) -> House:
        house = self.entry.house
        assert house
        return house if self.entry.rules_version else _as_it_was_played(house)

    def situation(self, target: Character, actor: Character | None, targets: TargetList) -> Situation:
        facts = TargetFacts(
            in_fight=bool(self.world.fight_of(target.id)),
            own_turn=self._is_acting(target.id),
            when_rolled=earlier.rolling_under(self.house)
            if (earlier := self.entry.when_rolled.get(target.id))
            else None,
            secret=target.npc and not self.entry.member.gm,
            responses=self.responses,
            id=target.id,
        )
        sheet = self.as_rolled(actor) if actor else None
        by = self.as_actor(actor.id) if actor else NO_ACTOR
        return Situation(
            self.dice, self.dice.of(target.id), self.house, sheet, facts, targets, by, self._around(target.id)
        )

    def _around(self, id_: int) -> Surroundings:
        request = self.entry.request
        if request:
            turn, round_ = request.made_in or (None, 0)
        else:
            fight = self.world.fight_of(id_)
            turn, round_ = (fight.turn_id, fight.order.round) if fight else (None, 0)
        return Surroundings(turn, round_, self._allies_of, self._enemies_of)

    def _enemies_of(self, id_: int) -> list[Bystander]:
        """Those on the other side of a character's fight. Outside one, the GM's characters have the party."""
        own, fight = self.world.character(id_), self.world.fight_of(id_)
        if not (own and (fight or own.npc) and self.entry.rules_version):
            return []
        near = self.world.characters(fight.order.ids if fight else None)
        enemies = [one for one in near if one.npc != own.npc and not one.sheet.dead]
        enemies = enemies if fight else [one for one in enemies if not self.world.fight_of(one.id)]
        return [Bystander(one.id, one.sheet.under(self.house), one.hidden) for one in enemies]

    def _allies_of(self, id_: int) -> list[Bystander]:
        """Those on a character's side who could answer their rolls: in their fight, or else in the party."""
        if id_ not in self._allies:
            helped, fight = self.world.character(id_), self.world.fight_of(id_)
            is_alone = not helped or (helped.npc and not fight) or not self.entry.rules_version
            near = [] if is_alone else self.world.characters(fight.order.ids if fight else None)
            able = [one for one in near if helped and one.id != id_ and one.npc == helped.npc and not one.hidden]
            self._allies[id_] = [
                Bystander(one.id, sheet)
                for one in able
                if (sheet := one.sheet.under(self.house)).helps_allies and (fight or not self.world.fight_of(one.id))
            ]
        return self._allies[id_]

    def as_actor(self, id_: int) -> ActorFacts:
        return ActorFacts(id_, self._is_acting(id_), bool(self.world.fight_of(id_)), self.entry.made)

    def as_rolled(self, character: Character) -> Sheet:
        """A character's sheet as it was when the dice were rolled."""
        sheet = self.entry.when_rolled.get(character.id, character.sheet).rolling_under(self.house)
        if self.responses and character.id in self.entry.when_rolled:
            # An answer comes after the roll, so it is paid from what is left now.
            return sheet.with_no_more_than(character.sheet.under(self.house))
        return sheet

    def _is_acting(self, id_: int) -> bool:
        fight = self.world.fight_of(id_)
        return bool(fight and id_ in fight.order.active)

    def change(self, id_: int, after: Character | None, told: Report, *, aside: bool = False) -> None:
        """Put a changed character in the world, and record the effect.

        A character has one effect, however many things befall them, so this merges with any earlier one.
        """
        before = self.world.character(id_)
        report = StoredReport.of(told)
        if earlier := self.effects.get(id_):
            before = earlier.before
            leading = earlier.report if aside else report
            merged = {
                "steps": earlier.report.steps + report.steps,
                "asks": earlier.report.asks or report.asks,
                "responses": earlier.report.responses + report.responses,
            }
            report = leading.model_copy(update=merged)
            aside = aside and earlier.aside
        self.effects[id_] = Effect(before=before, after=after, report=report, aside=aside)
        self.world.put(id_, after)

    def hook(self, id_: int, hook: Hook, headline: str = "", *, only: Container[int] | None = None) -> None:
        """Do to a sheet what the turn order does, and tell those whose conditions wait for that turn.

        Without a headline, it is recorded only if it changes something. `only` limits whose sheets are touched.
        """
        if not self.world.character(id_):
            return
        repeat = self.result.hooks.count((id_, hook))
        self.result.hooks.append((id_, hook))
        if only is None or id_ in only:
            dice = self.dice.of(id_)
            self.apply(id_, _HOOKS[hook], dice.within(f"{hook} {repeat}") if repeat else dice, headline)
        if hook in ("start", "end"):
            for bearer, source in self.waiting_for_turn(id_):
                if only is None or bearer in only:
                    dice = self.dice.of(bearer).within(f"{hook} of {source} {repeat}")
                    self.apply(bearer, SourcesTurn(source=source, at=hook), dice)

    def hook_if_minded(self, ids: Iterable[int], hook: Hook) -> None:
        for character in self.world.characters(ids):
            if character.sheet.rolling_under(self.house).minds(_HOOKS[hook]):
                self.hook(character.id, hook)

    def waiting_for_turn(self, id_: int) -> list[tuple[int, int]]:
        """Each bearer and source of a condition that ends in this character's turn.

        If a source takes no more turns, the bearer's own turn stands in for theirs.
        """
        fight = self.world.fight_of(id_)
        if not fight:
            return []
        waiting = []
        for bearer in self.world.characters(fight.order.ids):
            for source in sorted(bearer.sheet.awaited_turns) if bearer.sheet.conditions else ():
                takes_turns = source in fight.order.ids and source not in self.world.fallen(fight)
                if source == ANYONE or id_ == (source if takes_turns else bearer.id):
                    waiting.append((bearer.id, source))
        return waiting

    def apply(self, id_: int, action: Action, dice: Dice, headline: str = "", *, with_allies: bool = True) -> None:
        """Do something to a sheet that nobody asked for, and that has no actor."""
        (character,) = self.world.characters([id_])
        # A turn's own start and end count as outside it. A spell that ends during it does not.
        own_turn = not isinstance(action, _OF_THE_TURN_ORDER) and self._is_acting(id_)
        facts = TargetFacts(bool(self.world.fight_of(id_)), own_turn, responses=self.responses, id=id_)
        around = self._around(id_)
        if not with_allies:
            around = around._replace(allies_of=lambda _: ())
        situation = Situation(self.dice, dice, self.house, target=facts, around=around)
        try:
            sheet, report = playing.apply(character.sheet, action, situation)
        except Unable:
            return
        report.head(headline)
        if action.tells_result:
            report.keep_until_real()
        if headline or report.steps or report.responses or sheet != character.sheet:
            self.change(id_, character.but(sheet=sheet), report, aside=not headline)
        if with_allies:
            self.follow([report])

    def follow(self, reports: Iterable[Report]) -> None:
        """Do to other characters what the rules in these reports left for them. Nothing follows from that in turn."""
        for report in reports:
            for id_, action in report.consequences:
                if self.world.character(id_):
                    self._followed[id_, action.subject] += 1
                    dice = self.dice.of(id_).within(f"{action.subject} {self._followed[id_, action.subject]}")
                    self.apply(id_, action, dice, with_allies=False)

    @property
    def fight(self) -> Fight:
        return self.world.fights[self.entry.channel]

    def set_fight(self, channel: int, fight: Fight | None) -> None:
        earlier = self._fights.get(channel)
        before = earlier.before if earlier else self.world.fights.get(channel)
        self._fights[channel] = FightChange(channel=channel, before=before, after=fight)
        self.world.put_fight(channel, fight)

    def drop(self, ids: list[int]) -> None:
        """Take characters out of whichever fights they are in."""
        if not ids:
            return
        for fight in list(self.world.fights.values()):
            order = fight.order
            for id_ in fight.order.ids:
                if id_ in ids:
                    order = order.without(id_)
            if order is not fight.order:
                self.set_fight(fight.channel, fight.but(order=order))

    def note(self, about: Character, line: str, *, secret: bool = False) -> None:
        lines = self.result.secrets if secret or about.hidden else self.result.lines
        if line not in lines:
            lines.append(line)

    def claim(self, name: str, id_: int) -> None:
        """Refuse a name that another character has.

        A hidden character gives way to a player's choice of name, since a refusal would give it away.
        """
        taken = dict(self.world.names)
        giving_way = [] if self.entry.member.gm else self.world.characters(self.world.hidden)
        for hidden in giving_way:
            del taken[hidden.id]
            if names.key(hidden.name) == names.key(name):
                new = names.next_free(hidden.name, self.world.names.values())
                self.change(hidden.id, hidden.but(sheet=hidden.sheet.but(name=new)), Report(), aside=True)
                self.note(hidden, f"The hidden {hidden.name} is now {new}.")
        taken.pop(id_, None)
        names.new_name(name, taken.values())
