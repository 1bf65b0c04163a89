"""/catchup: what you owe, then what befell you, then the rest."""

from collections.abc import Sequence

from bot.cards import log, prompt, responses, sheet, text
from bot.cards.card import CHOICES, ROWS, Button, Card, Embed, button_id
from bot.cards.controls import Controls
from bot.journal.combat.prompts import Debts
from bot.journal.past.news import News
from bot.records.entry import Entry
from bot.responses import Offered
from bot.view import Figure, View
from rules.core.wording import counted

# The embeds share one message's 6,000 characters.
DEBTS_LENGTH = 800
OWN_LENGTH = 2000
OTHERS_LENGTH = 1600
PARTY_LENGTH = 1400


def card(news: News, party: list[Figure], debts: Debts, audience: View, offers: Sequence[Offered] = ()) -> Card:
    owed = text.fit(map(text.plain, debts.lines), DEBTS_LENGTH) or "Nothing. You are not holding anyone up."
    embeds = [Embed("What you owe", owed)]
    if news.own:
        embeds.append(Embed("What befell you", _story(news.own, [], audience, OWN_LENGTH, news.characters)))
    others = _story(news.others, _folded(news), audience, OTHERS_LENGTH)
    if others or not news.own:
        embeds.append(Embed("Since you last acted", others or "Nothing has happened."))
    embeds.append(sheet.listing("The party", party, PARTY_LENGTH))

    buttons = []
    if debts.may_join:
        buttons.append(Button(button_id("join"), "Join", "primary"))
    if debts.turn:
        buttons.append(Button(button_id("next", debts.turn), "End turn"))
    rows = prompt.rows(debts.questions)
    rows += Controls(end_turn=buttons).rows([], responses.buttons(offers, numbered=True), [])
    rows += log.opener([*news.own, *news.others][:CHOICES], audience)
    return Card(embeds, rows[:ROWS], private=True)


def _folded(news: News) -> list[str]:
    lines = []
    if news.set_up:
        lines.append(f"*{counted(news.set_up, 'entry', 'entries')} of set-up, in /log.*")
    if news.quiet_turns:
        lines.append(f"*{counted(news.quiet_turns, 'turn')} began with nothing to tell.*")
    return lines


def _story(entries: list[Entry], last_lines: list[str], audience: View, limit: int, about: Sequence[int] = ()) -> str:
    """Tell the entries in the order in which they happened. The oldest are the first to be left out."""

    def version(count: int, detail_length: int) -> list[str]:
        lines = ["*More is in /log.*"] if len(entries) > count else []
        lines += [log.describe(entry, audience, detail_length, about) for entry in reversed(entries[:count])]
        return lines + last_lines

    sizes = ((News.MOST, 200), (News.MOST, 80), (12, 80), (6, 80))
    return text.fullest((version(count, detail_length) for count, detail_length in sizes), limit)
