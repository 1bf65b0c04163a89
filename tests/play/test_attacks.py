import pytest

from tests.play.helpers import conditions, every_die, export_and_import, exported, refused, says, shows

ADVANTAGE, DISADVANTAGE = (2,), (19,)


@pytest.fixture
async def range_(game):
    """Sam's Falke (DEX 17) has a Rifle: +5 to hit, 1d8+3. It hits Mark 1 to 4 (AC 14) on a 10."""
    await game.sam("create operator", name="Falke", con=11, level=3, max_hp=34, dex=17)
    await game.gm("create hostile", name="Mark", hp=9999, ac=14, count=4)
    await game.gm("weapon add", target="Falke", name="Rifle", damage="1d8")
    return game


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


async def test_proficiency_rises_at_levels_5_9_13_and_17(range_):
    for level, proficiency in ((4, 2), (5, 3), (8, 3), (9, 4), (12, 4), (13, 5), (16, 5), (17, 6)):
        name = f"Level {level}"
        await range_.gm("create operator", name=name, con=10, level=level)
        await arm(range_, "Rifle", target=name)
        assert await hits_from(range_, 15 - proficiency, by=name), level


async def test_ac_is_10_plus_dex_until_it_is_typed(range_):
    await arm(range_, "Club", "1d4 bludgeoning", target="Mark 1", to_hit=0)
    assert await hits_from(range_, 14, by="Mark 1", target="Falke")
    await range_.gm("character edit", target="Falke", ac=17)
    assert await hits_from(range_, 18, by="Mark 1", target="Falke")


async def test_initiative_ties_go_to_the_bonus_and_then_the_dex_score(game):
    await game.gm("fight start")
    for name, options in (("Slow", {"dex": 14}), ("Quick", {"dex": 15}), ("Keen", {"dex": 8, "initiative": 3})):
        await game.gm("create hostile", name=name, hp=9, **options)
        await game.gm("fight join", target=name, initiative=10)
    for name in ("Keen", "Quick", "Slow"):
        assert f"{name}'s turn" in await game.gm("fight next")


async def test_a_critical_hit_doubles_the_dice_if_it_hits_and_a_natural_20_always_does(range_):
    await arm(range_, "Sniper", "2d8", crit=19)
    assert await fire(range_, 19, 5, 6, 4, 5, weapon="Sniper") == 23
    assert await fire(range_, 18, 5, 6, weapon="Sniper") == 14
    assert await fire(range_, 19, weapon="Sniper", bonus=-15) == 0
    assert await fire(range_, 20, 1, 2, weapon="Rifle", bonus=-15) == 6


async def test_a_misfire_misses_and_reports_its_d100(range_):
    results = {1: "destroyed", 2: "parts", 5: "parts", 6: "broken", 15: "broken", 16: "jammed", 60: "jammed", 61: None}
    for face, word in results.items():
        assert await fire(range_, 1, face, bonus=20) == 0
        said = {each for each in results.values() if each and says(range_.card, each)}
        assert said == {word} - {None}, face
    await arm(range_, "Relic", misfire=3)
    assert await fire(range_, 3, 100, weapon="Relic", bonus=20) == 0
    assert await fire(range_, 4, 4, weapon="Relic", bonus=20) == 7


async def test_only_the_die_that_is_kept_counts_and_any_advantage_cancels_any_disadvantage(range_):
    assert await fire(range_, 1, 10, 4, advantage="advantage") == 7
    assert await fire(range_, 20, 10, 4, advantage="disadvantage") == 7
    assert await fire(range_, 20, 1, 100, advantage="disadvantage") == 0
    await give(range_, "Falke", "Prone")
    assert await hits_from(range_, 10, advantage="advantage", range=2)


async def test_each_range_band(range_):
    for mode, penalties in (("single", (0, 0, 5, 10)), ("burst", (0, 5, 15, 25)), ("auto", (0, 5, 15, 25))):
        for band, penalty in enumerate(penalties, 1):
            first = (1,) * (mode == "auto") + DISADVANTAGE * (band > 1)
            assert await hits_from(range_, 10, first, mode=mode, range=band, bonus=penalty), (mode, band)


async def test_each_full_5_over_ac_and_cover_is_another_set_of_dice_up_to_the_rounds_fired(range_):
    await arm(range_, "Carbine", "1d8+2")
    for options, faces, sets in [
        ({"mode": "single"}, (19,), 1),
        ({"mode": "burst"}, (13,), 1),
        ({"mode": "burst"}, (14,), 2),
        ({"mode": "burst", "bonus": 20}, (10,), 3),
        ({"mode": "burst"}, (20,), 6),
        ({"mode": "auto"}, (3, 19), 3),
        ({"mode": "auto", "bonus": 20}, (2, 19), 4),
        ({"mode": "auto", "bonus": 20}, (4, 19), 6),
    ]:
        assert await fire(range_, *faces, *[4] * sets, weapon="Carbine", **options) == 4 * sets + 5, (options, faces)
    await give(range_, "Mark 1", "Half cover")
    assert await fire(range_, 15, 4, mode="burst") == 9
    assert await fire(range_, 11) == 0


async def test_a_volley_is_one_hit_for_dr_bleed_and_failures(range_):
    await range_.gm("create operator", name="Doc", con=30, dr=2, ac=14)
    await range_.gm("gm set", target="Doc", hp=20)
    assert await fire(range_, 19, 2, 2, 2, 50, target="Doc", mode="burst") == 7
    assert range_.stored("Doc", "bleed") == "bleed"
    await range_.gm("gm set", target="Doc", hp=0)
    await fire(range_, *ADVANTAGE, 19, 2, 2, 2, 99, target="Doc", mode="burst")
    assert range_.stored("Doc", "failures") == 1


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


async def test_a_shot_at_the_head_is_at_minus_10_and_critical(range_):
    await range_.gm("character edit", target="Mark 1", ac=13)
    assert await fire(range_, 17, zone="head") == 0 and shows(range_.card, 12)
    assert await fire(range_, 18, zone="head") == 0
    assert await fire(range_, 19, 1, 2, zone="head") == 6
    assert await fire(range_, 20, 1, 2, 3, zone="head") == 9


async def test_each_other_zone_has_its_penalty_and_a_save_against_the_damage_taken(range_):
    await range_.gm("character edit", target="Mark 1", dr=2)
    for zone, penalty, condition in [
        ("pelvis", 4, "Prone"),
        ("legs", 5, "Slowed"),
        ("arms", 6, "Arm hit"),
        ("feet", 7, "Foot hit"),
        ("hands", 8, "Hand hit"),
    ]:
        assert await fire(range_, 9 + penalty, zone=zone) == 0
        assert await fire(range_, 10 + penalty, 4, 5, zone=zone) == 5 and not conditions(range_, "Mark 1")
        await fire(range_, 10 + penalty, 4, 4, 3, zone=zone)
        assert conditions(range_, "Mark 1") == {condition: 3}
        await range_.gm("undo")
    await range_.gm("character edit", target="Mark 1", dr=20)
    assert await fire(range_, 15, 4, zone="legs") == 0 and not conditions(range_, "Mark 1")


async def test_each_mode_spends_its_rounds_hit_or_miss(range_):
    await arm(range_, "M4", magazine=30)
    for mode, faces, left in (("single", (2,), 29), ("burst", (10, 4), 26), ("auto", (3, 2), 21)):
        await fire(range_, *faces, weapon="M4", mode=mode)
        assert loaded(range_, "M4") == left
    for _ in range(3):
        await fire(range_, 2, weapon="M4")
        await range_.gm("weapon reload", target="Falke", name="M4")
        assert loaded(range_, "M4") == 30


async def test_reloading_takes_the_fullest_spare_and_only_a_resupply_refills(range_):
    await arm(range_, "M4", magazine=5, spares=1)

    async def reload():
        await range_.gm("weapon reload", target="Falke", name="M4")
        return loaded(range_, "M4")

    await fire(range_, 2, weapon="M4", mode="burst")
    assert await reload() == 5
    await fire(range_, 2, 2, weapon="M4", mode="auto")
    assert (loaded(range_, "M4"), await reload()) == (1, 2)
    assert await fire(range_, 19, 4, 4, weapon="M4", mode="burst") == 11
    assert (await range_.gm("attack", target="Mark 1", by="Falke", weapon="M4")).refuses("/weapon reload")
    assert await reload() == 1
    await fire(range_, 2, weapon="M4")
    await range_.gm("rest long")
    assert refused(await range_.gm("weapon reload", target="Falke", name="M4")) and loaded(range_, "M4") == 0
    await range_.gm("weapon resupply", target="Falke")
    await fire(range_, 2, weapon="M4")
    assert (loaded(range_, "M4"), await reload()) == (4, 5)


async def test_the_weapon_is_the_last_used_or_else_the_first(range_):
    await arm(range_, "Pistol", damage_bonus=0)
    assert await fire(range_, 10, 4) == 7
    await fire(range_, 2, weapon="pistol")
    await range_.restart()
    assert await fire(range_, 10, 4) == 4
    assert set(await range_.sam.suggest("attack", "weapon")) == {"Rifle", "Pistol"}
    await range_.gm("weapon remove", target="Falke", name="Pistol")
    assert await fire(range_, 10, 4) == 7


async def test_a_gms_attack_is_by_whoever_is_acting(range_):
    await arm(range_, "AK", target="Mark 1-2", magazine=30)
    await range_.fight("Mark 2", "Mark 1", "Falke")
    await range_.gm("fight next")
    assert await dealt(range_, "attack", 12, 4, target="Falke") == 4
    assert [range_.stored(f"Mark {n}", "weapons")[0]["loaded"] for n in (1, 2)] == [30, 29]


async def test_a_blast_is_rolled_once_and_each_target_saves_for_half(range_):
    await arm(range_, "Frag", "2d8 Force + 2d8 Piercing", blast=True, magazine=2)
    for name in ("Mark 1", "Mark 2"):
        await range_.gm("character edit", target=name, dr=2, resist="piercing")
    await give(range_, "Mark 4", "Full cover")
    await fire(range_, 4, 5, 5, 6, 12, 13, 12, 8, target="Mark 1-4", weapon="Frag")
    assert [9999 - range_.hp(f"Mark {n}") for n in (1, 2, 3, 4)] == [12, 4, 20, 9]
    assert loaded(range_, "Frag") == 1
    assert refused(await range_.gm("weapon reload", target="Falke", name="Frag"))
    await range_.gm("weapon resupply", target="Falke")
    assert loaded(range_, "Frag") == 2


async def test_a_flashbangs_side_effects_follow_each_targets_save(range_):
    await arm(range_, "Flashbang", "1d8 Bang + 1d6 Flash", blast=True)
    await fire(range_, 8, 6, *(2, 7, 3, 6), *(13, 4, 2, 1), target="Mark 1-2", weapon="Flashbang")
    assert [conditions(range_, f"Mark {n}") for n in (1, 2)] == [{"Deafened": 3}, {"Blinded": 1}]


async def test_a_save_passes_on_its_dc_with_the_bonus_of_its_ability(range_):
    await range_.gm("character edit", target="Falke", con=14, wis=8)

    async def passes_from(face, ability, target="Falke"):
        failed = []
        for each in (face - 1, face):
            await dealt(range_, "save", each, target=target, ability=ability, dc=14)
            failed.append(says(range_.card, "fail"))
        return failed == [True, False]

    await dealt(range_, "save", 12, target="Falke", ability="dex", dc=14)
    assert shows(range_.card, 17)
    assert await passes_from(9, "dex") and await passes_from(12, "con") and await passes_from(15, "wis")
    await range_.gm("character edit", target="Mark 1", dex=14)
    assert await passes_from(12, "dex", "Mark 1")
    await range_.gm("character edit", target="Falke", dex_save=1, wis_save=7)
    assert await passes_from(13, "dex") and await passes_from(7, "wis")


async def test_damage_with_a_save_is_rolled_once_and_halved_for_each_who_passes(range_):
    await dealt(range_, "damage", 5, 6, 9, 13, 14, target="Falke, Mark 1-2", amount="2d6", save="dex", dc=14)
    assert [range_.hp(name) for name in ("Falke", "Mark 1", "Mark 2")] == [29, 9988, 9994]
    assert refused(await range_.gm("damage", target="Falke", amount="2d6", save="dex"))


async def test_a_targets_conditions_change_the_attack(range_):
    for name, face, first, close in [
        ("Half cover", 12, (), False),
        ("three-quarters cover", 15, (), False),
        ("Crouched", 12, (), False),
        ("Crouched", 10, (), True),
        ("Prone", 10, DISADVANTAGE, False),
        ("Prone", 10, ADVANTAGE, True),
        ("Dodging", 10, DISADVANTAGE, False),
        *[(name, 10, ADVANTAGE, False) for name in ("Blinded", "Slowed", "Stunned", "Paralyzed", "Unconscious")],
        *[(name, 10, (), False) for name in ("Marked", "Aiming", "Poisoned")],
    ]:
        await give(range_, "Mark 1", name)
        assert await hits_from(range_, face, first, close=close), (name, close)
        await range_.gm("condition remove", target="Mark 1", name=name)


async def test_an_attackers_conditions_change_the_attack_and_are_named(range_):
    for name, face, first in [
        ("Aiming", 8, ()),
        *[(name, 10, DISADVANTAGE) for name in ("Prone", "Suppressed", "Frightened", "Poisoned", "Blinded")],
    ]:
        await give(range_, "Falke", name)
        assert await hits_from(range_, face, first) and says(range_.card, name), name
        await range_.gm("condition remove", target="Falke", name=name)
    for state, first in (
        ({"exhaustion": 2}, ()),
        ({"exhaustion": 3}, DISADVANTAGE),
        ({"exhaustion": 2, "hp": 17}, DISADVANTAGE),
    ):
        await range_.gm("gm set", target="Falke", **state)
        assert await hits_from(range_, 10, first), state


async def test_the_helpless_cannot_attack_and_full_cover_cannot_be_shot(range_):
    for bearer, name in [
        *[("Falke", name) for name in ("Stunned", "Paralyzed", "Unconscious")],
        ("Mark 1", "Full cover"),
    ]:
        await give(range_, bearer, name)
        answer = await range_.gm("attack", target="Mark 1", by="Falke")
        assert refused(answer) and says(answer, name), name
        await range_.gm("undo")
    await range_.gm("gm set", target="Falke", hp=0)
    assert refused(await range_.gm("attack", target="Mark 1", by="Falke"))


async def test_conditions_change_a_dex_save(range_):
    blast = {"amount": "10", "save": "dex", "dc": 13}
    for name, face, first in [
        ("Half cover", 11, ()),
        ("Three-quarters cover", 8, ()),
        ("Full cover", 8, ()),
        ("Dodging", 13, ADVANTAGE),
    ]:
        await give(range_, "Mark 1", name)
        assert [await dealt(range_, "damage", *first, each, **blast) for each in (face - 1, face)] == [10, 5], name
        await range_.gm("condition remove", target="Mark 1", name=name)
    for name in ("Slowed", "Stunned", "Paralyzed", "Unconscious"):
        await give(range_, "Mark 1", name)
        with every_die(range_):
            assert await dealt(range_, "damage", **blast) == 10, name
            assert await dealt(range_, "damage", **{**blast, "save": "con"}) == 5, name
        await range_.gm("condition remove", target="Mark 1", name=name)


async def test_poison_gives_disadvantage_on_checks_but_not_saves(squad):
    await give(squad, "Doc", "Poisoned")
    await squad.gm("gm set", target="Falke", hp=0)
    await dealt(squad, "stabilize", 19, 2, target="Falke", by="Doc")
    assert squad.stored("Falke", "state") == "dying"
    await dealt(squad, "save", 9, target="Doc", ability="con", dc=10)


async def test_a_character_has_one_grade_of_cover(squad):
    for name in ("Half cover", "Full cover", "Three-quarters cover"):
        await give(squad, "Falke", name)
        assert list(conditions(squad, "Falke")) == [name]


async def test_dodging_ends_when_its_bearers_next_turn_starts(squad):
    await squad.fight("Falke", "Doc")
    await squad.gm("fight next")
    await squad.sam("condition add", target="me", name="Dodging")
    await squad.gm("fight next")
    assert "Dodging" in conditions(squad, "Falke")
    await squad.gm("fight next")
    assert not conditions(squad, "Falke")


async def test_a_surprised_turn_passes_by_itself_with_its_tick_and_no_ping(squad):
    await squad.gm("gm set", target="Falke", bleed="bleed")
    await squad.fight("Guard 1", "Falke", "Doc")
    await give(squad, "Falke", "Surprised")
    first = await squad.gm("fight next")
    await squad.gm("fight next")
    assert [ping for post in squad.posts() if post.id > first.id for ping in post.pings] == [squad.ana.id]
    assert (squad.hp("Falke"), conditions(squad, "Falke")) == (33, {})
    await squad.gm("undo")
    assert (squad.hp("Falke"), list(conditions(squad, "Falke"))) == (34, ["Surprised"])


async def test_surprise_dodges_no_death_save_even_if_everyone_is_surprised(squad):
    await squad.gm("gm settings", confirm="off")
    await squad.gm("gm set", target="Falke", hp=0)
    board = await squad.fight("Guard 1", "Falke")
    await give(squad, "Guard 1, Falke", "Surprised")
    squad.roll(4)
    await squad.gm("fight next")
    assert squad.stored("Falke", "failures") == 1 and "Round 2: Guard 1's turn" in board


async def test_burning_ignores_dr_outlasts_the_fight_and_forbids_rest(squad):
    await squad.gm("character edit", target="Falke", dr=3)
    await give(squad, "Falke", "Burning")
    await squad.fight("Falke")
    squad.roll(6)
    await squad.gm("fight next")
    await squad.gm("fight end")
    answer = await squad.gm("rest long", target="Falke")
    assert squad.hp("Falke") == 28 and refused(answer) and says(answer, "burning")


async def test_going_down_leaves_one_prone_even_after_waking(squad):
    await squad.gm("damage", target="Falke", amount="34")
    await squad.gm("heal", target="Falke", amount="5")
    assert list(conditions(squad, "Falke")) == ["Prone"]


async def test_an_owner_may_drop_a_stance_but_not_an_affliction(squad):
    for name in ("Half cover", "Full cover", "Crouched", "Prone", "Aiming", "Dodging", "Burning"):
        await give(squad, "Falke", name)
        assert refused(await squad.ana("condition remove", target="Falke", name=name))
        await squad.sam("condition remove", target="Falke", name=name)
        assert not conditions(squad, "Falke"), name
    for name in ("Suppressed", "Surprised", "Stunned"):
        await give(squad, "Falke", name)
        assert (await squad.sam("condition remove", target="Falke", name=name)).refuses("GM")


@pytest.mark.parametrize("command", ["fight end", "rest short", "rest long"])
async def test_stances_end_with_the_fight_and_with_any_rest(squad, command):
    if command == "fight end":
        await squad.fight("Falke")
    for name in ("Half cover", "Crouched", "Prone", "Aiming", "Dodging", "Suppressed", "Surprised", "Poisoned"):
        await give(squad, "Falke", name)
    await squad.gm(command)
    assert list(conditions(squad, "Falke")) == ["Poisoned"]
    await squad.gm("undo")
    assert len(conditions(squad, "Falke")) == 8


async def test_attacking_while_bleeding_only_reminds(range_):
    await range_.gm("gm set", target="Falke", bleed="bleed")
    await fire(range_, 9)
    assert says(range_.card, "bleed") and range_.stored("Falke", "hp", "bleed") == (34, "bleed")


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


@pytest.mark.parametrize("name", ["Falke", "Bob"])
async def test_a_counter_is_spent_and_refilled_by_its_kind_of_rest(squad, band, name):
    def left():
        return [counter["left"] for counter in squad.stored(name, "counters")]

    for refill in ("short", "long", "never"):
        await squad.gm("counter set", target=name, name=f"{refill} uses", max=3, refill=refill)
        await squad.gm("counter use", target=name, name=f"{refill} uses", count=2)
    assert refused(await squad.gm("counter use", target=name, name="short uses", count=2))
    assert (await squad.ana("counter use", target=name, name="short uses")).refuses("not your character")
    await squad.gm("rest sleepless")
    assert left() == [1, 1, 1]
    await squad.gm("rest short")
    assert left() == [3, 1, 1]
    await squad.gm("counter use", target=name, name="SHORT USES")
    assert left() == [2, 1, 1] and "never uses" in await squad.sam("sheet", target=name)
    await squad.gm("rest long")
    assert left() == [3, 3, 1]
    await squad.gm("counter remove", target=name, name="long uses")
    assert left() == [3, 1]


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_weapons_and_counters_come_back_from_an_export(range_, format_):
    await arm(range_, "=M4", "2d4+1 acid + 1d4 force", magazine=5, spares=1, to_hit=0, misfire=2, crit=19)
    await arm(range_, "Frag", "2d8 force", blast=True, magazine=2)
    await range_.gm("character edit", target="Falke", ac=15, dex_save=0, dr_types="piercing slashing")
    await range_.gm("counter set", target="Falke", name="Action Surge", max=2, refill="short")
    await range_.gm("counter use", target="Falke", name="Action Surge")
    await fire(range_, 3, weapon="=M4", mode="burst")
    await range_.gm("weapon reload", target="Falke", name="=M4")
    await fire(range_, 2, 3, weapon="=M4", mode="auto")
    before = await exported(range_)
    await export_and_import(range_, format_)
    assert await exported(range_) == before and before["Falke"]["weapons"][1]["loaded"] == 1
    assert before["Falke"]["counters"] == [{"name": "Action Surge", "max": 2, "left": 1, "refill": "short"}]
    await range_.gm("weapon reload", target="Falke", name="=M4")
    assert loaded(range_, "=M4") == 2
