import pytest

from tests.dice import every_die
from tests.reading import conditions, says
from tests.simulator.shooting import arm


async def test_a_blast_shows_nothing_that_it_never_rolls(range_):
    card = await range_.gm("weapon add", target="Falke", name="Frag", damage="2d8", blast=True, misfire=3, crit=19)
    assert "DEX save DC 13" in card and "misfire" not in card and "crit" not in card


@pytest.mark.parametrize(("source", "told"), [("iv", "IV heals Falke: 9 HP"), ("narcotics", "Falke: 3 HP of 3d6")])
async def test_healing_over_time_reports_what_was_gained(squad, source, told):
    await squad.gm("gm set", target="Falke", hp=25)
    with every_die(squad):
        assert told in await squad.gm("heal", target="Falke", source=source)


async def test_an_enemys_drip_does_not_tell_players_what_it_was_missing(squad):
    await squad.gm("gm set", target="Guard 1", hp=17)
    assert "IV heals Guard 1: 25 HP" in await squad.gm("heal", target="Guard 1", source="iv")


async def test_a_hit_die_reports_what_was_gained(squad):
    await squad.gm("gm set", target="Falke", hp=32)
    assert "= 9, capped at the maximum: 2 HP" in await squad.gm("rest short", target="Falke", rolls="9")


async def test_a_grenades_card_has_the_dc_while_it_waits_and_the_halved_damage_once_it_counts(range_):
    await arm(range_, "Frag", "2d8", blast=True)
    range_.roll(5, 6, 20)
    card = await range_.sam("attack", target="Mark 1", weapon="Frag")
    assert says(card, "DC 13", "is hit for 11 piercing") and "passed" not in card
    await range_.gm.react(card)
    assert "Falke's Frag: Mark 1 is hit for 5 piercing" in card and range_.hp("Mark 1") == 9994


async def test_a_critical_hit_with_no_dice_says_that_nothing_was_doubled(squad):
    card = await squad.gm("damage", target="Falke", amount="7", crit=True)
    assert squad.hp("Falke") == 27 and (says(card, "dice") or says(card, "doubl"))


async def test_a_second_treatment_in_a_day_promises_nothing_more(band):
    await band.gm("gm set", target="Bob", hp=7)
    await band.gm("treat", target="Bob", roll=15)
    second = await band.gm("treat", target="Bob", roll=15)
    assert "1 HP more" not in second and says(second, "already")
    await band.gm("rest long")
    assert band.hp("Bob") == 9


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("deathsave", {"roll": 2}),
        ("damage", {"target": "Falke", "amount": "1"}),
        ("damage", {"target": "Bob", "amount": "99"}),
    ],
)
async def test_a_waiting_roll_calls_nobody_dead_until_it_is_confirmed(band, squad, command, options):
    await squad.sam("character use", target="Falke")
    await squad.gm("gm set", target="Falke", hp=0, failures=2)
    card = await squad.sam(command, **options)
    assert "Waiting" in card and "is dead" not in card
    await squad.gm.react(card)
    assert "is dead" in card


@pytest.mark.parametrize(
    ("spell", "words"), [("Fireball", "32 fire, half on a save"), ("Acid Splash", "none on a save")]
)
async def test_a_waiting_card_says_that_an_enemy_may_yet_save(casters, spell, words):
    with every_die(casters, 4):
        card = await casters.ana("cast", spell=spell, target="Bandit 1")
    assert says(card, words)
    await casters.gm.react(card)
    assert not says(card, "on a save")


async def test_two_hits_on_an_enemy_show_the_total_that_was_rolled(casters):
    with every_die(casters, 12):
        card = await casters.sam("attack", by="Tor", target="Bandit 1", extra="Extra Attack")
    assert says(card, "hit by 2 of 2, for 30")


async def test_legendary_resistance_reads_as_part_of_the_game(casters):
    await casters.gm("create monster", kind="Adult Red Dragon", name="Wyrm")
    await casters.fight("Mira", "Wyrm")
    turn = await casters.gm("fight next")
    with every_die(casters, 2):
        card = await casters.gm("cast", by="Mira", spell="Hideous Laughter", target="Wyrm")
    await casters.gm.tap(await casters.gm.tap(turn, "GM view"), f"Wyrm: Legendary Resistance (#{card.number})")
    assert says(casters.last, f"Wyrm resists: #{card.number}") and "Fixed" not in casters.last


async def test_a_spell_that_the_table_plays_is_simply_cast(casters):
    assert (
        (await casters.gm("cast", by="Mira", spell="Misty Step", target="Mira"))
        .message.embeds[0]
        .title.endswith("casts Misty Step")
    )


async def test_a_bleed_check_that_makes_nothing_worse_does_not_say_no_bleed(range_):
    await range_.gm("gm set", target="Falke", hp=8, bleed="bleed")
    with every_die(range_, 100):
        card = await range_.gm("damage", target="Falke", amount="5 piercing")
    assert says(card, "no worse: the Bleed goes on") and "No Bleed" not in card


async def test_a_multiattack_whose_attacks_all_miss_is_not_called_a_hit_for_0(trio):
    await trio.gm("create monster", kind="Mummy")
    card = await trio.gm("attack", by="Mummy", target="Tor", weapon="Multiattack")
    assert "Frightened" in conditions(trio, "Tor") and "hit by 1 of 3, and takes 0" not in card


async def test_ice_knifes_card_says_who_is_hit_by_its_burst(trio):
    with every_die(trio, 12):
        card = await trio.gm("cast", by="Vex", spell="Ice Knife", target="Ogre")
    assert trio.hp("Ogre") == 200 - 10 - 12 and ": is hit for" not in card


async def test_magic_missile_at_two_targets_does_not_repeat_a_line(trio):
    await trio.gm("create monster", kind="Bandit", hp="50")
    card = await trio.ana("cast", spell="Magic Missile", target="Ogre, Bandit")
    assert card.text.count("Each: 1d4+1 (4) = 5") <= 1
