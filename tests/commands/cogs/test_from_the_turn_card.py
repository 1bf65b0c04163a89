"""Whole fights with no typing after the set-up, under confirm:all. A tap on ✅ is the GM's, and is counted apart."""

import pytest

from tests.dice import Fixed
from tests.reading import conditions, says
from tests.simulator.forms import chosen, offered, submit
from tests.simulator.helpers import create


class Taps:
    def __init__(self, game):
        self.game, self.count = game, 0

    @property
    def turn(self):
        return next(post for post in reversed(self.game.posts()) if "End turn" in post.buttons)

    async def confirmed(self, card):
        if "Waiting" in card:
            await self.game.gm.react(card)
        return card

    async def form(self, person, button, **wanted):
        self.opened = await person.tap(self.turn, button)
        return await self._send(person, **wanted)

    async def feature(self, person, name, **wanted):
        """Opening the menu is one tap more than a button is."""
        self.count += 1
        self.opened = await person.pick(self.turn, f"*{name}")
        if getattr(self.opened, "modal", None):
            return await self._send(person, **wanted)
        self.count += 1
        return await self.confirmed(self.opened)

    async def _send(self, person, **wanted):
        card = await submit(person, self.opened, **wanted)
        self.count += card.taps
        return await self.confirmed(card)

    async def press(self, person, card, label):
        self.count += 1
        return await self.confirmed(await person.tap(card, label))

    async def end_turn(self, person):
        await self.press(person, self.turn, "End turn")

    def take(self):
        count, self.count = self.count, 0
        return count


async def test_a_medic_and_a_leader_keep_a_squad_alive(game):
    medic = {"designation": "Combat Medic", "features": "Trauma Specialist, Defense, Marksman", "wis": 16}
    leader = {"designation": "Unit Leader", "features": "NCO, Defense, Defense", "cha": 16}
    await game.sam("create operator", name="Doc", con=12, level=10, max_hp=60, ac=12, **medic)
    await game.ana("create operator", name="Sarge", con=12, level=10, max_hp=60, ac=12, **leader)
    await game.gm("create hostile", name="Guard", hp=200, ac=10)
    await game.gm("weapon add", target="party", name="Carbine", damage="2d6")
    await game.gm("weapon add", target="Guard", name="Rifle", damage="8d6", to_hit=4)
    await game.fight("Guard", "Doc", "Sarge")
    await game.gm("fight next")
    await game.gm("gm set", target="Sarge", bleed="bleed")
    game.dice.otherwise, taps = Fixed(10), Taps(game)

    await taps.form(game.gm, "Attack", target="Sarge")
    await taps.end_turn(game.gm)
    assert (game.hp("Sarge"), taps.take()) == (12, 4)

    await taps.form(game.sam, "Heal")
    assert chosen(taps.opened, "source").startswith("Trauma Kit") and game.hp("Sarge") > 12
    await taps.end_turn(game.sam)
    assert taps.take() == 3

    await taps.feature(game.ana, "Take Cover", target="Doc, Sarge")
    assert "Take Cover" in conditions(game, "Doc") and taps.take() == 4
    await taps.form(game.ana, "Attack")
    await taps.end_turn(game.ana)
    assert (game.hp("Guard"), taps.take()) == (200 - 2 * 12, 3)

    blow = await taps.form(game.gm, "Attack", target="Doc")
    assert game.hp("Doc") == 12
    await taps.press(game.ana, blow, next(label for label in blow.buttons if "Get Your Head Down" in label))
    assert game.hp("Doc") == 60


async def test_adventurers_fight_wolves_are_wounded_and_are_treated(band):
    await band.gm("weapon add", target="party", name="Axe", damage="1d6+2", to_hit=3)
    await band.gm("weapon add", target="Wolf", name="Bite", damage="11")
    await band.fight("Bob", "Wolf", "Mira")
    await band.gm("fight next")
    band.dice.otherwise, taps = Fixed(3), Taps(band)
    assert "Treat" not in taps.turn.buttons

    await taps.form(band.sam, "Attack")
    assert (band.hp("Wolf"), taps.take()) == (5, 2)
    again = await band.sam.tap(taps.turn, "Again")
    await band.gm.react(again, "❌")
    assert band.hp("Wolf") == 5 and "misses" in again
    await taps.end_turn(band.sam)

    bite = await submit(band.gm, await band.gm.tap(taps.turn, "Attack"), target="Bob")
    assert "Waiting" in bite and band.hp("Bob") == 12
    await band.gm.react(bite)
    assert band.hp("Bob") == 1
    await band.gm("wound add", target="Bob", kind="lost_limb")
    await taps.end_turn(band.gm)

    taps.take()
    band.dice.otherwise = Fixed(18)
    treated = await band.ana.tap(taps.turn, "Treat")
    assert says(treated, "Bob") and "Waiting" in treated
    assert "−2" in await band.sam("roll", dice="1d20")
    assert "not applied" in await band.sam("roll", dice="2d6")


async def test_confirm_all_leaves_an_attack_that_the_gm_must_judge(band):
    await band.gm("weapon add", target="Bob", name="Axe", damage="4", to_hit=3)
    band.dice.otherwise = Fixed(10)
    attack, damage = await band.sam("attack", target="Wolf"), await band.sam("damage", target="Mira", amount="1")
    await band.ana("damage", target="Mira", amount="1")
    inbox = await band.gm("gm inbox")
    await band.gm.tap(inbox, next(label for label in inbox.buttons if label.startswith("Confirm all")))
    assert "Waiting" in attack and "Waiting" not in damage and band.hp("Wolf") == 10


async def test_a_champions_turn_with_two_attacks_and_a_mastery_takes_three_taps(game):
    await create(game.sam, "Tor", "Fighter 7 (Champion)", str=18, weapons="Maul", features="Great Weapon Fighting")
    await game.gm("create monster", kind="Ogre", hp="200")
    await game.fight("Tor", "Ogre")
    await game.gm("fight next")
    game.dice.otherwise, taps = Fixed(1), Taps(game)
    game.roll(19, 1, 1, 1, 1, 2, 10, 10)
    card = await taps.form(game.sam, "Attack")
    await taps.end_turn(game.sam)
    assert "Prone" in conditions(game, "Ogre"), card
    assert (game.hp("Ogre"), taps.take()) == (200 - (4 * 3 + 4) - (2 * 3 + 4), 3)


HEROES = {
    "Champion": ("Fighter 7 (Champion)", {"str": 18, "weapons": "Maul", "features": "Defense"}, "Action Surge"),
    "paladin": ("Paladin 7 (Devotion)", {"str": 18, "cha": 16, "weapons": "Longsword"}, "Sacred Weapon"),
    "cleric": ("Life Cleric 7", {"str": 18, "wis": 18, "weapons": "Mace"}, "Preserve Life"),
    "warlock": ("Warlock 7 (Fiend)", {"str": 18, "weapons": "Club", "features": "Agonizing Blast"}, "Shove"),
    "Thief": ("Rogue 7 (Thief)", {"dex": 18, "weapons": "Dagger", "species": "Halfling"}, "Help"),
    "monk": ("Monk 7", {"dex": 18, "wis": 16, "weapons": "Quarterstaff"}, "Flurry of Blows"),
}


@pytest.mark.parametrize("edition", ["2014", "2024"])
@pytest.mark.parametrize("who", HEROES)
async def test_a_whole_hero_plays_three_rounds_and_both_rests(game, edition, who):
    class_, options, feature = HEROES[who]
    await game.gm("gm settings", edition=edition)
    assert "Not played" not in await create(game.sam, "Ash", class_, max_hp=90, **options)
    await game.gm("create monster", kind="Ogre", hp="400")
    await game.fight("Ash", "Ogre")
    await game.gm("fight next")
    await game.gm("gm set", target="Ash", hp=40)
    game.dice.otherwise, taps = Fixed(12), Taps(game)
    fresh = game.stored("Ash", "counters")
    for round_ in range(3):
        before = game.hp("Ogre")
        await taps.form(game.sam, "Attack")
        assert game.hp("Ogre") < before
        if not round_:
            assert feature in await taps.feature(game.sam, feature)
        await taps.end_turn(game.sam)
        await taps.end_turn(game.gm)
    await game.gm("fight end")
    recap = next(post for post in reversed(game.posts()) if "Long rest" in post.buttons)
    await game.gm.tap(recap, "Short rest")
    await game.gm("rest long")
    assert (game.hp("Ash"), game.stored("Ash", "counters")) == (90, fresh)


async def test_the_attack_form_has_extra_attack_and_the_called_shot(game):
    await game.sam("create operator", name="Falke", con=12, level=5, designation="Rifleman")
    await game.gm("create hostile", name="Guard", hp=20)
    await game.gm("weapon add", target="Falke", name="Carbine", damage="2d6")
    await game.fight("Falke", "Guard")
    form = await game.sam.tap(await game.gm("fight next"), "Attack")
    assert chosen(form, "extras").startswith("Extra Attack") and any("Head" in one for one in offered(form, "aim"))


@pytest.mark.parametrize(
    ("more", "can_attack"), [({}, False), ({"species": "Human"}, True), ({"subclass": "Open Hand"}, True)]
)
async def test_a_monk_with_no_weapon_attacks_unless_the_table_wants_only_hit_points(game, more, can_attack):
    await game.sam("create hero", name="Mon", dex=18, **{"class": "Monk 7"}, **more)
    await game.fight("Mon")
    assert ("Attack" in (await game.gm("fight next")).buttons) == can_attack
