"""How a sheet's state is written, wherever it appears."""

from bot.cards.text import bold, clip, plain
from bot.records import Character
from rules.sheet import Sheet
from rules.status import Status

CELLS = 10
MARKS = 400


def seen(sheet: Sheet, *, gm: bool) -> tuple[Status, bool]:
    """The status as this reader may know it, and whether the numbers are hidden from them."""
    veiled = sheet.hidden and not gm
    return sheet.status(veiled=veiled), veiled


def played_by(character: Character) -> str:
    """For a message's content: in an embed, a mention can show as a bare id."""
    return f"Played by <@{character.owner}>" if character.owner else ""


def bar(sheet: Sheet) -> str:
    # Full only when unhurt, and empty only at 0.
    filled = (
        CELLS if sheet.hp == sheet.max_hp else min(max(round(CELLS * sheet.hp / sheet.max_hp), sheet.hp > 0), CELLS - 1)
    )
    return "▰" * filled + "▱" * (CELLS - filled)


def state_lines(sheet: Sheet, before: Sheet | None = None, *, gm: bool, explain: bool = False) -> list[str]:
    status, veiled = seen(sheet, gm=gm)
    was = seen(before, gm=gm)[0] if before else status
    change = f"{was.word} → " if was.word != status.word else ""
    meaning = status.meaning or ("No penalties" if was.meaning and not sheet.dead else "")
    numbers = "" if veiled else f"{bar(sheet)} **{sheet.hp}/{sheet.max_hp}** · "
    return [
        f"{numbers}{change}{status.label}",
        plain(clip(" · ".join(status.marks), MARKS)),
        plain(meaning) if explain or change or was.meaning != status.meaning else "",
        *(f"⚠️ {plain(warning)}" for warning in status.warnings),
    ]


def brief(sheet: Sheet, *, gm: bool) -> str:
    """Plain text, for a suggestion or a line of the log."""
    status, veiled = seen(sheet, gm=gm)
    return status.word if veiled else f"{sheet.hp}/{sheet.max_hp} {status.word}"


def one_line(sheet: Sheet, *, gm: bool, marks: int = MARKS, name: int = 32, between: str = "") -> str:
    status, _ = seen(sheet, gm=gm)
    extra = f" · {plain(clip(' · '.join(status.marks), marks))}" if status.marks and marks else ""
    shown = f"~~{plain(clip(sheet.name, name))}~~" if sheet.dead else bold(clip(sheet.name, name))
    return f"{status.shade.emoji} {shown} {between}{brief(sheet, gm=gm)}{extra}"
