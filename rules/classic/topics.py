"""Help on this game's rules."""

from rules.game import Topic

TOPICS = {
    "heroes": Topic(
        "Classic 5E: heroes",
        (
            "/create hero name:Mira class:Wizard level:5 con:14 works out HP, Hit Dice, saves and slots.",
            "class can be several, as in Cleric 6 / Barbarian 5. A class that I don't know needs hit_die.",
            "weapons:Longsword +1, Shortbow arms them. /weapon add has properties, such as two-handed or off-hand.",
            "/character levelup gains a level. /character edit with field and value changes anything else.",
            "/gm settings edition picks the 2024 or the 2014 rules.",
        ),
    ),
    "classic": Topic(
        "Classic 5E: in play",
        (
            "/attack: a tie hits, a 20 is critical and a 1 misses. Melee is within 5 ft unless close is false.",
            "/save and /check use the sheet's bonuses and conditions. advantage and bonus add what I don't know of.",
            "/damage 8 magical slashing gets past a defence against nonmagical attacks.",
            "/heal takes an amount, a potion, or temp. /stabilize is a Medicine check, or a Healer's Kit as item.",
            "/condition add knows all 15 conditions. Each Exhaustion adds a level.",
            "A short rest spends Hit Dice, largest first. A long rest needs at least 1 HP to start.",
            "Spells and class features are not played: use /damage, /heal and /counter for them.",
        ),
    ),
    "monsters": Topic(
        "Classic 5E: monsters",
        (
            "/create monster kind:Goblin count:3 makes them from the bestiary, with every action on the turn card.",
            "With name, players see only that name. With player, that member runs it.",
            "/gm paste reads a stat block from any book into your library. /encounter list and delete look after it.",
            "Multiattack is one card. Recharge is rolled as its turn starts. Legendary actions are in GM view.",
            "/sheet names whatever is not played, which is up to the GM.",
        ),
    ),
}
