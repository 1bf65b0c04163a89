"""What a monster offers to whoever runs it."""

from rules.classic import offering as classic_offering
from rules.classic.conditions import STANCES
from rules.classic.monsters import description
from rules.classic.monsters.monster import Monster
from rules.classic.monsters.parts import LEGENDARY_ACTIONS
from rules.core import offering
from rules.core.attacks import ATTACK_BUTTON
from rules.core.status import Answer, Moves
from rules.fifth import offering as fifth_offering
from rules.fifth import stances
from rules.fifth.conditions import PRONE
from rules.fifth.offering import STAND_BUTTON


@offering.moves.register(Monster)
def moves(monster: Monster, *, for_players: bool) -> Moves:
    if monster.incapacity:
        return Moves()
    buttons = [ATTACK_BUTTON] if monster.actions else []
    # That an enemy can cast is a secret until it does.
    buttons += classic_offering.sustained_moves(monster) if for_players else classic_offering.spell_moves(monster)
    buttons += fifth_offering.action_buttons(monster, for_players=for_players)
    if monster.has(PRONE):
        buttons.append(STAND_BUTTON)
    legendary = []
    if not for_players and offering.attack_options(monster, between_turns=True):
        legendary = [Answer(id="legendary", label=f"Legendary action ({monster.uses_left(LEGENDARY_ACTIONS)})")]
    menu = Answer(id="stance", label="Take cover or dodge")
    usual = Moves(
        tuple(buttons),
        menu,
        stances.choices(monster, STANCES),
        (*legendary, *classic_offering.sustained_moves(monster)),
    )
    return fifth_offering.with_actions(monster, usual, for_players=for_players)


@offering.attack_options.register(Monster)
def attack_options(monster: Monster, *, between_turns: bool) -> dict[str, str]:
    """The actions that the Attack form lists, with their labels.

    On its own turn, an action that is all up to the GM is listed only if there is a use to count.
    """
    ready = [
        action for action in monster.actions if bool(action.cost) == between_turns and not monster.obstacle_to(action)
    ]
    worth_listing = [action for action in ready if action.is_played or action.counter or action.cost] or ready
    played_first = sorted(worth_listing, key=lambda action: not action.is_played)
    return {action.name: description.label(monster, action) for action in played_first}


@offering.suggestions.register(Monster)
def suggestions(monster: Monster, option: str) -> dict[str, str]:
    if option == "weapon":
        return {action.name: description.label(monster, action) for action in monster.actions}
    return classic_offering.suggestions(monster, option)
