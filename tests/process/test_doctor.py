"""`corpsman doctor`, and what `corpsman run` says of the same faults."""

import datetime
import ssl
import sys

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from bot.hosting import doctor
from bot.hosting.findings import Findings
from tests.loopback.haste import CONSTANTS
from tests.loopback.payloads import EMBED_LINKS, EVERYTHING, VIEW
from tests.loopback.process import Process
from tests.loopback.server import TOKEN, Fault, Loopback

ALWAYS = float("inf")


@pytest.fixture
def constants():
    """Loading the libraries takes a second, which only the test of a sound host spends."""
    return CONSTANTS | {"bot.hosting.doctor._LATE_LIBRARIES": {"json": "nothing"}}


async def ended(process, *command, token=TOKEN, **environment):
    """Gives the exit status, and what was printed."""
    seen = len(process.output) if process.log.exists() else 0
    await process.spawn(token, command, **environment)
    status = await process.child.wait()
    assert token not in process.output
    return status, process.output[seen:]


async def faults(process, *options, **how):
    status, output = await ended(process, "doctor", *options, **how)
    found = [line for line in output.splitlines() if line.startswith("FAIL")]
    assert status == bool(found), output
    assert all(line.startswith(("ok  ", "FAIL")) for line in output.splitlines()[:-1]), output
    return "\n".join(found)


@pytest.mark.slow
async def test_a_sound_host_passes_and_nothing_is_left_or_changed_even_while_the_bot_runs(discord, bot):
    await bot.caught_up()
    before, messages = bot.query("SELECT * FROM entries"), set(discord.messages)
    examiner = Process(discord, bot.database, constants=CONSTANTS)
    status, output = await ended(examiner, "doctor", "--channel", str(discord.channel))
    assert status == 0 and output.endswith("All is well.\n"), output
    subjects = [line[6:].partition(":")[0] for line in output.splitlines()]
    assert subjects[:7] == ["Database", "Libraries", "Login", "Application", "Commands", "Gateway", "Server server"]
    cards = [subject for subject in subjects if subject.startswith("Card")]
    assert len(cards) == 16 and "Card (held turn)" in cards
    for method in ("PATCH", "PUT", "DELETE"):
        assert sum(one.startswith(f"{method} channels") for one in discord.requests) >= len(cards)
    assert (bot.query("SELECT * FROM entries"), set(discord.messages)) == (before, messages)


async def test_the_doctor_makes_no_database(discord, idle):
    assert await faults(idle) == ""
    assert not list(idle.database.parent.glob("corpsman.db*")) and discord.commands


CLOUDFLARE = Fault("", 429, times=ALWAYS, from_cloudflare=True)
AT_THE_START = [
    ({"closes_with": 4004}, "rejected the bot token: reset it"),
    ({"application": {"interactions_endpoint_url": "https://example.org"}}, "clear that box under General Information"),
    ({"faults": [CLOUDFLARE]}, "Cloudflare has banned"),
    ({"faults": [Fault("", 403, times=ALWAYS, from_cloudflare=True)]}, "Cloudflare has banned"),
    ({"faults": [Fault("GET users", 503, times=ALWAYS)]}, "outage"),
]


@pytest.mark.parametrize(("spoiled", "remedy"), AT_THE_START)
async def test_the_doctor_and_the_bot_give_the_same_remedy(discord, idle, spoiled, remedy):
    vars(discord).update(spoiled)
    assert remedy in await faults(idle)
    status, output = await ended(idle, "run")
    assert status == 1 and remedy in output and "is ready" not in output


@pytest.mark.parametrize(
    ("spoiled", "remedy"),
    [
        ({"application": {"integration_types_config": {"1": {}}}}, "tick Guild Install"),
        (
            {"faults": [Fault("PUT applications", 400, 50035, message="Bad name")]},
            "rejected the bot's commands: Bad name",
        ),
        ({"guilds": []}, "The bot is in none: as the application's owner, open https://"),
        ({"everyone_may": EVERYTHING & ~EMBED_LINKS}, "The bot lacks Embed Links: give that to its role"),
    ],
)
async def test_a_fault_of_the_application_or_a_server_is_named(discord, idle, spoiled, remedy):
    vars(discord).update(spoiled)
    assert remedy in await faults(idle)


async def test_a_code_grant_is_named_in_place_of_an_invite_link_that_would_not_work(discord, idle):
    discord.application = {"bot_require_code_grant": True}
    assert "turn off Requires OAuth2 Code Grant" in await faults(idle)
    idle.log.unlink()
    await idle.start()
    assert "turn off Requires OAuth2 Code Grant" in idle.output and "oauth2/authorize" not in idle.output


async def test_commands_that_do_not_read_back_the_same_are_named(discord, idle):
    async def another_program_syncs():
        discord.commands[:] = [command for command in discord.commands if command["name"] != "damage"]

    discord.faults.append(Fault("PUT applications", action=another_program_syncs, after=True))
    assert "Discord has /damage otherwise than as sent" in await faults(idle)


async def test_a_wrong_token_and_a_damaged_database_are_both_named(idle):
    idle.database.write_text("name,hp\n" * 99)
    found = await faults(idle, token="wrong.token.value")
    assert "rejected the bot token" in found and "is not a database" in found


async def test_an_untrusted_certificate_is_named(tmp_path, constants):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=localhost")
    years = [datetime.datetime(year, 1, 1, tzinfo=datetime.UTC) for year in (2020, 2120)]
    signed = x509.CertificateBuilder(name, name, key.public_key(), 1, *years).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (file := tmp_path / "server.pem").write_bytes(private + signed.public_bytes(pem))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)
    async with Loopback(certificate=context) as server:
        process = Process(server, tmp_path / "corpsman.db", constants=constants)
        assert "certificate is not trusted" in await faults(process, LOOPBACK_TLS="1")
        assert "certificate is not trusted" in (await ended(process, "run", LOOPBACK_TLS="1"))[1]


def test_a_library_that_does_not_load_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdf", None)
    lines = []
    doctor._check_libraries(Findings(lines.append))
    assert len(lines) == 1 and lines[0].startswith("FAIL  Libraries: pypdf, for PDFs, does not load")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "denied", "remedy"),
    [
        (None, VIEW, "The bot may not post it: give it View Channel"),
        (None, EMBED_LINKS, "give the bot Embed Links there"),
        (Fault("POST channels", 404, 10003), 0, "Copy Channel ID"),
        (Fault("PUT channels", 403, 50013), 0, "may not react to it: give it Add Reactions"),
        (Fault("PATCH channels", 400, 50035, message="Too long"), 0, "(new character): Discord would not edit it (Too"),
    ],
)
async def test_a_card_that_fails_is_named_once_and_none_is_left(discord, idle, fault, denied, remedy):
    discord.faults += filter(None, [fault])
    channel = discord.channels._new(0, None, denied).id
    found = await faults(idle, "--channel", str(channel))
    assert remedy in found and "\n" not in found and not discord.messages
