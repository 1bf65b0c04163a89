"""How a character's state is written, wherever it appears."""

from collections.abc import Iterable

from bot.cards.text import bold, clip, plain, whole_parts
from bot.view import Figure
from rules.core import names
from rules.core.status import Shade

BAR_CELLS = 10
MARKS_LENGTH = 400


def played_by(figure: Figure) -> str:
    """Return the line that mentions a character's player, or "" if there is none.

    It goes in a message's content, because in an embed a mention can show as a bare id.
    """
    return f"Played by <@{figure.owner}>" if figure.owner else ""


def bar(hp: int, max_hp: int) -> str:
    """Draw an HP bar, which is full only when the character is unhurt, and empty only at 0 HP."""
    if hp == max_hp:
        filled = BAR_CELLS
    else:
        fewest = 1 if hp > 0 else 0
        filled = max(round(BAR_CELLS * hp / max_hp), fewest)
        filled = min(filled, BAR_CELLS - 1)
    return "▰" * filled + "▱" * (BAR_CELLS - filled)


def _marks(figure: Figure, limit: int) -> str:
    marks = figure.status.marks
    if figure.hidden:
        marks = ("Hidden", *marks)
    return whole_parts(marks, limit) if marks else ""


def state_lines(
    figure: Figure, before: Figure | None = None, *, explain: bool = False, without_meaning: bool = False
) -> list[str]:
    """Return lines for the HP, the marks, what the status means, and each warning. Some may be empty."""
    status = figure.status
    old_status = (before or figure).status
    change = f"{old_status.word} → " if old_status.word != status.word else ""
    numbers = ""
    if hp := figure.hp:
        numbers = f"{bar(hp.current, hp.maximum)} **{hp.current}/{hp.maximum}** · "
    meaning = status.meaning
    if not meaning and old_status.meaning and not figure.dead:
        meaning = "No penalties"
    shows_meaning = explain or change or old_status.meaning != status.meaning
    return [
        f"{numbers}{change}{status.label}",
        _marks(figure, MARKS_LENGTH),
        plain(meaning) if shows_meaning and not without_meaning else "",
        *(f"⚠️ {plain(warning)}" for warning in status.warnings),
    ]


def brief(figure: Figure) -> str:
    """Return the HP and status as plain text, for a suggestion or a line of the log."""
    if figure.hp:
        return f"{figure.hp.current}/{figure.hp.maximum} {figure.status.word}"
    return figure.status.word


def label(figure: Figure) -> str:
    hidden = " · hidden" if figure.hidden else ""
    return f"{figure.name} · {brief(figure)}{hidden}"


def one_line(figure: Figure, *, marks_length: int = MARKS_LENGTH, name_length: int = 32, after_name: str = "") -> str:
    name = clip(figure.name, name_length)
    styled_name = f"~~{plain(name)}~~" if figure.dead else bold(name)
    line = f"{figure.status.shade.emoji} {styled_name} {after_name}{brief(figure)}"
    if marks_length and (marks := _marks(figure, marks_length)):
        line += f" · {marks}"
    return line


def worst(figures: Iterable[Figure]) -> Shade | None:
    return max((figure.status.shade for figure in figures), key=lambda shade: shade.severity, default=None)


def folded(figures: Iterable[Figure]) -> list[Figure]:
    """Merge numbered characters that look alike into one figure, such as Guard 1-3."""
    groups: dict[object, list[Figure]] = {}
    for figure in figures:
        appearance = (names.stem(figure.name), figure.status, figure.hp, figure.hidden)
        groups.setdefault(appearance, []).append(figure)
    merged = []
    for group in groups.values():
        for short_name in names.in_short(figure.name for figure in group):
            merged.append(group[0]._replace(name=short_name))
    return merged
