import pytest

from tests.dice import every_die
from tests.reading import conditions, refused, says, shows
from tests.simulator.shooting import ADVANTAGE, DISADVANTAGE, arm, dealt, fire, give, hits_from, loaded


async def test_the_total_must_exceed_ac_unless_the_house_gives_ties_to_the_attacker(range_):
    assert await fire(range_, 9) == 0 and says(range_.card, "miss")
    assert await fire(range_, 10, 4) == 7 and says(range_.card, "piercing")
    assert await hits_from(range_, 7, bonus=3) and await hits_from(range_, 12, bonus=-2)
    assert (await fire(range_, roll=9), await fire(range_, 4, roll=10)) == (0, 7)
    await range_.gm("gm settings", ties="hit")
    assert await hits_from(range_, 9)


async def test_typed_bonuses_replace_the_defaults_and_damage_goes_to_the_first_part(range_):
    await arm(range_, "Sprayer", "1d8 acid + 1d4 force", to_hit=0, damage_bonus=6)
    await range_.gm("character edit", target="Mark 1", resist="force")
    assert (await fire(range_, 14, weapon="Sprayer"), await fire(range_, 15, 8, 4, weapon="Sprayer")) == (0, 16)


async def test_initiative_ties_go_to_the_bonus_and_then_the_dex_score(game):
    await game.gm("fight start")
    for name, options in (("Slow", {"dex": 14}), ("Quick", {"dex": 15}), ("Keen", {"dex": 8, "initiative": 3})):
        await game.gm("create hostile", name=name, hp=9, **options)
        await game.gm("fight join", target=name, initiative=10)
    for name in ("Keen", "Quick", "Slow"):
        assert f"{name}'s turn" in await game.gm("fight next")


async def test_a_weapons_crit_and_misfire_reach_the_attack_and_the_card_tells_the_fault(range_):
    await arm(range_, "Relic", crit=19, misfire=3)
    assert await fire(range_, 19, 4, 5, weapon="Relic") == 12
    assert await fire(range_, 3, 60, weapon="Relic", bonus=20) == 0 and says(range_.card, "jammed")


async def test_advantage_range_zone_and_close_reach_the_attack_and_the_card_names_a_condition(range_):
    assert await hits_from(range_, 10, ADVANTAGE, advantage="advantage")
    assert await hits_from(range_, 10, DISADVANTAGE, advantage="disadvantage")
    assert await hits_from(range_, 15, DISADVANTAGE, range=3)
    assert await fire(range_, 17, zone="head") == 0 and shows(range_.card, 12)
    await give(range_, "Mark 1", "Prone")
    assert await hits_from(range_, 10, ADVANTAGE, close=True) and says(range_.card, "Prone")


async def test_each_later_volley_of_a_spray_or_a_riddle_is_5_worse(range_):
    await range_.gm("character edit", target="Mark 4", dr=2)
    await fire(range_, *(1, 8, 1), *(1, 12), *(1, 18, 2), target="Mark 1-3", mode="auto", bonus=2)
    assert [9999 - range_.hp(f"Mark {n}") for n in (1, 2, 3)] == [4, 0, 5]
    assert await fire(range_, *(1, 8, 1), *(1, 13, 2), *(1, 17), target="Mark 4", mode="auto", volleys=3, bonus=2) == 5


async def test_suppressing_rolls_only_the_rounds(range_):
    await arm(range_, "Minimi", magazine=30)
    assert await fire(range_, 1, 4, target="Mark 1-2", weapon="Minimi", mode="suppress") == 0
    assert [conditions(range_, f"Mark {n}") for n in (1, 2, 3)] == [{"Suppressed": 1}, {"Suppressed": 1}, {}]
    assert loaded(range_, "Minimi") == 21


async def test_an_attack_that_the_rules_forbid_rolls_and_changes_nothing(range_):
    await range_.gm("create adventurer", name="Bob", hp=9)
    await arm(range_, "Pistol", target="Mark 4")
    before = range_.sheets()
    for options in [
        {"target": "Mark 1-2"},
        {"target": "Mark 1-2", "mode": "burst"},
        {"target": "Mark 1-4", "mode": "auto"},
        {"target": "Mark 1-4", "mode": "suppress"},
        {"target": "Mark 1", "mode": "auto", "volleys": 4},
        {"target": "Mark 1", "mode": "auto", "volleys": 2, "by": "Mark 4"},
        {"target": "Mark 1", "mode": "auto", "volleys": 2, "zone": "head"},
        {"target": "Mark 1-2", "mode": "auto", "zone": "legs"},
        {"target": "Mark 1", "weapon": "Bazooka"},
    ]:
        assert refused(await range_.gm("attack", **{"by": "Falke", **options})), options
    assert (await range_.gm("attack", target="Mark 1", by="Mark 2")).refuses("/weapon add")
    assert (await range_.ana("attack", target="Mark 1", by="Falke")).refuses("not your character")
    assert (await range_.ana("weapon add", target="Falke", name="Toy", damage="1")).refuses("not your character")
    assert refused(await range_.gm("weapon add", target="Falke", name="Toy", damage="2d6 banana"))
    answer = await range_.gm("attack", target="Bob", by="Bob")
    assert answer.refuses("/roll") and "/damage" in answer
    assert range_.sheets() == before
    assert await fire(range_, 1, 2, by="Mark 4", mode="auto") == 0


async def test_a_gms_attack_is_by_whoever_is_acting(range_):
    await arm(range_, "AK", target="Mark 1-2", magazine=30)
    await range_.fight("Mark 2", "Mark 1", "Falke")
    await range_.gm("fight next")
    assert await dealt(range_, "attack", 12, 4, target="Falke") == 4
    assert [range_.stored(f"Mark {n}", "weapons")[0]["loaded"] for n in (1, 2)] == [30, 29]


async def test_a_players_miss_never_waits_and_neither_it_nor_a_hit_can_be_rolled_again(range_):
    await arm(range_, "M4", magazine=30)
    range_.roll(9)
    miss = await range_.sam("attack", target="Mark 1", weapon="M4")
    assert "Waiting" not in miss and loaded(range_, "M4") == 29
    assert (await range_.sam("undo")).refuses("reroll")
    range_.roll(10, 4)
    hit = await range_.sam("attack", target="Mark 1", weapon="M4")
    assert "Waiting" in hit and range_.hp("Mark 1") == 9999
    assert (await range_.sam("undo")).refuses("reroll")
    assert (await range_.sam("attack", target="Mark 1", weapon="Rifle")).refuses("waiting")
    await range_.restart()
    await range_.gm.react(hit)
    assert (range_.hp("Mark 1"), loaded(range_, "M4")) == (9992, 28)


async def test_a_hit_is_fixed_when_its_die_is_rolled(range_):
    range_.roll(14, 4, 4)
    hit = await range_.sam("attack", target="Mark 1", mode="burst")
    await range_.gm("character edit", target="Mark 1", ac=25, dr=1)
    for target, name in (("Mark 1", "Full cover"), ("Mark 1", "Prone"), ("Falke", "Stunned")):
        await give(range_, target, name)
    await range_.gm.react(hit)
    assert range_.hp("Mark 1") == 9989


async def test_a_waiting_shot_cannot_be_fired_twice_from_the_last_round(range_):
    await arm(range_, "Flare", magazine=1)
    with every_die(range_, 10):
        cards = [await range_.sam("attack", target=f"Mark {n}", weapon="Flare") for n in (1, 2)]
        for card in cards:
            if not card.private:
                await range_.gm.react(card)
    assert (range_.hp("Mark 1"), range_.hp("Mark 2"), loaded(range_, "Flare")) == (9988, 9999, 0)


async def test_under_key_a_hit_waits_as_damage_would(range_):
    await range_.ana("create operator", name="Doc", con=12)
    await range_.gm("gm settings", confirm="key")
    for target, faces, options, waits in [
        ("Mark 1", (10, 4), {}, False),
        ("Doc", (10, 4), {}, True),
        ("Mark 2", (4,), {"roll": 10}, True),
    ]:
        range_.roll(*faces)
        assert ("Waiting" in await range_.sam("attack", target=target, **options)) == waits, target


async def test_a_player_never_sees_an_enemys_ac(range_):
    await range_.gm("character edit", target="Mark 1", ac=23)
    await give(range_, "Mark 1", "Half cover")
    range_.roll(12, 19, 4)
    miss = await range_.sam("attack", target="Mark 1")
    hit = await range_.sam("attack", target="Mark 1", bonus=3)
    assert not shows(hit, 23) and not shows(hit, 25)
    await range_.gm.react(hit)
    assert shows(miss, 17) and shows(hit, 27) and range_.hp("Mark 1") == 9992
    private = [await range_.sam(command, target="Mark 1") for command in ("sheet", "log")]
    for seen in (*range_.posts(), *private, *miss.followups, *hit.followups, await range_.ana("catchup")):
        assert not shows(seen, 23) and not shows(seen, 25), seen
    assert shows(await range_.gm("sheet", target="Mark 1"), 23)


async def test_one_undo_takes_back_a_whole_spray(range_):
    await arm(range_, "M4", "1d8 stun", magazine=30)
    before = range_.sheets()
    await fire(range_, *(1, 10, 4, 2, 3), *(4, 15, 4, 19), target="Mark 1-2", weapon="M4", mode="auto")
    assert (loaded(range_, "M4"), conditions(range_, "Mark 1")) == (21, {"Stunned": 3})
    await range_.gm.tap(range_.card, "Undo")
    assert range_.sheets() == before


@pytest.mark.parametrize("how", [{"volleys": 2}, {"target": "Mark 1-2"}], ids=["Riddle", "Spray"])
async def test_a_misfire_that_is_more_than_a_miss_ends_the_attack(range_, how):
    await arm(range_, "SMG", magazine=30)
    assert await fire(range_, 1, 1, 60, weapon="SMG", mode="auto", **how) == 0
    assert loaded(range_, "SMG") == 27 and "jammed" in range_.card
    assert await fire(range_, 1, 1, 61, 1, 15, 4, weapon="SMG", mode="auto", **how) == 7
