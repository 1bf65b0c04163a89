"""One sheet in full, and lists of sheets."""

from bot import view
from bot.cards import prompt, text
from bot.cards.card import FIELD, NEUTRAL, Card, Embed
from bot.cards.state import one_line, played_by, state_lines, worst
from bot.records import Character, Encounter
from bot.view import Figure, Question, View
from bot.world import World
from rules.wording import counted

FACTS = 3000  # For all the fields of a sheet, which can have a prompt beside it.


def card(character: Character, seen: View, question: Question | None) -> Card:
    figure, facts = seen.figure(character), seen.facts(character)
    shade = figure.status.shade
    lines = text.fit(state_lines(figure, explain=True), 1400)
    embed = Embed(text.title(f"{shade.emoji} {figure.name}"), lines, shade.colour, footer=character.sheet.game)
    for name, value in facts.items():
        room = min(FIELD, max(FACTS - sum(map(text.size, embed.fields.values())), 60))
        embed.fields[name] = text.fit((text.escaped_within(line, room) for line in value.split("\n")), room)
    result = Card([embed], content=played_by(figure), private=True)
    if question and (question.owed.of_gm or figure.unseen):
        result.embeds.append(prompt.embed(question))
        result.rows = prompt.rows([question])
    return result


def listing(title: str, figures: list[Figure], limit: int = 4000) -> Embed:
    def version(marks: int, name: int) -> list[str]:
        lines = []
        for figure in figures:
            lines.append(one_line(figure, marks=marks, name=name))
            lines += [text.under(f"⚠️ {text.plain(warning)}") for warning in figure.status.warnings if marks]
        return lines

    shade = worst(figures)
    description = text.fullest((version(*detail) for detail in ((200, 32), (40, 32), (0, 32), (0, 16))), limit)
    return Embed(title, description or "Nobody yet. Make a character with /create.", shade.colour if shade else NEUTRAL)


def party(world: World) -> list[Figure]:
    return [view.PUBLIC.figure(character) for character in world.characters() if not character.npc]


def enemies(characters: list[Character]) -> Card | None:
    figures = [view.GM.figure(character) for character in characters if character.npc]
    return Card([listing("The GM's characters", figures)], private=True) if figures else None


def library(sizes: dict[str, int]) -> Card:
    versions = (
        [f"{text.bold(name)} · {counted(size, 'character')}" for name, size in sizes.items()],
        [*map(text.plain, sizes)],
    )
    listed = text.fullest(versions) or "None yet. Save one with /encounter save."
    return Card([Embed("Encounters", listed)], private=True)


def encounter(saved: Encounter) -> Card:
    figures = [view.GM.figure(member) for member in saved.members]
    return Card([listing(text.title(saved.name), figures)], private=True)
