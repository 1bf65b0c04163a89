"""A hero's buttons, forms and suggestions."""

from rules.classic import healing, weapons
from rules.classic import offering as classic_offering
from rules.classic.actions import Cast
from rules.classic.conditions import STANCES
from rules.classic.heroes import description, editing
from rules.classic.heroes.hero import Hero
from rules.classic.magic import aiming
from rules.core import offering
from rules.core.actions import Action
from rules.core.attacks import ATTACK_BUTTON
from rules.core.status import Answer, Moves, Question
from rules.fifth import offering as fifth_offering
from rules.fifth import stances
from rules.fifth.conditions import PRONE
from rules.fifth.offering import STAND_BUTTON


@offering.healing_with.register(Hero)
def healing_with(hero: Hero, source: str) -> Action:
    if source.startswith(aiming.SPELL):
        return Cast(spell=source.removeprefix(aiming.SPELL))
    return offering.healing_with.standard(hero, source)


@offering.moves.register(Hero)
def moves(hero: Hero, *, for_players: bool) -> Moves:
    # Every card in a fight has these, and a hero's sheet is always open to players.
    return hero.kept("kept_moves", lambda: _moves(hero))


def _moves(hero: Hero) -> Moves:
    """The buttons and the menu on a hero's turn card.

    A table that has given no weapon, spell, species or subclass wants only hit points, and is offered nothing more.
    """
    if hero.incapacity:
        return Moves()
    can_attack = hero.repertoire.actions if hero.shape else hero.weapons or _has_an_origin(hero)
    buttons = [*([ATTACK_BUTTON] if can_attack else []), *classic_offering.spell_moves(hero)]
    buttons += classic_offering.ways_out(hero, for_players=False)
    if not (
        hero.weapons or hero.spells or _has_an_origin(hero) or hero.shape or classic_offering.sustained_moves(hero)
    ):
        plain = Moves((STAND_BUTTON,) if hero.has(PRONE) else ())
        return fifth_offering.with_actions(hero, plain, for_players=False, only_given=True)
    buttons += fifth_offering.action_buttons(hero, for_players=False)
    buttons.append(Answer(id="aid", label="Heal"))
    if hero.has(PRONE):
        buttons.append(STAND_BUTTON)
    menu = Answer(id="stance", label="Take cover or dodge")
    usual = Moves(tuple(buttons), menu, stances.choices(hero, STANCES), tuple(classic_offering.sustained_moves(hero)))
    return fifth_offering.with_actions(hero, usual, for_players=False)


def _has_an_origin(hero: Hero) -> bool:
    return bool(hero.species) or any(one.subclass for one in hero.classes)


@offering.question.register(Hero)
def question(hero: Hero) -> Question | None:
    """A table that wants only hit points is asked nothing."""
    has_more = hero.weapons or hero.spells or hero.features or _has_an_origin(hero)
    return fifth_offering.question(hero) if has_more else None


@offering.suggestions.register(Hero)
def suggestions(hero: Hero, option: str) -> dict[str, str]:
    match option:
        case "weapon" if not hero.shape:
            return {name: description.weapon(hero, weapon) for name, weapon in hero.armoury().items()}
        case "new weapon":
            items = {one.name: one.name for one in hero.tables.coming_with["weapon"].values() if one.is_item}
            return {kind: f"{kind} · {weapons.row(kind, hero.edition).dice}" for kind in weapons.TABLE} | items
        case "carried":
            return aiming.healing_spells(hero) | fifth_offering.healing_features(hero) | healing.at_hand(hero)
        case "field":
            return {field: f"{field} · such as {example}" for field, example in editing.FIELDS.items()}
    return classic_offering.suggestions(hero, option)


@offering.weapon_names.register(Hero)
def weapon_names(hero: Hero) -> list[str]:
    return list(hero.activities() if hero.shape else hero.armoury())
