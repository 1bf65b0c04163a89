"""What can be done in the turn that is going on. The newest card in a fight's channel always carries this."""

from dataclasses import dataclass, field, replace

from bot.cards import text
from bot.cards.card import CHOICES, ROW, ROWS, Button, Menu, Row, button_id, in_rows
from bot.journal.acting import attackers
from bot.journal.combat.turns import hold_on
from bot.records.entry import Entry
from bot.records.table import Character, Fight
from bot.store import history, workload
from bot.store.table import Table
from bot.view import GM, PUBLIC, View
from rules.core import doing, names, offering, steps
from rules.core.status import Answer, Moves
from rules.core.wording import series

GM_VIEW = Button(button_id("gm-view"), "GM view")
LABEL_LENGTH = 80
MOST_BUTTONS = 2 * ROW
MOVES_KEPT = 4  # This many of a turn's moves stay buttons, however many answers there are.
MOST_PROMPTS = 2
MOST_NAMED = 2


@dataclass
class Controls:
    buttons: list[Button] = field(default_factory=list)
    menus: list[Menu] = field(default_factory=list)
    end_turn: list[Button] = field(default_factory=list)

    def without(self, name: str) -> "Controls":
        return replace(self, buttons=[button for button in self.buttons if not button.id.startswith(f"{name}:")])

    def with_again(self, again: Button | None) -> "Controls":
        """Return these controls with this Again button, or with none. It goes just after the button that attacks."""
        buttons = self.without("again").buttons
        if again:
            attack = next((place for place, button in enumerate(buttons) if button.style == "danger"), -1)
            buttons.insert(attack + 1, again)
        return replace(self, buttons=buttons)

    def rows(self, above: list[Row], own: list[Button], after: list[Button]) -> list[Row]:
        """Lay these out with a card's own rows and buttons, in at most two rows. The rest go in a menu.

        The turn's moves come first, so that they are in the same places on every card.
        """
        last = [*self.end_turn, *after]
        # Discord refuses a message in which two buttons have one id.
        taken = {button.id for row in (*above, after) if isinstance(row, list) for button in row}
        offered = list({button.id: button for button in (*self.buttons, *own) if button.id not in taken}.values())
        kept, left_over = _with_room(offered, own, MOST_BUTTONS - len(last))
        moves = [button for button in kept if button in self.buttons]
        others = [button for button in kept if button not in moves]
        buttons = in_rows([*moves, *self.end_turn, *others, *after])
        more = [Menu("more", "More", {button.id: button.label for button in left_over[:CHOICES]})] if left_over else []
        room = ROWS - len(buttons) - len(more)
        return [*[*above, *self.menus][:room], *more, *buttons]


def _with_room(offered: list[Button], own: list[Button], room: int) -> tuple[list[Button], list[Button]]:
    """The buttons that there is room for, and the rest. Rulings come first, then the first moves, then a card's own."""
    if len(offered) <= room:
        return offered, []
    rulings = [button for button in offered if button.is_a_ruling]
    by_need = [
        button for button in dict.fromkeys([*rulings, *offered[:MOVES_KEPT], *own, *offered]) if button in offered
    ]
    kept = by_need[:room]
    return [button for button in offered if button in kept], [button for button in offered if button not in kept]


def next_id(fight: Fight, table: Table) -> str:
    """Return the id of the Next button, which carries its turn and, if several share that, how many are left."""
    turn = fight.turn_id
    sharing = len(PUBLIC.characters(table, fight.order.active))
    if sharing > 1:
        return button_id("next", turn, sharing)
    return button_id("next", turn)


async def of(fight: Fight, table: Table, audience: View, *, steady: bool = False) -> Controls:
    """Return the controls of the turn that is going on.

    With `steady`, no control changes while a roll waits, so that a board is not edited for that alone.
    """
    fight = audience.fight(table, fight)
    if not fight.order.turn:
        return Controls()
    fighting = await workload.run(table, audience.characters, table, fight.order.ids)
    acting = audience.characters(table, fight.order.active)
    answers = _answers_owed(acting, table, [] if steady else table.log.pending())
    end_turn = Button(next_id(fight, table), "End turn", "secondary" if answers else "primary")
    if not acting:
        return Controls([GM_VIEW], [], [end_turn])

    # In a shared turn the id is 0, which stands for the characters of whoever presses the button.
    id_ = acting[0].id if len(acting) == 1 else 0
    offers = await workload.run(table, lambda: [_moves(character, fighting, audience) for character in acting])
    buttons = _move_buttons(acting, offers, id_)
    may_attack = any(move.harms for offer in offers for move in offer.buttons)
    again = await _again(acting, fight, table, audience) if may_attack and not steady else None

    for one in fighting:
        if one.sheet.may_attack_out_of_turn and one not in acting:
            buttons.append(
                Button(button_id("attack", one.id), text.cut(f"{one.name}: Attack", LABEL_LENGTH), "primary")
            )
    if not audience.gm and any(one.sheet.needs_gm_view and one.npc and not one.sheet.dead for one in fighting):
        buttons.append(GM_VIEW)

    menus = []
    if menu := next((offer.menu for offer in offers if offer.menu), None):
        choices = {choice.id: choice.label for offer in offers for choice in offer.choices}
        menus.append(Menu(button_id(menu.id, id_), menu.label, dict(list(choices.items())[:CHOICES])))
    return Controls([*answers, *buttons], menus, [end_turn]).with_again(again)


def _moves(character: Character, fighting: list[Character], audience: View) -> Moves:
    moves = audience.moves(character)
    allies = [one.sheet for one in fighting if one.npc == character.npc]
    useful = [
        move
        for move in moves.buttons
        if not move.needs_a_patient or any(offering.worth(character.sheet, move.id, ally) for ally in allies)
    ]
    return replace(moves, buttons=tuple(useful))


def _move_buttons(acting: list[Character], offers: list[Moves], shared_id: int) -> list[Button]:
    """Return the buttons for the moves of those who are acting.

    Those who share a turn share a button, unless its id means something different for each of them.
    """
    by_id: dict[str, list[tuple[Character, Answer]]] = {}
    for character, offer in zip(acting, offers, strict=True):
        for move in offer.buttons:
            by_id.setdefault(move.id, []).append((character, move))
    buttons = []
    for offered in by_id.values():
        labels = [move.label for _, move in offered]
        if len(set(labels)) == 1:
            _, move = offered[0]
            buttons.append(move_button(move, shared_id, move.label))
            continue
        for character, move in offered:
            label = f"{character.name}: {move.label}" if labels.count(move.label) > 1 else move.label
            buttons.append(move_button(move, character.id, label))
    return buttons


def move_button(move: Answer, character: int, label: str) -> Button:
    return Button(button_id(move.id, character), text.cut(label, LABEL_LENGTH), "danger" if move.harms else "secondary")


def asked_for(entry: Entry, audience: View, *, only_secret: bool = False) -> list[Button]:
    """The buttons for the moves that an entry's steps ask for, such as naming whom a burst reaches."""
    buttons = []
    for effect in entry.effects if entry.state == "applied" else ():
        for step in effect.report.steps:
            if step.move and (audience.gm if step.gm_only else not only_secret):
                buttons.append(
                    move_button(step.move, effect.character.id, f"{effect.character.name}: {step.move.label}")
                )
    return list(dict.fromkeys(buttons))[:ROW]


def between_turns(fight: Fight, table: Table) -> list[Button]:
    """What the GM's characters can do while it is not their turn. Only the GM's view has these."""
    buttons = []
    for character in table.characters(id_ for id_ in fight.order.ids if id_ not in fight.order.active):
        for move in GM.moves(character).between_turns:
            label = text.cut(f"{character.name}: {move.label}", LABEL_LENGTH)
            buttons.append(Button(button_id(move.id, character.id), label, "danger"))
    return buttons[:ROW]


def _answers_owed(acting: list[Character], table: Table, pending: list[Entry]) -> list[Button]:
    """The buttons of each open prompt of theirs, such as a death save, unless its answer already waits."""
    answered: list[int] = []
    for entry in pending:
        if entry.request and entry.request.action.answers:
            answered += entry.request.targets
    buttons = []
    for character in [one for one in acting if one.prompt][:MOST_PROMPTS]:
        owed = steps.owed(character.sheet, table.campaign.settings)
        if not owed or owed.of_gm or owed.optional or owed.count <= answered.count(character.id):
            continue
        whom = f": {character.name}" if len(acting) > 1 else ""
        for place, answer in enumerate(owed.buttons):
            id_ = button_id(answer.id, character.prompt or 0, character.id)
            buttons.append(Button(id_, answer.label + whom, "secondary" if place else "primary"))
    return buttons


async def _again(acting: list[Character], fight: Fight, table: Table, audience: View) -> Button | None:
    """Return the Again button, if the last attack was made by just those who are acting and can be made again."""
    able = [character for character in acting if not character.sheet.incapacity]
    last = await attackers.last_attack(table, able[0].id) if able else None
    request = (last.request.part_of or last.request) if last and last.request else None
    if not last or not request or not audience.reads(last) or not able:
        return None
    if len(acting) > 1 and not {character.id for character in able} <= set(request.actors):
        return None
    if not set(request.actors) - table.fallen(fight) <= set(fight.order.active):
        return None
    if not any(target.sheet.hp and target.id in fight.order.ids for target in table.characters(request.targets)):
        return None
    return again_button(last, table, audience)


def again_button(entry: Entry, table: Table, audience: View) -> Button | None:
    """Return the button that repeats an entry's attack, or None if it would not work.

    Its label names the attackers too, if others share their turn.
    """
    assert entry.request
    shares, targets = attackers.repeat_of(entry.request, table, audience)
    ready = [
        (actor, action)
        for actor, action in shares
        if doing.is_usual(actor.sheet, action) and doing.ready_for(actor.sheet, action)
    ]
    if not ready or not targets:
        return None
    weapons = dict.fromkeys(action.made_with for _, action in ready)
    label = series(weapons) if len(weapons) <= MOST_NAMED else "their weapons"
    fight = table.fight_of(entry.request.actor or 0)
    if fight and len(audience.acting(table, fight)) > 1:
        label = f"{names.roll_call([actor.name for actor, _ in ready], 2)}, {label}"
    short_names = names.in_short(target.name for target in targets)
    whom = series(short_names) if len(short_names) <= MOST_NAMED else f"{len(targets)} targets"
    label = f"Again: {label} at {whom}"
    return Button(button_id("again", entry.number), text.cut(label, LABEL_LENGTH), "danger")


async def newest_fight(entry: Entry, table: Table) -> Fight | None:
    """Return the fight whose controls this card carries, if it is the newest in its channel."""
    fight = table.fights.get(entry.channel)
    fight = PUBLIC.fight(table, fight) if fight else None
    if not fight or not fight.order.turn or not entry.posted or entry.number < 0 or hold_on(table, fight):
        return None
    later_here = [
        other for other in table.changes.added if other.channel == entry.channel and other.number > entry.number
    ]
    if any(other.posted for other in later_here):
        return None
    just_made = any(other is entry for other in table.changes.added)
    # A save that was rolled as a turn ended is older than the next turn's card, but is posted after that reply.
    place = max(entry.number, entry.parent or 0)
    return fight if just_made or await history.newest_card(table, fight) == place else None


async def whose_turn(entry: Entry, fight: Fight, table: Table) -> str:
    """Say whom the controls are for, after an attack out of turn or while a group is taking its turn."""
    acting = PUBLIC.characters(table, fight.order.active)
    attacked = await attackers.this_turn(table, fight) if len(acting) > 1 else set()
    done = [character for character in acting if character.id in attacked]
    line = f"▶️ {PUBLIC.whose_turn(table, fight)}'s turn"
    if done:
        return text.plain(f"{line} · attacked so far: {names.roll_call([one.name for one in done], 4)}")
    return text.plain(line) if acting and entry.request and entry.request.out_of_turn else ""
