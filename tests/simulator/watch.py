"""The promises that must hold after every step of the random play."""

import json
import re

from tests.simulator.env import copy_payload
from tests.simulator.game import Seen

SECRET_HP = 7777  # The maximum of a hidden enemy, which no card for players may show.
TRACES = re.compile(rf"{SECRET_HP}|(?<!no entry )#-[0-9]|\b0 characters|· [Hh]idden|GM's turn|went by unseen")


def secret_name(number):
    """A name that no other word on a card contains."""
    return f"Zq{number:03}z"


class Watch:
    def __init__(self, game):
        self.game = game
        self.read = []  # All that players have been shown since the last check.
        self.names_seen = set()
        self.waiting = set()
        self._posts = {}

    def note(self, who, answer, options=None):
        if not isinstance(answer, Seen):
            self.read += [json.dumps(answer.modal, ensure_ascii=False)] if who is not self.game.gm else []
        elif who is not self.game.gm:
            self.read += [message.text for message in (answer, *answer.followups)]
        elif options and not answer.private and not answer.posted_apart:
            self.read.append(repr(options))

    async def look_around(self, player):
        for command in ("log", "catchup", "squad", "help"):
            self.note(player, await player(command))
        for command, option in (("damage", "target"), ("attack", "by"), ("fight start", "encounter")):
            self.read.append(repr(await player.suggest(command, option)))

    def check_secrets(self):
        game = self.game
        self.names_seen.update(name for (name,) in game.query("SELECT name FROM characters WHERE NOT unseen"))
        for post in game.posts():
            version = [post.raw.content, post.raw.embeds, post.raw.components]
            if self._posts.get(post.id) != version:
                self._posts[post.id] = copy_payload(version)
                self.read.append("\n".join([post.text, *post.buttons]))
        for text in self.read:
            unknown = [name for name in re.findall("Zq[0-9]+z", text) if name not in " ".join(self.names_seen)]
            assert not unknown and not TRACES.search(text), text
            tells_of_another = len(re.findall(r"[0-9] rounds?:", text)) > 1 or "…" in text or " is dead." in text
            assert "volley 2" not in text or tells_of_another, text
        self.read.clear()

    def check_rolls(self, *, by_player):
        """Only the start of a turn can kill a waiting roll's target with no GM behind it."""
        states = dict(self.game.query("SELECT number, state FROM entries WHERE state IN ('waiting', 'held', 'void')"))
        voided = [number for number in self.waiting if states.get(number) == "void"]
        ((newest,),) = self.game.query("SELECT kind FROM entries ORDER BY moment DESC LIMIT 1")
        assert not (by_player and voided) or newest in ("turn", "deathsave", "undo"), (voided, newest)
        self.waiting = {number for number, state in states.items() if state != "void"}
