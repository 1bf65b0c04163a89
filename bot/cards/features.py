"""What the bot does for a feature, and the menu for a choice that one offers."""

from bot.cards import text
from bot.cards.card import CHOICES, Card, Embed, Menu, Row, button_id
from bot.records.entry import Entry
from bot.records.table import Character
from bot.view import View
from bot.world import World
from rules.core import offering
from rules.core.features import Explanation

_MOST = 3
_LENGTH = 1800  # They share one message's 6,000 characters.
_ASKS_AFTER = ("create", "levelup", "add_feature", "edit", "update")


def question_after(entry: Entry, world: World, audience: View) -> list[Row]:
    """The menu for a character's next open choice, on the card of an entry that has made or changed their sheet."""
    is_about_one = entry.kind in _ASKS_AFTER and entry.state == "applied" and len(entry.subjects) == 1
    character = world.character(entry.subjects[0].character.id) if is_about_one else None
    return question(character) if character and audience.opens(character.sheet) else []


def question(character: Character) -> list[Row]:
    asked = offering.question(character.sheet)
    if not asked:
        return []
    *options, none_of_these = asked.options.items()
    return [
        Menu(button_id("choose", character.id), f"Pick: {asked.title}", dict([*options[: CHOICES - 1], none_of_these]))
    ]


def explained(explanations: list[Explanation]) -> Card:
    return Card([_embed(one) for one in explanations[:_MOST]], private=True)


def _embed(explanation: Explanation) -> Embed:
    # The rules stand in one piece, so that they can be copied into /feature add.
    rules = ";\n".join(explanation.rules).splitlines()
    lines = [text.plain(line) for line in (*rules, *([""] if rules else []), *explanation.notes)]
    return Embed(text.title(explanation.name), text.fit(lines, _LENGTH).strip(), footer=explanation.whose)
