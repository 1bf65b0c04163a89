"""What a monster offers to whoever runs it."""

from rules.classic import offering as classic_offering
from rules.classic.conditions import STANCES
from rules.classic.creatures.parts import LEGENDARY_ACTIONS, lair_mark
from rules.classic.monsters.monster import Monster
from rules.core import offering
from rules.core.attacks import ATTACK_BUTTON
from rules.core.status import Answer, Moves
from rules.fifth import offering as fifth_offering
from rules.fifth import stances
from rules.fifth.conditions import PRONE
from rules.fifth.offering import STAND_BUTTON


@offering.moves.register(Monster)
def moves(monster: Monster, *, for_players: bool) -> Moves:
    if not for_players:
        return _moves(monster, for_players=False)
    # Every public card in a fight has these.
    return monster.kept("kept_moves", lambda: _moves(monster, for_players=True))


def _moves(monster: Monster, *, for_players: bool) -> Moves:
    if monster.incapacity:
        return Moves()
    buttons = [ATTACK_BUTTON] if monster.repertoire.actions else []
    # That an enemy can cast is a secret until it does.
    buttons += classic_offering.sustained_moves(monster) if for_players else classic_offering.spell_moves(monster)
    buttons += fifth_offering.action_buttons(monster, for_players=for_players)
    buttons += classic_offering.ways_out(monster, for_players=for_players)
    if monster.has(PRONE):
        buttons.append(STAND_BUTTON)
    legendary = [] if for_players else list(filter(None, [legendary_move(monster, own_turn=False)]))
    menu = Answer(id="stance", label="Take cover or dodge")
    usual = Moves(
        tuple(buttons),
        menu,
        stances.choices(monster, STANCES),
        (*legendary, *classic_offering.sustained_moves(monster)),
    )
    return fifth_offering.with_actions(monster, usual, for_players=for_players)


@offering.legendary_move.register(Monster)
def legendary_move(monster: Monster, *, own_turn: bool) -> Answer | None:
    if (
        monster.incapacity
        or (own_turn and not monster.late_legendary)
        or not classic_offering.attack_options(monster, "legendary")
    ):
        return None
    left = "" if monster.late_legendary else f" ({monster.repertoire.uses_left(LEGENDARY_ACTIONS)})"
    return Answer(id="legendary", label=f"Legendary action{left}", harms=True)


@offering.lair_move.register(Monster)
def lair_move(monster: Monster, round_: int) -> Answer | None:
    if not monster.in_lair or monster.incapacity or monster.loses_turn or lair_mark(round_) in monster.used:
        return None
    return (
        Answer(id="lair", label="Lair action", harms=True) if classic_offering.attack_options(monster, "lair") else None
    )
