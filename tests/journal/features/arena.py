"""Plays one case from the tables in cases/. Each case is named for the feature or the spell that it is about.

A case has `steps`, and may have:

    hero      The options of /create hero for Hero, who is Sam's. The class is Fighter 1 and max_hp 100 if left out.
    ally      The same for Ally, who is Ana's: by default a Wizard 1 with 100 HP and AC 10.
    foe       The kind of Foe, who has 500 HP: by default a Bandit (AC 12, +3 to hit).
    edition   "2014" or "2024", if the file is for both.
    operator  In place of `hero`, for Modern Warfare 5E. Ally is then an operator, and Foe a hostile with AC 10.
    weapon    The options of /weapon add for the operator. Ally and Foe have a Rifle: +2 to hit, 1d8.
    fight     With false, there is no fight. Otherwise it is Hero's turn, and then come Foe's and Ally's.

A d20 shows 10 and any other die its highest face, unless a step has `d20` or `die`. `dice` gives the first faces.
Whatever waits is confirmed. A step does at most one of these. `by` is Hero unless it is given, and `on` names targets:

    attack = "Rapier", cast = "Bless", use = "Rage"      with `extra`, `advantage`, `close`, `mode`, `slot`, `type`,
                                                         `kind`
    answer = "Shield"                                    taps that answer on the newest card that offers it
    damage = "10 fire", heal = "5", condition = "Prone"  on Hero, unless `on` is given
    end = "Prone"                                        removes a condition
    source = "ifak"                                      heals with an item
    save = "dex", check = "stealth"                      with `dc`; `damage` with `save` is for half
    deathsave = true, rest = "short", next = 2, add = "Archery", set = { hp = 5 }, spend = { Ki = 2 }
    initiative = true                                    starts a fight, and rolls Hero's initiative

Then it expects any of these. A value by itself is Hero's, and a table gives one for each name:

    hp, temp_hp, max_hp, ac, exhaustion, state           such as hp = { Foe = 490 }
    has, lacks                                           conditions, such as has = { Foe = ["Prone"] }
    left = { Ki = 3 }, slots = [4, 2], pact_slots = 1    what Hero has left
    says, never_says                                     words on the step's cards, as the GM can read them
    offers, never_offers                                 answers on those cards
    rolled = [20, 8, 6]                                  the sides of every die, in any order
    order = ["Hero", "Foe"]                              all who are in the fight
    refused = "words"
"""

from bot import responses, view
from bot.cards import entry as entry_card
from bot.cards.card import Menu
from bot.journal import lookup
from bot.journal.acting import actions, conditions, responding
from bot.journal.features import adding
from bot.records.entry import Entry
from rules.classic.actions import Cast
from rules.core import doing
from rules.core.actions import AddCondition, Correct, Damage, Heal, RemoveCondition, Rest, UseCounter
from rules.core.attacks import Attack
from rules.core.refusal import Refused
from rules.fifth.actions import Check, DeathSave, Save, UseFeature
from rules.games import read_amount
from tests.journal.table import GM

EXPECTED = {
    "hp", "temp_hp", "max_hp", "ac", "exhaustion", "state", "has", "lacks", "left", "slots", "pact_slots", "says",
    "never_says", "offers", "never_offers", "rolled", "refused", "order",
}  # fmt: skip
DONE = {
    "attack", "cast", "use", "answer", "damage", "heal", "condition", "save", "check", "deathsave", "rest", "next",
    "add", "set", "spend", "initiative", "end",
}  # fmt: skip
HOW = {"by", "on", "extra", "advantage", "close", "mode", "source", "slot", "type", "kind", "dc", "d20", "die", "dice"}


class Faces:
    def __init__(self, step):
        self.first, self.d20, self.die = list(step.get("dice", ())), step.get("d20", 10), step.get("die", 1000)
        self.sides = []

    def randint(self, low, high):
        self.sides.append(high)
        return self.first.pop(0) if self.first else min(self.d20 if high == 20 else self.die, high)


def listed(value):
    return value if isinstance(value, list) else [value]


def by_name(value):
    return value if isinstance(value, dict) else {"Hero": value}


async def play(table, case, edition):
    assert case.keys() <= {"steps", "hero", "ally", "foe", "edition", "fight", "operator", "weapon"}
    assert any(EXPECTED & step.keys() for step in case["steps"]), "a case must expect something"
    table.dice.otherwise = Faces({})
    await table.change_settings(edition=edition)
    await (enlist if "operator" in case else gather)(table, case)
    if case.get("fight", True):
        await table.fight("Hero", "Foe", "Ally")
        await table.gm.fight_next()
    for place, step in enumerate(case["steps"], 1):
        assert step.keys() <= EXPECTED | DONE | HOW, step
        await take(table, step, f"step {place}")


async def gather(table, case):
    for person, name, class_ in ((table.sam, "Hero", "Fighter 1"), (table.ana, "Ally", "Wizard 1")):
        card = await person.create_hero(**{"name": name, "class": class_, "max_hp": 100, **case.get(name.lower(), {})})
        assert "joins the party" in card and "Not played" not in card, card
    await table.monster(case.get("foe", "Bandit"), "Foe", "500")


async def enlist(table, case):
    usual = {"con": 10, "max_hp": 100, "ac": 10}
    assert "Hero" in await table.sam.create_operator(name="Hero", **usual | case["operator"])
    await table.ana.create_operator(name="Ally", **usual)
    await table.gm.create_hostile(name="Foe", hp=500, ac=10)
    await table.gm.weapon_add(target="Ally, Foe", name="Rifle", damage="1d8", to_hit=2)
    assert "armed" in await table.gm.weapon_add(
        target="Hero", **{"name": "Gun", "damage": "1d8"} | case.get("weapon", {})
    )


async def take(table, step, where):
    table.dice.otherwise = faces = Faces(step)
    first = last_number(table) + 1
    try:
        answered = await do(table, step)
    except Refused as refusal:
        if step.get("refused", "\0") not in str(refusal):
            raise AssertionError(f"{where} is refused: {refusal}") from None
        return
    for (number,) in table.query("SELECT number FROM entries WHERE number >= ?", first):
        if table.query("SELECT 1 FROM entries WHERE number = ? AND state = 'waiting'", number):
            await table.rule(number)
    now = await table.now()
    entries = [await now.log.entry(number) for number in (*answered, *range(first, last_number(table) + 1))]
    cards = [await card_of(table, entry, now) for entry in entries]
    text = "\n".join([card.text for card in cards] + [secrets_of(entry) for entry in entries])
    where = f"{where}:\n{text}"
    assert "refused" not in step, where
    offered = [label for card in cards for label in answers_on(card)]
    offered += [name for entry in entries for name in gms_answers(entry, now)]
    for words in listed(step.get("says", [])):
        assert words in text, f"{words!r} is not in {where}"
    for words in listed(step.get("never_says", [])):
        assert words not in text, f"{words!r} is in {where}"
    for name in listed(step.get("offers", [])):
        assert any(name in label for label in offered), f"{name} is not among {offered} in {where}"
    for name in listed(step.get("never_offers", [])):
        assert not any(name in label for label in offered), f"{name} is offered in {where}"
    if "rolled" in step:
        assert sorted(faces.sides) == sorted(step["rolled"]), f"{faces.sides} were rolled in {where}"
    if "order" in step:
        assert [now.names[id_] for fight in now.fights.values() for id_ in fight.order.ids] == step["order"], where
    check_sheets({one.name: one.sheet for one in now.characters()}, step, where)


def check_sheets(sheets, step, where):
    for key in ("hp", "temp_hp", "max_hp", "ac", "exhaustion", "state"):
        for name, value in by_name(step.get(key, {})).items():
            found = getattr(sheets[name], "armor_class" if key == "ac" else key)
            assert found == value, f"{name}'s {key} is {found} after {where}"
    for key in ("has", "lacks"):
        for name, held in by_name(step.get(key, {})).items():
            for condition in listed(held):
                assert sheets[name].has(condition) == (key == "has"), (
                    f"{name} {key} {condition} is untrue after {where}"
                )
    hero = sheets["Hero"]
    left = {counter.name: counter.left for counter in hero.counters} | dict(getattr(hero, "stock", {}))
    assert step.get("left", {}).items() <= left.items(), f"{left} are left after {where}"
    if "slots" in step:
        assert [hero.slots.get(level, 0) for level in sorted(hero.all_slots)] == step["slots"], f"{hero.slots}, {where}"
    if "pact_slots" in step:
        assert hero.pact_slots == step["pact_slots"], f"{hero.pact_slots}, {where}"


def last_number(table):
    return table.query("SELECT max(number) FROM entries")[0][0]


async def card_of(table, entry, now):
    return table.channel.aside(await entry_card.card(entry, now), entry.number)


def secrets_of(entry):
    return "\n".join(step.text for subject in entry.subjects if subject.report for step in subject.report.steps)


def answers_on(card):
    found = {label: id_.partition(":")[2] for label, id_ in card.button_ids.items() if id_.startswith("respond:")}
    for row in card.card.rows:
        if isinstance(row, Menu) and row.id == "more":
            found |= {label: id_.partition(":")[2] for id_, label in row.options.items() if id_.startswith("respond:")}
        if isinstance(row, Menu) and row.id.startswith("respond"):
            found |= {label: value for value, label in row.options.items()}
    return found


def gms_answers(entry, now):
    offers = responses.offered(entry, now, view.GM)
    return {offer.response.name: f"{entry.number}:{offer.code}" for offer in offers if offer.character.npc}


async def answer(table, name):
    now = await table.now()
    for number in range(last_number(table), 0, -1):
        entry = await now.log.entry(number)
        for label, code in (answers_on(await card_of(table, entry, now)) | gms_answers(entry, now)).items():
            if name in label:
                numbers = [int(part) for part in code.split(":")]
                result = await table.do(GM, lambda transaction: responding.respond(transaction, *numbers))  # noqa: B023
                assert isinstance(result, Entry), "the answer needs a preview"
                return [numbers[0]]
    raise AssertionError(f"no card offers {name}")


async def do(table, step):
    """Gives the numbers of any earlier entries that the step has changed."""
    by = step.get("by", "Hero")
    caller = {"Hero": table.sam.caller, "Ally": table.ana.caller}.get(by.partition("'")[0], GM)
    other = step.get("on", "Hero" if by == "Foe" else "Foe")
    own = step.get("on", "Hero")
    extras = listed(step.get("extra", []))
    edge = {key: step[key] for key in ("advantage", "close", "mode") if key in step}
    if "answer" in step:
        return await answer(table, step["answer"])
    if "attack" in step:
        sheet = next(one.sheet for one in (await table.now()).characters() if one.name == by)
        attack = Attack.checked({"weapon": doing.weapon_named(sheet, step["attack"]), "extras": extras, **edge})
        attack = attack.but(far=step.get("close") is False)
        await table.do(
            caller,
            lambda transaction: actions.perform_together(
                transaction, [(lookup.one(transaction, by), attack)], lookup.several(transaction, other)
            ),
        )
    elif "cast" in step:
        how = {"at_level": step.get("slot"), "choice": step.get("type", ""), "extras": extras, **edge}
        how["creature"] = step.get("kind", "")
        await table.act(caller, Cast.checked({"spell": step["cast"], **how}), other, by)
    elif "use" in step:
        await table.act(caller, UseFeature(name=step["use"], creature=step.get("kind", "")), step.get("on", by), by)
    elif "damage" in step:
        how = {"save": step.get("save"), "dc": step.get("dc", 0), "close": step.get("close", False)}
        await table.act(GM, Damage(amount=read_amount(step["damage"]), **how), own)
    elif "source" in step:
        await table.act(caller, Heal(source=step["source"]), own, by)
    elif "heal" in step:
        await table.act(GM, Heal().with_amount(read_amount(step["heal"])), own)
    elif "save" in step:
        await table.act(GM, Save(ability=step["save"], dc=step["dc"], condition=step.get("condition", "")), own)
    elif "condition" in step:
        action = AddCondition(name=step["condition"])
        await table.do(GM, lambda transaction: conditions.add(transaction, action, lookup.several(transaction, own)))
    elif "end" in step:
        await table.act(GM, RemoveCondition(name=step["end"]), own)
    elif "check" in step:
        await table.act(GM, Check(skill=step["check"], dc=step.get("dc")), own)
    elif "deathsave" in step:
        await table.act(GM, DeathSave(), own)
    else:
        await do_bookkeeping(table, step, own)
    return []


async def do_bookkeeping(table, step, own):
    if "rest" in step:
        hours = 1 if step["rest"] == "short" else 8
        await table.act(GM, Rest(length=step["rest"], hours=hours, called_by_gm=True), own)
    elif "next" in step:
        for _ in range(step["next"]):
            await table.next_turn()
    elif "initiative" in step:
        await table.gm.fight_start()
        await table.gm.fight_join(target=own)
    elif "add" in step:
        await table.do(
            GM, lambda transaction: adding.add(transaction, [lookup.one(transaction, own)], step["add"], "", None, None)
        )
    elif "set" in step:
        tracks = dict(step["set"])
        basics = {name: tracks.pop(name) for name in ("hp", "max_hp", "state") if name in tracks}
        await table.act(GM, Correct.checked({**basics, "tracks": tracks}), own)
    for name, count in step.get("spend", {}).items():
        await table.act(GM, UseCounter(name=name, count=count), own)
