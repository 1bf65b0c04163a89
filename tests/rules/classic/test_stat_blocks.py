"""The reader of stat blocks."""

import random
import textwrap
import time
from contextlib import suppress

import pytest

from rules.classic.readers import stat_blocks
from rules.core import describing, offering
from rules.core.refusal import Refused
from tests.rules.stat_blocks import FORMS, LEGENDARY, OLD_LAYOUT, attack, block


def read(text):
    (one,) = stat_blocks.read_all(text)
    return one.monster


def action(*lines, name="Bite"):
    return read(block("Actions", *lines)).repertoire.named(name)


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_one_stat_block_gives_the_same_monster(form):
    monster = read(FORMS[form])
    assert (monster.kind, monster.build, monster.ac, monster.hp) == ("Marsh Warden", ("large", "fey"), 15, 68)
    assert list(monster.scores.values()) == [18, 9, 16, 8, 14, 11]
    assert [monster.save_bonus(ability) for ability in monster.scores] == [4, -1, 5, -1, 4, 0]
    assert (monster.cr, monster.initiative_bonus, monster.skill_bonus("perception")) == ("4", -1, 4)
    assert (monster.vulnerable, monster.resist, set(monster.immune)) == (("fire",), ("cold",), {"poison", "poisoned"})
    assert (monster.traits, monster.recharge) == (("Magic Resistance", "Reed Walker"), {"Bog Breath": 5})
    assert list(offering.suggestions(monster, "weapon").values()) == [
        "Multiattack · Bite, Claw, Claw",
        "Bite · +6 to hit, 2d6+4 piercing + 1d6 poison",
        "Claw · +6 to hit, 1d6+4 slashing; STR DC 14, Prone",
        "Bog Breath · CON DC 13 for half, 4d6 poison · 15-ft cone · 1/1, recharges on 5",
    ]
    assert not monster.remarks and not any(one.left_to_gm for one in monster.actions)


@pytest.mark.parametrize("text", [LEGENDARY, OLD_LAYOUT], ids=["2024", "2014"])
def test_where_the_lines_break_makes_no_difference(text):
    for width in range(30, 71):
        wrapped = "\n".join(textwrap.fill(line, width) for line in text.splitlines())
        assert read(wrapped) == read(text), width
    assert read(text.replace("\n", " ")) == read(text)


@pytest.mark.parametrize("opening", ["The beast can take 2 legendary actions.", "Legendary Actions (2/Turn)"])
def test_legendary_actions_are_known_by_their_preface_or_their_heading(opening):
    monster = read(block("Actions", attack("Bite", "1 fire damage"), opening, "Snap. It makes a bite attack."))
    snap = monster.repertoire.named("Snap")
    assert (snap.cost, snap.strikes, monster.repertoire.uses_left("Legendary Actions")) == (1, ("Bite",), 2)


@pytest.mark.parametrize("name", ["Épée", "+1 Longsword", "Mk 2 Cannon", "Claw & Fang", "tail slap"])
@pytest.mark.parametrize("mark", [". ", ": ", " - ", " ", ".\n"])
def test_anything_can_name_an_attack(name, mark):
    line = attack(name, "1 fire damage").replace(". ", mark, 1)
    monster = read(block("Actions", attack("Bite", "1 cold damage"), line))
    assert [one.name.lower() for one in monster.actions] == ["bite", name.lower()]


def test_a_books_other_text_is_no_part_of_a_stat_block():
    preface = ["Some words of law."] * 50 + ["Hit Points 5 is what a door has."]
    monster = read("\n".join([*preface, block("Brass Toad (Rare). This figurine croaks.")]))
    assert (monster.kind, monster.traits) == ("Test Beast", ())


def test_a_resistance_to_a_condition_is_named():
    assert read(block("Resistant cold | charmed")).remarks == ("Apply by hand its resistance to being charmed",)


@pytest.mark.parametrize(
    "words",
    [
        "the beast becomes invisible",
        "the target can't be charmed",
        "the Grappled condition ends",
        "the target is knocked prone if the beast moved 10 feet",
        "the target is stunned for 1 minute if it is asleep",
    ],
)
def test_a_condition_that_does_not_simply_befall_the_target_is_named_and_not_given(words):
    bite = action(attack("Bite", f"3 (1d6) fire damage, and {words}"))
    assert bite.activity.damage and bite.left_to_gm
    assert not any(part.conditions for part in bite.activity.parts())


@pytest.mark.parametrize(
    "words",
    ["it is knocked prone if it is a Large or smaller creature", "if the target is Large or smaller, it falls prone"],
)
def test_a_limit_on_size_holds_for_the_condition_and_not_for_the_damage(words):
    bite = action(attack("Bite", f"3 (1d6) fire damage, and {words}")).activity
    assert (bite.damage.written, bite.conditions, bite.then[0].affects.largest) == ("1d6 fire", (), "large")


@pytest.mark.parametrize(
    ("words", "played"),
    [
        (
            "Each creature takes 7 (2d6) fire damage, or half with a successful DC 13 Dexterity save.",
            " for half, 2d6 fire",
        ),
        ("Each creature takes 2d6 fire damage (DC 13 Dex save for half).", " for half, 2d6 fire"),
        ("DC 13 Dex save, 2d6 fire damage, half on success", " for half, 2d6 fire"),
        ("All make a DC 13 Dexterity save. Creatures that fail take 7 (2d6) fire damage.", ", 2d6 fire"),
        ("The target is blinded unless it succeeds on a DC 13 Dexterity saving throw.", ", Blinded"),
        ("The target must make a DC 13 Dexterity save or be blinded for 1d4 rounds.", ", Blinded"),
    ],
)
def test_a_save_is_read_in_other_words(words, played):
    monster = read(block("Actions", f"Flare. {words}"))
    assert offering.suggestions(monster, "weapon") == {"Flare": f"Flare · DEX DC 13{played}"}
    assert not monster.actions[0].left_to_gm


@pytest.mark.parametrize(
    ("on_hit", "played", "notes"),
    [
        ("3 (1d6) fire damage. The target must make a DC 9 Con save or be poisoned", "1d6 fire", ()),
        ("3 (1d6) fire damage (or 4 (1d8) fire damage with two hands) plus 1 cold damage", "1d6 fire + 1 cold", ()),
        ("3 (1d6) sonic damage", "1d6", ("the damage's type",)),
        ("1 fire damage plus 3 (1d6) damage", "1+1d6 fire", ("the damage's type",)),
        ("3 (1d6 + PB) fire damage", None, ("3 (1d6+ PB) fire damage",)),
        (
            "1 fire damage. The beast can then fly up to half its speed",
            "1 fire",
            ("The beast can then fly up to half its speed",),
        ),
    ],
)
def test_a_hit_names_what_is_not_played_and_nothing_else(on_hit, played, notes):
    bite = action(attack("Bite", on_hit))
    assert (bite.activity.damage and bite.activity.damage.written, bite.left_to_gm) == (played, notes)


def test_advantage_that_comes_with_an_attack_roll_is_named():
    bite = action("Bite. Melee Attack Roll: +5 (with Advantage if the target is wet), reach 5 ft. Hit: 1 Fire damage.")
    assert "with Advantage if the target is wet" in bite.left_to_gm[0]


def test_a_choice_of_actions_that_is_not_played_is_named():
    routine = "Multiattack. It makes two bite attacks or uses its Howl."
    assert action(routine, attack("Bite", "1 fire damage"), name="Multiattack").left_to_gm


def test_a_save_that_the_monster_makes_is_not_asked_of_its_target():
    words = (
        "Gulp. It gulps. If the beast takes 20 damage or more, it must succeed on a DC 14 Constitution save or retch."
    )
    assert not action(words, name="Gulp").activity


def test_a_second_failure_worsens_a_condition_even_if_saves_go_on():
    gaze = action(
        "Gaze. Wisdom Saving Throw: DC 12. First Failure: The target has the Charmed condition until the end of its "
        "next turn, when it repeats the save. Second Failure: The target has the Stunned condition, and it repeats "
        "the save at the end of each of its turns.",
        name="Gaze",
    )
    assert gaze.activity.conditions[0].ends.save.worsens_to == "Stunned"
    assert gaze.left_to_gm[0].endswith("repeats the save at the end of each of its turns")


def test_several_stat_blocks_in_one_text_are_each_read():
    text = "\n\n".join([block(name="Rat King"), "Wardens", OLD_LAYOUT, block(name="Mole")])
    assert [one.monster.kind for one in stat_blocks.read_all(text)] == ["Rat King", "Marsh Warden", "Mole"]


@pytest.mark.parametrize(
    ("dropped", "lacks"), [("Marsh Warden", "a name"), ("Armor Class", "AC"), ("Hit Points", "HP")]
)
def test_a_stat_block_without_what_it_must_have_is_refused_naming_that(dropped, lacks):
    text = "\n".join(line for line in OLD_LAYOUT.splitlines() if not line.startswith(dropped))
    with pytest.raises(Refused, match=f"lacks {lacks}\\."):
        read(text)


def test_an_objects_numbers_in_an_action_are_not_taken_for_the_monsters():
    with pytest.raises(Refused, match="lacks AC and HP"):
        read("Spinner\nActions\n" + attack("Web", "The target is restrained until the web breaks (AC 10; HP 5)"))


def test_missing_scores_are_said_to_be_missing():
    assert "No score was read for STR" in read("Blob\nAC 8\nHP 9").remarks[0]


@pytest.mark.parametrize(
    ("line", "held"),
    [
        ("cold; bludgeoning and piercing from nonmagical attacks", "cold nonmagical-bludgeoning nonmagical-piercing"),
        ("slashing from nonmagical attacks that aren't silvered", "nonsilvered-slashing"),
        ("acid, nonmagical piercing", "acid nonmagical-piercing"),
        ("cold; bludgeoning, piercing, and slashing while in dim light", "cold"),
        ("—", ""),
    ],
)
def test_a_defence_is_kept_with_its_limit_or_else_left_to_the_gm(line, held):
    monster = read(block(f"Damage Resistances {line}"))
    assert monster.resist == tuple(held.split()) and bool(monster.remarks) == ("while" in line)


@pytest.mark.parametrize(
    ("words", "ways"),
    [
        (
            "The beast makes two attacks, using Bite or Sling in any combination.",
            ["Bite Bite", "Sling Sling", "Bite Sling"],
        ),
        ("It makes two melee attacks or three ranged attacks.", ["Bite Bite", "Sling Sling Sling"]),
        ("It can use its Howl. It then makes two attacks with its hooves.", ["Hoof Hoof"]),
        ("It makes one Bite attack and uses Sling twice.", ["Bite Sling Sling"]),
        ("It attacks twice with its bite and once with its sling.", ["Bite Bite Sling"]),
        ("It attacks with its bite and its sling.", ["Bite Sling"]),
        ("It attacks twice.", ["Bite Bite", "Sling Sling"]),
        ("Bite x2, Sling x1", ["Bite Bite Sling"]),
        ("It makes as many bite attacks as it has heads.", [""]),
    ],
)
def test_a_multiattack_is_its_first_choice_and_the_others_are_actions_too(words, ways):
    attacks = [attack("Bite", "1 piercing damage"), attack("Sling", "1 bludgeoning damage", "Ranged")]
    hoof = [attack("Hoof", "1 bludgeoning damage")] if "hooves" in words else []
    monster = read(block("Actions", f"Multiattack. {words}", *attacks, *hoof))
    assert [" ".join(one.strikes) for one in monster.actions if one.name.startswith("Multiattack")] == ways


def test_an_if_that_cannot_be_judged_is_named_with_its_numbers_and_not_played():
    wet = "If the beast is standing in water, the target takes an extra 7 (2d6) piercing damage"
    bite = action(attack("Bite", f"3 (1d6) piercing damage. {wet}"))
    assert (bite.activity.damage.written, bite.left_to_gm) == ("1d6 piercing", (wet,))


def test_a_second_failure_and_a_condition_that_goes_with_another_are_read():
    gaze = action(
        "Gaze. Constitution Saving Throw: DC 12. First Failure: The target has the Restrained condition and repeats "
        "the save at the end of its next turn. Second Failure: The target has the Petrified condition.",
        name="Gaze",
    )
    assert gaze.activity.conditions[0].ends.save.worsens_to == "Petrified"
    held = "1 piercing damage, and the target is grappled (escape DC 11). Until this grapple ends, it is restrained"
    grappled, restrained = action(attack("Bite", held)).activity.conditions
    assert (grappled.detail, restrained.goes_with) == ("escape DC 11", "Grappled")


def test_spells_are_read_with_their_slots_or_uses():
    monster = read(
        block(
            "Spellcasting. It is a 3rd-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 12, +4 to",
            "hit with spell attacks):",
            "Cantrips (at will): sacred flame",
            "1st level (4 slots): bless, cure",
            "wounds",
            "Innate Spellcasting. It can cast these:",
            "2/day each: fog cloud, shatter (level 3 version)",
        )
    )
    assert monster.spells == ("Sacred Flame", "Bless", "Cure Wounds", "Fog Cloud", "Shatter") and not monster.actions
    assert (monster.slots, monster.spell_dc, monster.spell_attack, monster.caster_level) == ({1: 4}, 12, 4, 3)
    assert (monster.spell_uses["Shatter"].level, monster.repertoire.uses_left("Shatter")) == (3, 2)


def test_pasted_text_is_kept_only_for_what_is_not_played_and_never_on_the_sheet():
    ((monster, texts),) = stat_blocks.read_all(OLD_LAYOUT)
    assert texts == {"Reed Walker": "Mud never slows the warden."} and "Mud" not in monster.model_dump_json()


def test_any_mangling_is_read_or_refused():
    chance, read_whole = random.Random(1), 0
    pieces = ["\n", ".", "(", ")", " ", "0", "999999", "d", "+", "DC 0", "Hit: ", "AC ", "·", "\x00", "(0/Day)", "0d0"]
    for _ in range(400):
        text = chance.choice(list(FORMS.values()))
        for _ in range(chance.randint(1, 12)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice([*pieces, "", text[at - 40 : at]]) + text[at + chance.randint(0, 9) :]
        with suppress(Refused):
            read_whole += all(describing.facts(one.monster, gm=True) for one in stat_blocks.read_all(text))
    assert 200 < read_whole < 400


SNIPPETS = [
    "(",
    "[a](",
    "A ",
    "Aa Bb. ",
    "1",
    "1 (1d6 + ",
    "STR ",
    "AC 1 ",
    "DC 10 Str save or ",
    "two or ",
    " ",
    "\n-",
]
SNIPPETS += ["is prone and ", "Hit\n", "<b", "Large beast, ", "At will: a, ", "If the target is ", "x\n"]
SNIPPETS += ["Aa (\n", "Aa\n(Aa\n", "will: a ", "a Actions ", "takes 1 damage and it ", "Aa\nMelee Attack: +1\n"]
SNIPPETS += [
    "when it takes ",
    "can replace one ",
    "\nLair Actions\n- it is so",
    "\nReactions\nAa. If it is hit by ",
    "each 5-foot ",
    "\nAa. If it moves 5 feet and hits ",
    "\nAa. While the its attacks deal an extra 1 ",
]


@pytest.mark.parametrize("snippet", SNIPPETS)
@pytest.mark.parametrize("lead", ["", block("Actions", attack("Bite", "1 damage"), "Multiattack. It makes ")])
def test_the_time_to_read_grows_no_faster_than_the_text(lead, snippet):
    def seconds(length):
        start = time.process_time()
        with suppress(Refused):
            stat_blocks.read_all(lead + snippet * (length // len(snippet)))
        return time.process_time() - start

    assert seconds(16_000) < 24 * seconds(2_000) + 0.1
