"""The cards that a channel would show. One is drawn again only if the journal says that it is behind."""

from itertools import count

from bot.cards import entry as entry_card
from bot.cards.card import Menu
from bot.store import cards

EVERY_CARD = 1000


class Shown:
    """A card, which follows its entry. A later one has a greater `id`."""

    def __init__(self, id_, card, number=None):
        self.id, self.card, self.number = id_, card, number
        self.private = card.private

    @property
    def pings(self):
        return list(self.card.pings)

    @property
    def button_ids(self):
        return {button.label: button.id for row in self.card.rows if not isinstance(row, Menu) for button in row}

    @property
    def buttons(self):
        return [button.label for row in self.card.rows if not isinstance(row, Menu) for button in row]

    @property
    def text(self):
        parts = [self.card.content]
        for embed in self.card.embeds:
            fields = (f"{name}: {value}" for name, value in embed.fields.items())
            parts += [embed.title, embed.description, *fields, embed.footer]
        parts += [label for row in self.card.rows if isinstance(row, Menu) for label in row.options.values()]
        return "\n".join(filter(None, parts)).replace("**", "")

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return self.text

    def refuses(self, why):
        return self.private and not self.card.embeds and why in self


class Channel:
    def __init__(self, server, id_):
        self.server, self.id = server, id_
        self._ids = count(1)
        self._posts = {}

    def posts(self):
        return list(self._posts.values())

    def aside(self, card, number=None):
        return Shown(next(self._ids), card, number)

    async def reply(self, journal, number):
        """Gives an entry's card, which goes out before any others that came with it."""
        async with journal.reading(self.server) as table:
            entry = await table.log.entry(number)
            if not entry.posted:
                return self.aside(await entry_card.card(entry, table), number)
            await self._show(journal, table, entry)
        return self._posts[number]

    async def catch_up(self, journal):
        behind = []
        for lane in ("post", "edit", "board"):
            behind += await cards.behind(journal.database, self.server, self.id, lane, EVERY_CARD)
        if behind:
            async with journal.reading(self.server) as table:
                for one in behind:
                    await self._show(journal, table, await table.log.entry(one.number))

    async def _show(self, journal, table, entry):
        card = await entry_card.card(entry, table)
        post = self._posts.setdefault(entry.number, self.aside(card, entry.number))
        post.card = card
        delivery = entry.delivery
        shown = cards.Shown(post.id, delivery.revision, None, self.server, entry.number, delivery.message)
        await cards.mark(journal.database, shown)
