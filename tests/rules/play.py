from rules.actions import Damage, Heal, Rest
from rules.amount import parse
from rules.dice import Dice
from rules.house import House
from rules.sheet import Scene
from tests.dice import Loaded


def play(sheet, action, *faces, helper=None, in_fight=False, **house):
    """The sheet after an action that rolls exactly these faces."""
    loaded = Loaded(*faces)
    dice = Dice(loaded)
    after, _ = sheet.apply(action, Scene(dice, dice.of(1), House(**house), helper, in_fight))
    assert not loaded.faces
    return after


def hit(amount, **flags):
    return Damage(amount=parse(str(amount)), **flags)


def heal(amount=None, source=None, **options):
    return Heal(amount=None if amount is None else parse(str(amount)), source=source, **options)


def rest(length, hours=None, **options):
    return Rest(length=length, hours=hours or (1 if length == "short" else 8), **options)
