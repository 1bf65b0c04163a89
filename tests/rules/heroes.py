"""Heroes as /create hero makes them."""

from rules.classic.actions import Cast
from rules.classic.heroes.forms import NewHero
from rules.classic.own_spells import Described
from rules.core import doing
from rules.core.conditions import Condition
from rules.core.house import House
from rules.core.report import Report
from rules.core.rolling.dice import Dice
from rules.games import bestiary
from tests.dice import Loaded
from tests.rules.play import play_on

EDITIONS = ("2024", "2014")


def hero(class_="Fighter", edition="2024", **options):
    made = NewHero.checked({"name": "Mira", "class": class_, **options}).make(Dice(Loaded()), Report())
    return made.under(House(edition=edition))


def sturdy(**options):
    """A level 1 Fighter with 100 HP, AC 10 and scores of 10."""
    return hero(**{"max_hp": 100, **options})


def monster(kind, edition="2024", **changes):
    return bestiary().find(kind, House(edition=edition)).sheet.under(House(edition=edition)).but(**changes)


def cast(caster, spell, targets, *faces, slot=None, described=None, chance=None, in_fight=False, responses=(), **how):
    """A cast that rolls exactly these faces. One target need not be in a list."""
    action = Cast(spell=spell, at_level=slot, described=Described(**described) if described else None, **how)
    targets = targets if isinstance(targets, list) else [targets]
    options = {"chance": chance, "in_fight": in_fight, "responses": responses, "edition": caster.edition}
    return play_on(targets, doing.prepared(caster, action), *faces, actor=caster, **options)


def having(sheet, *conditions):
    held = [Condition(name=one) if isinstance(one, str) else one for one in conditions]
    return sheet.but(conditions=(*sheet.conditions, *held))


def names_on(sheet):
    return {condition.name for condition in sheet.conditions}


def uses(sheet):
    return {counter.name: counter.left for counter in sheet.counters}
