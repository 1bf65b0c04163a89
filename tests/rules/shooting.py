"""Unless a test says otherwise, the shooter is +5 to hit for 1d8+3, and so hits the mark on a 10."""

from rules.core.attacks import Attack
from rules.triage.weapon import Weapon
from tests.rules.play import lost, play_on
from tests.rules.sheets import mark, operator

# The other d20 of a pair, which is never the one that is kept.
ADVANTAGE, DISADVANTAGE = (2,), (19,)

TABLE = """\
| Name        | Caliber | Damage                   | Misfire/Crit | Properties                          |
|-------------|---------|--------------------------|--------------|-------------------------------------|
| **Patrol rifle** | 5.56 | 3d4                    | 1–2/20       | 2H, Recoil (12), Select Fire S/B, Ammo 20 |
| Long rifle  | 7.62    | 2d10+2                   | 1/19-20      | 2H, Accurate (1), Manual Action, Ammo 5 |
| Stick bomb  |         | 2d6 Force + 2d6 Piercing | -/special    | 1H, Thrown, Blast 10 ft             |
| Smoke can   |         | None                     | 1/-          | 1H, Thrown                          |
"""


def gun(damage="1d8", **fields):
    return Weapon(**{"name": "Gun", "damage": damage, **fields})


def shooter(weapon=None, **fields):
    return operator(**{"dex": 17, "weapons": [weapon or gun()], **fields})


def shot(**options):
    return Attack(weapon="Gun", **options)


def fire(*faces, by=None, at=None, ties="miss", **options):
    """The HP lost to an attack that rolls exactly these faces."""
    return lost(at or mark(), shot(**options), *faces, actor=by or shooter(), ties=ties)


def hits_from(face, first=(), **options):
    """Whether this is the lowest face that hits. `first` is rolled before it."""
    return fire(*first, face - 1, **options) == 0 < fire(*first, face, 4, **options)


def after_firing(by, *faces, targets=1, **options):
    return play_on([mark()] * targets, shot(**options), *faces, actor=by).actor


def loaded(sheet):
    return sheet.weapons[0].loaded
