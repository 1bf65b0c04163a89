"""SEEDS=50 plays more games, and DRUIDS=9 fills them with shapes and summons."""

import json
import os
import random

import pytest

from tests.simulator.monkey import Monkey
from tests.simulator.replay import Replay

STEPS = 200
SAYS = {"waiting": "Waiting", "held": "Held", "void": "Void", "rejected": "Rejected", "withdrawn": "Withdrawn"}


async def move_on(game):
    answer = await game.gm("fight next")
    if "Held:" in answer or answer.refuses("is held"):
        held = [post for post in game.posts() if "Go on regardless" in post.buttons and "turn" in post]
        await game.gm.tap(held[0], "Go on regardless")
    else:
        assert answer.message.embeds or answer.refuses("no fight") or answer.refuses("Nobody living")


def assert_cards_are_true(game):
    cards = {post.number: post for post in game.posts() if any(e.footer.text for e in post.message.embeds)}
    for number, state in game.query(
        "SELECT number, state FROM entries WHERE revision AND channel = ?", game.channel.id
    ):
        cards[number].check_limits()
        title = cards[number].message.embeds[0].title or ""
        assert SAYS[state] in cards[number] if state in SAYS else "⏳" not in title, (number, state)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "2"))))
@pytest.mark.slow
async def test_any_play_can_go_on_be_replayed_and_be_undone(game, seed):
    game.dice.otherwise = chance = random.Random(seed)
    monkey, replay = Monkey(game, chance), Replay(game)
    await monkey.set_up()

    def state():
        rows = (game.query(f"SELECT data FROM {name}") for name in ("characters", "fights", "encounters"))
        return [json.loads(data) for found in rows for (data,) in sorted(found)]

    start, ((first,),) = state(), game.query("SELECT max(moment) FROM entries")
    await game.gm("fight start")
    # Unlike characters share each of these turns, and two of them keep up a spell that has a button.
    for unlike in ("Mira, Ivy, Falke", "Pip, Doc, Bob", "Guard 1-2, Wolf, Troll"):
        await game.gm("fight join", target=unlike, together=True)
    await game.gm("fight join", target="Sniper, Zq, Drake, Fern")
    await game.gm("cast", by="Mira", spell="Moonbeam", target="Drake")
    await game.gm("cast", by="Ivy", spell="Spirit Guardians", target="Drake")
    for step in range(STEPS):
        await (monkey.step() if step % 25 else move_on(game))
        await replay.catch_up()
        if step % 10 == 9:
            await monkey.watch.look_around(game.sam)
        monkey.watch.check_secrets()
        monkey.watch.check_rolls(by_player=bool(step % 25) and monkey.last_actor is not game.gm)
    assert_cards_are_true(game)
    assert len(game.query("SELECT DISTINCT kind FROM entries WHERE state = 'applied'")) > 12

    while game.query("SELECT 1 FROM entries WHERE undoable AND moment > ?", first):
        answer = await game.gm("undo")
        assert "Undone" in answer or "Withdrawn" in answer
        await replay.catch_up()
        monkey.watch.check_secrets()
    assert state() == start


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", "1"))))
async def test_no_card_is_left_owed_when_messages_are_deleted_at_random(game, seed):
    game.dice.otherwise = chance = random.Random(seed)
    monkey = Monkey(game, chance)
    await monkey.set_up()
    await game.gm("fight start")
    await game.gm("fight join", target="party, Guard 1-2, Sniper, Wolf")
    for step in range(STEPS // 2):
        await (monkey.step() if step % 10 else game.gm("fight next"))
        await game.env.advance_time(1)
        assert game.query("SELECT number, kind FROM entries WHERE revision > shown") == []
        if (posts := game.posts()[-4:]) and chance.random() < 0.4:
            game.env.backend.delete_message(game.channel.id, chance.choice(posts).id)
