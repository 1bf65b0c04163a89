"""The roles of Lasting Wounds, and the most HP that each can start with."""

from typing import Literal

CreatureRole = Literal["minion", "sidekick", "common", "strong", "outsider", "mythic"]
Role = Literal["player", CreatureRole]

CAPS: dict[Role, int] = {
    "minion": 1,
    "sidekick": 5,
    "player": 20,
    "common": 10,
    "strong": 20,
    "outsider": 30,
    "mythic": 50,
}
