"""Answering a roll that has been made. A waiting roll is amended, and an applied one is fixed."""

from bot import responses, view
from bot.journal import effects
from bot.journal.acting import actions, fixes
from bot.journal.acting.fixes import Preview
from bot.journal.transaction import Transaction
from bot.records.entry import Effect, Entry, Ruling
from bot.records.events import Amend, Fix
from bot.responses import Offered
from bot.store import history
from bot.store.history import Reader
from bot.store.table import Table
from rules.core.refusal import Refused

_ENTRIES_SEARCHED = 12
_CHARACTERS_SEARCHED = 5


async def respond(transaction: Transaction, number: int, code: int) -> Entry | Preview:
    table = transaction.table
    entry = await table.log.entry(number)
    offers = responses.offered(entry, table, transaction.view) if entry else []
    offer = next((offer for offer in offers if offer.code == code), None)
    if not entry or not offer:
        raise Refused(f"That answer to #{number} is no longer open. Its card shows any that are.")
    helped = table.character(offer.response.about) if offer.response.is_free else None
    if not (helped and transaction.controls(helped)):
        transaction.require_owner(offer.character, "answer for them")
    if entry.pending:
        return _amend(transaction, offer)

    fix = Fix(number=number, response=offer.response)
    for waiting in table.log.waiting():
        if waiting.event == fix:
            raise Refused(f"That is already waiting for the GM as #{waiting.number}.")
    past = await fixes.story_from(transaction, fix)
    if any(later.made > entry.made and offer.character.id in responses.closes(later) for later in past):
        raise Refused(f"{offer.character.name} has acted since #{number}, so it is too late. The GM can use /fix.")
    if transaction.gm:
        preview = await fixes.propose(transaction, fix)
        return preview if _changes_later(preview.trial, past) else await fixes.apply(transaction, preview.proposal)

    answer = transaction.new_entry(fix, title=_title(offer), channel=entry.channel, ruling=Ruling(state="waiting"))
    answer.delivery.buttons = bool(transaction.caller and not transaction.caller.bot_may_react)
    trial = await fixes.tried(transaction, answer, fix, past)
    if _changes_later(trial, past) or _waits_as_a_hit(transaction, offer):
        actions.require_room(transaction)
    else:
        await fixes.write(transaction, answer, past, trial)
    return answer


def _title(offer: Offered) -> str:
    return f"{offer.character.name} answers #{offer.entry.number} with {offer.response.name}"


def _amend(transaction: Transaction, offer: Offered) -> Entry:
    entry = offer.entry
    if entry.request and offer.character.id in entry.request.actors:
        actions.leave_what_others_hold(transaction, entry, offer.character)
        if all(one.response != offer.response for one in responses.offered(entry, transaction.table, view.GM)):
            raise Refused(
                f"{offer.character.name} has nothing left to pay for {offer.response.name}, or has used it this turn, "
                "counting the rolls that still wait."
            )
    entry.responses += (offer.response,)
    actions.run(transaction, entry)
    transaction.table.changes.revise(entry)
    event = Amend(number=entry.number, response=offer.response)
    # The GM's answer to a waiting roll would tell players what that roll does.
    secret = offer.is_the_gms or entry.private or offer.response.tells_result
    return effects.happen(transaction, event, title=_title(offer), channel=entry.channel, secret=secret)


def _waits_as_a_hit(transaction: Transaction, offer: Offered) -> bool:
    hits_the_party = any(not effect.character.npc for effect in offer.entry.subjects)
    confirm = transaction.settings.confirm
    return offer.response.harms and (confirm == "all" or (confirm == "key" and hits_the_party))


def _changes_later(trial: Entry, past: list[Entry]) -> bool:
    """Whether an answer would change anything that came after the roll that it answers.

    A turn that has merely begun or ended since is no change, unless its dice or its questions are.
    """
    played = {entry.number: entry for entry in past}
    assert isinstance(trial.event, Fix)
    later = [entry for entry in past if entry.made > played[trial.event.number].made]
    if any(entry.pending and not entry.concerned.isdisjoint(trial.concerned) for entry in later):
        return True
    for version in trial.result.versions[1:]:
        old = played[version.number]
        same_story = _asks(old.effects) == _asks(version.result.effects) and old.dice == version.dice
        if old.request or old.dice.keys() & _rolled_for(trial, old) or not same_story:
            return True
    return bool(trial.result.lines or trial.result.secrets)


def _asks(told: list[Effect]) -> set[int]:
    return {effect.character.id for effect in told if effect.report.asks}


def _rolled_for(trial: Entry, entry: Entry) -> set[str]:
    """The purposes of an entry's dice that were rolled for someone whom the answer changes."""
    prefixes = tuple(f"{id_}/" for id_ in trial.concerned)
    return {purpose for purpose in entry.dice if purpose.startswith(prefixes)}


def why_void(table: Table, answer: Fix) -> str:
    """Why a waiting answer has become impossible. It is empty if it has not, or if its entry has not been read."""
    entry = table.log.entries.get(answer.number)
    if not entry or any(offer.response == answer.response for offer in responses.offered(entry, table, view.GM)):
        return ""
    return f"That answer to #{answer.number} is no longer open."


async def preview(transaction: Transaction, answer: Entry) -> tuple[Entry, list[Entry]]:
    """What a waiting answer would do now, and the entries that it would play again."""
    assert isinstance(answer.event, Fix)
    past = await fixes.story_from(transaction, answer.event)
    if why := why_void(transaction.table, answer.event):
        raise Refused(why)
    transaction.table.changes.keep(answer)
    return await fixes.tried(transaction, answer, answer.event, past), past


async def open_to_player(transaction: Transaction, reader: Reader) -> list[Offered]:
    table = transaction.table
    found = []
    own = [one for one in table.characters() if transaction.plays(one) and one.sheet.offers_responses]
    for character in own[-_CHARACTERS_SEARCHED:]:
        entries = await history.news(table, reader, 0, _ENTRIES_SEARCHED, character.id)
        offers = responses.still_open(entries, table, view.PUBLIC)
        found += [offer for offer in offers if offer.character.id == character.id]
    waiting = [entry.event for entry in table.log.waiting()]
    return [offer for offer in found if Fix(number=offer.entry.number, response=offer.response) not in waiting]
