"""Help on the bot's own features. Each game adds the topics of its rules."""

from collections.abc import Iterable

from rules.core import limits
from rules.core.game import Game, Topic
from rules.games import GAMES

_ABOUT_THE_BOT = {
    "dice": Topic(
        "Dice and targets",
        (
            "An amount is a number or dice, with any damage types: 7, 2d6+3 piercing, 2d8 force + 2d8 piercing.",
            "Arithmetic, keeping, rerolling and exploding work too: (1d8+4)*2, 4d6kh3, 4d4ro<3, 3d6!.",
            "/roll also takes adv, dis and a label: 1d20+5 adv Perception. times repeats it, and secret hides it.",
            "With real dice, type the total as the amount, or the bare face as roll.",
            "A target is a name or its start, or a list: Falke, Doc or Guard 1-3 or party or @Sam.",
            f"At most {limits.DICE} dice of {limits.SIDES:,} sides, and {limits.TARGETS} targets.",
        ),
    ),
    "confirming": Topic(
        "Confirming and undoing",
        (
            "A player's roll is shown at once, and changes nothing until a GM reacts ✅. ❌ rejects it.",
            "What was rolled first counts first, however late it is confirmed: later rolls are corrected, and a turn "
            "or rest that a waiting roll would change is held for the GM.",
            "/gm settings confirm:key holds only deaths, harm to another player, typed d20s, rests, edits and "
            "deletions. confirm:off holds only what the rules leave to the GM.",
            "/undo takes back your latest action here. Only a GM can take back the bot's dice, "
            "someone else's action, or one that a GM confirmed.",
        ),
    ),
    "counters": Topic(
        "Counters",
        (
            "/counter set name:Action Surge max:1 refill:short puts a named number on a sheet.",
            "/counter use spends it. A short or long rest refills it, unless refill is never.",
        ),
    ),
    "fights": Topic(
        "Fights and play by post",
        (
            "The GM uses /fight start, everyone taps Join, and the GM taps Next to begin.",
            "Each turn pings its player. End turn rolls any death save that is still due.",
            "/fight join with together gives several one turn. Each player ends their own part.",
            "With /gm settings turn_hours, a quiet player is reminded at half time and passed at the deadline.",
            "/catchup says what you missed, and /log has everything and opens any entry whole.",
            "/recap draws this fight or an earlier one.",
        ),
    ),
    "away": Topic(
        "Being away",
        (
            "/away days:3 passes your turns at once, with their ticks and saves.",
            "With a deputy, that member is pinged instead, and may act for you.",
            "Any action of yours ends it, as does /away days:0.",
        ),
    ),
    "gm": Topic(
        "Running a game",
        (
            "You are a GM if you have Manage Server or a role named GM, or were made one with /campaign gm.",
            "Make enemies with /create, and open a fight with /fight start. /encounter save keeps enemies for later.",
            "/undo takes back the last action, /fix changes an earlier one, and /gm set corrects a sheet.",
            "A GM's own /help lists more topics.",
        ),
    ),
}
_FOR_GMS = {
    "fixing": Topic(
        "Fixing an earlier action",
        (
            "/fix entry:41 takes #41 out of history. With target or amount, it changes those instead.",
            "All that followed is worked out again with the dice already rolled. Turns stay as they were played.",
            f"The GM sees each sheet before and after, then presses Apply. It reaches {limits.FIX_DEPTH} entries back.",
            "One /undo takes the fix back. /gm set corrects a sheet directly.",
        ),
    ),
    "hidden": Topic(
        "Hidden characters",
        (
            "To players a hidden character does not exist, and its turn has no card.",
            "You are told when its turn has gone by, and can play it from that note or GM view until its next.",
            "Make one with hidden in /create, or use /character hide. Attacking reveals it, as does /character reveal.",
            "What concerns only hidden characters has a number below 0, so that players see no gap.",
        ),
    ),
    "encounters": Topic(
        "Prepared encounters",
        (
            "/encounter save moves your characters, with their weapons, into the library.",
            "/fight start encounter:Ambush hide:Sniper surprised:party brings in fresh copies and joins everyone.",
            "/encounter load brings them in later, and they join the fight if there is one.",
            "An Encounter column in a spreadsheet fills the library.",
        ),
    ),
    "screen": Topic(
        "The GM's screen",
        (
            "GM view, on the board, shows it with every number and every hidden character.",
            "/gm settings screen keeps that view live in a private channel, with Confirm, Reject and Confirm all.",
            "You can run the whole fight from that channel. The table still sees every public card.",
        ),
    ),
    "campaigns": Topic(
        "Several campaigns",
        (
            "A server has one campaign from the start. /campaign create makes one for this channel or its category.",
            "Each has its own characters, GMs, settings, log and encounters. Threads follow their channel.",
            "/campaign gm adds GMs, use and leave add and drop channels, and move takes characters across.",
        ),
    ),
    "files": Topic(
        "Import, export and your data",
        (
            "/gm import reads a CSV or .xlsx with a Name column, and such columns as HP, AC, CON, Level and Count.",
            "make chooses what the rows become. One /undo takes an import back.",
            "/gm export saves all but fights and the log. /forget removes you, and /gm erase the campaign's data.",
        ),
    ),
}


def listed(games: Iterable[Game], *, played: bool, gm: bool) -> list[str]:
    """The ids of the topics that are worth showing. A game that nobody plays here yet has only its first."""
    ids = [*_ABOUT_THE_BOT, *(_FOR_GMS if gm else ())]
    for game in games:
        ids += list(game.topics)[: None if played else 1]
    return ids


def _all_topics() -> dict[str, Topic]:
    topics = _ABOUT_THE_BOT | _FOR_GMS
    for game in GAMES.values():
        for id_, topic in game.topics.items():
            assert id_ not in topics, "two topics share an id"
            topics[id_] = Topic(f"{topic.title} ({game.sheet.game})", topic.lines)
    return topics


TOPICS = _all_topics()
