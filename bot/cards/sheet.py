"""One sheet in full, and lists of sheets."""

from bot.cards import prompt, text
from bot.cards.card import FIELD, NEUTRAL, Card, Embed
from bot.cards.state import one_line, played_by, seen, state_lines
from bot.records import Character, Prompt
from rules.house import House


def card(character: Character, house: House, *, gm: bool) -> Card:
    sheet = character.sheet
    status, veiled = seen(sheet, gm=gm)
    lines = state_lines(sheet, gm=gm, explain=True)
    embed = Embed(
        text.title(f"{status.shade.emoji} {sheet.name}"), text.fit(lines, 1800), status.shade.colour, footer=sheet.game
    )
    if not veiled:
        facts = sheet.facts(gm=gm).items()
        embed.fields = {name: text.fit(map(text.plain, value.split("\n")), FIELD) for name, value in facts}
    result = Card([embed], content=played_by(character), private=True)
    owed = sheet.owed(house)
    if gm and owed and owed.of_gm and character.prompt:
        asking = Prompt(card=character.prompt, character=character.id, sheet=sheet, owed=owed)
        result.embeds.append(prompt.embed(asking, gm=True))
        result.rows = prompt.rows([asking])
    return result


def listing(title: str, characters: list[Character], *, gm: bool, limit: int = 4000) -> Embed:
    def version(marks: int, name: int) -> list[str]:
        lines = []
        for character in characters:
            lines.append(one_line(character.sheet, gm=gm, marks=marks, name=name))
            warnings = seen(character.sheet, gm=gm)[0].warnings if marks else ()
            lines += [text.under(f"⚠️ {text.plain(warning)}") for warning in warnings]
        return lines

    shades = [seen(character.sheet, gm=gm)[0].shade for character in characters]
    colour = max(shades, key=lambda shade: shade.severity).colour if shades else NEUTRAL
    description = text.fullest((version(*detail) for detail in ((200, 32), (40, 32), (0, 32), (0, 16))), limit)
    return Embed(title, description or "Nobody yet. Make a character with /create.", colour)


def enemies(characters: list[Character]) -> Card:
    return Card([listing("The GM's characters", [c for c in characters if c.hidden], gm=True)], private=True)


def squad(characters: list[Character], *, gm: bool) -> Card:
    party = Card([listing("The party", [c for c in characters if not c.hidden], gm=False)])
    if gm and any(character.hidden for character in characters):
        party.then = enemies(characters)
    return party
