"""One sheet in full, and lists of sheets."""

from bot import view
from bot.cards import prompt, text
from bot.cards.card import FIELD, NEUTRAL, Card, Embed
from bot.cards.state import one_line, played_by, state_lines, worst
from bot.records.table import Character
from bot.view import Figure, Question, View
from bot.world import World
from rules.core import describing

STATE_LENGTH = 1400
FACTS_LENGTH = 3000  # All the fields of a sheet share this, which leaves room for a prompt beside it.
SHORTEST_FIELD = 60

_PERCEPTION_LENGTH = 1500


def card(character: Character, seen: View, question: Question | None) -> Card:
    figure = seen.figure(character)
    shade = figure.status.shade
    embed = Embed(
        title=text.title(f"{shade.emoji} {figure.name}"),
        description=text.fit(state_lines(figure, explain=True), STATE_LENGTH),
        colour=shade.colour,
        fields=fitted(seen.facts(character)),
        footer=character.sheet.game,
    )
    result = Card([embed], content=played_by(figure), private=True)
    if question and (question.owed.of_gm or figure.hidden):
        result.embeds.append(prompt.embed(question))
        result.rows = prompt.rows([question])
    return result


def fitted(facts: dict[str, str]) -> dict[str, str]:
    fields = {}
    remaining = FACTS_LENGTH
    for name, value in facts.items():
        limit = min(FIELD, max(remaining, SHORTEST_FIELD))
        lines = [text.escaped_within(line, limit) for line in value.split("\n")]
        heading = text.title(name)
        fields[heading] = text.fit(lines, limit)
        remaining -= text.size(fields[heading])
    return fields


def listing(title: str, figures: list[Figure], limit: int = 4000) -> Embed:
    def version(marks_length: int, name_length: int) -> list[str]:
        lines = []
        for figure in figures:
            lines.append(one_line(figure, marks_length=marks_length, name_length=name_length))
            if marks_length:
                lines += [text.under(f"⚠️ {text.plain(warning)}") for warning in figure.status.warnings]
        return lines

    lengths = ((200, 32), (40, 32), (0, 32), (0, 16))
    versions = (version(marks_length, name_length) for marks_length, name_length in lengths)
    description = text.fullest(versions, limit) or "Nobody yet. Make a character with /create."
    shade = worst(figures)
    return Embed(title, description, shade.colour if shade else NEUTRAL)


def party(world: World) -> list[Figure]:
    return [view.PUBLIC.figure(character) for character in world.characters() if not character.npc]


def enemies(characters: list[Character]) -> Card | None:
    figures = [view.GM.figure(character) for character in characters if character.npc]
    return Card([listing("The GM's characters", figures)], private=True) if figures else None


def for_the_gm(characters: list[Character]) -> Card | None:
    own = enemies(characters)
    embeds = list(own.embeds) if own else []
    noticing = {one.name: describing.passive_perception(one.sheet) for one in characters if not one.npc}
    # Heroes who were given no scores or skills all have 10, and their table has no use for it.
    if set(noticing.values()) - {None, 10}:
        listed = " · ".join(f"{text.plain(name)} {score}" for name, score in noticing.items() if score is not None)
        embeds.insert(0, Embed("Passive Perception", listed[:_PERCEPTION_LENGTH], NEUTRAL))
    return Card(embeds, private=True) if embeds else None
