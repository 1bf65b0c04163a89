from bot.play.draft import Draft
from bot.records.events import PlainRoll
from rules import d20, free_roll
from rules.wording import plus


def roll(draft: Draft, event: PlainRoll) -> None:
    assert event.amount
    result, character = draft.result, draft.world.character(event.by or 0)
    modifiers = character.sheet.roll_modifiers(event.test) if character and event.test else []
    penalty = sum(modifier.bonus for modifier in modifiers)
    amount = free_roll.with_edge(event.amount, d20.net_edge(modifiers))
    totals, working = [], []
    for n in range(event.times):
        rolled = amount.roll(draft.dice, f"roll {n}" if n else "roll", floor=False)
        totals.append(str(rolled.total + penalty).replace("-", "−"))
        working.append(f"{rolled.text}{plus(penalty)} = {totals[-1]}" if penalty else rolled.text)
    if event.test:
        causes = [f"{one} (disadvantage)" if one.edge == d20.DISADVANTAGE else str(one) for one in modifiers]
        working.append(f"Penalties: {', '.join(causes) or 'none'}.")
    about = ": ".join(filter(None, [character.name if character else "", event.label]))
    total = f"{', '.join(totals)} {event.amount.type or ''}".strip()
    result.title = " · ".join(filter(None, ["🎲 A secret roll" if event.secret else f"🎲 {total}", about]))
    if event.secret:
        result.secrets = [f"🎲 {total}", *working]
    elif event.test and character and character.npc:
        result.secrets = working
    else:
        result.lines = working
