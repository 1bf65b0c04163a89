"""Monsters in play. The numbers of bundled monsters are those that the SRDs print."""

import pytest

from rules import games
from rules.classic.readers import stat_blocks
from rules.core import describing, doing, export, offering
from rules.core.actions import AddCondition, EndTurn, LeaveFight, RemoveCondition, StartTurn
from rules.core.attacks import Attack
from rules.core.house import House
from rules.core.refusal import Unable
from tests.rules.heroes import EDITIONS, sturdy
from tests.rules.play import hit, lost, play, play_on, report_of, rest
from tests.rules.stat_blocks import OLD_LAYOUT, attack, block


def bundled(kind, edition="2024"):
    return games.bestiary().find(kind, House(edition=edition)).sheet


def pasted(*lines, **options):
    return stat_blocks.read_all(block(*lines, **options))[0].monster


def use(monster, name, target, *faces, **options):
    played = play_on([target], Attack(weapon=name, **options), *faces, actor=monster)
    return played.sheets[0], played.actor


def held(sheet):
    return [condition.name for condition in sheet.conditions]


@pytest.mark.parametrize(
    ("kind", "edition", "numbers"),
    [
        ("Ogre", "2024", (11, 68, "Greatclub · +6 to hit, 2d8+4 bludgeoning")),
        ("Ogre", "2014", (11, 59, "Greatclub · +6 to hit, 2d8+4 bludgeoning")),
        ("Goblin", "2024", (15, 7, "Scimitar · +4 to hit, 1d6+2 slashing")),
        ("Wolf", "2014", (13, 11, "Bite · +4 to hit, 2d4+2 piercing; STR DC 11, Prone")),
        ("Troll", "2014", (15, 84, "Multiattack · Bite, Claw, Claw")),
        ("Adult Red Dragon", "2024", (19, 256, "Multiattack · Rend, Rend, Rend")),
    ],
)
def test_a_bundled_monster_has_its_editions_numbers(kind, edition, numbers):
    monster = bundled(kind, edition)
    assert (monster.ac, monster.hp, next(iter(offering.suggestions(monster, "weapon").values()))) == numbers


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_bundled_monster_can_be_shown_exported_and_use_each_action(edition):
    kinds = games.bestiary().summaries(House(edition=edition))
    assert len(kinds) > 330
    target = sturdy(max_hp=999)
    for kind in kinds:
        monster = bundled(kind, edition)
        assert (
            describing.facts(monster, gm=True) and export.imported(type(monster), export.exported(monster)) == monster
        )
        for action in monster.actions:
            assert all(map(monster.repertoire.named, action.strikes))
            if action.activity:
                played = play_on([target], Attack(weapon=action.name), actor=monster, chance=Twelves())
                assert played.reports[0].title


class Twelves:
    faces = ()

    def randint(self, low, high):
        return min(12, high)


def test_a_hit_can_bring_a_save_against_more_damage():
    poison = "and the target must make a DC 12 Constitution saving throw, taking 7 (2d6) poison damage on a failed save"
    spider = pasted(attack("Bite", f"2 (1d4) piercing damage, {poison}, or half as much damage on a successful one"))
    assert use(spider, "Bite", sturdy(), 10, 3, 4, 5, 9)[0].hp == 100 - 3 - 9
    assert use(spider, "Bite", sturdy(), 10, 3, 4, 5, 10)[0].hp == 100 - 3 - 4


def test_a_critical_hit_does_not_double_damage_that_a_save_decides():
    bite = "1 piercing damage, and the target must succeed on a DC 30 Constitution saving throw or take 3 (1d6) poison"
    assert use(pasted(attack("Bite", f"{bite} damage")), "Bite", sturdy(), 20, 6, 1)[0].hp == 100 - 1 - 6


def test_a_ghouls_claws_paralyze_until_a_save_is_passed_and_spare_the_undead():
    ghoul = bundled("Ghoul", "2014")
    hero, _ = use(ghoul, "Claws", sturdy(), 15, 1, 1, 2)
    assert held(hero) == ["Paralyzed"] and held(play(hero, EndTurn(), 7)) == ["Paralyzed"]
    assert held(play(hero, EndTurn(), 8)) == [] == held(use(ghoul, "Claws", bundled("Zombie"), 15, 1, 1)[0])


def test_a_size_limit_spares_what_is_larger():
    wolf = bundled("Wolf")
    assert held(use(wolf, "Bite", sturdy(), 15, 1)[0]) == ["Prone"]
    assert held(use(wolf, "Bite", bundled("Ogre"), 15, 1)[0]) == []


def test_what_goes_with_a_grapple_ends_with_it():
    hero, _ = use(bundled("Crocodile", "2014"), "Bite", sturdy(), 15, 1)
    assert held(hero) == ["Grappled", "Restrained"] and held(play(hero, RemoveCondition(name="Grappled"))) == []


def test_a_second_failure_petrifies():
    hero, _ = use(bundled("Basilisk"), "Petrifying Gaze", sturdy(), 1)
    assert held(hero) == ["Restrained"] and held(play(hero, EndTurn(), 1)) == ["Petrified"]


def test_damage_follows_advantage_and_being_bloodied():
    goblin, swarm = bundled("Goblin Warrior"), bundled("Swarm of Rats")
    assert use(goblin, "Scimitar", sturdy(), 15, 3)[0].hp == 95
    assert use(goblin, "Scimitar", sturdy(), 15, 2, 3, 4, advantage="advantage")[0].hp == 91
    assert use(swarm, "Bites", sturdy(), 15, 4, 4)[0].hp == 92
    assert use(swarm.but(hp=7), "Bites", sturdy(), 15, 4)[0].hp == 96


def test_a_drain_lowers_the_maximum_until_a_long_rest_and_can_feed_the_drainer():
    hero, vampire = use(bundled("Vampire Spawn").but(hp=10), "Bite", sturdy(), 1, 2, 2, 2, 1)
    assert (hero.hp, hero.max_hp, vampire.hp) == (100 - 4 - 6, 94, 16)
    assert play(hero, rest("long")).max_hp == 100


def test_a_breath_is_spent_refused_and_recharged_by_a_d6():
    warden = stat_blocks.read_all(OLD_LAYOUT)[0].monster
    hero, warden = use(warden, "Bog Breath", sturdy(), 1, 2, 3, 5, 11)
    assert hero.hp == 95
    with pytest.raises(Unable, match=r"has not recharged.*/counter set name:Bog Breath max:1"):
        use(warden, "Bog Breath", hero)
    assert [play(warden, StartTurn(), face).repertoire.uses_left("Bog Breath") for face in (4, 5)] == [0, 1]
    assert not any(step.for_players for step in report_of(warden, StartTurn(), 5).steps)


def test_uses_a_day_come_back_only_with_a_long_rest():
    howler = pasted("Actions", "Howl (1/Day). Each creature must succeed on a DC 9 Wisdom saving throw or be deafened.")
    _, howler = use(howler, "Howl", sturdy(), 1)
    after = [play(howler, action) for action in (StartTurn(), rest("short"), rest("long"))]
    assert [one.repertoire.uses_left("Howl") for one in after] == [0, 0, 1]


def test_legendary_actions_cost_what_they_say_and_come_back_with_its_turn():
    _, dragon = use(bundled("Adult Red Dragon", "2014"), "Wing Attack", sturdy(), 1, 1, 1)
    assert list(offering.attack_options(dragon, "legendary")) == ["Tail Attack", "Detect"]
    with pytest.raises(Unable, match="too few legendary actions"):
        use(dragon, "Wing Attack", sturdy())
    assert play(dragon, StartTurn()).repertoire.uses_left("Legendary Actions") == 3


def test_the_two_breaths_of_a_metallic_dragon_share_one_recharge():
    _, dragon = use(bundled("Young Brass Dragon", "2014"), "Sleep Breath", sturdy(), 20)
    assert not doing.ready_for(dragon, Attack(weapon="Fire Breath"))


def test_magic_resistance_gives_advantage_only_against_magic():
    golem = pasted("Magic Resistance. It has advantage on saving throws against spells.")
    assert lost(golem, hit("10 fire", save="dex", dc=15, qualities=("magical",)), 2, 15) == 5
    assert lost(golem, hit("10 fire", save="dex", dc=15), 2) == 10


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_troll_gets_up_again_unless_it_was_burned(edition):
    troll, regained = bundled("Troll", edition), {"2024": 15, "2014": 10}[edition]
    down = play(troll, hit("500 slashing"))
    assert not down.dead and play(down, StartTurn()).hp == regained
    burned = play(down, hit("1 fire"))
    assert not burned.dead and play(burned, StartTurn()).dead and play(burned, LeaveFight()).dead
    singed = play(play(troll, hit("40 acid")), StartTurn())
    assert (singed.hp, play(singed, StartTurn()).hp) == (troll.hp - 40, troll.hp - 40 + regained)


def test_other_regeneration_does_not_work_at_zero():
    assert play(bundled("Oni"), hit("500 force")).dead


def test_undead_fortitude_is_a_save_against_five_more_than_the_damage():
    zombie = bundled("Zombie").but(hp=5)
    assert [play(zombie, hit("8 slashing"), face).hp for face in (9, 10)] == [0, 1]
    assert play(zombie, hit("8 radiant")).dead and play(zombie, hit("8 slashing", crit=True)).dead


def test_a_condition_that_an_enemy_is_immune_to_is_not_refused_in_words_that_players_could_read():
    report = report_of(bundled("Zombie"), AddCondition(name="Poisoned"))
    assert "immune" in report.headline and "immune" not in report.for_players
