from collections.abc import Sequence
from typing import Self, cast

from rules import names
from rules.actions import (
    Action,
    AddCondition,
    Correct,
    Damage,
    EndTurn,
    Heal,
    LeaveFight,
    RemoveCondition,
    Rest,
    StartTurn,
    Terms,
)
from rules.house import House
from rules.refusal import Unable
from rules.report import Report
from rules.sheet import Sheet, Situation
from rules.status import Moves, Owed, Shade, Status
from rules.triage import (
    arms,
    attack,
    bleed,
    correction,
    damage,
    description,
    drips,
    dying,
    healing,
    hindrances,
    progress,
    rest,
    saves,
    stances,
    turn,
)
from rules.triage.actions import (
    AddWeapon,
    Attack,
    DeathSave,
    LevelUp,
    Reload,
    RemoveWeapon,
    Resupply,
    Save,
    SpendHitDie,
    Stabilize,
    Stock,
)
from rules.triage.code import LIVING
from rules.triage.sources import ITEMS
from rules.triage.vitals import Level, Resistances, Score, Tally, Vitals

__all__ = ["Casualty", "Level", "Resistances", "Score", "Tally"]


class Casualty(Vitals):
    """An operator or a hostile."""

    def status(self, *, veiled: bool = False) -> Status:
        return description.status(self, veiled=veiled)

    def bands(self) -> list[tuple[int, Shade]]:
        return [(code.top(self.max_hp), code.shade) for code in LIVING]

    def facts(self, *, gm: bool) -> dict[str, str]:
        return description.facts(self, gm=gm)

    def suggestions(self, option: str) -> dict[str, str]:
        return description.own_suggestions(self, option) or description.suggestions(option)

    def owed(self, house: House) -> Owed | None:
        if self.saves_due:
            return dying.save_owed(self, house)
        return rest.hit_die_offered(self) if self.resting else None

    def overdue(self) -> Action | None:
        return DeathSave() if self.saves_due else None

    def excused(self) -> Self:
        return self.but(saves_due=max(self.saves_due - 1, 0))

    def renewed(self) -> Self:
        lasting = {*self.editable, "name", "hostile", "death_saves", "level", "hp", "max_hp", "stock", "counters"}
        kept = {name: value for name, value in self if name in lasting} | {"hp": self.max_hp, "hit_dice": self.level}
        return Sheet.renewed(self.model_validate({**kept, "weapons": [weapon.resupplied() for weapon in self.weapons]}))

    def terms(self, action: Action) -> Terms:
        if isinstance(action, AddCondition):
            return stances.adding_terms(action)
        if isinstance(action, RemoveCondition):
            return stances.removal_terms(action)
        return healing.terms(action) if isinstance(action, Heal) else action.terms()

    def costs(self, action: Action, house: House) -> set[str]:
        if isinstance(action, EndTurn):
            return {"a death save"} if self.saves_due else set()
        return rest.costs(self, action) if isinstance(action, Rest) else turn.costs(self, house)

    def moves(self, *, veiled: bool) -> Moves:
        return stances.moves(self, veiled=veiled)

    def ready_for(self, action: Action) -> bool:
        if not isinstance(action, Attack):
            return True
        return (weapon := names.among(self.weapons, action.weapon)) is not None and weapon.loaded != 0

    def after_acting(self, action: Action, reports: Sequence[Report], report: Report) -> Self:
        uses = [use for use in reports if use.used]
        if not uses or not uses[0].used:
            return self
        used = uses[0].used
        if isinstance(action, Attack):
            return cast(Self, arms.fired(self, used, arms.rounds_spent(self, used, uses), report))
        # The roll stands even if what it used has gone since.
        count = min(len(uses), self.stock.get(used, 0))
        return self._without_items(used, count, report) if count else self

    def _without_items(self, item: str, count: int, report: Report) -> Self:
        left = self.stock[item] - count
        report.confide(f"{self.name} has {left} left.")
        return self.but(stock={**self.stock, item: left})

    def using_up(self, item: str, report: Report) -> Self:
        if report.rounds is not None:
            return cast(Self, arms.fired(self, item, report.rounds, report))
        if item not in self.stock:
            return self
        if not self.stock[item]:
            raise Unable(f"{self.name} has no {ITEMS[item].name} left. Restock with /character stock.")
        return self._without_items(item, 1, report)

    def _play(self, action: Action, scene: Situation, report: Report) -> Vitals | None:
        # A helper from another game has none of this game's bonuses or stock.
        helper = scene.actor if isinstance(scene.actor, Casualty) else _NAMELESS
        match action:
            case Damage():
                return damage.take(self, action, scene, report)
            case Attack():
                return attack.attack(self, action, scene, report)
            case Save():
                return saves.roll(self, action, scene, report)
            case AddWeapon() | RemoveWeapon() | Reload() | Resupply():
                return arms.change(self, action, report)
            case Heal():
                return healing.heal(self, helper, action, scene, report)
            case DeathSave():
                return dying.save(self, action, scene, report)
            case Stabilize():
                return dying.stabilize(self, helper, action, scene, report)
            case Rest():
                return rest.rest(self, action, scene, report)
            case SpendHitDie():
                return rest.spend_offered_die(self, scene, report)
            case LevelUp():
                return progress.level_up(self, action, scene, report)
            case Stock():
                return healing.restock(self, action, report)
            case Correct():
                return correction.correct(self, action, scene, report)
            case StartTurn():
                return turn.start(self, scene, report)
            case LeaveFight():
                return drips.finish(self.leave_fight(), scene, report).but(saves_due=0)
            case AddCondition():
                bleed.tell_apart(self, action, report)
                action = action.but(name=hindrances.known_as(action.name))
                return stances.before_adding(self, action).play_shared(action, report)
            case RemoveCondition():
                bleed.tell_apart(self, action, report)
                name = action.name if self.has(action.name) else hindrances.known_as(action.name)
                after = self.play_shared(action.but(name=name), report)
                return after if after.has(hindrances.UNCONSCIOUS) else after.but(knockout_dc=0)
        return None


_NAMELESS = Casualty(name="", hp=1, max_hp=1)
