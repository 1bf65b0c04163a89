"""The engine itself: the bundled tables, and rules made at random. SEEDS=50 tries more."""

import os
import random
from contextlib import suppress

import pytest

from rules.classic.actions import Cast
from rules.classic.features import TABLES
from rules.core import doing, limits
from rules.core.actions import AddCondition, EndTurn, LeaveFight, StartTurn
from rules.core.attacks import Attack
from rules.core.features import GivenFeature
from rules.core.refusal import Refused
from rules.fifth import extras, giving, using
from rules.fifth.actions import Check, DeathSave, Save, UseFeature
from rules.fifth.features.tables import as_played, filled_in
from rules.fifth.notation import reading
from rules.triage import training
from rules.triage.weapon import made
from tests.rules.fifth import made_up
from tests.rules.heroes import hero
from tests.rules.play import heal, hit, play, play_on
from tests.rules.sheets import operator

EVERY_GAME = {**TABLES, "triage": training.TABLES}


@pytest.mark.parametrize("game", EVERY_GAME)
def test_every_bundled_rule_can_be_read_at_every_level(game):
    tables = EVERY_GAME[game]
    rows = [(row, "feature") for rows in tables.by_class.values() for row in rows.values()]
    for row, bearer in [*rows, *((row, "table") for row in tables.conditions.values())]:
        variants = [
            row,
            as_played(row, 0),
            *(row.but(does=one) for rules in row.house.values() for one in rules.values()),
        ]
        steps = {1, *row.more, *(step for by_level in row.values.values() for step in by_level)}
        choices = list(tables.choices_for(row).values()) or [{"value": row.value or "fire"}]
        texts = {filled_in(variant, level, values) for variant in variants for level in steps for values in choices}
        assert any(texts) or not row.does, row.name
        for text in filter(None, texts):
            assert reading.read(text, tables.vocabulary, bearer), row.name
        if isinstance(row.uses, str) and row.uses:
            assert reading.read_amount(row.uses, tables.vocabulary)


class Counted(random.Random):
    rolled = 0

    def randint(self, low, high):
        self.rolled += 1
        return super().randint(low, high)


def with_random_rules(sheet, chance):
    vocabulary = sheet.tables.vocabulary
    for name in ("Grit", "Focus", *(f"Trick {n}" for n in range(chance.choice([4, 40])))):
        feature = GivenFeature(name=name, does=made_up.accepted(vocabulary, chance))
        sheet = giving.with_feature(sheet, feature, uses=3)
    return play(sheet, AddCondition(name="Odd", does=made_up.accepted(vocabulary, chance, "condition")))


def random_action(actor, chance):
    named = [feature.name for feature in extras.choosable(actor)]
    actions = [UseFeature(name=feature.name) for feature in using.with_actions(actor)]
    attack = Attack(weapon="Mace", extras=chance.sample(named, min(len(named), chance.choice([0, 2]))))
    by_nobody = [hit("3d6 fire"), hit(999), hit("9 cold", save="dex", dc=15), Save(ability="wis", dc=15), heal(9)]
    by_nobody += [Check(skill="stealth", dc=15), StartTurn(), EndTurn(), LeaveFight(), DeathSave()]
    by_actor = [attack] * 6 + actions[:3] + [Cast(spell="Fire Bolt"), Cast(spell="Cure Wounds")]
    return chance.choice([(chance.choice(by_actor), actor)] * 2 + [(chance.choice(by_nobody), None)])


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "6"))))
def test_no_rule_that_is_accepted_can_crash_a_roll_or_pass_a_limit(seed):
    chance = random.Random(seed)
    mace = made({"name": "Mace", "damage": "1d6"})
    plain = [hero("Paladin 9", weapons="Mace", max_hp=300), operator(weapons=[mace], designation="Marksman", level=9)]
    fresh = [with_random_rules(chance.choice(plain).but(name=name), chance) for name in ("One", "Two")]
    played = 0
    for _ in range(40):
        target, other = chance.sample(fresh, 2)
        target = target.but(hp=chance.choice([target.hp, 9]))
        action, actor = random_action(other, chance)
        responses = ()
        with suppress(Refused):
            action = doing.prepared(actor, action) if actor else action
            for _ in range(3):
                dice = Counted(seed)
                result = play_on([target], action, actor=actor, chance=dice, in_fight=True, responses=responses)
                (report,) = result.reports
                assert dice.rolled <= 10 * limits.DICE_AT_A_MOMENT and len(report.responses) <= limits.ANSWERS + 2
                assert len(report.steps) <= 10 * limits.RULES_AT_A_MOMENT
                (after,) = result.sheets
                assert type(after).model_validate_json(after.model_dump_json()) == after
                responses += tuple(one.key for one in report.responses[:4])
                played += 1
    assert played > 10
