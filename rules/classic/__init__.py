"""Classic 5E, in its 2024 and 2014 editions. docs/classic.md has the credit for its names and numbers."""

# Importing a module that is not used here registers what it replaces of the standard rules.
from rules.classic import describing, doing, export, harm, offering, playing  # noqa: F401
from rules.classic.actions import Arm, Cast
from rules.classic.bestiary import Bestiary
from rules.classic.heroes.forms import NewHero
from rules.classic.heroes.hero import Hero
from rules.classic.monsters.monster import Monster
from rules.classic.old_data import Inspire
from rules.classic.topics import PLAYER_HELP, TOPICS
from rules.core.game import Boxes, Game, Reading
from rules.core.house import House


def _read_form(boxes: Boxes, house: House) -> Reading | None:
    # A host whose players bring no PDF need not keep its reader in memory.
    from rules.classic.readers import paper

    return paper.read(boxes, house)


GAME = Game(
    Hero,
    (NewHero,),
    TOPICS,
    (Arm, Cast, Inspire),
    house_rules=("edition",),
    player_help=PLAYER_HELP,
    bestiary=Bestiary(),
    monster_sheet=Monster,
    read_form=_read_form,
)
