"""Classic 5E, in its 2024 and 2014 editions. docs/classic.md has the credit for its names and numbers."""

from rules.classic import paper
from rules.classic.actions import Arm, Cast, Inspire
from rules.classic.forms import NewHero
from rules.classic.hero import Hero
from rules.classic.monsters.bestiary import Bestiary
from rules.classic.monsters.monster import Monster
from rules.classic.topics import FOR_PLAYERS, TOPICS
from rules.game import Game

__all__ = ["GAME", "Hero"]

GAME = Game(
    Hero,
    (NewHero,),
    TOPICS,
    (Arm, Cast, Inspire),
    house_rules=("edition",),
    for_players=FOR_PLAYERS,
    bestiary=Bestiary(),
    monster_sheet=Monster,
    read_form=paper.read,
)
