"""Restoring a backup, and the copies that are kept beside the database."""

import asyncio
import os
import shutil
import sqlite3
import time
from contextlib import closing
from copy import deepcopy

import pytest

from bot import cli
from bot.store import copies
from bot.store.file import prepare
from tests.loopback.messages import text
from tests.loopback.waiting import until

DAY = 24 * 60 * 60


@pytest.fixture
def corpsman(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CORPSMAN_DATABASE", raising=False)

    def corpsman(*arguments):
        return cli.main(list(map(str, arguments))), "".join(capsys.readouterr())

    return corpsman


def by_hand(bot, backup):
    for file in bot.database.parent.glob("corpsman.db*"):
        file.unlink()
    shutil.copy(backup, bot.database)


@pytest.mark.parametrize("how", ["command", "hand"])
async def test_a_card_from_lost_play_is_refused_and_one_from_before_still_works(discord, bot, corpsman, how):
    kept = deepcopy(await discord.slash("damage", target="Falke", amount="1"))
    assert corpsman("backup", "copy.db")[0] == 0
    lost = deepcopy(await discord.slash("damage", target="Falke", amount="10"))
    assert "already running" in corpsman("restore", "copy.db")[1]
    await bot.kill()
    by_hand(bot, "copy.db") if how == "hand" else corpsman("restore", "copy.db")
    await asyncio.sleep(1)
    await bot.start()
    assert "restored a backup" in text(await discord.click(lost, "Undo"))
    await discord.slash("damage", target="Falke", amount="3")
    assert "restored a backup" in text(await discord.click(lost, "Undo"))
    assert bot.sheet("Falke")["hp"] == 30
    await discord.slash("undo")
    assert "Undone" in text(await discord.click(kept, "Undo")) and bot.sheet("Falke")["hp"] == 34


async def test_a_leftover_wal_file_goes_with_the_database_that_is_kept(discord, bot, corpsman):
    corpsman("backup", "copy.db")
    await discord.slash("damage", target="Falke", amount="10")
    await bot.kill()
    assert bot.database.with_name("corpsman.db-wal").stat().st_size
    status, output = corpsman("restore", "copy.db")
    assert status == 0 and bot.sheet("Falke")["hp"] == 34 and bot.query("PRAGMA integrity_check") == [("ok",)]
    assert corpsman("restore", output.split(" as ")[-1].strip().removesuffix("."))[0] == 0
    assert bot.sheet("Falke")["hp"] == 24


def truncated(path):
    prepare(path)
    os.truncate(path, 10_000)


def foreign(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE notes (text)")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "does not exist"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: path.write_text("name,hp\n" * 99), "not a database"),
        (lambda path: path.symlink_to("corpsman.db"), "is the one in use"),
        (foreign, "another program"),
        (truncated, "is damaged"),
    ],
)
def test_a_backup_that_will_not_do_replaces_nothing(corpsman, tmp_path, make, cause):
    prepare(database := tmp_path / "corpsman.db")
    before = database.read_bytes()
    make(tmp_path / "copy.db")
    status, output = corpsman("restore", "copy.db")
    assert status == 1 and cause in output
    assert database.read_bytes() == before and not list(tmp_path.glob("corpsman.db.[br]*"))


def aged(path, days):
    path.touch()
    os.utime(path, (time.time() - days * DAY,) * 2)
    return path


def test_only_the_bots_own_copies_are_deleted_and_only_after_30_days(tmp_path):
    names = {"a[1].db.before-v2": 31, "a[1].db.before-restore-1-wal": 31, "a[1].db.before-v3": 29, "a[1].db.mine": 99}
    for name, days in names.items():
        aged(tmp_path / name, days)
    assert copies.delete_old(tmp_path / "a[1].db", time.time()) == pytest.approx(DAY, abs=60)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a[1].db.before-v3", "a[1].db.mine"]


async def test_a_running_bot_deletes_a_copy_when_its_time_comes(idle):
    copy = aged(idle.database.with_name("corpsman.db.before-v2"), 30 - 1.5 / DAY)
    await idle.start()
    await until(lambda: "which is over 30 days old" in idle.output)
    assert not copy.exists()
