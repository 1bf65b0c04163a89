"""A whole 5E sheet: it sends each action to its rule, and says what it is owed and what it offers."""

from collections.abc import Mapping
from typing import ClassVar, Self

from rules.core import names, status
from rules.core.actions import (
    Action,
    AddCondition,
    Correct,
    Damage,
    EndTurn,
    Heal,
    RemoveCondition,
    Rest,
    StartTurn,
    Terms,
)
from rules.core.conditions import Condition
from rules.core.house import House
from rules.core.refusal import Refused, Unable
from rules.core.report import Report
from rules.core.sheet import Sheet
from rules.core.situation import Situation
from rules.core.status import Answer, AttackChoices, Moves, Owed, Shade, Status
from rules.core.wording import quoted, series
from rules.fifth import attacks, conditions, correction, damage, dying, lasting, rests, routine, saves
from rules.fifth.actions import Act, Attack, Check, DeathSave, Save, SpendHitDie, Stabilize
from rules.fifth.activity import Activity, Healing
from rules.fifth.stats import AnyStats, Stats

ATTACK_BUTTON = Answer(id="attack", label="Attack", harms=True)
STAND_BUTTON = Answer(id="stand", label="Stand up")

_HOUR = 60
_WORDS = {status.GREEN: "Healthy", status.ORANGE: "Bloodied", status.RED: "Down", status.BLACK: "Dead"}


class FifthSheet(Stats):
    """A game's sheet gives `rules`, `game`, `damage_types`, `npc` and `score`. All else has the standard rule.

    The editions disagree about exhaustion, so it is only counted here, and a game gives it an effect in `modifiers`.
    """

    editable: ClassVar[tuple[str, ...]] = ("ac", "resist")
    instead: ClassVar[Mapping[str, str]] = {}
    has_extras: ClassVar[bool] = False  # Its `make_attack` plays an attack's `extras`.

    # Actions.

    def _play(self, action: Action, situation: Situation, report: Report) -> Sheet | None:
        match action:
            case Damage():
                return damage.take(self, action, situation, report)
            case Act():
                if not isinstance(situation.actor, FifthSheet):
                    raise Refused(f"An attack needs an attacker from {self.game}. Name one in by, or use /damage.")
                return situation.actor.act_on(self, action, situation, report)
            case Save():
                return saves.roll(self, action, situation, report)
            case Check():
                return saves.check(self, action, situation, report)
            case Heal():
                return self.be_healed(action, situation, report)
            case DeathSave():
                return dying.save(self, action, situation, report)
            case Stabilize():
                return dying.stabilize(self, action, situation, report)
            case Rest():
                return rests.rest(self, action, situation, report)
            case SpendHitDie():
                return rests.spend_offered_die(self, situation, report)
            case Correct():
                return correction.correct(self, action, situation, report)
            case StartTurn():
                return self.start_turn(situation, report)
            case AddCondition():
                return self.play_shared(action.but(name=self._known_as(action.name)), report)
            case RemoveCondition():
                name = action.name if self.has(action.name) else self._known_as(action.name)
                after = self.play_shared(action.but(name=name), report)
                return after if after.has(conditions.UNCONSCIOUS) else after.but(**self.on_waking)
        return None

    def _known_as(self, condition: str) -> str:
        return conditions.known_as(self.condition_rules, condition)

    def activities(self) -> Mapping[str, Activity]:
        """What this character can use with /attack, by name."""
        return {}

    def act_on(self, target: AnyStats, action: Act, situation: Situation, report: Report) -> AnyStats:
        if not isinstance(action, Attack):
            raise self._no_such(action.kind)
        if action.extras and not self.has_extras:
            raise Refused(f"{self.name} plays {self.game}, which has no extra. Leave that out.")
        return self.make_attack(target, action, situation, report)

    def make_attack(self, target: AnyStats, action: Attack, situation: Situation, report: Report) -> AnyStats:
        """The attacker's game decides how an attack is made. The target's game decides what its damage does."""
        activity = self.activities()[self.weapon_named(action.weapon)]
        return attacks.make(self, activity, target, action, situation, report)

    def be_healed(self, action: Heal, situation: Situation, report: Report) -> Self:
        self.require_alive()
        if not action.amount or action.source not in (None, "temp") or action.roll is not None or action.cures:
            raise Unable(f"{self.name} plays {self.game}. Give only an amount, with source:temp for temporary HP.")
        report.head("is healed")
        if action.source:
            return routine.play(Activity(temp_hp=action.amount), self, situation, report).sheet
        return routine.play(Activity(healing=Healing(amount=action.amount)), self, situation, report).sheet

    def start_turn(self, situation: Situation, report: Report) -> Self:
        return dying.save_falls_due(self.begin_turn(), report)

    def begin_turn(self, *ending: str) -> Self:
        sheet = super().begin_turn(conditions.DODGING, *ending)
        return sheet.but(resting=False) if sheet.resting else sheet

    def leave_fight(self) -> Self:
        sheet = super().leave_fight()
        return sheet.but(saves_due=0) if sheet.saves_due else sheet

    def at_ending(self, condition: Condition, situation: Situation, report: Report) -> Self:
        return lasting.at_ending(self, condition, situation, report)

    def terms(self, action: Action) -> Terms:
        if isinstance(action, AddCondition):
            return Terms("anyone", imposes=self._known_as(action.name) in self.condition_rules)
        if isinstance(action, RemoveCondition) and self._known_as(action.name) == conditions.PRONE:
            return Terms("owner", effort=True)
        return action.terms()

    def at_stake(self, action: Action, house: House) -> set[str]:
        if isinstance(action, EndTurn):
            return {"a death save"} if self.saves_due else set()
        if self.state != "dying":
            return set()
        return {"dying"} if isinstance(action, Rest) else {"a death save"}

    # What it is owed.

    def owed(self, house: House) -> Owed | None:
        if self.saves_due:
            return dying.save_owed(self, house)
        return rests.hit_die_offered(self) if self.resting else None

    def overdue(self) -> Action | None:
        return DeathSave() if self.saves_due else None

    def excused(self) -> Self:
        return self.but(saves_due=max(self.saves_due - 1, 0))

    # What it offers.

    def attack_choices(self) -> AttackChoices:
        return attacks.CHOICES

    def attack_from_form(self, weapon: str, mode: str, extras: set[str]) -> Action:
        return attacks.from_form(weapon, extras)

    def form_of_attack(self, action: Action | None) -> tuple[str, set[str]]:
        return "", attacks.to_form(action) if isinstance(action, Attack) else set()

    def weapon_named(self, typed: str) -> str:
        known = list(self.activities())
        if not known:
            raise Unable(f"{self.name} has nothing to attack with. Use /damage.")
        key = names.key(names.unlabelled(typed))
        exact = [name for name in known if names.key(name) == key]
        starting = [name for name in known if names.key(name).startswith(key)]
        matching = exact or starting or [name for name in known if key in names.key(name)]
        if len(matching) == 1 or not typed:
            return matching[0]
        raise Unable(f"{self.name} has no one attack named {quoted(typed)}. Pick {series(known, 'or')}.")

    def moves(self, *, for_players: bool) -> Moves:
        if self.incapacity:
            return Moves()
        buttons = []
        if self.activities():
            buttons.append(ATTACK_BUTTON)
        if self.has(conditions.PRONE):
            buttons.append(STAND_BUTTON)
        return Moves(tuple(buttons))

    def suggestions(self, option: str) -> dict[str, str]:
        match option:
            case "weapon":
                return {name: name for name in self.activities()}
            case "type":
                return {name: name for name in self.damage_types.names}
            case "condition":
                return {name: f"{name} · {rule.summary}" for name, rule in self.condition_rules.items()}
        return {}

    # What it says about itself.

    def bands(self) -> list[tuple[int, Shade]]:
        return [(0, status.RED), (self.max_hp // 2, status.ORANGE), (self.max_hp, status.GREEN)]

    def status(self, *, for_players: bool = False) -> Status:
        if self.dead:
            return Status(status.BLACK, _WORDS[status.BLACK], _WORDS[status.BLACK], failures=self.failures)
        shade = next(shade for top, shade in self.bands() if self.hp <= top)
        return Status(
            shade,
            _WORDS[shade],
            _WORDS[shade],
            marks=(*self.hit_point_marks(for_players=for_players), *map(str, self.conditions)),
            background=tuple(str(condition) for condition in self.conditions if self.is_in_background(condition)),
            danger="dying" if self.state == "dying" else "",
            failures=self.failures,
        )

    def is_in_background(self, condition: Condition) -> bool:
        """Whether it lasts for hours, and changes no d20."""
        return condition.minutes >= _HOUR and condition.name not in self.condition_rules

    def hit_point_marks(self, *, for_players: bool) -> list[str]:
        marks = []
        if self.temp_hp and not for_players:
            marks.append(f"{self.temp_hp} temporary HP")
        if not self.hp:
            marks.append(dying.mark(self))
        return marks

    def facts(self, *, gm: bool) -> dict[str, str]:
        return {f"Level {self.level}": f"AC {self.armor_class} · Hit Dice {self.hit_dice}/{self.level}"}

    def renewed(self) -> Self:
        rested = {"temp_hp": 0, "hit_dice": self.level, "exhaustion": 0, "wakes_in": 0, "resting": False}
        return Sheet.renewed(self.but(**dying.NO_SAVES, **rested))
