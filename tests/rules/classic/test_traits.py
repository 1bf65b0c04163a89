"""The reader of a stat block's traits, reactions and lair. Every monster here is made up."""

import random

import pytest

from rules.classic import bestiary
from rules.classic.readers import stat_blocks
from rules.core import describing, offering
from rules.core.house import House
from rules.core.refusal import Refused
from tests.rules.stat_blocks import attack, block

BITE = attack("Bite", "3 (1d6) piercing damage")


def read(*lines):
    (one,) = stat_blocks.read_all(block(*lines))
    return one.monster


def rules_of(words, heading="Traits"):
    feature = read(heading, f"Knack. {words}", "Actions", BITE).feature("Knack")
    return "; ".join(map(str, feature.rules)) if feature else ""


@pytest.mark.parametrize(
    ("words", "rules"),
    [
        (
            "The beast has advantage on an attack roll against a creature if at least one of the beast's allies is "
            "within 5 feet of the creature.",
            "when I attack, I may: advantage on the roll if an ally is beside the target",
        ),
        ("While Bloodied, the beast has Advantage on attack rolls.", "advantage on attacks if I am Bloodied"),
        ("The beast has advantage on saving throws against being charmed.", "advantage on saves against Charmed"),
        ("Whenever the beast is subjected to cold damage, it regains that many hit points.", "absorb cold"),
        (
            "A creature that hits the beast with a melee attack takes 3 (1d6) acid damage.",
            "when I am hit in melee: 1d6 acid damage to the attacker",
        ),
        (
            "When the beast dies, it pops. Each creature within 5 feet of it must succeed on a DC 12 Constitution "
            "saving throw or be blinded until the end of its next turn.",
            "when I die, to those near: CON save DC 12 or Blinded until its next turn ends",
        ),
        (
            "At the end of each of the beast's turns, each creature within 10 feet of it takes 4 (1d8) cold damage.",
            "when my turn ends, to those near: 1d8 cold damage",
        ),
        ("The beast's weapon hits deal an extra 3 (1d6) Necrotic damage.", "when I hit: +1d6 necrotic damage"),
        (
            "When the beast takes thunder damage, it loses its footing and slides away.",
            'when I take thunder damage: remind "When the beast takes thunder damage, it loses its footing and slides '
            'away"',
        ),
        ("As a bonus action, the beast hides.", 'bonus action: remind "As a bonus action, the beast hides"'),
        ("The beast can breathe mud.", ""),
    ],
)
def test_a_trait_is_read_by_what_it_says(words, rules):
    assert rules_of(words) == rules


def test_a_trait_with_uses_spends_one():
    monster = read("Tough (1/Day). If the beast takes 9 damage or less that would reduce it to 0 hit points, it has 1.")
    assert "spend 1 use, stay at 1 HP" in monster.features[0].does and monster.repertoire.uses_left("Tough") == 1


def test_an_attack_that_can_be_made_only_once_in_a_multiattack_is():
    routine = "Multiattack. The beast makes two attacks, only one of which can be a bite."
    monster = read("Actions", routine, attack("Claw", "1 damage"), BITE)
    assert [one.strikes for one in monster.actions if one.strikes] == [("Claw", "Claw"), ("Bite", "Claw")]


def test_a_reaction_is_an_answer_and_what_is_left_of_it_goes_with_that():
    words = "The beast adds 4 to its AC against one melee attack that would hit it. It then hops 5 feet."
    assert rules_of(words, "Reactions") == (
        'when I am hit in melee, I may, as a reaction: +4 to AC, remind "It then hops 5 feet"'
    )


def test_a_reaction_whose_moment_is_not_known_is_named_as_the_fight_begins():
    assert rules_of("If a bell rings, the beast flees.", "Reactions").startswith("when I roll initiative: remind")


@pytest.mark.parametrize(
    "ending",
    [
        " for 1 minute (save ends at end of turn)",
        " for 1 minute. It may make another DC 13 Wisdom saving throw at the end of each turn",
    ],
)
def test_a_repeated_save_is_read_in_other_words(ending):
    gaze = read("Actions", f"Gaze. One creature must succeed on a DC 13 Wisdom saving throw or be poisoned{ending}.")
    (part,) = gaze.repertoire.named("Gaze").activity.parts()
    (poisoned,) = part.conditions
    assert (poisoned.rounds, poisoned.ends.at, poisoned.ends.save.dc) == (10, "end", 13)


def test_spells_under_a_heading_of_their_own_are_read():
    monster = read("Actions", BITE, "UTILITY SPELLS", "1/day: hold person")
    assert monster.spells == ("Hold Person",) and monster.repertoire.uses_left("Hold Person") == 1


def test_a_legendary_cantrip_is_each_of_its_harmful_cantrips():
    monster = read(
        "Spellcasting. Its spell save DC 14. Cantrips (at will): light, fire bolt",
        *("Actions", BITE, "Legendary Actions", "The beast can take 3 legendary actions."),
        "Cantrip. The beast casts a cantrip.",
    )
    action = monster.repertoire.named("Cantrip (Fire Bolt)")
    assert (action.casts, action.cost) == ("Fire Bolt", 1)


def test_damage_on_a_miss_is_a_rule():
    monster = read("Actions", f"{BITE} Miss: 4 (1d8) fire damage.")
    assert [one.does for one in monster.features] == ['when I miss with "Bite": 1d8 fire damage']


def test_what_holds_only_somewhere_is_asked_or_told():
    monster = read(
        "Damage Resistances slashing from weapons not made with cold iron",
        "Regeneration. The beast regains 5 hit points at the start of its turn while in Darkness.",
        "Magic Resistance. While in Darkness, the beast has advantage on saving throws against spells.",
    )
    assert all(rule.is_optional for rule in monster.feature("Regeneration").rules)
    assert 'advantage on saves against magic if I am "In darkness"' in map(
        str, monster.feature("Magic Resistance").rules
    )
    (told,) = map(str, monster.feature("Defences").rules)
    assert told.startswith('when I take bludgeoning, piercing or slashing damage: remind "Cold iron gets past')


def test_a_limit_on_size_in_the_clause_about_a_save_is_played():
    words = "Shove. Strength Saving Throw: DC 12, one Small or smaller creature. Failure: The target is prone."
    assert read("Actions", words).repertoire.named("Shove").activity.affects.largest == "small"


def test_several_bolts_are_each_played():
    words = (
        "Sparks. The beast makes two darts of fire, each of which can strike a target. A target must make a DC 12 "
        "Dexterity saving throw, taking 3 (1d6) fire damage on a failed save, or half as much damage on a success."
    )
    assert read("Actions", words).repertoire.named("Sparks").times == 2


@pytest.mark.parametrize(
    ("choice", "listed"),
    [
        ("It can replace one attack with a Tail attack", "Multiattack (Tail) · Bite, Bite, Tail"),
        ("It can use its tail in place of any bite", "Multiattack (3 Tail) · Tail, Tail, Tail"),
        ("It can replace two attacks with a use of Howl", "Multiattack (Howl) · Bite, then Howl"),
        (
            "It can replace one attack with a use of Spellcasting to cast Shatter",
            "Multiattack (Shatter) · Bite, Bite, then Shatter",
        ),
    ],
)
def test_a_multiattacks_choices_are_on_the_form(choice, listed):
    monster = read(
        *("Actions", f"Multiattack. The beast makes three Bite attacks. {choice}.", BITE, attack("Tail", "1 damage")),
        "Howl. Each creature within 30 feet must succeed on a DC 12 Wisdom saving throw or be frightened.",
        "Spellcasting. It casts these (spell save DC 12): At will: Shatter",
    )
    assert listed in offering.attack_options(monster).values()
    assert not monster.repertoire.named("Multiattack").left_to_gm


LAIR = [
    "Roots burst up in a 10-foot radius sphere. Each creature there must succeed on a DC 13 Strength saving throw "
    "or be restrained until the end of its next turn.",
    "A cold fog fills the whole of the lair, and hides everything in it until the beast next takes such an action.",
]


@pytest.mark.parametrize("bullet", ["• ", "- ", ""])
def test_a_lairs_actions_are_named_by_their_first_words(bullet):
    preface = "On initiative count 20, the beast causes one of the following effects, and not two rounds in a row:"
    monster = read("Actions", BITE, "Lair Actions", preface, *(bullet + line for line in LAIR))
    assert not offering.attack_options(monster, "lair") and list(offering.attack_options(monster)) == ["Bite"]
    assert list(offering.attack_options(monster.in_its_lair(), "lair")) == ["Roots Burst", "Cold Fog"]
    roots = monster.repertoire.named("Roots Burst")
    assert (roots.activity.save.dc, roots.left_to_gm) == (13, ("it cannot be used two rounds in a row",))


def test_a_lair_gives_the_larger_numbers_of_uses():
    monster = read(
        "Legendary Resistance (1/Day, or 2/Day in Lair). If it fails a saving throw, it can choose to succeed instead.",
        *("Actions", BITE, "Legendary Actions", "Legendary Action Uses: 2 (3 in Lair)."),
        "Snap. The beast makes one Bite attack.",
    )
    names = ("Legendary Resistance", "Legendary Actions")
    assert [one.repertoire.uses_left(name) for one in (monster, monster.in_its_lair()) for name in names] == [
        1,
        2,
        2,
        3,
    ]
    with pytest.raises(Refused, match="has no lair actions"):
        read("Actions", BITE).in_its_lair()


OPENINGS = [
    BITE.partition(". ")[2],
    "Each creature within 5 feet must succeed on a DC 11 Wisdom saving throw or be charmed.",
    "The beast has advantage on saving throws against being poisoned.",
    "The beast adds 2 to its AC against one melee attack.",
    "The beast makes two Bite attacks.",
    "The beast casts Shatter.",
]
UNPLAYABLE = [
    "Its {} rusts.",
    "If the moon is full, the target also forgets its {}.",
    "When the beast dies, its {} sings.",
    "The target's {} is pushed 10 feet.",
    "On a success, the target keeps its {}.",
]


def test_every_sentence_is_played_or_shown():
    chance = random.Random(35)
    for _ in range(150):
        lines, words = ["Actions", BITE], []
        for heading in ("Traits", "Actions", "Bonus Actions", "Reactions", "Legendary Actions", "Lair Actions"):
            word = f"zq{'abcdef'[len(words)]}"
            words.append(word)
            sentences = [*chance.sample(OPENINGS, chance.randint(0, 1)), chance.choice(UNPLAYABLE).format(word)]
            lines += [heading, f"Knack {'ABCDEF'[len(words) - 1]}x. {' '.join(sentences)}"]
        ((monster, texts),) = stat_blocks.read_all(block(*lines))
        shown = " ".join([*texts.values(), *describing.facts(monster, gm=True).values()])
        assert [word for word in words if word not in shown] == [], lines


def test_a_monster_that_a_release_stored_gains_its_kinds_traits_and_keeps_its_numbers():
    knight = bestiary.Bestiary().find("Knight", House()).sheet
    sword = knight.repertoire.named("Greatsword")
    edited = sword.but(activity=sword.activity.but(attack=sword.activity.attack.but(bonus=11)), left_to_gm=("more",))
    stored = knight.but(rules_version=0, features=(), actions=[edited], hp=7)
    now = stored.under(House())
    assert now.feature("Parry") and now.hp == 7 and now.repertoire.named("Greatsword").activity.attack.bonus == 11
    assert not now.repertoire.named("Heavy Crossbow") and not now.repertoire.named("Greatsword").left_to_gm
    assert not stored.but(ac=12).under(House()).features


FIRE = "7 (2d6) fire damage"
BURST = f"Each creature within 5 feet must succeed on a DC 12 Dexterity saving throw or take {FIRE}."


@pytest.mark.parametrize(
    ("words", "rules"),
    [
        (
            f"When the beast hits with a bite attack, it deals an extra {FIRE}.",
            'when I hit with "Bite": +2d6 fire damage',
        ),
        (
            f"When the beast scores a critical hit, the attack deals an extra {FIRE}.",
            "when I hit: +2d6 fire damage if the hit is critical",
        ),
        (
            f"While the beast is Bloodied, its attacks deal an extra {FIRE}.",
            "when I hit: +2d6 fire damage if I am Bloodied",
        ),
        (
            f"The beast's attacks deal an extra {FIRE} to undead.",
            "when I hit: +2d6 fire damage if the target is undead",
        ),
        (f"When the moon is full, its attacks deal an extra {FIRE}.", "when I hit, I may: +2d6 fire damage"),
        (f"In a storm, its attacks deal an extra {FIRE}.", "when I hit, I may: +2d6 fire damage"),
        ("Creatures have disadvantage on attack rolls against the beast.", "disadvantage on attacks against me"),
        (
            "The beast has advantage on attack rolls against frightened creatures.",
            "advantage on attacks if the target is Frightened",
        ),
        ("The beast has advantage on attack rolls against elves.", "when I attack, I may: advantage on the roll"),
        ("The beast has advantage on attack rolls after it feeds.", "when I attack, I may: advantage on the roll"),
        (
            f"A creature that hits the beast with a melee attack with a metal weapon takes {FIRE}.",
            "when I am hit in melee, I may: 2d6 fire damage to the attacker",
        ),
        ("In deep shadow, the beast has advantage on attack rolls.", "when I attack, I may: advantage on the roll"),
        (
            f"While the beast is curled up, a creature that hits it with a melee attack takes {FIRE}.",
            "when I am hit in melee, I may: 2d6 fire damage to the attacker",
        ),
        (
            f"When the beast is reduced to 0 hit points, it explodes. {BURST}",
            "when I die, to those near: DEX save DC 12 or 2d6 fire damage",
        ),
        (f"Upon death, it bursts. {BURST}", "when I die, to those near: DEX save DC 12 or 2d6 fire damage"),
    ],
)
def test_a_trait_happens_by_itself_only_when_the_bot_can_tell_that_it_should(words, rules):
    assert rules_of(words) == rules


@pytest.mark.parametrize(
    ("words", "moment"),
    [
        (f"Whenever the beast takes fire damage, it takes an extra {FIRE}", "when I take fire damage"),
        (f"Allies near the beast deal an extra {FIRE}", "when I roll initiative"),
        ("Ranged attack rolls against the beast have disadvantage", "when I am hit"),
        ("Hostile creatures within 10 feet of the beast have disadvantage on attack rolls", "when I roll initiative"),
        ("Whenever the beast is subjected to cold damage, it regains half that many", "when I take cold damage"),
        (
            f"A creature that ends its turn beside it must succeed on a DC 13 Wisdom saving throw or take {FIRE}",
            "when an enemy's turn starts, I may",
        ),
    ],
)
def test_a_trait_that_only_looks_like_a_known_one_is_a_reminder(words, moment):
    assert rules_of(f"{words}.") == f'{moment}: remind "{words}"'


@pytest.mark.parametrize(
    ("run", "how"),
    [
        (
            "moves at least 20 feet straight toward a target and then hits it with a melee attack on its turn",
            "in melee",
        ),
        ("moves at least 20 feet in a straight line and hits a creature with its bite", 'with "Bite"'),
        ("dives at least 20 feet toward a target and hits it with a bite attack", 'with "Bite"'),
    ],
)
def test_a_charge_is_read_whole_and_keeps_to_its_attack(run, how):
    result = f"the target takes an extra {FIRE} and must succeed on a DC 13 Strength saving throw or be knocked prone"
    assert rules_of(f"If the beast {run}, {result}.") == (
        f"when I hit {how}, once a turn, I may: +2d6 fire damage, STR save DC 13 or Prone, "
        'remind "that needs a straight run of 20 feet"'
    )


def test_what_is_under_reactions_takes_the_reaction():
    words = f"When a creature hits the beast with a melee attack, the attacker takes {FIRE}."
    assert (
        rules_of(words, "Reactions") == "when I am hit in melee, I may, as a reaction: 2d6 fire damage to the attacker"
    )


@pytest.mark.parametrize(
    ("trait", "part"),
    [
        (
            "Regeneration. It regains 5 hit points each turn, unless it took fire damage since.",
            "take fire damage: this",
        ),
        ("Regeneration. It regains 5 hit points at the start of its turn if it is in water.", "starts, I may: regain"),
        ("Undead Fortitude. It makes a save at 0 hit points, unless the damage is fire.", "the damage is not fire"),
    ],
)
def test_a_familiar_trait_keeps_the_limits_that_its_own_text_gives(trait, part):
    assert part in "; ".join(map(str, read(trait, "Actions", BITE).feature(trait.partition(".")[0]).rules))


@pytest.mark.parametrize("rider", ["with advantage", f"that deals an extra {FIRE}"])
def test_what_a_legendary_action_adds_to_its_attack_is_told(rider):
    words = f"The beast makes one bite attack {rider}"
    beast = read("Actions", BITE, "Legendary Actions", "It can take 3 legendary actions.", f"Snap. {words}.")
    assert beast.repertoire.named("Snap").left_to_gm == (words,)
