"""How a character's state is written, wherever it appears."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cards.text import bold, clip, plain
from bot.view import Figure
from rules import names
from rules.status import Shade

CELLS = 10
MARKS = 400


def played_by(figure: Figure) -> str:
    """For a message's content: in an embed, a mention can show as a bare id."""
    return f"Played by <@{figure.owner}>" if figure.owner else ""


def bar(hp: int, most: int) -> str:
    # Full only when unhurt, and empty only at 0.
    filled = CELLS if hp == most else min(max(round(CELLS * hp / most), hp > 0), CELLS - 1)
    return "▰" * filled + "▱" * (CELLS - filled)


def _marks(figure: Figure) -> str:
    return " · ".join(["Hidden"] * figure.unseen + list(figure.status.marks))


def state_lines(figure: Figure, before: Figure | None = None, *, explain: bool = False) -> list[str]:
    status, was = figure.status, (before or figure).status
    change = f"{was.word} → " if was.word != status.word else ""
    meaning = status.meaning or ("No penalties" if was.meaning and not figure.dead else "")
    numbers = f"{bar(*figure.hp)} **{figure.hp[0]}/{figure.hp[1]}** · " if figure.hp else ""
    return [
        f"{numbers}{change}{status.label}",
        plain(clip(_marks(figure), MARKS)),
        plain(meaning) if explain or change or was.meaning != status.meaning else "",
        *(f"⚠️ {plain(warning)}" for warning in status.warnings),
    ]


def brief(figure: Figure) -> str:
    """Plain text, for a suggestion or a line of the log."""
    return f"{figure.hp[0]}/{figure.hp[1]} {figure.status.word}" if figure.hp else figure.status.word


def label(figure: Figure) -> str:
    return f"{figure.name} · {brief(figure)}{' · hidden' * figure.unseen}"


def one_line(figure: Figure, *, marks: int = MARKS, name: int = 32, between: str = "") -> str:
    extra = f" · {plain(clip(_marks(figure), marks))}" if marks and _marks(figure) else ""
    shown = f"~~{plain(clip(figure.name, name))}~~" if figure.dead else bold(clip(figure.name, name))
    return f"{figure.status.shade.emoji} {shown} {between}{brief(figure)}{extra}"


def worst(figures: Iterable[Figure]) -> Shade | None:
    return max((figure.status.shade for figure in figures), key=lambda shade: shade.severity, default=None)


def folded(figures: Iterable[Figure]) -> list[Figure]:
    """Numbered characters that look alike as one, such as Guard 1-3."""
    alike: dict[object, list[Figure]] = {}
    for figure in figures:
        alike.setdefault((names.stem(figure.name), figure.status, figure.hp, figure.unseen), []).append(figure)
    return [replace(same[0], name=run) for same in alike.values() for run in names.in_short(f.name for f in same)]
