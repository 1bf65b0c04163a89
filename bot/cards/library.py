"""The GM's library: its list, one item in it, and what a paste came to."""

from collections.abc import Mapping

from bot import view
from bot.cards import sheet, text
from bot.cards.card import SPENT, Button, Card, Embed, button_id, in_rows
from bot.records.entry import Entry
from bot.records.table import Encounter, Shelf, Template
from rules.core import describing
from rules.core.wording import counted

LISTS_LENGTH = 5700  # All the lists share one message.
ENCOUNTERS_LENGTH = 4000
TEXT_LENGTH = 700


def listing(sizes: dict[str, int], templates: Mapping[Shelf, dict[str, str]]) -> Card:
    lists = {"Encounters": {name: counted(size, "character") for name, size in sizes.items()}}
    lists |= {f"{shelf.title()}s": summaries for shelf, summaries in templates.items() if summaries}
    limit = min(LISTS_LENGTH // len(lists), ENCOUNTERS_LENGTH)
    embeds = []
    for title, summaries in lists.items():
        in_full = [f"{text.bold(name)} · {text.plain(summary)}" for name, summary in summaries.items()]
        listed = text.fullest([in_full, list(map(text.plain, summaries))], limit)
        embeds.append(Embed(title, listed or "None yet. Save one with /encounter save."))
    return Card(embeds, private=True)


def item(kept: Encounter | Template) -> Card:
    if isinstance(kept, Encounter):
        figures = [view.GM.figure(member) for member in kept.members]
        return Card([sheet.listing(text.title(kept.name), figures)], private=True)
    embed = Embed(text.title(kept.name), text.plain(kept.summary), fields=_facts(kept))
    return Card([embed], private=True, then=texts(kept.texts, were_pasted=True))


def _facts(template: Template) -> dict[str, str]:
    if not template.sheet:
        shown = {name.title(): str(value) for name, value in template.options.items() if name not in ("name", "damage")}
        return sheet.fitted(shown)
    return sheet.fitted({"Hit points": str(template.sheet.max_hp), **describing.facts(template.sheet, gm=True)})


def texts(by_name: Mapping[str, str], *, were_pasted: bool) -> Card | None:
    lines = [f"{text.bold(name)} {text.plain(text.cut(words, TEXT_LENGTH))}" for name, words in by_name.items()]
    title = "Up to you, as you pasted it" if were_pasted else "Up to you"
    return Card([Embed(title, text.fit(lines), SPENT)], private=True) if lines else None


def show_what_was_read(card: Card, entry: Entry) -> None:
    """If an entry adds just one monster, show all of it on the card, with a button to make one."""
    added = entry.library[0].after
    if len(entry.library) == 1 and isinstance(added, Template) and added.sheet:
        card.embeds[0].fields = _facts(added)
        card.rows = [*in_rows([Button(button_id("make", entry.number), "Make one", "primary")]), *card.rows]
