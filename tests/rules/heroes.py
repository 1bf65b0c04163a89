"""Heroes as /create hero makes them."""

from rules.classic.forms import NewHero
from rules.dice import Dice
from rules.house import House
from rules.report import Report
from tests.dice import Loaded

EDITIONS = ("2024", "2014")


def hero(class_="Fighter", edition="2024", **options):
    made = NewHero.checked({"name": "Mira", "class": class_, **options}).make(Dice(Loaded()), Report())
    return made.under(House(edition=edition))


def sturdy(**options):
    """A level 1 Fighter with 100 HP, AC 10 and scores of 10."""
    return hero(**{"max_hp": 100, **options})
