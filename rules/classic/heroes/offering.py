"""A hero's buttons, forms and suggestions."""

from rules.classic import extras, features, healing, weapons
from rules.classic import offering as classic_offering
from rules.classic.actions import Cast
from rules.classic.conditions import STANCES
from rules.classic.features import EXTRA_ATTACK
from rules.classic.heroes import description, editing, uses
from rules.classic.heroes.hero import Hero
from rules.classic.lasting import RAGE
from rules.classic.magic import aiming
from rules.core import names, offering
from rules.core.actions import Action
from rules.core.status import Answer, AttackChoices, Moves
from rules.fifth import stances
from rules.fifth.actions import Attack
from rules.fifth.conditions import PRONE
from rules.fifth.offering import ATTACK_BUTTON, STAND_BUTTON


@offering.attack_choices.register(Hero)
def attack_choices(hero: Hero) -> AttackChoices:
    own = {names.identifier(feature): feature for feature in extras.FEATURES if hero.has_feature(feature)}
    if hero.has_feature(EXTRA_ATTACK):
        own[names.identifier(EXTRA_ATTACK)] = f"{EXTRA_ATTACK}: make {features.attacks(hero.classes)} attacks"
    return AttackChoices(modes={}, extras={**own, **classic_offering.attack_choices(hero).extras})


@offering.attack_from_form.register(Hero)
def attack_from_form(hero: Hero, weapon: str, mode: str, ticked: set[str]) -> Action:
    chosen = [feature for feature in extras.FEATURES if names.identifier(feature) in ticked]
    return classic_offering.attack_from_form(hero, weapon, mode, ticked).but(
        extras=[one for one in chosen if hero.has_feature(one)]
    )


@offering.form_of_attack.register(Hero)
def form_of_attack(hero: Hero, action: Action | None) -> tuple[str, set[str]]:
    """The mode and the ticks with which the Attack form opens.

    What costs nothing is remembered. Distance is not, since the usual one depends on the weapon.
    """
    kept = set(action.extras) & {features.SNEAK_ATTACK} if isinstance(action, Attack) else set()
    if hero.has_feature(EXTRA_ATTACK):
        kept.add(EXTRA_ATTACK)
    return "", set(map(names.identifier, kept))


@offering.healing_with.register(Hero)
def healing_with(hero: Hero, source: str) -> Action:
    if source.startswith(aiming.SPELL):
        return Cast(spell=source.removeprefix(aiming.SPELL))
    return offering.healing_with.standard(hero, source)


@offering.using.register(Hero)
def using(hero: Hero, counter: str, count: int, *, on_another: bool) -> Action | None:
    held = names.among(hero.counters, counter)
    return uses.action_for(held.name, count, on_another=on_another) if held else None


@offering.moves.register(Hero)
def moves(hero: Hero, *, for_players: bool) -> Moves:
    """The buttons and the menu on a hero's turn card.

    A table that has given out no weapons or spells wants only hit points, and is offered nothing more.
    """
    if hero.incapacity:
        return Moves()
    buttons = [*([ATTACK_BUTTON] if hero.weapons else []), *classic_offering.spell_moves(hero)]
    if not buttons:
        return Moves((STAND_BUTTON,) if hero.has(PRONE) else ())
    if uses.may_rage(hero):
        buttons.append(Answer(id="rage", label=RAGE))
    buttons.append(Answer(id="aid", label="Heal"))
    if hero.has(PRONE):
        buttons.append(STAND_BUTTON)
    menu = Answer(id="stance", label="Take cover or dodge")
    return Moves(tuple(buttons), menu, stances.choices(hero, STANCES), tuple(classic_offering.sustained_moves(hero)))


@offering.suggestions.register(Hero)
def suggestions(hero: Hero, option: str) -> dict[str, str]:
    match option:
        case "weapon":
            return {name: description.weapon(weapon) for name, weapon in hero.armoury().items()}
        case "new weapon":
            return {kind: f"{kind} · {weapons.row(kind, hero.edition).dice}" for kind in weapons.TABLE}
        case "carried":
            return aiming.healing_spells(hero) | healing.feature_labels(hero) | offering.suggestions(hero, "item")
        case "field":
            return {field: f"{field} · such as {example}" for field, example in editing.FIELDS.items()}
    return classic_offering.suggestions(hero, option)
