"""simcord, without the two costs that take most of a simulated command's time."""

import copy
from types import SimpleNamespace

import simcord
import simcord.components
import simcord.gateway
import simcord.http.router
import simcord.results


class Simulator(simcord.Env):
    async def _settle_internal(self, **how):
        """simcord sleeps for 50 ms before it looks again at whether the bot is done."""
        await super()._settle_internal(**how | {"idle": 0.003})


def copy_payload(value):
    """This gives what deepcopy does, several times sooner for JSON."""
    kind = type(value)
    if kind is dict:
        return {key: copy_payload(item) for key, item in value.items()}
    if kind is list:
        return [copy_payload(item) for item in value]
    return value if value is None or kind in (str, int, bool) else copy.deepcopy(value)


simcord.components.deepcopy = simcord.results.deepcopy = copy_payload
simcord.gateway.copy = simcord.http.router.copy = SimpleNamespace(deepcopy=copy_payload)
