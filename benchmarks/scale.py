from dataclasses import dataclass


@dataclass(frozen=True)
class Scale:
    """How large a run is. Each is an option of `make bench`."""

    rounds: int = 3  # Over which a median is taken.
    servers: int = 1000
    entries: int = 200_000
    fight_rounds: int = 30
    release: str = "14180cb"  # Throughput is measured beside this commit.
