"""Summoned creatures, as they come into the world and leave it."""

from collections.abc import Collection, Iterable, Sequence

from bot.play import concentration
from bot.play.draft import Draft
from bot.records.table import Character, Fight
from bot.world import World
from rules.core import conditions, limits, names
from rules.core.actions import RemoveCondition
from rules.core.order import Order, Place
from rules.core.refusal import Refused
from rules.core.report import Report
from rules.core.sheet import Sheet

_ROOM_FOR_NUMBER = 3


def summoner_of(character: Character) -> int:
    bond = character.sheet.bond
    return bond.source if bond else 0


def of(world: World, summoners: Collection[int]) -> list[Character]:
    return [one for one in world.characters() if one.sheet.is_summoned and summoner_of(one) in summoners]


def hand_over(draft: Draft, summoners: Collection[int]) -> None:
    """Give each summons to whoever now plays its summoner."""
    for one in of(draft.world, summoners):
        (summoner,) = draft.world.characters([summoner_of(one)])
        if summoner.owner and one.owner != summoner.owner:
            handed = one.but(sheet=one.sheet.given_to_a_player(), owner=summoner.owner, hidden=False)
            draft.change(one.id, handed, Report(), aside=True)


def find_summoners(draft: Draft, arrived: Sequence[Character]) -> None:
    """Ids mean nothing at another table, so tie each summons that has arrived to its summoner again."""
    for one in arrived:
        bond = one.sheet.bond
        if not bond or bond.source:
            continue
        candidates = [other for other in arrived if other.owner == one.owner and not other.sheet.is_summoned]
        keeping = [other for other in candidates if bond.cast and other.sheet.sustains == bond.cast]
        namesakes = [other for other in candidates if other.name.startswith(one.name.partition("'s ")[0])]
        for summoner in (keeping or namesakes)[:1]:
            tied = one.sheet.replacing(bond, bond.but(source=summoner.id))
            draft.change(one.id, one.but(sheet=tied), Report(), aside=True)


def bring(draft: Draft, summoner: Character, sheets: Sequence[Sheet], ids: Sequence[int]) -> None:
    """Make the creatures, for the summoner's player, and put them in any fight that the summoner is in."""
    bond = sheets[0].bond
    assert bond
    if bond.cast and bond.cast != summoner.sheet.sustains:
        return
    if bond.one_at_a_time:
        _send_away(draft, [one for one in draft.world.characters() if one.sheet.has_from(bond.name, summoner.id)])
    fight = draft.world.fight_of(summoner.id)
    _require_room(draft, fight, len(ids))
    newcomers = [
        Character(id=id_, sheet=sheet.under(draft.house).but(name=name), owner=summoner.owner, hidden=summoner.hidden)
        for id_, sheet, name in zip(ids, sheets, _names(draft, summoner, sheets[0].name, len(ids)), strict=False)
    ]
    for newcomer in newcomers:
        draft.change(newcomer.id, newcomer, Report(), aside=True)
    who, verb = names.roll_call(one.name for one in newcomers), "appear" if len(newcomers) > 1 else "appears"
    when = _join(draft, fight, summoner, newcomers) if fight else ""
    report = Report()
    report.tell(f"{who} {verb}{when}.", f"{who} would appear.")
    draft.change(summoner.id, summoner, report, aside=True)


def _require_room(draft: Draft, fight: Fight | None, count: int) -> None:
    if fight and len(fight.order.ids) + count > limits.COMBATANTS:
        raise Refused(
            f"A fight holds at most {limits.COMBATANTS}, and that would add {count}. Nothing was spent. "
            "Pick a kind of which fewer come, or ask the GM to make room with /fight remove."
        )
    if len(draft.world.names) + count > limits.CHARACTERS:
        raise Refused(f"A campaign holds at most {limits.CHARACTERS} characters. Make room with /character delete.")


def _names(draft: Draft, summoner: Character, kind: str, count: int) -> list[str]:
    """They are called after their summoner, so that "Wolf 1-4" still means the enemy's."""
    longest = limits.NAME_LENGTH - _ROOM_FOR_NUMBER
    whose = summoner.name if len(f"{summoner.name}'s {kind}") <= longest else summoner.name.split()[0][: longest // 3]
    stem = f"{whose}'s {kind}"[:longest].strip()
    taken = draft.world.names.values()
    if count > 1:
        return names.numbered(stem, count, taken)
    return [names.next_free(stem, taken) if names.key(stem) in map(names.key, taken) else stem]


def _join(draft: Draft, fight: Fight, summoner: Character, newcomers: list[Character]) -> str:
    """Put them in the order, and return the words that say where."""
    leader = newcomers[0].sheet
    place = place_of(fight.order, summoner.id)
    assert place
    if not leader.follows_its_summoner:
        total = leader.roll_initiative(draft.dice.of(newcomers[0].id)).total
        place = place.but(initiative=total, bonus=leader.initiative_bonus, agility=leader.agility)
    order = joining_at(fight.order, place, [one.id for one in newcomers])
    draft.set_fight(fight.channel, fight.but(order=order))
    return f", to act after {summoner.name}" if leader.follows_its_summoner else f", at initiative {place.initiative}"


def place_of(order: Order, id_: int) -> Place | None:
    return next((place for place in order.places if place.id == id_), None)


def joining_at(order: Order, place: Place, ids: Sequence[int]) -> Order:
    """The order with these sharing a turn, just after any others who have the numbers of `place`."""
    group = max((one.group for one in order.places), default=0) + 1 if len(ids) > 1 else 0
    for id_ in ids:
        order = order.joining(id_, place.initiative, place.bonus, place.agility, group)
    return order


def pass_time(draft: Draft, summoners: Sequence[int], hours: int) -> None:
    """A summons takes no part in its summoner's rest, but its time runs out all the same. The dead are cleared away."""
    for one in of(draft.world, summoners):
        if one.id not in summoners and not draft.world.fight_of(one.id):
            held = () if one.sheet.dead else conditions.after_minutes(one.sheet.conditions, hours * 60)
            if held != one.sheet.conditions:
                draft.change(one.id, one.but(sheet=one.sheet.but(conditions=held)), Report(), aside=True)


def send_away_the_unbound(draft: Draft) -> None:
    """Remove each summons that this entry leaves with nothing to keep it here, or that lies dead in an ended fight."""
    changed = [effect.after for effect in draft.effects.values() if effect.after and effect.after.sheet.is_summoned]
    going = [one for one in changed if not one.sheet.bond and not _breaks_loose(draft, one)]
    left = draft.world.characters(id_ for id_, hook in draft.result.hooks if hook == "leave")
    _send_away(draft, going + [one for one in left if one.sheet.is_summoned and one.sheet.dead and one not in going])


def _is_dismissed(draft: Draft, summons: Character) -> bool:
    request = draft.entry.request
    return bool(request and isinstance(request.action, RemoveCondition) and summons.id in request.targets)


def _breaks_loose(draft: Draft, summons: Character) -> bool:
    loose = summons.sheet.broken_loose()
    if not (loose and not _is_dismissed(draft, summons) and summons.sheet.hp and draft.world.fight_of(summons.id)):
        return False
    report = Report()
    report.tell(f"{summons.name} breaks loose, and is hostile.", f"{summons.name} would break loose.")
    draft.change(summons.id, summons.but(sheet=loose, owner=0), report, aside=True)
    return True


def _send_away(draft: Draft, going: Iterable[Character]) -> None:
    going = list(going)
    untold = []
    for one in going:
        earlier = draft.effects.get(one.id)
        is_dismissed = _is_dismissed(draft, one)
        if not (is_dismissed or one.hidden or one.sheet.dead or (earlier and concentration.held_on(earlier.before))):
            untold.append(one.name)
        draft.change(one.id, None, Report(headline="is gone", for_players="is gone"), aside=not is_dismissed)
    draft.drop([one.id for one in going])
    if untold:
        draft.result.lines.append(f"{names.roll_call(untold)} {'go' if len(untold) > 1 else 'goes'}.")
