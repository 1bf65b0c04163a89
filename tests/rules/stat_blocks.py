"""One made-up monster, in the forms in which stat blocks get copied, and a few more."""

import re

OLD_LAYOUT = """Marsh Warden
Large fey, neutral evil
Armor Class 15 (natural armor)
Hit Points 68 (8d10 + 24)
Speed 30 ft., swim 30 ft.
STR DEX CON INT WIS CHA
18 (+4) 9 (-1) 16 (+3) 8 (-1) 14 (+2) 11 (+0)
Saving Throws Con +5, Wis +4
Skills Perception +4, Stealth +1
Damage Vulnerabilities fire
Damage Resistances cold
Damage Immunities poison
Condition Immunities poisoned
Senses darkvision 60 ft., passive Perception 14
Languages Sylvan
Challenge 4 (1,100 XP)
Magic Resistance. The warden has advantage on saving throws against spells.
Reed Walker. Mud never slows the warden.
Actions
Multiattack. The warden makes three attacks: one with its bite and two with its claws.
Bite. Melee Weapon Attack: +6 to hit, reach 5 ft., one target. Hit: 11 (2d6 + 4) piercing damage plus 3 (1d6) \
poison damage.
Claw. Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 7 (1d6 + 4) slashing damage. If the target is \
a creature, it must succeed on a DC 14 Strength saving throw or be knocked prone.
Bog Breath (Recharge 5-6). The warden belches marsh gas. Each creature in a 15-foot cone must make a DC 13 \
Constitution saving throw, taking 14 (4d6) poison damage on a failed save, or half as much damage on a successful one.
"""

FROM_A_PDF = """MARSH WARDEN
Large fey, neutral evil
Armor Class15 (natural armor)
Hit Points68 (8d10 + 24)
Speed30 ft., swim 30 ft.
STR
DEX
CON
INT
WIS
CHA
18 (+4) 9 (−1) 16 (+3) 8 (−1) 14 (+2) 11 (+0)
Saving ThrowsCon +5,
Wis +4
SkillsPerception +4, Stealth +1
Damage Vulnerabilities ﬁre
Damage Resistancescold
Damage Immunities poison
Condition Immunities poisoned
Sensesdarkvision 60 ft., passive
Perception 14
Languages Sylvan
Challenge4 (1,100 XP)
Magic Resistance.The warden has advantage on saving
throws against spells.
Reed Walker.Mud never slows the warden.
ACTIONS
Multiattack. The warden makes three attacks: one with its
bite and two with its claws.
Bite.Melee Weapon Attack:
+6 to hit, reach 5 ft., one target.
Hit:11 (2d6 + 4)piercing damage plus 3 (1d6) poi-
son damage. Claw. Melee Weapon Attack: +6 to hit, reach 10
ft., one target. Hit: 7 (1d6 + 4) slashing damage. If the target isa
creature, it must succeed on a DC 14
Strength saving throw or be knocked prone.
Book of Bogs
Bog Breath (Recharge 5–6). The warden belches marsh gas. Each
creature in a 15--foot cone must make a DC 13 Constitution
saving throw, taking 14 (4d6) poison damage on a failed save,
or half as much damage on a successful one.
"""

FROM_A_WEB_PAGE = """[Marsh Warden](https://example.com/monsters/1)
Large Fey, Neutral Evil
AC 15    Initiative -1 (9)
HP 68 (8d10 + 24)
Speed 30 ft., Swim 30 ft.
\t\tMod \tSave
STR \t18 \t+4 \t+4
DEX \t9 \t-1 \t-1
CON \t16 \t+3 \t+5
\t\tMod \tSave
INT \t8 \t-1 \t-1
WIS \t14 \t+2 \t+4
CHA \t11 \t+0 \t+0
Skills [Perception](https://example.com/p) +4, Stealth +1
Vulnerabilities Fire
Resistances Cold
Immunities Poison; [Poisoned](https://example.com/c#Poisoned)
Senses Darkvision 60 ft.; Passive Perception 14
Languages Sylvan
CR 4 (XP 1,100; PB +2)
Traits

Magic Resistance. The warden has Advantage on saving throws against spells.

Reed Walker. Mud never slows the warden.
Actions

Multiattack. The warden makes one Bite attack and two Claw attacks.

Bite. Melee Attack Roll: +6, reach 5 ft. Hit: 11 (2d6 + 4) Piercing damage plus 3 (1d6) Poison damage.

Claw. Melee Attack Roll: +6, reach 10 ft. Hit: 7 (1d6 + 4) Slashing damage, and the target is subjected to the \
following effect. Strength Saving Throw: DC 14. Failure: The target has the [Prone](https://example.com/c) condition.

Bog Breath (Recharge 5–6). Constitution Saving Throw: DC 13, each creature in a 15-foot Cone. Failure: 14 (4d6) \
Poison damage. Success: Half damage.
"""

AS_MARKDOWN = """___
> ## Marsh Warden
>*Large fey, neutral evil*
> ___
> - **Hit Points:** 68 (8d10+24)
> - **Armor Class:** 15
> - **Speed** 30 ft.
>___
>|STR|DEX|CON|INT|WIS|CHA|
>|:---:|:---:|:---:|:---:|:---:|:---:|
>|18 (+4)|9 (-1)|16 (+3)|8 (-1)|14 (+2)|11 (+0)|
>___
> - **Challenge** 4 **Proficiency Bonus** +2
> - **Saving Throws** CON +5, WIS +4
> - **Condition Immunities** poisoned
> - **Damage Immunities** poison
> - **Damage Resistances** cold
> - **Damage Vulnerabilities** fire
> - **Skills** Perception +4, Stealth +1
> - **Languages** --
> ___
> ***Magic Resistance***. The warden has advantage on saving throws against spells.
>
> ***Reed Walker.*** Mud never slows the warden.
> ### Actions
> ***Multiattack.*** The warden makes a bite attack and two claw attacks.
>
> ***Bite.*** *Melee Weapon Attack:* +6 to hit, reach 5 ft., one target. *Hit:* (2d6 + 4) piercing damage plus 1d6 \
poison damage.
>
> ***Claw.*** *Melee Weapon Attack:* +6 to hit, reach 10 ft. *Hit:* 7 (1d6+4) slashing damage, and the target must \
succeed on a DC 14 STR save or fall prone.
>
> ***Bog Breath. (Recharge 5-6).*** Each creature in a 15-foot cone must make a DC 13 Constitution saving throw. \
A creature takes 14 (4d6) poison damage on a failed save, or half as much damage on a successful one.
"""

LEGENDARY = """Fen Tyrant
Medium or Small Fey, Neutral Evil
AC 17 Initiative +4 (14)
HP 90 (12d8 + 36)
Resistances Bludgeoning, Piercing, and Slashing from nonmagical attacks
CR 9 (XP 5,000; PB +4)
Traits
Eternal Mire. It returns in a swamp that is chosen by the GM.
Coven. With two allies near, it knows these rites: Augury, Find Familiar, Locate Object, \
Unseen Servant. It needs no tools.
Legendary Resistance (3/Day, or 4/Day in Lair). It can choose to succeed on a save.
Innate Spellcasting. It is a 9th-level spellcaster (spell save DC 15).
1/day each: fog cloud, entangle
Magic Resistance. It has Advantage on saves against spells.
Actions
Grasp. Melee Attack Roll: +8, reach 5 ft. Hit: 13 (2d8 + 4) Bludgeoning damage. If the target is a Large or smaller \
creature, it has the Grappled condition (escape DC 14).
Mud Jet (Recharges after a Short or Long Rest). Dexterity Saving Throw: DC 15, each creature in a 30-foot Line. \
Failure: 14 (4d6) Acid damage. Success: Half damage.
Spellcasting. It casts one of these spells:
At Will: Light, Mage Hand
Legendary Actions
Legendary Action Uses: 3. It regains them at the start of its turn.
Sudden Lunge (Costs 2 Actions). The tyrant makes one Grasp attack.
"""

_STATISTICS = OLD_LAYOUT[OLD_LAYOUT.index("Armor Class") : OLD_LAYOUT.index("Magic Resistance")]

FORMS = {
    "2014": OLD_LAYOUT,
    "pdf": FROM_A_PDF,
    "web": FROM_A_WEB_PAGE,
    "markdown": AS_MARKDOWN,
    "windows": OLD_LAYOUT.replace("\n", "\r\n"),
    "one line": OLD_LAYOUT.replace("\n", " "),
    "lower-case labels": OLD_LAYOUT.replace(_STATISTICS, _STATISTICS.lower()),
    "no full stops": OLD_LAYOUT.replace(".\n", "\n"),
    "colons": re.sub(r"(?m)^([A-Z][\w ()-]+)\. ", r"\1: ", OLD_LAYOUT).replace("Multiattack", "Multi-attack"),
    "names on their own lines": re.sub(r"(?m)^([A-Z][\w ()-]+)\. ", r"\1\n", OLD_LAYOUT),
    "numbers below labels": re.sub(r"(Armor Class|Hit Points|Challenge) ", r"\1\n", OLD_LAYOUT),
    "source and page": OLD_LAYOUT.replace("Warden\n", "Warden\nBOB\np12\n") + "Source: Book of Bogs, a DC 10 read",
    "banner": OLD_LAYOUT.replace("Warden\n", "Warden\nLegacy This is from an older book. Learn More\n"),
    "size beside name": OLD_LAYOUT.replace("Warden\n", "Warden, "),
    "labelled size": OLD_LAYOUT.replace("Large fey, neutral evil", "Size: Large\nType: Fey\nAlignment: Evil"),
    "ranked size": OLD_LAYOUT.replace("Large fey, neutral evil", "ELITE LARGE FEY 1,100 XP"),
    "page footer": OLD_LAYOUT.replace("plus 3 ", "plus 3\n124\nCHAPTER 3 | BOGS\n"),
    "dotless i": OLD_LAYOUT.replace("tion +4", "t\u0131on +4"),
    "scanned": OLD_LAYOUT.replace("(1d6", "(ld6").replace("(Recharge 5-6)", "[Recharge 5—6]"),
    "parted name": OLD_LAYOUT.replace("Magic Resistance", "Magic\nResistance").replace("Recharge", "Recharg\ne"),
}


def block(*lines, name="Test Beast", hp=50):
    """A Medium beast with AC 10 and scores of 10, and these further lines."""
    scores = " ".join(["10 (+0)"] * 6)
    head = [name, "Medium beast, unaligned", "Armor Class 10", f"Hit Points {hp}", "STR DEX CON INT WIS CHA", scores]
    return "\n".join([*head, *lines])


def attack(name, on_hit, kind="Melee"):
    return f"{name}. {kind} Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: {on_hit}."
