import hashlib
import json
import sys
import zlib
from importlib import resources

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import size
from bot.records.entry import Entry, Result
from bot.records.events import Away, Request
from bot.records.table import Person
from bot.store import codec
from rules.core.actions import Update
from rules.core.counters import Counter
from tests.loopback.payloads import ANA, SAM
from tests.rules.heroes import sturdy

DICTIONARY = resources.files("bot.store").joinpath("dictionary-1.txt").read_bytes()
AWKWARD = [
    "",
    'a "quoted" name\\',
    "two\nlines\r\u2028",
    "\x000\x00",
    "Zoë 🩸 衛生兵",
    "1" * 32,
    f"Agent {SAM} of {ANA}",
    f'"owner":{SAM}',
    f'{ANA},"name":"Ana"',
    f'{ANA},"name":',
]


def entry(name="Sam", words="A title"):
    made = Entry(
        number=7,
        event=Away(),
        channel=800_000_000_000_000_001,
        member=Person(id=SAM, name=name),
        at=1767225600.1234567,
        made=7,
        moment=7,
        result=Result(title=words, lines=[words, name]),
    )
    made.ruling.confirmed_by = Person(id=ANA, name="Ana", gm=True)
    return made


@pytest.mark.parametrize("words", AWKWARD, ids=ascii)
def test_an_entry_comes_back_whole_whatever_its_names_and_text_hold(words):
    original = entry(words, words)
    assert codec.decode(*codec.encode(original)) == original


@given(
    st.lists(
        st.text('\x00\n"\\,:1aé', max_size=5) | st.sampled_from(AWKWARD) | st.integers(10**13, 10**20).map(str)
    ).map("".join)
)
def test_any_json_comes_back_byte_for_byte(words):
    text = json.dumps({"id": SAM, "name": words, "owner": ANA, "why": words}, separators=(",", ":"), ensure_ascii=False)
    assert codec.unpack(*codec.pack(text)) == text


def test_people_are_kept_apart_from_the_packed_data():
    original = entry("Quennell")
    original.result.lines.clear()
    people, data = codec.encode(original)
    inflated = zlib.decompressobj(-15, zdict=DICTIONARY).decompress(data[1:]).decode()
    assert "A title" in inflated
    for trace in ("Quennell", str(SAM), '"Ana"', str(ANA)):
        assert trace in people and trace not in inflated


@pytest.mark.parametrize("name", AWKWARD, ids=ascii)
def test_a_member_is_taken_out_without_opening_the_entry_and_nobody_else_is(name):
    people, data = codec.encode(entry(name))
    after = codec.decode(codec.without(people, SAM)[0], data)
    assert (after.member.id, after.member.name) == (0, "a former member")
    assert after.ruling.confirmed_by == Person(id=ANA, name="Ana", gm=True)


def test_forgetting_a_member_leaves_an_entry_readable_when_a_name_holds_their_id():
    people, data = codec.encode(entry(f"Fan of {ANA}", f"{ANA}"))
    assert codec.decode(codec.without(people, ANA)[0], data).member.id == SAM


@pytest.mark.parametrize(
    "damage",
    [
        lambda people, data: (people, b""),
        lambda people, data: (people, b"\xff" + data[1:]),
        lambda people, data: (people, data[: len(data) // 2]),
        lambda people, data: (people, data[:1] + b"\xff" * 40),
        lambda people, data: ("", data),
        lambda people, data: codec.pack("[]"),
    ],
    ids=["empty", "unknown version", "cut short", "noise", "no people", "other json"],
)
def test_a_damaged_entry_raises_the_error_that_sets_it_aside(damage):
    with pytest.raises(ValueError):  # noqa: PT011
        codec.decode(*damage(*codec.encode(entry())))


def test_the_dictionary_that_stored_entries_need_never_changes():
    assert hashlib.sha256(DICTIONARY).hexdigest() == "e8b8c775d4c2a6455223974a25bd9026cd8e5918d315681c726a7a13713b5040"
    second = resources.files("bot.store").joinpath("dictionary-2.txt").read_bytes()
    assert hashlib.sha256(second).hexdigest() == "73046449a8de5bdcc82a1f39cd471878ed955a5362947bb6eb5a3e509ebf94f6"


@pytest.mark.skipif(sys.platform != "linux", reason="this test forks the bot")
async def test_an_entry_in_a_fight_of_eight_takes_at_most_a_kilobyte_of_disk(tmp_path):
    entries, grown = await size.growth(tmp_path / "corpsman.db", rounds=5)
    assert entries >= 80 and 0 < grown / entries <= 1024


def test_a_large_entry_that_updates_a_sheet_opens():
    large = entry(words="x" * codec.LARGE)
    large.event = Request(action=Update(values=sturdy().model_dump(mode="json")), targets=(1,))
    assert codec.decode(*codec.encode(large)) == large


def test_the_sheets_of_a_large_entry_share_what_did_not_change_and_keep_what_did():
    before = sturdy().but(counters=[Counter(name="Luck", max=3, left=3)])
    hurt = before.but(hp=1)
    spent = hurt.but(counters=[Counter(name="Luck", max=3, left=2)])
    large = entry(words="x" * codec.LARGE)
    large.when_rolled = {1: before, 2: hurt, 3: spent}
    opened = codec.decode(*codec.encode(large))
    assert opened == large
    assert opened.when_rolled[2].counters is opened.when_rolled[1].counters
