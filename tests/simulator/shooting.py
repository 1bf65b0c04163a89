"""For tests on the `range_` fixture."""

from tests.reading import refused

ADVANTAGE, DISADVANTAGE = (2,), (19,)


async def dealt(game, command, *faces, target="Mark 1", **options):
    """The HP lost, in all, to a GM's command that rolls exactly these faces."""
    before = sum(sheet["hp"] for sheet in game.sheets().values())
    game.roll(*faces)
    game.card = await game.gm(command, target=target, **options)
    assert game.card.message.embeds and not game.dice.faces, (options, game.card)
    return before - sum(sheet["hp"] for sheet in game.sheets().values())


async def fire(game, *faces, by="Falke", **options):
    return await dealt(game, "attack", *faces, by=by, **options)


async def hits_from(game, face, first=(), **options):
    """Whether this is the lowest face that hits. `first` is rolled before it."""
    return await fire(game, *first, face - 1, **options) == 0 < await fire(game, *first, face, 4, **options)


async def arm(game, name, damage="1d8", target="Falke", **options):
    card = await game.gm("weapon add", target=target, name=name, damage=damage, **options)
    assert not refused(card), card


async def give(game, target, name, **options):
    card = await game.gm("condition add", target=target, name=name, **options)
    assert not refused(card), card


def loaded(game, name):
    return next(weapon["loaded"] for weapon in game.stored("Falke", "weapons") if weapon["name"] == name)
