"""The bonuses that a hero's stated numbers held all along, although the feature that gives them is named only now."""

from collections.abc import Collection

from rules.classic.heroes.hero import Hero
from rules.classic.magic import sources
from rules.classic.own_spells import Described
from rules.classic.spells import tables as spell_tables
from rules.classic.spells.spell import Spell
from rules.fifth import choosing
from rules.fifth.features import standing, tables
from rules.fifth.features.facts import Facts, hold
from rules.fifth.features.numbers import worked
from rules.fifth.notation.effects import MoreDamage
from rules.fifth.notation.standing import Number
from rules.fifth.notation.words import Moment


def counted_once(after: Hero, before: Hero) -> Hero:
    """The hero after a change of features or of level, with no bonus counted twice."""
    asked = {question.title: question.options for question in choosing.open_questions(before)}
    old_options = {name for title, options in asked.items() if title not in before.new_choices for name in options}
    after = _with_answers_held(after, before, old_options)
    if after.level > before.level:
        after = after.but(features=[one for one in after.features if not _has_more_picks(one.name, after, before)])
    after = after.but(new_choices=_new_choices(after, before, asked))
    return with_cantrips_explained(after, before)


def _with_answers_held(after: Hero, before: Hero, old_options: Collection[str]) -> Hero:
    """The answer to a question that was open when the numbers were stated adds nothing to them."""
    others = [one for one in after.features if one in before.features or one.name not in old_options]
    if len(others) == len(after.features):
        return after
    return after.but(features=others).with_bonuses().but(features=after.features).without_bonuses()


def _new_choices(after: Hero, before: Hero, asked: Collection[str]) -> list[str]:
    """The open questions that came up in play, whose answers the stated numbers cannot hold yet."""
    still_open = [question.title for question in choosing.open_questions(after)]
    is_a_change_in_play = after.level > before.level or len(after.features) < len(before.features)
    return [
        title for title in still_open if title in before.new_choices or (is_a_change_in_play and title not in asked)
    ]


def _has_more_picks(given: str, after: Hero, before: Hero) -> bool:
    """Whether this is "None of these" for a choice that a new level has added to, and which is then asked again."""
    known = after.tables.named(given)
    if not known or known.choice != tables.OTHER:
        return False
    levels = [feature.level if (feature := hero.feature(known.row.name)) else 0 for hero in (before, after)]
    old, new = (tables.at_level(known.row.picks, level) for level in levels)
    return new > old


def with_cantrips_explained(after: Hero, before: Hero) -> Hero:
    """A cantrip has no bonus of its own. One that was stated goes once a feature gives exactly that."""
    return after.but(described={name: _explained(name, own, after, before) for name, own in after.described.items()})


def _explained(name: str, own: Described, after: Hero, before: Hero) -> Described:
    spell = spell_tables.find(name, after.edition)
    if not (spell and not spell.level and own.damage and own.damage.dice and own.damage.flat_part):
        return own
    is_explained = not added_to(spell, before) and added_to(spell, after) == own.damage.flat_part
    return own.but(damage=own.damage.plus(-own.damage.flat_part).summed()) if is_explained else own


def added_to(spell: Spell, hero: Hero) -> int:
    """What a hero's features add by themselves to a spell's damage."""
    facts = Facts(tags=sources.tags_of(hero, spell, "").union(spell.damage.types if spell.damage else ()))
    rules = [one.rule for one in hero.rules_at(Moment.CAST) if hold(one, hero, facts) and not one.rule.is_optional]
    on_casting = sum(worked(more.amount, hero).number for rule in rules for more in rule.all(MoreDamage))
    return on_casting + standing.total(Number.DAMAGE, hero, facts)
