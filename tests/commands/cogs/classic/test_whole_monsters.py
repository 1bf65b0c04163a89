"""What a GM is told that their monsters can do, and a whole fight with no book and no typing."""

import pytest

from tests.dice import every_die
from tests.reading import says
from tests.rules.stat_blocks import attack, block
from tests.simulator.forms import chosen, offered, submit
from tests.simulator.helpers import create, paste

CINDER = block(
    "Searing Air. At the end of the beast's turn, each creature within 5 feet of it takes 3 (1d6) fire damage.",
    "Last Gasp. When the beast dies, each creature within 10 feet of it must make a DC 12 Dexterity saving throw, "
    "taking 7 (2d6) fire damage on a failed save, or half as much damage on a successful one.",
    "Brittle. When the beast takes slashing damage, a shard of it falls off and smoulders.",
    "Actions",
    attack("Slam", "3 (1d6) fire damage"),
    "Reactions",
    "Flare. The beast adds 5 to its AC against one melee attack that would hit it.",
    "Lair Actions",
    "• Embers rain on a 10-foot radius sphere. Each creature there must succeed on a DC 12 Dexterity saving throw or "
    "take 3 (1d6) fire damage.",
    name="Cinder",
    hp=12,
)


@pytest.fixture
async def heroes(game):
    await create(game.sam, "Tor", "Fighter 3", str=16, max_hp=300, weapons="Longsword")
    await create(game.ana, "Mira", "Wizard 3", max_hp=300, weapons="Dagger")
    with every_die(game, 10):
        yield game


def note(card, words):
    """The private note with these words that came with a reply."""
    (found,) = [one for one in card.followups if one.private and words in one]
    return found


def untold(card, words):
    return not any(words in one for one in card.followups)


async def end_turn(game, person):
    return await person.tap(game.last, "End turn")


async def dragon_fight(game, **options):
    await game.gm("create monster", kind="Adult Red Dragon", name="Drake", **options)
    await game.fight("Tor", "Mira", "Drake")
    return await game.gm("fight next")


async def test_a_legendary_action_is_told_once_after_each_turn_of_another(heroes):
    first = await dragon_fight(heroes, lair=True)
    assert untold(first, "legendary")
    second = await end_turn(heroes, heroes.gm)
    told = note(second, "Drake can take a legendary action")
    assert "legendary" not in second.text.lower() and untold(await heroes.gm("squad"), "legendary")
    assert says(await heroes.gm.tap(second, "GM view"), "Open to you", "Drake can take a legendary action")
    await submit(heroes.gm, await heroes.gm.tap(told, "Drake: Legendary action (4)"), weapon="Pounce")
    view = await heroes.gm.tap(heroes.last, "GM view")
    assert "Open to you" not in view and "Legendary 3/4" in view


async def test_a_legendary_action_is_no_longer_told_once_someone_has_acted(heroes):
    await dragon_fight(heroes)
    await end_turn(heroes, heroes.sam)
    await heroes.ana("attack", target="Drake")
    assert untold(await heroes.gm("squad"), "legendary")


async def test_a_legendary_action_as_its_own_turn_begins_is_paid_from_what_was_left(heroes):
    await dragon_fight(heroes)
    await end_turn(heroes, heroes.sam)
    await end_turn(heroes, heroes.ana)
    told = note(await heroes.gm("squad"), "can take a legendary action")
    await submit(heroes.gm, await heroes.gm.tap(told, "Drake: Legendary action"), weapon="Pounce")
    view = await heroes.gm.tap(heroes.last, "GM view")
    assert "Legendary 3/3" in view and "Open to you" not in view
    assert untold(await end_turn(heroes, heroes.gm), "legendary")
    await heroes.gm("counter use", target="Drake", name="Legendary Actions", count=3)
    await end_turn(heroes, heroes.sam)
    assert untold(await end_turn(heroes, heroes.gm), "legendary")


async def test_a_multiattack_that_swaps_an_attack_for_a_spell_offers_that_spell(heroes):
    await dragon_fight(heroes)
    card = await heroes.gm("attack", by="Drake", weapon="Multiattack (Scorching Ray)", target="Tor")
    form = await heroes.gm.tap(note(card, "can now use Scorching Ray"), "Drake: Scorching Ray")
    assert "Scorching" not in card and chosen(form, "weapon").startswith("Scorching Ray")
    assert says(await submit(heroes.gm, form), "Drake", "Scorching Ray")


async def test_the_form_ticks_pack_tactics_for_a_pack_on_one_target(heroes):
    await heroes.gm("create monster", kind="Wolf", count=2)
    await heroes.gm("fight start")
    await heroes.gm("fight join", target="Wolf 1-2", initiative=20, together=True)
    await heroes.gm("fight join", target="Tor", initiative=5)
    form = await heroes.gm.tap(await heroes.gm("fight next"), "Attack")
    with every_die(heroes, 1) as rolled:
        card = await submit(heroes.gm, form)
    assert rolled == [20] * 4 and "Pack Tactics" not in card


async def test_a_lair_acts_once_a_round_at_initiative_20(heroes):
    await paste(heroes, CINDER)
    assert (await heroes.gm("create monster", kind="Ogre", lair=True)).refuses("has no lair actions")
    await heroes.gm("create monster", kind="Cinder", lair=True)
    await heroes.gm("fight start")
    for name, initiative in (("Tor", 20), ("Mira", 19), ("Cinder", 3)):
        await heroes.gm("fight join", target=name, initiative=initiative)
    assert untold(await heroes.gm("fight next"), "lair")
    told = note(await end_turn(heroes, heroes.gm), "Cinder's lair can act")
    form = await heroes.gm.tap(told, "Cinder: Lair action")
    assert [label.split(" · ")[0] for label in offered(form, "weapon")] == ["Embers Rain"]
    with every_die(heroes, 4):
        card = await submit(heroes.gm, form, target="Tor, Mira")
    assert (heroes.hp("Tor"), heroes.hp("Mira")) == (296, 296) and "out of turn" not in card
    assert (await heroes.gm("attack", by="Cinder", weapon="Embers Rain", target="Tor")).refuses("has acted in this")
    await heroes.gm("undo")
    assert "lair can act" in await heroes.gm.tap(heroes.last, "GM view")


async def test_a_pasted_monsters_reaction_aura_and_burst_are_taps_that_players_never_see(heroes):
    gm = heroes.gm
    await gm.tap(await paste(heroes, CINDER), "Make one")
    board = await heroes.fight("Tor", "Cinder", "Mira")
    turn = await gm("fight next")
    heroes.roll(7, 5)
    await gm.react(await submit(heroes.sam, await heroes.sam.tap(turn, "Attack")))
    assert heroes.hp("Cinder") == 4
    told = note(await end_turn(heroes, gm), "can answer")
    assert "a shard of it falls off" in told
    await gm.tap(told, told.buttons[0])
    assert heroes.hp("Cinder") == 12

    told = note(await end_turn(heroes, gm), "tick whom it reaches")
    heroes.roll(6)
    await submit(gm, await gm.tap(told, "Cinder: Searing Air"), target="Tor")
    assert heroes.hp("Tor") == 294

    await gm.react(await heroes.ana("damage", target="Cinder", amount="12"))
    view = await gm.tap(board, "GM view")
    heroes.roll(6, 6, 20, 1)
    await submit(gm, await gm.tap(view, "Cinder: Last Gasp"), target="Tor, Mira")
    assert (heroes.hp("Tor"), heroes.hp("Mira")) == (288, 288)
    public = "\n".join(post.text + " ".join(post.labels) for post in heroes.posts())
    assert not [word for word in ("Flare", "Searing", "Last Gasp", "shard", "Brittle") if word in public]
    assert "Open to you" not in await gm.tap(board, "GM view")


async def test_two_rounds_of_a_dragon_a_mage_a_knight_and_wolves_take_few_taps(heroes):
    gm = heroes.gm
    await gm("create monster", kind="Adult Red Dragon", name="Drake", lair=True)
    for kind, count in (("Mage", 1), ("Knight", 1), ("Wolf", 3)):
        await gm("create monster", kind=kind, **({"count": count} if count > 1 else {}))
    board = await gm("fight start")
    for place, name in enumerate(("Tor", "Drake", "Mage", "Mira", "Knight", "Wolf 1-3")):
        await gm("fight join", target=name, initiative=18 - place, together=True)
    await gm("fight next")
    taps, legendary = 0, 0
    with every_die(heroes, 12):
        for person in (heroes.sam, gm, gm, heroes.ana, gm, gm) * 2:
            card = await submit(person, await person.tap(heroes.last, "Attack"))
            if person is gm:
                taps += card.taps
            elif "✅" in card.reactions:
                await gm.react(card)
                taps += 1
            ended = await end_turn(heroes, person)
            taps += person is gm
            for told in [one for one in ended.followups if "can take a legendary action" in one]:
                label = next(label for label in told.buttons if "Legendary" in label)
                taps += (await submit(gm, await gm.tap(told, label), weapon="Pounce")).taps
                legendary += 1
    assert "Round 3" in board
    assert legendary == 6 and taps <= 2 * 35, (legendary, taps)


@pytest.fixture
async def slain(heroes):
    """Tor's blow, which the GM has confirmed, has killed a Magmin."""
    await heroes.gm("create monster", kind="Magmin", hp="5")
    await heroes.fight("Tor", "Mira", "Magmin")
    await heroes.gm("fight next")
    heroes.blow = await heroes.sam("attack", target="Magmin", roll=18)
    await heroes.gm.react(heroes.blow)
    return heroes


async def test_a_burst_goes_with_the_death_that_a_fix_takes_back(slain):
    await slain.gm("feature use", name="Death Burst", by="Magmin", target="Tor")
    assert slain.hp("Tor") < 300
    assert (await slain.gm("undo", entry=slain.blow.number)).refuses("/fix")
    await slain.gm.tap(await slain.gm("fix", entry=slain.blow.number, amount="1"), "Apply")
    assert (slain.hp("Magmin"), slain.hp("Tor")) == (4, 300)


async def test_a_burst_is_still_offered_when_the_fight_has_ended(slain):
    told = note(await slain.gm("fight end"), "Death Burst")
    card = await submit(slain.gm, await slain.gm.tap(told, "Magmin: Death Burst"), target="Tor")
    assert slain.hp("Tor") < 300 and "Magmin: Tor" in card and "Burst" not in card


async def test_what_an_aura_leaves_to_the_gm_is_said_when_they_take_it(heroes):
    await heroes.gm("gm settings", edition="2014")
    await heroes.gm("create monster", kind="Medusa")
    await heroes.fight("Tor", "Medusa")
    view = await heroes.gm.tap(await heroes.gm("fight next"), "GM view")
    taken = await heroes.gm.tap(view, next(label for label in view.labels if "Petrifying Gaze" in label))
    assert note(taken, "Petrified") and "Petrified" not in taken


async def test_an_ooze_is_split_by_what_it_is_immune_to(heroes):
    await heroes.gm("create monster", kind="Black Pudding")
    assert note(await heroes.gm("damage", target="Black Pudding", amount="10 lightning"), "2 copies")
