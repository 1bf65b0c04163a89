"""The host's settings, from a TOML file and the environment."""

import os
import tomllib
from pathlib import Path

from pydantic import BaseModel, ConfigDict, SecretStr, ValidationError, field_validator

from rules.core.wording import nearest, series
from rules.games import GAMES

DEFAULT_FILE = Path("config.toml")

# A token pasted on the wrong side of the = would be read as a key, so a longer key is never repeated.
_LONGEST_KEY_SHOWN = 21


class ConfigError(Exception):
    """One sentence for the host. It never holds a value from the file, since any could be the token."""


class Config(BaseModel):
    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)

    token: SecretStr = SecretStr("")
    database: Path = Path("corpsman.db")
    games: tuple[str, ...] | None = None  # Without this, every game is on.

    @field_validator("games")
    @classmethod
    def _known(cls, games: tuple[str, ...] | None) -> tuple[str, ...] | None:
        wanted = tuple(game.strip().lower() for game in games or ())
        if not wanted or not set(wanted) <= GAMES.keys():
            raise ValueError("unknown game")
        return wanted

    def checked_token(self) -> str:
        token = self.token.get_secret_value()
        if not token:
            raise ConfigError("There is no bot token: set DISCORD_TOKEN, or token in config.toml.")
        if not (token.isascii() and token.isprintable()):
            raise ConfigError(
                "The bot token has characters that no token has: copy it again from the Developer Portal."
            )
        return token


def load(file: Path | None) -> Config:
    path = file or DEFAULT_FILE
    config = _read(path) if file or path.exists() else Config()
    environment = {name.upper(): value for name, value in os.environ.items() if value}
    token = environment.get("DISCORD_TOKEN", config.token.get_secret_value())
    database = environment.get("CORPSMAN_DATABASE", path.parent / config.database.expanduser())
    return config.model_copy(update={"token": SecretStr(token.strip()), "database": Path(database)})


def _read(path: Path) -> Config:
    try:
        return Config.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise ConfigError(f"The config file {path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ConfigError(f"The config file {path} is not UTF-8 text: save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        # Only the position is kept, as in " (at line 1, column 9)", since the rest may quote the file.
        _, opening, position = str(error).rpartition(" (at ")
        where = opening + position
        raise ConfigError(
            f"The config file {path} is not valid TOML{where}: write each line as key = 'value', once."
        ) from None
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
    key = str(fault["loc"][0])
    if key == "games":
        raise ConfigError(f"The key games in {path} must be a list of any of {series(GAMES)}, such as ['classic'].")
    if fault["type"] != "extra_forbidden":
        raise ConfigError(f"The key {key} in {path} must be text in quotes.")
    known = list(Config.model_fields)
    near = nearest(key.lower(), known, likeness=0.5)
    hint = f"did you mean {near[0]}?" if near else f"the keys are {series(known)}."
    shown_key = f" {key!r}" if len(key) <= _LONGEST_KEY_SHOWN else ""
    raise ConfigError(f"The config file {path} has an unknown key{shown_key}: {hint}")
