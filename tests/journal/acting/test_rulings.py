import pytest

from tests.reading import conditions, refused

CASES = [
    ("damage", {"target": "Guard 1", "amount": "99"}, "all"),
    ("damage", {"target": "Doc", "amount": "1"}, "all"),
    ("damage", {"target": "Doc", "amount": "99"}, "all key"),
    ("damage", {"target": "Falke", "amount": "1"}, "all key"),
    ("heal", {"target": "Falke", "amount": "1"}, "all"),
    ("stabilize", {"target": "Falke", "roll": 2}, "all key"),
    ("heal", {"target": "Falke", "source": "trauma_kit", "roll": 2}, "all key"),
    ("heal", {"target": "Falke", "source": "smelling_salts"}, "all key off"),
    ("rest_long", {}, "all key"),
    ("character_levelup", {"roll": 4}, "all"),
    ("character_edit", {"target": "Doc", "dr": 9}, "all key"),
    ("character_edit", {"target": "Doc", "name": "Medic"}, ""),
    ("character_stock", {"item": "morphine", "count": 1}, "all key"),
    ("character_delete", {"target": "Doc"}, "all key"),
]


async def test_the_roll_is_applied_to_the_sheet_as_it_is_then(squad):
    squad.roll(5)
    card = await squad.ana.damage(target="Falke", amount="1d6 piercing")
    squad.roll(30)
    await squad.gm.damage(target="Falke", amount="20")
    assert "9/34" in card and "d100 (30)" in card
    await squad.gm.confirm(card)
    assert squad.stored("Falke", "hp", "bleed") == (9, "bleed")


async def test_a_waiting_roll_is_voided_as_soon_as_the_rules_refuse_it(squad):
    card = await squad.ana.heal(target="Falke", amount="5")
    await squad.gm.damage(target="Falke", amount="99")
    assert "Void" in card and "Falke is dead" in card
    await squad.gm.confirm(card)
    assert squad.query("SELECT state FROM entries WHERE kind = 'heal'") == [("void",)]


@pytest.mark.parametrize("mode", ["all", "key", "off"])
async def test_what_waits_in_each_mode(squad, mode):
    await squad.gm.gm_settings(confirm=mode)
    await squad.gm.gm_set(target="Falke", hp=0)
    for command, options, modes in CASES:
        card = await getattr(squad.ana, command)(**options)
        assert ("Waiting for the GM" in card) == (mode in modes.split()), (command, options, card)
        await squad.gm.undo()


async def test_two_rolls_of_one_kind_cannot_wait_but_two_hits_can(squad):
    await squad.gm.gm_set(target="Falke", hp=20)
    await squad.sam.create_operator(name="Spare", con=10)
    squad.roll(1)
    await squad.sam.heal(target="Falke", source="second_wind")
    assert (await squad.sam.heal(target="Falke", source="second_wind", by="Falke")).refuses("already waiting")
    for _ in range(2):
        assert "Waiting" in await squad.sam.damage(target="Guard 1", amount="3")


async def test_a_rest_or_a_fights_end_names_the_rolls_that_it_overtakes(band):
    await band.fight("Bob")
    hit = await band.ana.damage(target="Bob", amount="2")
    warning = f"so not counted here: #{hit.number}."
    assert warning in await band.gm.fight_end()
    assert warning in await band.gm.rest_long()
    assert "⚠️" not in await band.gm.rest_long(target="Mira")


@pytest.mark.parametrize(
    ("mode", "target", "name", "waits"),
    [
        ("all", "Doc", "Burning", True),
        ("all", "Guard 1", "surprised", True),
        ("all", "Wolf", "Surprised", True),
        ("key", "Doc", "Paralysed", True),
        ("key", "Guard 1", "Burning", False),
        ("off", "Doc", "Burning", False),
        ("all", "Doc", "Marked", False),
        ("all", "Wolf", "Burning", False),
        ("all", "Falke", "Burning", False),
    ],
)
async def test_a_condition_with_an_effect_on_anothers_character_waits_as_damage_does(
    squad, band, mode, target, name, waits
):
    await squad.gm.gm_settings(confirm=mode)
    card = await squad.sam.condition_add(target=target, name=name)
    assert ("Waiting" in card) == waits and bool(conditions(squad, target)) != waits
    await squad.gm.confirm(card)
    assert conditions(squad, target)


async def test_a_deputy_takes_cover_for_the_character_at_once(squad):
    await squad.sam.away(days=1, deputy=squad.ana.id)
    await squad.ana.condition_add(target="Falke", name="Half cover")
    assert list(conditions(squad, "Falke")) == ["Half cover"]


@pytest.mark.parametrize("target", ["Falke", "Falke, Spare"])
async def test_setting_oneself_on_fire_does_not_cancel_a_waiting_hit_die(squad, target):
    await squad.sam.create_operator(name="Spare", con=10)
    await squad.gm.gm_set(target="Falke", hp=30)
    squad.roll(1)
    rest = await squad.sam.rest_short(target=target, hit_dice=1)
    assert "Waiting" in await squad.sam.condition_add(target="Falke", name="Burning")
    assert refused(await squad.sam.rest_short(target="Falke", hit_dice=1))
    await squad.gm.confirm(rest)
    assert squad.stored("Falke", "hp", "hit_dice") == (31, 2)


async def test_a_players_undo_cannot_drop_one_target_from_a_waiting_roll(squad):
    await squad.sam.create_operator(name="Spare", con=10)
    await squad.gm.gm_set(target="Falke", hp=30)
    await squad.sam.condition_add(target="Falke", name="Burning")
    out = await squad.sam.condition_remove(target="Falke", name="Burning")
    squad.roll(1)
    rest = await squad.sam.rest_short(target="Falke, Spare", hit_dice=1)
    await squad.sam.undo(entry=out.number)
    await squad.gm.confirm(rest)
    assert squad.stored("Falke", "hp", "hit_dice") == (31, 2)


async def test_a_level_of_exhaustion_that_a_player_gives_an_enemy_waits_for_the_gm(party):
    await party.gm.create_monster(kind="Bandit")
    card = await party.sam.condition_add(target="Bandit", name="Exhaustion 6")
    assert "Waiting" in card and party.stored("Bandit", "state") == "conscious"


async def test_a_players_dc_below_the_default_waits_under_key(band):
    await band.gm.gm_settings(confirm="key")
    for dc, waits in ((0, True), (9, True), (10, False), (15, False)):
        band.roll(15)
        card = await band.ana.treat(target="Bob", dc=dc)
        assert ("Waiting" in card, band.stored("Bob", "treated")) == (waits, not waits), dc
        await band.gm.undo()
