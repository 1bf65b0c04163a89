import sys

import pytest

from tests.loopback.haste import CONSTANTS
from tests.loopback.payloads import SAM
from tests.loopback.process import Process
from tests.loopback.server import Loopback


@pytest.fixture
async def discord():
    if sys.platform != "linux":
        pytest.skip("these tests use Linux signals and limits")
    async with Loopback(3) as server:
        yield server


@pytest.fixture
def constants():
    return CONSTANTS


@pytest.fixture
async def idle(discord, tmp_path, constants):
    process = Process(discord, tmp_path / "corpsman.db", constants=constants)
    yield process
    await process.kill()
    output = process.output if process.log.exists() else ""
    assert "Traceback" not in output, output
    if not any(fault.status == 400 for fault in discord.faults):
        assert "Discord will not take" not in output, output


@pytest.fixture
async def bot(discord, idle):
    """Running, with Sam's Falke at 34 HP."""
    await idle.start()
    await discord.slash("create operator", who=SAM, name="Falke", con=11, max_hp=34)
    return idle
