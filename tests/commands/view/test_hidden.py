"""To players, a hidden character does not exist."""

import logging
import re

import pytest

from tests.dice import Fixed, every_die
from tests.reading import refused
from tests.simulator.game import Game, Seen
from tests.simulator.helpers import export_and_import, exported, told_privately

GAMES = {
    "triage": (("create operator", {"con": 10}), ("create hostile", {"hp": 30})),
    "wounds": (("create adventurer", {"hp": 12}), ("create creature", {"role": "common"})),
}


def shown(answer):
    if not isinstance(answer, Seen):
        return repr({**answer.modal, "custom_id": None})
    return repr([answer.text, answer.buttons, answer.pings and "pings", answer.followups if answer.private else ""])


async def all_that_sam_finds(game, board):
    sam = game.sam
    seen = [shown(await sam(command)) for command in ("catchup", "log", "squad", "fight next", "undo")]
    for name in ("Sniper", "Snip", "Guard", "Guard 1-2", "zzz"):
        seen += [shown(await sam("sheet", target=name)), repr(await sam.suggest("damage", "target", name))]
    seen += [shown(await sam(command, entry=number)) for command in ("undo", "fix") for number in (-1, -4)]
    seen += [shown(await sam.tap(board, label)) for label in ("Damage", "GM view")]
    return [*seen, board.text, repr(await sam.suggest("damage", "target"))]


async def ambush(path, rules, hidden):
    (hero, numbers), (foe, stats) = GAMES[rules]
    game = Game(path)
    await game.start()
    try:
        game.dice.otherwise = Fixed(3)
        gm, everyone = game.gm, ", ".join(hidden)
        await game.sam(hero, name="Falke", **numbers)
        await gm(foe, name="Guard 1", **stats)
        for name in hidden:
            await gm(foe, name=name, hidden=True, **stats)
        board = await game.fight("Falke")
        for name in hidden:
            await gm("fight join", target=name, initiative=9)
            await gm("damage", target=name, amount="1")
        await gm("fight join", target="Guard 1", initiative=5)
        await gm("fight next")
        await game.sam("fight next")
        seen = await all_that_sam_finds(game, board)
        await gm("damage", target=f"{everyone}, Guard 1, Falke", amount="2")
        await gm("undo")
        await gm("heal", target=f"Guard 1, {everyone}", amount="1")
        for _ in range(3):
            await gm("fight next")
        for name in ("Sniper", "Guard 2"):
            seen.append(shown(await game.sam(hero, name=name, **numbers)))
        await gm("fight end")
        seen += [shown(await game.sam(command)) for command in ("recap", "log", "catchup")]
        seen += [repr((post.text, post.buttons, len(post.pings))) for post in game.posts()]
        return [re.sub(r"\d{9,}", "id", one) for one in seen]
    finally:
        await game.stop()


@pytest.mark.parametrize("rules", GAMES)
async def test_one_hidden_enemy_looks_the_same_as_three_whatever_they_are_called(tmp_path, caplog, monkeypatch, rules):
    monkeypatch.setattr("bot.posting.FOLD", 0)
    one = await ambush(tmp_path / "one.db", rules, ["Lurker"])
    assert "Guard 1's turn" in "".join(one) and "Lurker" not in "".join(one)
    assert one == await ambush(tmp_path / "three.db", rules, ["Sniper", "Guard 2", "Falcon"])
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR] == []


@pytest.fixture
async def sniper(squad):
    """The squad, and a hidden Sniper (15 HP) with a Rifle."""
    await squad.gm("create hostile", name="Sniper", hp=15, hidden=True)
    await squad.gm("weapon add", target="Sniper", name="Rifle", damage="1d4", damage_bonus=0, to_hit=5)
    return squad


async def public(game):
    return repr([game.posts(), await game.sam("log"), await game.sam("catchup")])


async def test_whatever_the_gm_does_to_a_hidden_character_is_private_and_takes_no_public_number(sniper):
    board = await sniper.fight("Falke")
    before = await sniper.gm("damage", target="Falke", amount="1")
    with every_die(sniper, 3):
        for command, options in [
            ("fight join", {}),
            ("damage", {"amount": "3"}),
            ("heal", {"amount": "1"}),
            ("condition add", {"name": "Prone"}),
            ("save", {"ability": "dex", "dc": 10}),
            ("counter set", {"name": "Flares", "max": 2}),
            ("gm set", {"hp": 9}),
            ("character edit", {"dr": 1}),
            ("fight remove", {}),
            ("rest long", {}),
            ("character delete", {}),
        ]:
            card = await sniper.gm(command, target="Sniper", **options)
            assert card.private and card.number < 0, command
    assert (await sniper.gm("undo")).private and "Sniper" in sniper.sheets()
    assert (await sniper.gm("damage", target="Falke", amount="1")).number == before.number + 1
    assert "Sniper" not in await public(sniper) and "Sniper" not in board
    assert "Sniper" in await sniper.gm("log") and "Sniper" in await sniper.gm.suggest("damage", "target")


async def test_a_roll_by_a_hidden_character_is_private(sniper):
    with every_die(sniper, 3):
        card = await sniper.gm("roll", dice="1d20", by="Sniper")
    assert "Sniper" in card and "Sniper" not in await public(sniper)


async def test_a_card_about_seen_and_hidden_targets_tells_only_the_gm_of_the_hidden(sniper):
    card = await sniper.gm("damage", target="Guard 1, Sniper", amount="5")
    assert told_privately(card, "Sniper", "10/15")
    await sniper.gm.tap(await sniper.gm("fix", entry=card.number, amount="7"), "Apply")
    assert sniper.hp("Sniper") == 8 and "Sniper" not in await public(sniper)


async def test_an_action_that_takes_effect_only_on_a_hidden_target_is_private(sniper):
    await sniper.gm("condition add", target="Sniper", name="Prone")
    card = await sniper.gm("condition remove", target="Falke, Sniper", name="Prone")
    assert card.private, card


async def test_attacking_reveals_and_undoing_the_attack_hides_again(sniper):
    board = await sniper.fight("Sniper", "Falke")
    turn = await sniper.gm("fight next")
    assert turn.private and "Sniper's turn" in turn and "Sniper" not in board
    sniper.roll(15, 3)
    card = await sniper.gm("attack", target="Falke")
    assert not card.private and "Sniper is revealed" in card and sniper.hp("Falke") == 31
    assert "Sniper's turn" in board and "Sniper" in await sniper.sam.suggest("damage", "target")
    await sniper.gm("undo")
    assert "Sniper" not in board and refused(await sniper.sam("sheet", target="Sniper"))


async def test_hiding_in_a_fight_takes_a_creature_off_the_board_and_revealing_is_announced(band):
    board = await band.fight("Bob", "Wolf", "Mira")
    turn = await band.gm("fight next")
    assert "Next up: Wolf" in turn
    assert (await band.sam("character hide", target="Wolf")).refuses("Only a GM")
    assert (await band.gm("character hide", target="Bob")).refuses("player character")
    assert (await band.gm("character reveal", target="Wolf")).refuses("not hidden")
    assert (await band.gm("character hide", target="Wolf")).private
    assert "Wolf" not in board and "Next up: Mira" in turn
    assert (await band.gm("character hide", target="Wolf")).refuses("already hidden")
    assert (await band.sam("character reveal", target="Wolf")).refuses("Nobody is named")
    assert (await band.gm("undo")).private and "Wolf" in board
    await band.gm("character hide", target="Wolf")
    await band.gm("fight next")
    await band.restart()
    assert "Bob's turn" in turn and "Wolf" not in board
    card = await band.gm("character reveal", target="Wolf")
    assert not card.private and "Wolf" in card and "Wolf's turn" in board and "End turn" in card.buttons


async def test_the_clock_passes_a_hidden_turn_without_naming_anyone(band):
    await band.fight("Bob", "Wolf")
    await band.gm("gm settings", turn_hours=2)
    await band.gm("character hide", target="Wolf")
    await band.gm("fight next")
    since = len(band.posts())
    await band.hours(2)
    await band.hours(2)
    await band.gm("fight show")
    await band.gm("fight end")
    later = repr(band.posts()[since:])
    assert "Round 2: Bob's turn" in later and "Wolf" not in later


async def test_what_befalls_a_hidden_character_at_its_turn_is_not_in_a_players_catch_up(sniper):
    await sniper.fight("Falke", "Doc", "Sniper")
    await sniper.gm("fight next")

    async def round_():
        await sniper.sam("fight next")
        await sniper.ana("fight next")
        return re.sub(r"#\d+|ound \d+", "", (await sniper.sam("catchup")).text)

    calm = await round_()
    await sniper.gm("gm set", target="Sniper", bleed="bleed")
    with every_die(sniper, 1):
        eventful = await round_()
    assert sniper.hp("Sniper") < 15 and eventful == calm


async def test_a_hidden_character_gives_way_to_a_players_name_but_not_to_the_gms(sniper):
    assert (await sniper.gm("create hostile", name="Sniper", hp=5)).refuses("already")
    card = await sniper.sam("character edit", target="Falke", name="sniper")
    assert "Sniper 2" not in await public(sniper) and not card.followups
    assert sniper.hp("Sniper 2") == 15 and "Sniper 2" in await sniper.gm("log")
    await sniper.sam("undo")
    assert (sniper.hp("Falke"), sniper.hp("Sniper")) == (34, 15) and "Sniper 2" not in await public(sniper)


async def test_a_player_can_undo_taking_a_hidden_name_whatever_has_befallen_its_bearer_since(sniper):
    await sniper.sam("create adventurer", name="Sniper", hp=5)
    await sniper.gm("damage", target="Sniper 2", amount="1")
    assert "Undone" in await sniper.sam("undo")


async def test_a_player_can_undo_joining_after_a_hidden_character_has_joined(sniper):
    await sniper.fight()
    await sniper.sam("fight join", initiative=7)
    assert "Undone" in await sniper.sam("undo")
    await sniper.sam("fight join", initiative=7)
    await sniper.gm("fight join", target="Sniper", initiative=3)
    assert "Undone" in await sniper.sam("undo")


async def test_players_are_offered_only_this_fights_enemies_but_can_name_any_that_is_seen(sniper):
    await sniper.fight("Guard 1", "Sniper")
    assert set(await sniper.sam.suggest("sheet", "target")) == {"Falke", "Doc", "Guard 1"}
    assert "Guard 2" in await sniper.sam("damage", target="Guard 2", amount="1")
    assert not await sniper.sam.suggest("attack", "weapon", by="Sniper")


@pytest.mark.parametrize("format_", ["json", "csv"])
async def test_hidden_characters_of_both_games_stay_hidden_through_export_and_import(sniper, format_):
    await sniper.gm("create creature", name="Shade", role="common", hidden=True)
    await export_and_import(sniper, format_)
    assert {name for name, sheet in (await exported(sniper)).items() if sheet["hidden"]} == {"Sniper", "Shade"}
    assert refused(await sniper.sam("sheet", target="Shade")) and "Sniper" not in await public(sniper)
