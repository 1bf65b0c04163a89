"""Markdown tables."""

from collections.abc import Iterable, Sequence
from statistics import median

Figures = dict[str, list[float]]

MEGABYTE = 1024 * 1024


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def against(value: float, target: float, digits: int = 0) -> str:
    """In bold if it is over the target."""
    shown = f"{value:,.{digits}f}"
    return f"**{shown}**" if value > target else shown


def comparison(corner: str, columns: dict[str, Figures]) -> None:
    """Medians, each with its ratio to the first column."""
    rows = []
    for name in next(iter(columns.values())):
        first, *others = (median(figures[name]) for figures in columns.values())
        rows.append([name, f"{first:,.1f}", *(f"{value:,.1f} (× {value / first:.2f})" for value in others)])
    table([corner, *columns], rows)
