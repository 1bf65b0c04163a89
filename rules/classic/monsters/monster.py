"""A monster's sheet: what it does with its actions, and what it offers to whoever runs it."""

from collections.abc import Mapping, Sequence
from typing import Self

from rules.classic import costs, weapons
from rules.classic.actions import Arm, Cast
from rules.classic.classes import ClassLevel
from rules.classic.conditions import STANCES
from rules.classic.heroes import editing
from rules.classic.monsters import description, disguise, traits
from rules.classic.monsters.numbers import MonsterNumbers
from rules.classic.monsters.parts import LEGENDARY_ACTIONS, MAGIC_RESISTANCE, MOST_ACTIONS, MonsterAction
from rules.classic.spells import tables
from rules.classic.weapons import Style
from rules.core import names
from rules.core.actions import Action, Damage, Edit
from rules.core.hits import Parts
from rules.core.refusal import Refused, Unable
from rules.core.report import Costs, Report
from rules.core.rolling.amount import Amount
from rules.core.rolling.d20 import ADVANTAGE, Modifier
from rules.core.sheet import NO_ACTOR, Sheet
from rules.core.situation import ActorFacts, Situation
from rules.core.status import Answer, Moves
from rules.fifth import attacks, stances
from rules.fifth.actions import Attack, EditWeapon, RemoveWeapon
from rules.fifth.activity import Activity
from rules.fifth.conditions import PRONE
from rules.fifth.sheet import ATTACK_BUTTON, STAND_BUTTON
from rules.fifth.stats import AnyStats

_ANY_WEAPON = (ClassLevel(name="Monster", level=1, hit_die=8),)  # A class that is not known has every proficiency.


class Monster(MonsterNumbers):
    editable = editing.SHARED
    needs_gm_view = True
    instead = {  # noqa: RUF012 (it is a ClassVar in the base)
        **MonsterNumbers.instead,
        "levelup": "A monster has no levels: use /character edit or /gm set.",
    }

    # One of its kind.

    @property
    def template(self) -> str:
        return self.kind

    @property
    def hit_point_dice(self) -> Amount | None:
        return self.hp_dice

    def with_hit_points(self, hp: int) -> Self:
        return self.but(hp=hp, max_hp=hp, full_max_hp=hp)

    def given_to_a_player(self) -> Self:
        return self.but(has_player=True)

    def renewed(self) -> Self:
        regeneration = self.regeneration.but(is_stopped=False) if self.regeneration else None
        whole = self.but(raised=0, drained=0, max_hp=max(self.full_max_hp, self.hp), regeneration=regeneration)
        return MonsterNumbers.renewed(whole).but(slots=self.all_slots).with_hit_points(self.full_max_hp)

    # Traits.

    def against_magic(self) -> list[Modifier]:
        return [Modifier(MAGIC_RESISTANCE, edge=ADVANTAGE)] if MAGIC_RESISTANCE in self.traits else []

    def instead_of_falling(self, through: Parts, hit: Damage, situation: Situation, report: Report) -> Self | None:
        spared = super().instead_of_falling(through, hit, situation, report)
        return spared or traits.instead_of_dying(self, through, hit, situation, report)

    def after_damage(self, before: Self, through: Parts, situation: Situation, report: Report) -> Self:
        return traits.with_regeneration_stopped(self, report)

    def start_turn(self, situation: Situation, report: Report) -> Self:
        return traits.regenerated(traits.recharged(super().start_turn(situation, report), situation, report), report)

    def leave_fight(self) -> Self:
        """With no more turns, a monster that has not been dealt the right damage is down, and otherwise dead."""
        sheet = super().leave_fight()
        is_stopped = sheet.regeneration and sheet.regeneration.is_stopped
        return traits.regenerated(sheet, Report()) if is_stopped else sheet

    # Its actions.

    def activities(self) -> Mapping[str, Activity]:
        return {one.name: (one.activity or Activity()).but(name=self._public_name(one.name)) for one in self.actions}

    def _public_name(self, action: str) -> str:
        return disguise.without_words(action, disguise.secret_words(self.kind, self.name))

    def is_given_away_by(self, text: str) -> bool:
        return self._public_name(text) != text

    def _chosen(self, action: Action) -> MonsterAction | None:
        return self.action_named(action.weapon) if isinstance(action, Attack) else None

    def style_of(self, weapon: str) -> Style:
        action = self.action_named(weapon)
        return Style(ranged=bool(action and action.ranged))

    def weapon_in_spell(self, typed: str, modifier: int) -> Activity:
        return self.activities()[self.weapon_named(typed)]

    def prepared(self, action: Action) -> Action:
        """An action that casts a spell is stored as that cast, at the action's cost."""
        chosen = self._chosen(action)
        if not (isinstance(action, Attack) and chosen):
            return super().prepared(action)
        if not (chosen.casts and tables.find(chosen.casts, self.edition)):
            self._require_fitting_options(chosen, action)
            shown_as = self._public_name(chosen.name)
            return super().prepared(action.but(shown_as="" if shown_as == chosen.name else shown_as))
        self._require_ready(chosen)
        attacks.require_unused(action, f"{chosen.name} casts a spell", but_for=("advantage", "bonus"))
        use = self.spell_use(chosen.casts)
        how = action.model_dump(include={"advantage", "bonus", "from_hiding"})
        cast = super().prepared(Cast(spell=chosen.casts, at_level=0, **how))
        assert isinstance(cast, Cast)
        level = max(use.level if use else 0, cast.at_level or 0)
        return cast.but(at_level=level, costs=self._costs(chosen))

    def _require_fitting_options(self, chosen: MonsterAction, action: Attack) -> None:
        parts = [self.action_named(name) for name in chosen.strikes] or [chosen]
        if not any(part and part.activity and part.activity.attack for part in parts):
            attacks.require_unused(action, f"{chosen.name} has no attack roll")
        if len(parts) > 1 and action.roll is not None:
            raise Refused(f"One real die is one attack. Leave out roll, or name one attack in place of {chosen.name}.")

    def _costs(self, chosen: MonsterAction) -> Costs:
        named = {self._in_effect(chosen).counter: 1, chosen.counter: 1, LEGENDARY_ACTIONS: chosen.cost}
        return {name: count for name, count in named.items() if name and count}

    def strikes(self, action: Action) -> list[Action]:
        chosen = self._chosen(action)
        # One that cannot be used is left whole, and is refused when it is played.
        if not chosen or self.covers_an_area(action) or self._obstacle(chosen):
            return super().strikes(action)
        return [action.but(weapon=name) for name in chosen.strikes]

    def _in_effect(self, chosen: MonsterAction) -> MonsterAction:
        """An action that only uses one other is played as that one."""
        return (self.action_named(chosen.strikes[0]) if len(chosen.strikes) == 1 else None) or chosen

    def covers_an_area(self, action: Action) -> bool:
        chosen = self._chosen(action)
        activity = self._in_effect(chosen).activity if chosen else None
        return bool(activity and not activity.attack)

    def _obstacle(self, action: MonsterAction) -> str:
        if action.cost > self.uses_left(LEGENDARY_ACTIONS):
            return f"{self.name} has too few legendary actions left. They come back at the start of its turn."
        counter = names.among(self.counters, self._in_effect(action).counter or action.counter)
        if not counter or counter.left:
            return ""
        refill = f"/counter set name:{counter.name} max:{counter.max} target:{self.name}"
        if counter.name in self.recharge:
            return f"{action.name} has not recharged. It can as {self.name}'s turn starts, or by {refill}."
        return f"{action.name} has no use left. It comes back with a {counter.refill} rest, or by {refill}."

    def _require_ready(self, action: MonsterAction) -> None:
        if obstacle := self._obstacle(action):
            raise Unable(obstacle)

    def ready_for(self, action: Action) -> bool:
        chosen = self._chosen(action)
        return not self._obstacle(chosen) if chosen else super().ready_for(action)

    def is_usual(self, action: Action) -> bool:
        chosen = self._chosen(action)
        return not (chosen and (chosen.counter or chosen.cost))

    def is_between_turns(self, action: Action) -> bool:
        chosen = self._chosen(action)
        return bool(chosen and chosen.cost)

    def make_attack(self, target: AnyStats, action: Attack, situation: Situation, report: Report) -> AnyStats:
        named = self.action_named(self.weapon_named(action.weapon))
        assert named
        target.require_alive()
        self._require_ready(named)
        chosen = self._in_effect(named)
        if not chosen.activity:
            report.head("is targeted")
            report.title = report.title_for_players = f"{self.name} uses {self._public_name(chosen.name)}"
            report.remind("What it does is up to the GM.")
            return target
        after = super().make_attack(target, action.but(weapon=chosen.name), situation, report)
        if chosen.left_to_gm and not report.harmless:
            report.remind(f"Part of {self._public_name(chosen.name)} is up to the GM.")
            report.remind_gm(f"Up to you, in {chosen.name}: {'; '.join(chosen.left_to_gm)}.")
        return after

    def after_acting(
        self, action: Action, reports: Sequence[Report], report: Report, by: ActorFacts = NO_ACTOR
    ) -> Self:
        sheet = super().after_acting(action, reports, report, by)
        chosen = self._chosen(action)
        if not chosen:
            return sheet
        if len(chosen.strikes) > 1 and chosen.left_to_gm:
            report.remind_gm(f"Up to you, in {chosen.name}: {'; '.join(chosen.left_to_gm)}.")
        return costs.paid(sheet, self._costs(chosen), report)

    def _armed(self, weapon: weapons.Weapon, report: Report) -> Self:
        strength, dexterity = self.ability_modifier("str"), self.ability_modifier("dex")
        wielder = weapons.Wielder(_ANY_WEAPON, self.edition, self.proficiency, strength, dexterity)
        weapon = weapons.in_the_hands_of(wielder, weapon)
        new = MonsterAction(name=weapon.name, activity=weapon.activity, ranged=weapon.ranged)
        old = self.action_named(new.name)
        if not old and len(self.actions) >= MOST_ACTIONS:
            raise Unable(f"{self.name} has {MOST_ACTIONS} actions, the most allowed. Remove one first.")
        report.head(f"is armed: {weapon.name}")
        report.confide(description.label(self, new))
        return self.but(actions=[new if one is old else one for one in self.actions] if old else (*self.actions, new))

    def _with_attack_edited(self, edit: EditWeapon, report: Report) -> Self:
        """What comes with a hit, such as a poison, stays."""
        weapons.require_no_firearm(edit.options, self.name)
        old = self.action_named(self.weapon_named(edit.name))
        activity = old.activity if old else None
        if not old or not activity or not activity.attack or not activity.damage:
            raise Unable("Only an attack that deals damage can be edited. Replace any other action with /weapon add.")
        own = {"damage": activity.damage.written, "to_hit": activity.attack.bonus, "crit": activity.attack.crit_from}
        weapon = weapons.made("attack", {**own, **edit.options})
        damage = weapons.read_dice(weapon.damage).in_place_of(activity.damage).plus(weapon.damage_bonus or 0)
        qualities = weapon.qualities if "properties" in edit.options else activity.qualities
        new = old.but(activity=activity.but(attack=weapon.activity.attack, damage=damage, qualities=qualities))
        report.head(f"has {old.name} edited", "is armed")
        report.confide(description.label(self, new))
        return self.but(actions=[new if one is old else one for one in self.actions])

    def _disarmed(self, typed: str, report: Report) -> Self:
        name = self.weapon_named(typed)
        report.head(f"no longer has {name}")
        return self.but(actions=[action for action in self.actions if name not in (action.name, *action.strikes)])

    def _play(self, action: Action, situation: Situation, report: Report) -> Sheet | None:
        match action:
            case EditWeapon():
                return self._with_attack_edited(action, report)
            case Arm():
                return self._armed(action.weapon, report)
            case RemoveWeapon():
                return self._disarmed(action.name, report)
            case Edit():
                return editing.edited(self, action, editing.shared_changes, report).refreshed(self)
        return super()._play(action, situation, report)

    # What it says about itself, and what it offers.

    def own_marks(self, *, for_players: bool) -> list[str]:
        return super().own_marks(for_players=for_players) + ([] if for_players else description.marks(self))

    def hit_point_marks(self, *, for_players: bool) -> list[str]:
        return super().hit_point_marks(for_players=for_players) if self.hp else []

    def facts(self, *, gm: bool) -> dict[str, str]:
        return description.facts(self, gm=gm)

    def moves(self, *, for_players: bool) -> Moves:
        if self.incapacity:
            return Moves()
        buttons = [ATTACK_BUTTON] if self.actions else []
        # That an enemy can cast is a secret until it does.
        buttons += self.sustained_moves() if for_players else self.spell_moves()
        if self.has(PRONE):
            buttons.append(STAND_BUTTON)
        legendary = []
        if not for_players and self.attack_options(between_turns=True):
            legendary = [Answer(id="legendary", label=f"Legendary action ({self.uses_left(LEGENDARY_ACTIONS)})")]
        menu = Answer(id="stance", label="Take cover or dodge")
        return Moves(tuple(buttons), menu, stances.choices(self, STANCES), (*legendary, *self.sustained_moves()))

    def attack_options(self, *, between_turns: bool) -> dict[str, str]:
        """On its own turn, an action that is all up to the GM is listed only if there is a use to count."""
        ready = [action for action in self.actions if bool(action.cost) == between_turns and not self._obstacle(action)]
        worth_listing = [action for action in ready if action.is_played or action.counter or action.cost] or ready
        played_first = sorted(worth_listing, key=lambda action: not action.is_played)
        return {action.name: description.label(self, action) for action in played_first}

    def suggestions(self, option: str) -> dict[str, str]:
        if option == "weapon":
            return {action.name: description.label(self, action) for action in self.actions}
        return super().suggestions(option)
