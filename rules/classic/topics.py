"""Help on this game's rules."""

from rules.core.game import Topic

PLAYER_HELP = ("At 0 HP, roll `/deathsave`. Someone else can `/stabilize` you.",)

TOPICS = {
    "classic": Topic(
        "The game in brief",
        (
            "/character import makes your hero from their PDF sheet, or /create hero from a class and a level.",
            "On your turn, the card has buttons to attack, cast and heal. /attack and /cast do the same.",
            "/save and /check use your sheet's bonuses and conditions. advantage and bonus add what I don't know of.",
            "When a blow lands on you, its card has a button for any answer that you have, such as Shield.",
        ),
    ),
    "spells": Topic(
        "Spells and concentration",
        (
            "/cast spell:Fireball target:Goblin 1-3 spends the lowest slot that will do. slot:0 spends none.",
            "A spell that strikes again, such as Moonbeam, gets a button while it lasts, and costs no more slots.",
            "Damage rolls the concentration save by itself. /condition remove name:Concentration lets a spell go.",
            "For a spell that I don't know, give /cast its level, and its damage, heal, save or does. I remember them.",
        ),
    ),
    "shapes": Topic(
        "Shapes and summons",
        (
            "Tap the feature or cast the spell, and pick a kind. Attack then has its actions, until you tap Revert.",
            "A spell that summons makes its creatures for you to run. They go when it ends, or with Dismiss.",
            "/cast and /feature use take the creature as kind.",
        ),
    ),
    "features": Topic(
        "Features",
        (
            "They come with your class, subclass and species. /feature add gives a feat, a style or a magic item.",
            "Most happen by themselves. The rest are buttons after a roll, ticks on the Attack form, or in the menu.",
            "/sheet lists yours, and /feature show says what the bot does for one.",
            "Teach it your own: /feature add name:Trip does:when I hit, I may: +1d8 damage, STR save or Prone",
        ),
    ),
    "answers": Topic(
        "Answering a roll",
        (
            "A blow lands at once. Its card then offers any answer that you have, such as Shield or a second try.",
            "You can answer until you next act on your own turn, even if the blow downed you. /catchup offers it.",
            "Everything since is played again with the same dice. If that changes any of it, the GM confirms first.",
            "A monster's answers, such as Legendary Resistance, are in GM view.",
        ),
    ),
    "heroes": Topic(
        "Heroes",
        (
            "/create hero name:Mira class:Wizard level:5 con:14 works out HP, Hit Dice, saves and slots.",
            "species, subclass and features give the rest. A name that I don't know is kept, as not played.",
            "class can be several, as in Cleric 6 / Barbarian 5. A class that I don't know needs hit_die.",
            "weapons:Longsword +1, Shortbow arms them. /weapon add has properties, such as two-handed or off-hand.",
            "/character import with a newer PDF updates them, and keeps their damage and spent uses.",
            "/character levelup gains a level. /character edit with field and value changes anything else.",
            "/gm settings edition picks the 2024 or the 2014 rules.",
        ),
    ),
    "combat": Topic(
        "In a fight",
        (
            "/attack: a tie hits, a 20 is critical and a 1 misses. Melee is within 5 ft unless close is false.",
            "/damage 8 magical slashing gets past a defence against nonmagical attacks.",
            "/heal takes an amount, a potion, or temp. /stabilize is a Medicine check, or a Healer's Kit as item.",
            "/condition add knows all 15 conditions. Each Exhaustion adds a level.",
            "A short rest spends Hit Dice, largest first. A long rest needs at least 1 HP to start.",
        ),
    ),
    "monsters": Topic(
        "Monsters",
        (
            "/create monster kind:Goblin count:3 makes them from the bestiary, with every action on the turn card.",
            "With name, players see only that name. With player, that member runs it.",
            "/gm paste reads a stat block from any book into your library. /encounter list and delete look after it.",
            "Multiattack is one card. Recharge is rolled as its turn starts.",
            "I tell you privately when a reaction, an aura, a legendary action or a lair action is open.",
            "/sheet names whatever is not played, which is up to the GM.",
        ),
    ),
}
