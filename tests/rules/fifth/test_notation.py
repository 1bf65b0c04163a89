import random
import time

import pytest

from rules.classic.defences import TYPES
from rules.core.refusal import Refused
from rules.fifth.notation import examples, parsing, reading, tokens
from rules.fifth.notation.words import Vocabulary
from tests.rules.fifth import made_up

WORDS = Vocabulary(
    TYPES,
    ("Charmed", "Frightened", "Invisible", "Poisoned", "Prone", "Half cover"),
    lasting=("Faerie Fire", "Rage"),
    classes=("Fighter",),
)


def understood(text, bearer="feature"):
    return reading.understood(text, WORDS, bearer)


@pytest.mark.parametrize("example", examples.EXAMPLES)
def test_an_example_is_printed_as_it_is_written(example):
    assert understood(example) == example


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("-2 to stealth ability checks", "−2 to Stealth checks"),
        ("+ Charisma modifier to INITIATIVE.", "+CHA to initiative"),
        ("Disadvantage on Dexterity saving throws;", "disadvantage on DEX saves"),
        ("+1 AC;resist fire, cold, and acid damage", "+1 to AC; resist fire, cold and acid"),
        ("advantage on STR checks and saves", "advantage on STR checks and STR saves"),
        ("when I hit,I may:spend a use,+ 1 d 8 damage", "when I hit, I may: spend 1 use, +1d8 damage"),
        ("when I hit, once per turn: +d6 damage", "when I hit, once a turn: +1d6 damage"),
        ("when I drop to 0 hit points: stay at 1 hit point", "when I drop to 0 HP: stay at 1 HP"),
        ("when I hit: remind “push it”", 'when I hit: remind "push it"'),
        ("when I hit: Strength saving throw or be Prone", "when I hit: STR save or Prone"),
        ("when I hit: WIS save or Dazed for 1 rounds", 'when I hit: WIS save or "Dazed" for 1 round'),
        ("+1 to attacks with Light Crossbow", "+1 to attacks with Light Crossbow"),
        ("+1 to attacks with heavy melee weapons", "+1 to attacks with heavy melee weapons"),
        ("+1 to AC unless I am in a Rage", "+1 to AC if I am not under Rage"),
        ("when I score a critical hit: +7 damage", "when I hit: +7 damage if the hit is critical"),
    ],
)
def test_case_spacing_articles_and_long_names_do_not_matter(typed, printed):
    assert understood(typed) == printed


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("resist fyre", "“fyre” there. Did you mean fire?"),
        ("+2 to attacks with rnaged weapons", "“rnaged” there. Did you mean ranged?"),
        ("+1 to AC; when I sneeze: +1d6 damage", "In “when I sneeze: +1d6 damage”: I can't read “sneeze”"),
        ("when I hit: +1d6 damage if the target is purple", "“purple”"),
        ("when I hit: STR save or pron", "“pron”. Did you mean Prone?"),
        ("when I hit: STR save or pushed 10 feet", "“10”"),
        ("when I hit", "stops too soon, at “hit”"),
        ("+1d6 fire damage", "“fire”"),
        ("+1 to saves, resist fire", "“resist” there. Separate rules with a semicolon"),
        ("when my turn starts: +1 to AC", "“+1 to AC” cannot happen “when my turn starts”"),
        ("+1d4 to AC", "“+1d4” has dice"),
        ("disadvantage on damage", "“damage” is no d20"),
        ("when I take damage: 1 fire damage to me", "cannot happen"),
        ("when I am hit: 5 cold damage", "needs “to the attacker”"),
        ("when an ally is hit: +2 to AC", "needs “I may”"),
        ("action: DEX save for half", "needs damage to halve"),
        ("cannot act if I am able to move", "always holds"),
        ("when I hit: +51d6 damage", "“51d6”"),
        ("when I hit: +30d6+30d6 damage", "more than 50 dice"),
        ("when I hit: +10000 damage", "too large"),
        ("when I hit: this ends", "only for a condition"),
        ("__import__('os')", "“_”"),
    ],
)
def test_a_refusal_points_at_the_word_and_shows_rules_that_work(typed, says):
    with pytest.raises(Refused) as refusal:
        understood(typed)
    shown = [line.removeprefix("• ") for line in str(refusal.value).splitlines() if line.startswith("•")]
    assert says in str(refusal.value)
    assert shown and all(understood(rule) for rule in shown)


def test_a_feature_has_ten_rules_in_400_characters():
    assert understood(";".join(["resist fire"] * 10))
    with pytest.raises(Refused, match="at most 10 rules"):
        understood(";".join(["resist fire"] * 11))
    longest = f'when I hit:remind"{"x" * 381}"'
    assert len(longest) == 400 and understood(understood(longest))
    with pytest.raises(Refused, match="at most 400 characters"):
        understood(longest.replace("x", "xx", 1))


def test_whatever_is_accepted_prints_as_text_that_reads_as_the_same_rule():
    chance, accepted = random.Random(1), 0
    for _ in range(1200):
        text = made_up.well_formed(WORDS, chance)
        try:
            rule = parsing.parse(text, tokens.split(text), WORDS)
        except parsing.Unreadable:
            continue
        accepted += 1
        again = parsing.parse(str(rule), tokens.split(str(rule)), WORDS)
        assert (again, str(again)) == (rule, str(rule)), text
    assert accepted > 1000


def test_mangled_rules_are_read_or_refused_and_never_crash():
    chance, refused = random.Random(2), 0
    for _ in range(300):
        letters = list(chance.choice(examples.EXAMPLES))
        for _ in range(chance.randint(1, 3)):
            letters.insert(chance.randrange(len(letters)), chance.choice([*'"“;:,.()+-×09d² \n\0İ🎲', " a ", " or "]))
        try:
            text = understood("".join(letters))
        except Refused:
            refused += 1
        else:
            assert understood(text) == text
    assert 100 < refused < 300


@pytest.mark.parametrize(
    ("start", "repeated"), [("+1 to attacks ", "with fire "), ("resist fire", ", cold"), ("", '"')]
)
def test_reading_takes_time_in_proportion_to_the_text(start, repeated):
    def seconds(count):
        text = start + repeated * count
        began = time.process_time()
        try:
            parsing.parse(text, tokens.split(text), WORDS)
        except parsing.Unreadable:
            assert not start
        return time.process_time() - began

    seconds(1)
    assert min(seconds(4000), seconds(4000)) < 30 * max(seconds(400), 0.001)
