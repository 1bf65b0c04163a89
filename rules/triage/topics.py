"""Help, written from the numbers that the rules use."""

from rules.core.game import Topic
from rules.core.wording import series
from rules.fifth import dying
from rules.fifth.abilities import TOP_LEVEL
from rules.fifth.sheet import TALLY
from rules.triage import attack, bleed, damage, hindrances, stress, turn
from rules.triage.code import EXHAUSTION, GM_RULES_AT, LIVING
from rules.triage.progress import AVERAGE, BASE_HP
from rules.triage.saves import TIMED_DIE
from rules.triage.sheet import HIT_DIE, NEVER_HP
from rules.triage.sources import ITEMS, SOURCES, Source
from rules.triage.training import TABLES


def _source(source: Source) -> str:
    levels = f" One more die at levels {series(map(str, source.extra_die_at))}." if source.extra_die_at else ""
    levels += f" A bigger die at levels {series(map(str, source.bigger_die_at))}." if source.bigger_die_at else ""
    return f"{source.name}: {source.summary}.{levels} {source.reminder}".strip()


PLAYER_HELP = ("At 0 HP, roll `/deathsave`. Someone else can `/stabilize` you.",)

TOPICS = {
    "triage": Topic(
        "The game in brief",
        (
            "/create operator makes your character, and /create hostile the GM's enemies.",
            "Your Triage Code follows your HP, from Green to Red. A worse Code adds exhaustion and slows healing.",
            "/weapon add saves a weapon, and /attack fires it. /save and /check roll with your sheet's bonuses.",
            "/condition add gives cover or a condition. At 0 HP you roll /deathsave at the start of each turn.",
        ),
    ),
    "operators": Topic(
        "Skills, designations and the book's weapons",
        (
            "A GM pastes the rows of the book's weapon tables into /gm paste once, and their properties are played.",
            "/create operator name:Falke con:14 level:5 designation:Marksman weapons:Scout rifle, Frag is then whole.",
            "skills:Stealth x2, Perception adds proficiency to /check, and twice that for x2.",
            "A designation brings its features. The card asks for a style and a specialization, or give features.",
            "With /gm settings misfires:track, a jammed weapon must be cleared, and a broken one resupplied.",
        ),
    ),
    "codes": Topic(
        "Triage Codes",
        (
            *(
                f"{code.shade.emoji} {code.word}, {code.name}: up to {code.quarters * 25}% of the maximum. "
                f"Natural healing ÷ {code.divisor}, exhaustion +{code.exhaustion}."
                for code in reversed(LIVING)
            ),
            "⚫ Black, Deceased: dead. Someone alive at 0 HP is Red.",
        ),
    ),
    "exhaustion": Topic(
        "Exhaustion",
        (
            "Your standing level plus your Code's. The effects add up.",
            *(f"Level {level}: {effect}" for level, effect in enumerate(EXHAUSTION, 1)),
            f"The bot makes every roll accordingly. Levels {series(map(str, GM_RULES_AT))} only warn.",
        ),
    ),
    "damage": Topic(
        "Damage and its types",
        (
            "Roll (a critical hit doubles the dice), halve for half or a passed save, subtract DR once, and halve "
            "if resisted. Temporary HP absorb what they can. The rest is taken, and is the DC of any CON save.",
            "At 0 HP you are Downed. If the damage left over reaches your maximum, you die.",
            f"{series(damage.BLEEDING_TYPES)}: may cause Bleed",
            *(f"{type_}: save, or {name} for 1d{TIMED_DIE} rounds" for type_, name in damage.TIMED.items()),
            *(f"{type_}: save, or {name} until removed" for type_, name in damage.LASTING.items()),
            *damage.REMINDERS.values(),
            f"{series(NEVER_HP)}: never touch HP. See the topics stress and knockouts",
        ),
    ),
    "weapons": Topic(
        "Weapons",
        (
            "/weapon add name:M4 damage:4d4 magazine:30 spares:3 saves one. A list or range in target arms them all.",
            "Left out, to_hit is your DEX modifier + proficiency, and your DEX modifier is added to the damage.",
            "blast:True makes a grenade: each target makes a DEX save, for half. Its magazine is how many you carry.",
            "/weapon reload swaps in the fullest spare. Only /weapon resupply refills; a rest does not.",
            "With a weapon, your turn card has Attack, Again, Heal, Reload and cover.",
            "/attack by:Guard 1-5 has a group attack as one, with the targets dealt round.",
        ),
    ),
    "attacks": Topic(
        "Attacks and saves",
        (
            "/attack rolls to hit and for damage, and counts the rounds, all on one card.",
            "d20 + to_hit must exceed AC + cover (house rule: ties). A 20 always hits. A miss never waits for the GM.",
            f"burst fires {attack.BURST} rounds, and auto 1d{attack.VOLLEY_DIE}+{attack.VOLLEY_BONUS} a volley. "
            f"Each full {attack.STEP} over the AC is one more set of dice.",
            f"auto fires up to your DEX modifier in volleys, at one target or one at each. Each is −{attack.STEP}.",
            "suppress needs no roll: the targets are Suppressed for 1 round.",
            "Range band 2 has disadvantage, 3 also −5, and 4 −10. burst and auto take −5 more a band.",
            "Called shots: " + ", ".join(f"{zone} −{-size}" for zone, (size, _) in attack.ZONES.items()) + ".",
            "/save rolls a save for each target. /damage with save and dc halves the damage of those who pass.",
        ),
    ),
    "conditions": Topic(
        "Conditions",
        (
            "/condition add puts any name on a sheet, and /condition remove takes it off. These have an effect.",
            *(f"{row.name}: {TABLES.summary_of(row.name)}" for row in TABLES.conditions.values()),
            f"When a turn starts: {'; '.join(turn.STEPS)}.",
        ),
    ),
    "stress": Topic(
        "Stress and Shaken",
        (
            "Stress damage adds itself less your WIS score, at least 1, to your stress (house rule: stress).",
            "Each multiple of your WIS score that it reaches is a WIS save, or that level of Shaken. They add up.",
            *(
                f"{stress.word(level)}, DC {row.dc}: disadvantage on {on}. "
                f"A short rest heals {row.short or 'nothing'}, a long one {row.long or 'nothing'}."
                for level, (row, on) in enumerate(zip(stress.ROWS, hindrances.SHAKEN, strict=True), 1)
            ),
            "/heal source:counselling takes its amount off stress.",
        ),
    ),
    "knockouts": Topic(
        "Knocked out",
        (
            "Subdual damage that exceeds your CON modifier, after DR, is the DC of a CON save. Fail, and you are "
            "Unconscious: you cannot act.",
            "You repeat the save when each of your turns starts. Any rest, the GM or dropping to 0 HP ends it.",
            "Force damage, morphine and Quick Clot call for the same save (house rule: knockouts).",
        ),
    ),
    "bleed": Topic(
        "Bleed",
        (
            f"When {series(damage.BLEEDING_TYPES, 'or')} damage hits someone already "
            f"{series([code.word for code in damage.BLEEDING_CODES], 'or')}, the bot rolls a d100: "
            f"up to {bleed.MAJOR_UP_TO} is Major Bleed, up to {bleed.BLEED_UP_TO} is Bleed.",
            f"At the start of their turn Bleed takes 1 HP, and Major Bleed 1d{bleed.MAJOR_DIE}. "
            "At 0 HP it costs a failure instead (house rule: bleed_at_zero).",
            f"Only the GM or one of these stops it: {series([i.name for i in ITEMS.values() if i.stops_bleed])}.",
        ),
    ),
    "deathsaves": Topic(
        "Death saves and stabilizing",
        (
            f"Each dying turn, /deathsave rolls a plain d20: {dying.SAVE_DC} or more succeeds. A 1 is two failures, "
            "and a 20 wakes you (house rule: natural_20).",
            f"{TALLY} failures kill. {TALLY} successes make you stable: you wake with 1 HP after "
            f"1d{dying.WAKING_DIE} hours of /rest.",
            "A hit at 0 HP is a failure, or two if it is critical or from within 5 ft.",
            f"/stabilize is a Medicine check against DC {dying.STABILIZE_DC}. Any healing wakes you at once.",
            f"Left alone and not bleeding, {float(dying.survival(0, 0)):.1%} pull through.",
        ),
    ),
    "healing": Topic(
        "Healing",
        (
            "Pick a source in /heal. A typed amount replaces its check and dice.",
            *(_source(source) for source in SOURCES.values() if not source.item),
            "source:second_wind works once per short or long rest. Temporary HP do not add up: the higher stands.",
        ),
    ),
    "items": Topic(
        "Medical items",
        (
            "Use one with /heal source or /stabilize item. /character stock makes the bot count them.",
            *map(_source, ITEMS.values()),
            "Stopping Bleed needs no roll, works at any Code, and leaves a bleeding casualty at 0 HP stable.",
        ),
    ),
    "rests": Topic(
        "Rests and Hit Dice",
        (
            f"Short, 1 hour: second_wind returns, and each Hit Die heals d{HIT_DIE} + CON modifier, divided by "
            "the Code you hold at that moment. None can be spent at Red.",
            "Long, 8 hours: full HP (house rule: long_rest), half your Hit Dice, second_wind, and 1 less "
            "standing exhaustion. Temporary HP end.",
            "Sleepless and wait only move the clock, which can wake someone stable.",
            "Nobody rests while dying, bleeding, Burning or in a fight.",
        ),
    ),
    "levels": Topic(
        "Levels and maximum HP",
        (
            f"Level 1 has {BASE_HP} + your whole CON score.",
            f"Each level up to {TOP_LEVEL} adds d{HIT_DIE} (or {AVERAGE}) + CON modifier, at least 1, "
            "and one Hit Die. Use /character levelup.",
        ),
    ),
}
