import importlib.util
import os
import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot import cli, config
from bot.store.file import prepare

SECRET = "MTIzNDU2Nzg5MDEyMzQ1Njc4.secret.value"


@pytest.fixture(autouse=True)
def host(tmp_path, monkeypatch):
    async def serve(path, token, games):
        pytest.fail("the bot would have logged in")

    monkeypatch.setattr(cli, "_serve", serve)
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "CORPSMAN_DATABASE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def fails(capsys):
    def fails(*arguments):
        assert cli.main(list(arguments)) == 1
        out, error = capsys.readouterr()
        assert not out and error.count("\n") == 1 and "secret" not in error
        return error

    return fails


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "There is no bot token"),
        (f"tokn = '{SECRET}'", "unknown key 'tokn': did you mean token?"),
        (f"token = {SECRET}", "not valid TOML (at line 1"),
        (f"{SECRET} = 'token'", "unknown key: the keys are token, database and games"),
        ("games = ['chess']", "games in config.toml must be a list of any of triage, wounds and classic"),
        ("games = 'classic'", "games in config.toml must be a list"),
        ("games = []", "games in config.toml must be a list"),
        (f"token = ['{SECRET}']", "token in config.toml must be text"),
        (f"token = '{SECRET}…'", "characters that no token has"),
        (f"token = '{SECRET}'\ndatabase = 'gone/a.db'", "its folder does not exist"),
        (f"token = '{SECRET}'\ndatabase = '.'", "is a folder"),
    ],
)
def test_a_bad_config_is_one_sentence_without_the_token(fails, text, cause):
    Path("config.toml").write_text(text, encoding="utf-8")
    assert cause in fails("run")


def test_a_named_config_must_exist_and_be_utf_8(fails):
    assert "cannot be read" in fails("run", "--config", "gone.toml")
    Path("config.toml").write_text("token = 'a'", encoding="utf-16")
    assert "not UTF-8" in fails("run")


def test_the_example_shows_every_key_and_the_environment_overrides_the_file(monkeypatch):
    example = (Path(__file__).parents[2] / "config.example.toml").read_text()
    assert all(f"\n{key} = " in example for key in config.Config.model_fields)
    file = Path("etc/c.toml")
    file.parent.mkdir()
    file.write_text(example.replace("''", f"' {SECRET} '"), encoding="utf-8-sig", newline="\r\n")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    loaded = config.load(file)
    assert (loaded.token.get_secret_value(), loaded.database) == (SECRET, Path("etc/corpsman.db"))
    monkeypatch.setenv("DISCORD_TOKEN", "other")
    monkeypatch.setenv("CORPSMAN_DATABASE", "other.db")
    loaded = config.load(file)
    assert (loaded.token.get_secret_value(), loaded.database) == ("other", Path("other.db"))


def test_a_variable_may_be_named_in_lower_case(monkeypatch):
    monkeypatch.setenv("discord_token", SECRET)
    assert config.load(None).token.get_secret_value() == SECRET


def execute(path, sql):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(sql)


def newer(path):
    prepare(path)
    execute(path, "PRAGMA user_version = 999")


def truncated(path):
    prepare(path)
    os.truncate(path, 10_000)


@pytest.mark.parametrize("command", [["run"], ["backup", "copy.db"]])
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("name,hp\n" * 99), "not a database"),
        (lambda path: execute(path, "CREATE TABLE notes (text)"), "another program"),
        (newer, "newer version"),
        (truncated, "is damaged"),
    ],
)
def test_a_database_that_cannot_be_used_is_named_and_left_as_it_was(fails, monkeypatch, spoil, cause, command):
    monkeypatch.setenv("DISCORD_TOKEN", SECRET)
    path = Path("corpsman.db")
    spoil(path)
    before = path.read_bytes()
    assert cause in fails(*command)
    assert path.read_bytes() == before and not list(Path().glob("copy*"))


@pytest.mark.skipif(not Path("/proc/self").is_dir(), reason="needs a folder that not even root can write to")
def test_an_unwritable_database_is_named(fails, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", SECRET)
    monkeypatch.setenv("CORPSMAN_DATABASE", "/proc/corpsman.db")
    assert "/proc/corpsman.db is not writable" in fails("run")


def test_a_backup_needs_a_database_and_overwrites_nothing(fails):
    assert "does not exist" in fails("backup", "copy.db")
    prepare(Path("corpsman.db"))
    assert "already exists" in fails("backup", "corpsman.db")
    assert "folder exists" in fails("backup", "gone/copy.db")


@pytest.mark.parametrize(
    ("game", "shown"),
    [
        ("triage", ["Death save for Falke", "confirmed by Kit", "Hit Die: d10", "Closest call", "Long rest"]),
        (
            "classic",
            [
                "Sneak Attack",
                "Ogre misses Mira",
                "Mira casts Fireball",
                "Bless ends on",
                "Long rest",
                "Ivy casts Bless",
                "Death save for Mira",
                "Mira uses Shield",
                "Troll",
            ],
        ),
        ("wounds", ["Lasting Wound for Bob", "Untreated, Bob dies tonight", "Bob is treated", "Long rest"]),
    ],
)
def test_the_text_demo_plays_a_scene_and_touches_no_database(capsys, monkeypatch, game, shown):
    monkeypatch.setenv("CORPSMAN_DATABASE", "real.db")
    assert cli.main(["demo", "--text", "--rules", game]) == 0
    out = capsys.readouterr().out
    assert [words for words in shown if words not in out] == [] and not list(Path().iterdir())


def test_the_text_demo_ends_quietly_when_its_reader_has_had_enough():
    command = [sys.executable, "-u", "-m", "bot", "demo", "--text"]
    root = Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as demo:
        assert demo.stdout.readline()
        demo.stdout.close()
        assert (demo.stderr.read(), demo.wait()) == (b"", 0)


def test_the_demo_names_the_extra_that_it_needs(fails, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert "corpsman[demo]" in fails("demo")


def test_an_sqlite_that_is_too_old_is_one_sentence(fails, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", SECRET)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "needs SQLite 3.35" in fails("run") and not Path("corpsman.db").exists()


def test_a_busy_port_for_the_demo_is_one_sentence(fails):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"cannot use port {port}" in fails("demo", "--no-browser", "--port", port)


def test_no_test_needs_a_unix_module_to_be_collected():
    root = Path(__file__).parents[2]
    for path in [*root.glob("tests/**/*.py"), *root.glob("benchmarks/*.py")]:
        source = path.read_text(encoding="utf-8")
        assert not re.search(r"^(import|from) (resource|fcntl|pwd|grp|termios|uvloop)\b", source, re.MULTILINE), path


def test_the_manual_tells_a_host_what_discords_terms_ask():
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
    assert "privacy policy" in manual and "encryption at rest" in manual
