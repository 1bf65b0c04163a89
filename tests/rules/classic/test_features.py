"""Expected numbers are from the classes' tables in the two SRDs."""

import pytest

from rules.classic.actions import Cast
from rules.core import doing
from rules.core.actions import Edit, SetCounter, StartTurn, UseCounter
from rules.core.attacks import Attack
from rules.core.refusal import Refused
from rules.fifth.actions import DeathSave, Save, UseFeature
from tests.rules.heroes import cast, having, hero, monster, names_on, sturdy, uses
from tests.rules.play import Highest, heal, hit, lost, play, play_on, report_of, rest


def swing(attacker, *faces, target=None, extras=(), **options):
    action = doing.prepared(attacker, Attack(weapon="", extras=extras))
    target = target or sturdy(edition=attacker.edition)
    return play_on([target], action, *faces, actor=attacker, edition=attacker.edition, **options)


def offers(report):
    return {response.name: response.key for response in report.responses if not response.gm_only}


@pytest.mark.parametrize(
    ("edition", "class_", "expected"),
    [
        ("2024", "Barbarian 6", {"Rage": 4}),
        ("2014", "Barbarian 20", {"Relentless Rage": 20}),
        ("2024", "Fighter 13", {"Second Wind": 4, "Action Surge": 1, "Indomitable": 2}),
        ("2014", "Fighter 17", {"Second Wind": 1, "Action Surge": 2, "Indomitable": 3}),
        ("2024", "Paladin 3", {"Lay on Hands": 15, "Divine Smite": 1, "Channel Divinity": 2}),
        ("2014", "Cleric 6 / Monk 2", {"Channel Divinity": 2, "Ki": 2}),
        ("2024", "Druid 6 / Sorcerer 2", {"Wild Shape": 3, "Sorcery Points": 2, "Innate Sorcery": 2}),
        ("2024", "Bard 1", {"Bardic Inspiration": 3}),
        ("2024", "Wizard 9", {"Arcane Recovery": 1}),
    ],
)
def test_counters_follow_from_class_and_level(edition, class_, expected):
    assert uses(hero(class_, edition, cha=16)) == expected


def test_a_new_level_keeps_what_was_spent_and_a_maximum_that_was_set():
    fighter = play(hero("Fighter 3"), heal(source="second_wind"), 1)
    assert uses(play(fighter, Edit(numbers={"level": 4})))["Second Wind"] == 2
    own = play(fighter, SetCounter(name="Second Wind", max=7))
    assert uses(play(own, Edit(numbers={"level": 4})))["Second Wind"] == 7


def test_a_short_rest_gives_back_one_rage_in_2024_and_none_in_2014():
    for edition, left in (("2024", 1), ("2014", 0)):
        spent = hero("Barbarian", edition).but(counters=[hero("Barbarian", edition).counters[0].but(left=0)])
        assert uses(play(spent, rest("short"), edition=edition)) == {"Rage": left}


def test_rage_adds_damage_resists_weapons_and_forbids_spells():
    raging = play(hero("Barbarian 9", str=16, weapons="Greataxe"), UseCounter(name="rage"))
    assert uses(raging) == {"Rage": 3}
    assert swing(raging, 15, 5).sheets[0].hp == 100 - 5 - 3 - 3
    assert (lost(raging, hit("9 piercing")), lost(raging, hit("9 fire"))) == (4, 9)
    assert "passes" in report_of(raging, Save(ability="str", dc=20), 2, 15).headline
    with pytest.raises(Refused, match="Rage"):
        doing.prepared(raging, Cast(spell="Light"))
    assert "Rage" not in names_on(play(raging, hit(f"{raging.hp} fire")))


def test_reckless_attack_gives_advantage_both_ways_until_the_next_turn():
    played = swing(hero("Barbarian 2", str=13, weapons="Greataxe"), 2, 15, 4, extras=("reckless",), in_fight=True)
    assert played.sheets[0].hp == 95
    assert lost(played.actor, Attack(weapon=""), 2, 15, actor=sturdy()) == 1
    assert not play(played.actor, StartTurn()).conditions


def test_danger_sense_and_evasion():
    assert "passes" in report_of(hero("Barbarian 2"), Save(ability="dex", dc=15), 2, 15).headline
    rogue, blast = hero("Rogue 7"), hit(21, save="dex", dc=15)
    assert (lost(rogue, blast, 20), lost(rogue, blast, 2), lost(hero("Rogue 6"), blast, 20)) == (0, 10, 10)


@pytest.mark.parametrize(("class_", "count"), [("Fighter 5", 2), ("Fighter 11", 3), ("Fighter 20", 4), ("Monk 20", 2)])
def test_extra_attack(class_, count):
    attacker = hero(class_)
    assert len(doing.strikes(attacker, doing.prepared(attacker, Attack(weapon="", extras=("Extra Attack",))))) == count


def test_sneak_attack_is_doubled_by_a_critical_hit_and_needs_the_right_weapon():
    dice = Highest()
    swing(hero("Rogue 5", weapons="Rapier"), extras=("sneak",), chance=dice)
    assert sorted(dice.sides) == [*[6] * 6, 8, 8, 20]
    with pytest.raises(Refused, match="finesse"):
        swing(hero("Rogue 5", weapons="Mace"), extras=("sneak",))
    with pytest.raises(Refused, match="has no Sneak Attack"):
        swing(hero(weapons="Rapier"), extras=("sneak",))
    assert swing(hero(weapons="Rapier"), 15, 1, 6, extras=("1d6 fire",)).sheets[0].hp == 93


def test_divine_smite_is_paid_only_on_a_hit_and_is_free_once_in_2024():
    paladin = hero("Paladin 5", weapons="Mace")
    assert swing(paladin, 2, extras=("smite",)).actor == paladin
    first = swing(paladin, 15, 1, 2, 3, extras=("smite",))
    assert (first.sheets[0].hp, first.actor.slots, uses(first.actor)["Divine Smite"]) == (94, {1: 4, 2: 2}, 0)
    assert swing(first.actor, 15, 1, 2, 3, extras=("smite",)).actor.slots == {1: 3, 2: 2}


def test_divine_smite_in_2014_stops_at_five_dice_and_has_one_more_for_the_undead():
    paladin, zombie = hero("Paladin 17", "2014", weapons="Mace"), monster("Zombie", "2014")
    played = swing(paladin, 15, *[1] * 8, target=zombie, extras=("Divine Smite 5",))
    # The eighth die is Improved Divine Smite's.
    assert (zombie.hp - played.sheets[0].hp, played.actor.slots[5]) == (8, 0)


def test_second_wind_and_lay_on_hands():
    healed = play(hero("Fighter 4", hp=1), heal(source="Second Wind"), 6)
    assert (healed.hp, uses(healed)["Second Wind"]) == (11, 2)
    played = play_on([sturdy(hp=97)], heal(source="lay_on_hands"), actor=hero("Paladin 2"))
    assert (played.sheets[0].hp, uses(played.actor)["Lay on Hands"]) == (100, 7)
    with pytest.raises(Refused, match="only 7"):
        play(sturdy(hp=1), heal(8, "lay_on_hands"), actor=played.actor)


def test_relentless_endurance_needs_only_its_counter_and_fails_against_massive_damage():
    orc = play(sturdy(hp=5), SetCounter(name="Relentless Endurance", max=1))
    spared = play(orc, hit(50))
    assert (spared.hp, play(spared, hit(1)).hp, play(orc, hit(105)).dead) == (1, 0, True)


def test_shield_turns_a_hit_into_a_miss_and_spends_a_slot_and_the_reaction():
    wizard, punch = hero("Wizard 3", spells="Shield"), Attack(weapon="")
    key = offers(report_of(wizard, punch, 12, actor=sturdy()))["Shield"]
    shielded = play(wizard, punch, 12, actor=sturdy(), responses={key}, in_fight=True)
    assert (shielded.hp, shielded.slots[1], shielded.armor_class) == (wizard.hp, 3, 15)
    assert not offers(report_of(shielded, punch, 19, actor=sturdy()))
    assert offers(report_of(play(shielded, StartTurn()), punch, 12, actor=sturdy()))
    for unable in (wizard.but(slots={}), having(wizard, "Incapacitated")):
        assert not offers(report_of(unable, punch, 12, actor=sturdy()))


def test_shield_stops_magic_missile():
    wizard = hero("Wizard 3", spells="Shield")
    key = offers(cast(wizard, "Magic Missile", wizard, 2).reports[0])["Shield"]
    assert cast(wizard, "Magic Missile", wizard, responses={key}).sheets[0].hp == wizard.hp


def test_uncanny_dodge_halves_one_hit():
    rogue, axe = hero("Rogue 5"), hero(str=13, weapons="Greataxe")
    key = offers(swing(axe, 15, 8, target=rogue).reports[0])["Uncanny Dodge"]
    assert swing(axe, 15, 8, target=rogue, responses={key}).sheets[0].hp == rogue.hp - 4


@pytest.mark.parametrize(("edition", "verb"), [("2024", "passes"), ("2014", "fails")])
def test_indomitable_rolls_again_and_adds_the_level_in_2024(edition, verb):
    fighter, save = hero("Fighter 9", edition), Save(ability="wis", dc=15)
    key = offers(report_of(fighter, save, 2, edition=edition))["Indomitable"]
    played = play_on([fighter], save, 2, 6, responses={key}, edition=edition)
    assert verb in played.reports[0].headline and uses(played.sheets[0])["Indomitable"] == 0


def test_bardic_inspiration_adds_its_die_to_a_failed_roll_once():
    given = play_on([sturdy(name="Tor")], UseFeature(name="Bardic Inspiration"), actor=hero("Bard 5", cha=16))
    assert uses(given.actor) == {"Bardic Inspiration": 2}
    dying = given.sheets[0].but(hp=0, state="dying")
    key = offers(report_of(dying, DeathSave(), 3))["Bardic Inspiration"]
    saved = play(dying, DeathSave(), 3, 7, responses={key})
    assert (saved.successes, saved.conditions) == (1, ())
    key = offers(swing(given.sheets[0], 4).reports[0])["Bardic Inspiration"]
    hit_after_all = swing(given.sheets[0], 4, 8, responses={key})
    assert (hit_after_all.sheets[0].hp, hit_after_all.actor.conditions) == (99, ())


def test_legendary_resistance_passes_a_failed_save():
    dragon, caster = monster("Adult Red Dragon"), hero("Wizard 9", int=20)
    key = offers(cast(caster, "Hold Monster", dragon, 2).reports[0])["Legendary Resistance"]
    (after,) = cast(caster, "Hold Monster", dragon, 2, responses={key}).sheets
    assert (after.conditions, uses(after)["Legendary Resistance"]) == ((), 2)


@pytest.mark.parametrize(("edition", "hp", "state"), [("2024", 1, "conscious"), ("2014", 0, "stable")])
def test_a_killing_blow_in_melee_can_knock_out_instead(edition, hp, state):
    rat, axe = monster("Rat", edition), hero(edition=edition, str=13, weapons="Greataxe")
    key = offers(swing(axe, 15, 9, target=rat).reports[0])["Knock out"]
    (spared,) = swing(axe, 15, 9, *[1] * (not hp), target=rat, responses={key}).sheets
    assert (spared.hp, spared.state, spared.awake) == (hp, state, False)
    assert not offers(swing(hero(edition=edition, weapons="Shortbow"), 15, 6, target=rat).reports[0])


def test_a_troll_can_be_knocked_out_only_where_that_spares_it():
    troll, axe = monster("Troll", hp=1), hero(str=13, weapons="Greataxe")
    key = offers(swing(axe, 15, 9, target=troll).reports[0])["Knock out"]
    (spared,) = swing(axe, 15, 9, target=troll, responses={key}).sheets
    assert (spared.hp, spared.awake) == (1, False)
    older = swing(hero(edition="2014", weapons="Greataxe"), 15, 9, target=monster("Troll", "2014", hp=1))
    assert older.sheets[0].state == "stable" and not offers(older.reports[0])
