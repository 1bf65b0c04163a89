"""Expected numbers are from the two SRDs' texts."""

import random

import pytest

from rules.classic.actions import Cast
from rules.classic.heroes.hero import Hero
from rules.classic.magic import preparing, transmuting
from rules.classic.spells import tables
from rules.core import doing, export
from rules.core.actions import Correct, EndCast, EndTurn, StartTurn
from rules.core.attacks import Attack
from rules.core.refusal import Refused
from rules.core.rolling.d20 import ADVANTAGE, D20Test
from rules.fifth.actions import DeathSave, Save
from tests.rules.heroes import EDITIONS, cast, having, hero, monster, names_on, sturdy, uses
from tests.rules.play import Highest, hit, lost, play, play_on, rest


def wizard(edition="2024", level=9, **options):
    """INT 18. At level 9 the DC is 16, and the attack bonus is +8."""
    return hero("Wizard", edition, level=level, int=18, **{"name": "Ivy", **options})


def cleric(edition="2024", level=9, **options):
    return hero("Cleric", edition, level=level, wis=16, **{"name": "Ivy", **options})


def dummy(edition="2024", **options):
    return sturdy(edition=edition, max_hp=500, **options)


def sides_rolled(caster, spell, slot=None, target=None, **how):
    dice = Highest()
    cast(caster, spell, target or dummy(caster.edition, hp=1), slot=slot, chance=dice, **how)
    return dice.sides


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_spell_can_be_cast_at_every_level_and_spends_its_slot(edition):
    caster, chance = wizard(edition, 20, weapons="Dagger"), random.Random(1)
    targets = [dummy(edition, hp=40), monster("Ogre", edition)]
    for spell in tables.of(edition).values():
        for slot in {spell.level, 9} if spell.level else [None]:
            reached = targets[:1] if spell.leaps else targets
            if spell.revives:
                reached = [target.but(hp=0, state="dead") for target in targets]
            played = cast(caster, spell.name, reached, slot=slot, chance=chance, in_fight=True)
            spent = {level for level, count in caster.slots.items() if played.actor.slots[level] == count - 1}
            assert spent == ({slot} if slot else set()), spell.name
            concentrates = spell.concentration and (spell.name, slot) != ("Bestow Curse", 9)
            assert ("Concentration" in names_on(played.actor)) == concentrates, spell.name
            assert spell.name in played.actor.spells
            assert export.imported(Hero, export.exported(played.actor)) == export.packed(played.actor)
            for sheet in played.sheets:
                for action in (StartTurn(), EndTurn()):
                    sheet = play(sheet, action, chance=chance, edition=edition)
            if spell.again and spell.level and not spell.again_by_itself:
                again = cast(played.actor, spell.name, targets, chance=chance)
                assert again.actor.slots == played.actor.slots, spell.name


def test_a_fireball_is_rolled_once_and_halved_for_those_who_save():
    played = cast(wizard(), "fireball", [dummy(), dummy()], *[3] * 7, 4, 15, 16)
    assert [500 - sheet.hp for sheet in played.sheets] == [25, 12]
    assert played.actor.slots[3] == 2


@pytest.mark.parametrize(
    ("edition", "spell", "slot", "sides"),
    [
        ("2024", "Cure Wounds", 1, [8] * 2),
        ("2024", "Cure Wounds", 3, [8] * 6),
        ("2014", "Cure Wounds", 3, [8] * 3),
        ("2024", "Inflict Wounds", 1, [10, 10, 20]),
        ("2014", "Inflict Wounds", 1, [20, *[10] * 6]),
        ("2024", "Fireball", 5, [*[6] * 10, 20]),
        ("2024", "Spiritual Weapon", 3, [20, *[8] * 4]),
        ("2014", "Spiritual Weapon", 3, [20, 8, 8]),
        ("2014", "Spiritual Weapon", 4, [20, *[8] * 4]),
        ("2024", "Flame Strike", 5, [*[6] * 10, 20]),
        ("2024", "Melf's Acid Arrow", 2, [20, *[4] * 8]),
    ],
)
def test_the_dice_follow_the_edition_and_the_slot(edition, spell, slot, sides):
    """Every attack roll is a 20 here, which doubles its dice."""
    assert sides_rolled(cleric(edition), spell, slot) == sides


@pytest.mark.parametrize(("level", "dice"), [(4, 1), (5, 2), (11, 3), (17, 4)])
def test_a_cantrip_grows_with_its_caster(level, dice):
    assert sides_rolled(cleric(level=level), "Sacred Flame") == [*[8] * dice, 20]
    warlock = hero("Warlock", level=level)
    assert max(len(doing.strikes(warlock, doing.prepared(warlock, Cast(spell="Eldritch Blast")))), 1) == dice


@pytest.mark.parametrize(("edition", "hp", "state"), [("2024", 0, "dying"), ("2014", 1, "conscious")])
def test_harm_never_drains_the_last_point_of_a_maximum(edition, hp, state):
    victim = sturdy(edition=edition, max_hp=26)
    (sheet,) = cast(cleric(edition), "Harm", victim, *[3] * 14, 1, slot=0).sheets
    assert (sheet.hp, sheet.max_hp, sheet.state) == (hp, 1, state)


def test_faerie_fire_takes_away_what_being_invisible_gives():
    lit = having(sturdy(), "Invisible", "Faerie Fire")
    assert [(one.cause, one.edge) for one in lit.modifiers(D20Test.ATTACKED)] == [("Faerie Fire", ADVANTAGE)]
    assert not lit.modifiers(D20Test.ATTACK)


@pytest.mark.parametrize(("edition", "open_to_them"), [("2024", ["Shield"]), ("2014", [])])
def test_the_surprised_have_no_reaction_in_2014(edition, open_to_them):
    surprised = having(wizard(edition, spells="Shield"), "Surprised")
    (hit,) = play_on([surprised], Attack(weapon="Club"), 10, 1, actor=sturdy(weapons="Club"), edition=edition).reports
    assert [response.name for response in hit.responses] == open_to_them


def test_a_healing_spell_is_named_once_in_its_heading():
    (report,) = cast(cleric(), "Healing Word", dummy(hp=0), 2, 3).reports
    assert report.title.count("Healing Word") == 1


def test_healing_adds_the_modifier_and_wakes():
    (sheet,) = cast(cleric(), "Healing Word", dummy(hp=0), 2, 3).sheets
    assert (sheet.hp, sheet.state) == (8, "conscious")
    zombie = monster("Zombie", "2014", hp=1)
    assert cast(cleric("2014"), "Cure Wounds", zombie, 8).sheets[0].hp == 1


def test_the_lowest_slot_that_will_do_is_spent_and_a_refusal_says_why():
    tired = wizard().but(slots={1: 0, 2: 0, 3: 1, 4: 0, 5: 1})
    assert cast(tired, "Mage Armor", dummy()).actor.slots[3] == 0
    assert cast(tired, "Mage Armor", dummy(), slot=0).actor.slots == tired.slots
    for spell, slot, why in [
        ("Fireball", 2, "too low"),
        ("Fireball", 4, "no level 4 slot left.*3 or 5"),
        ("Disintegrate", None, "no slot of level 6 or higher"),
        ("Fire Bolt", 1, "cantrip"),
        ("Firebal", None, "Did you mean Fireball"),
    ]:
        with pytest.raises(Refused, match=why):
            cast(tired, spell, dummy(), slot=slot)


def test_a_pact_slot_casts_at_its_own_level():
    warlock = hero("Warlock", level=5, cha=16)
    assert sides_rolled(warlock, "Hellish Rebuke") == [*[10] * 4, 20]
    assert cast(warlock, "Hex", dummy()).actor.pact_slots == 1


def test_hold_person_works_on_humanoids_until_a_later_save_is_passed():
    held, ogre = cast(wizard(), "Hold Person", [dummy(), monster("Ogre")], 15).sheets
    assert names_on(held) == {"Paralyzed"} and not ogre.conditions
    assert names_on(play(held, EndTurn(), 15)) == {"Paralyzed"}
    assert not play(held, EndTurn(), 16).conditions


def test_sleep_in_2014_spends_its_dice_on_the_weakest_first():
    targets = [dummy("2014", name=name, hp=hp) for name, hp in (("A", 12), ("B", 5), ("C", 7))]
    targets.append(monster("Skeleton", "2014", hp=1))
    sheets = cast(wizard("2014"), "Sleep", targets, 4, 4, 4, 4, 7).sheets
    assert ["Unconscious" in names_on(sheet) for sheet in sheets] == [False, True, True, False]
    assert "Unconscious" not in names_on(play(sheets[1], hit(1), edition="2014"))


def test_sleep_in_2024_takes_two_failed_saves():
    (drowsy,) = cast(wizard(), "Sleep", dummy(), 2).sheets
    assert names_on(drowsy) == {"Incapacitated"}
    assert names_on(play(drowsy, EndTurn(), 2)) == {"Unconscious", "Prone"}


def test_flesh_to_stone_counts_three_saves():
    (sheet,) = cast(wizard(level=11), "Flesh to Stone", dummy(), 2).sheets
    for face in (2, 20, 2, 20):
        sheet = play(sheet, EndTurn(), face)
        assert names_on(sheet) == {"Restrained"}
    assert names_on(play(sheet, EndTurn(), 2)) == {"Petrified"}
    assert not play(sheet, EndTurn(), 20).conditions


def test_acid_arrow_burns_again_at_the_end_of_the_targets_turn_and_half_on_a_miss():
    (burnt,) = cast(wizard(), "Acid Arrow", dummy(), 10, 1, 1, 1, 1).sheets
    assert lost(burnt, EndTurn(), 3, 4) == 7
    (missed,) = cast(wizard(), "Acid Arrow", dummy(ac=30), 10, 2, 2, 2, 3).sheets
    assert (missed.hp, missed.conditions) == (496, ())


def test_aid_raises_the_maximum_and_the_hit_points_once():
    (aided,) = cast(cleric(), "Aid", dummy(hp=0), slot=3).sheets
    assert (aided.hp, aided.max_hp) == (10, 510)
    assert cast(cleric(), "Aid", aided).sheets[0].max_hp == 510
    assert play(aided, rest("long")).max_hp == 500


@pytest.mark.parametrize(
    ("edition", "spell", "ac"),
    [
        ("2024", "Mage Armor", 15),
        ("2024", "Shield of Faith", 14),
        ("2024", "Haste", 14),
        ("2024", "Barkskin", 17),
        ("2014", "Barkskin", 16),
    ],
)
def test_a_spell_changes_the_ac_that_is_in_force(edition, spell, ac):
    (sheet,) = cast(wizard(edition), spell, dummy(edition, dex=14)).sheets
    assert sheet.armor_class == export.exported(sheet)["ac"] == ac
    assert export.imported(Hero, export.exported(sheet)).but(conditions=()).armor_class == 12


def test_bless_and_bane_roll_a_d4_on_attacks_saves_and_death_saves():
    (blessed,) = cast(cleric(), "Bless", dummy()).sheets
    assert "passes" in play_on([blessed], Save(ability="wis", dc=12), 9, 3).reports[0].headline
    assert "fails" in play_on([having(dummy(), "Bane")], Save(ability="wis", dc=12), 14, 3).reports[0].headline
    assert play(blessed.but(hp=0, state="dying"), DeathSave(), 8, 2).successes == 1
    assert lost(dummy(ac=14), Attack(weapon="Unarmed"), 9, 3, actor=blessed) == 1


def test_guiding_bolt_gives_one_attack_advantage():
    (lit,) = cast(cleric(), "Guiding Bolt", dummy(), 15, 1, 1, 1, 1).sheets
    after = play(lit, Attack(weapon="Unarmed"), 2, 15, actor=sturdy())
    assert (lit.hp - after.hp, after.conditions) == (1, ())


def test_a_mark_adds_its_die_only_for_its_caster():
    played = cast(hero("Ranger", level=3, weapons="Shortbow"), "Hunter's Mark", dummy())
    (marked,), shot = played.sheets, Attack(weapon="Shortbow")
    assert lost(marked, shot, 15, 2, 5, actor=played.actor) == 7
    assert lost(marked, shot, 15, 2, actor=hero(weapons="Shortbow")) == 2


def test_death_ward_leaves_one_hit_point_once():
    (warded,) = cast(cleric(), "Death Ward", dummy(hp=5)).sheets
    spared = play(warded, hit(900))
    assert (spared.hp, spared.conditions) == (1, ())
    assert cast(wizard(level=17), "Power Word Kill", warded).sheets[0].hp == 5
    assert cast(wizard(level=17), "Power Word Kill", spared).sheets[0].dead


def test_protection_resists_the_chosen_type_and_stoneskin_follows_the_edition():
    (warded,) = cast(wizard(), "Protection from Energy", dummy(), choice="fire").sheets
    assert (lost(warded, hit("9 fire")), lost(warded, hit("9 cold"))) == (4, 9)
    for edition, magical in (("2024", 4), ("2014", 9)):
        (stony,) = cast(wizard(edition), "Stoneskin", dummy(edition)).sheets
        assert lost(stony, hit("9 slashing"), edition=edition) == 4
        assert lost(stony, hit("9 slashing", qualities=("magical",)), edition=edition) == magical


def test_haste_ends_in_a_lost_turn():
    (hasted,) = cast(wizard(), "Haste", dummy()).sheets
    tired = play(hasted, EndCast(cast=hasted.conditions[0].cast), in_fight=True)
    assert tired.incapacity and not play(tired, EndTurn()).incapacity


def test_revivify_and_the_restorations():
    dead = dummy().but(hp=0, state="dead")
    assert cast(cleric(), "Revivify", dead).sheets[0].hp == 1
    sick = having(dummy(), "Poisoned", "Deafened")
    assert names_on(cast(cleric(), "Lesser Restoration", sick, choice="poisoned").sheets[0]) == {"Deafened"}
    assert len(cast(cleric(), "Lesser Restoration", sick).sheets[0].conditions) == 1
    assert cast(cleric(), "Greater Restoration", dummy().but(exhaustion=2)).sheets[0].exhaustion == 1


def test_mass_heal_shares_700_and_harm_in_2014_leaves_one():
    assert [one.hp for one in cast(cleric(level=17), "Mass Heal", [dummy(hp=1)] * 2).sheets] == [500, 202]
    assert cast(cleric("2014", 11), "Harm", dummy("2014", hp=9), *[6] * 14, 2).sheets[0].hp == 1


def test_vampiric_touch_feeds_its_caster_half():
    assert cast(wizard(hp=1), "Vampiric Touch", dummy(), 15, 3, 3, 3).actor.hp == 5


def test_sorcerous_burst_explodes_and_chromatic_orb_leaps_on_matching_dice():
    sorcerer = hero("Sorcerer", cha=14)
    assert cast(sorcerer, "Sorcerous Burst", dummy(), 15, 8, 8, 8).sheets[0].hp == 500 - 24
    sheets = cast(sorcerer, "Chromatic Orb", [dummy()] * 2, 15, 2, 2, 5, 15, 1, 2, 3).sheets
    assert [500 - sheet.hp for sheet in sheets] == [9, 6]
    with pytest.raises(Refused, match="does not leap"):
        cast(sorcerer, "Chromatic Orb", [dummy()] * 2, 15, 1, 2, 3)


def test_ice_knife_bursts_on_a_miss_and_true_strike_uses_the_weapon():
    sheets = cast(wizard(), "Ice Knife", [dummy(ac=30), dummy()], 2, 3, 4, 2, 20).sheets
    assert [500 - sheet.hp for sheet in sheets] == [7, 0]
    assert cast(wizard(weapons="Dagger"), "True Strike", dummy(), 2, 3, 5).sheets[0].hp == 500 - 3 - 4 - 5


def test_invisibility_ends_when_its_bearer_attacks():
    (hidden,) = cast(wizard(), "Invisibility", dummy()).sheets
    assert not play_on([dummy(ac=30)], Attack(weapon="Unarmed"), 2, 3, actor=hidden).actor.conditions


def test_a_spell_that_lasts_strikes_again_at_its_first_level():
    caster = cast(cleric(), "Spirit Guardians", dummy(), *[1] * 4, 2, slot=4, choice="necrotic").actor
    assert [one.name for one in preparing.sustained(caster)] == ["Spirit Guardians"]
    again = cast(caster, "Spirit Guardians", dummy(resist=("necrotic",)), *[2] * 4, 2)
    assert (again.sheets[0].hp, again.actor) == (496, caster)


def test_a_spell_of_ones_own_is_described_once():
    lance = {"level": 2, "damage": "3d6 cold", "save": "con", "half": True, "concentration": True}
    first = cast(wizard(), "Frost Lance", dummy(), 1, 2, 3, 20, described=lance)
    assert (first.sheets[0].hp, first.actor.slots[2]) == (497, 2) and first.actor.sustains
    assert cast(first.actor, "frost lance", dummy(), 1, 2, 3, 2).sheets[0].hp == 494


def test_other_dice_for_a_known_spell_are_remembered_but_a_total_is_not():
    warlock = hero("Warlock", cha=16)
    warlock = cast(warlock, "Eldritch Blast", dummy(), 15, 5, described={"damage": "1d10+3"}).actor
    assert cast(warlock, "Eldritch Blast", dummy(), 15, 5).sheets[0].hp == 492
    after = cast(wizard(), "Fireball", dummy(), 2, described={"damage": "28"})
    assert (after.sheets[0].hp, after.actor.described) == (472, {})


def test_a_monster_casts_with_its_uses_or_its_slots():
    mage = monster("Mage")
    assert sides_rolled(mage, "Fireball") == [*[6] * 9, 20]
    for _ in range(2):
        mage = cast(mage, "Fireball", dummy(), chance=Highest()).actor
    with pytest.raises(Refused, match="no use of Fireball left"):
        cast(mage, "Fireball", dummy())
    assert uses(cast(mage, "Hold Person", dummy(), 20).actor) == uses(mage)
    assert cast(monster("Mage", "2014"), "Fireball", dummy("2014"), chance=Highest()).actor.slots[3] == 2


def concentrating(edition="2024", **options):
    return cast(wizard(edition, max_hp=500, **options), "Haste", dummy(edition)).actor


@pytest.mark.parametrize(
    ("edition", "damage", "dc"), [("2024", 1, 10), ("2024", 23, 11), ("2024", 90, 30), ("2014", 90, 45)]
)
def test_concentration_is_a_con_save_at_10_or_half(edition, damage, dc):
    caster = concentrating(edition).but(save_bonuses={"con": dc - 10})
    assert play(caster, hit(damage), 10, edition=edition).sustains
    assert not play(caster, hit(damage), 9, edition=edition).sustains


def test_temporary_hp_count_for_concentration_and_no_damage_needs_no_save():
    assert not play(concentrating().but(temp_hp=30), hit(24), 11).sustains
    assert play(concentrating().but(immune=("fire",)), hit("9 fire")).sustains
    marking = cast(wizard(), "Hunter's Mark", dummy()).actor.but(temp_hp=30)
    assert play(marking, Correct(tracks={"temp_hp": 0})).sustains


def test_concentration_ends_with_no_save_at_0_hp_or_when_incapacitated_or_out_of_time():
    caster = concentrating()
    assert not play(caster, hit(500)).sustains
    assert not cast(wizard(), "Hold Person", caster, 2).sheets[0].sustains
    for _ in range(10):
        assert caster.sustains
        caster = play(caster, EndTurn())
    assert not caster.sustains


def test_a_second_such_spell_takes_the_place_of_the_first():
    caster = cast(concentrating(), "Fly", dummy()).actor
    assert export.exported(caster)["concentration"] == "Fly" and len(caster.conditions) == 1


@pytest.mark.parametrize("edition", EDITIONS)
def test_another_damage_type_changes_nothing_else_of_any_spell(edition):
    for spell in tables.of(edition).values():
        assert transmuting.changed(spell, "fire as fire").model_dump() == spell.model_dump(), spell.name
