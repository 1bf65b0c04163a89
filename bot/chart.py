"""The recap's picture. Importing this loads matplotlib, so nothing does until one is needed."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from math import ceil
from typing import Any

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox, BboxTransform, offset_copy

from bot.journal.past.recap import Recap, Track
from rules.core.sheet import Sheet

# The picture has its own opaque background, so it reads the same in Discord's light and dark themes.
PAPER = "#232428"
INK = "#ffffff"
FAINT = "#c4c9ce"
FONT = "DejaVu Sans"
REGULAR_WEIGHT = 400

# These lengths are in inches.
WIDTH = 5.0  # The picture is narrow, so that the type is still large when a phone scales it down.
ROW_HEIGHT = 1.05
CAPTION_HEIGHT = 0.35
HP_LABEL_WIDTH = 0.55
TOP_MARGIN = 0.05
RIGHT_MARGIN = 0.15
FOOTER_HEIGHT = 0.85
KEY_BASELINE = 0.2

GROWTH_PER_COLUMN = 0.35  # Each column after the first widens the picture by this share of WIDTH.
MOST_SHARP_PANELS = 14  # A picture with more panels is drawn at a lower resolution.
MOST_ROUND_INTERVALS = 8

_one_at_a_time = threading.Lock()  # matplotlib is not thread-safe.


def draw(recap: Recap) -> bytes:
    count = len(recap.tracks)
    rounds = max(recap.rounds, 1)
    columns = _columns_for(count)
    width = WIDTH * (1 + GROWTH_PER_COLUMN * (columns - 1))
    height = FOOTER_HEIGHT + ROW_HEIGHT * ceil(count / columns)
    column_width = (width - RIGHT_MARGIN) / columns
    dpi = 160 if count <= MOST_SHARP_PANELS else 90
    labelled_rounds = _rounds_to_label(rounds)
    key = "HP by round    ▼ down    ✖ dead"
    if any(track.corrections for track in recap.tracks):
        key += "    ⋮ corrected"
    with _one_at_a_time:
        figure = Figure(figsize=(width, height), dpi=dpi, facecolor=PAPER)
        for index, track in enumerate(recap.tracks):
            row, column = divmod(index, columns)
            left = HP_LABEL_WIDTH + column * column_width
            bottom = height - TOP_MARGIN - ROW_HEIGHT * (row + 1)
            box = Bbox.from_bounds(left, bottom, column_width - HP_LABEL_WIDTH, ROW_HEIGHT - CAPTION_HEIGHT)
            panel = _Panel(figure, box, track, rounds)
            panel.plot(labelled_rounds)
            panel.caption(index + 1, name_length=32 if columns == 1 else 14)
            is_last_in_column = index + columns >= count
            if is_last_in_column:
                panel.label_rounds(labelled_rounds)
        figure.text(0.5, KEY_BASELINE / height, key, color=FAINT, size=12, ha="center")
        image = BytesIO()
        figure.savefig(image, format="png")
    return image.getvalue()


def _columns_for(panels: int) -> int:
    if panels <= 5:
        return 1
    if panels <= 14:
        return 2
    if panels <= 40:
        return 3
    return 5


def _rounds_to_label(rounds: int) -> list[int]:
    ticks = MaxNLocator(MOST_ROUND_INTERVALS, integer=True).tick_values(1, max(rounds, 2))
    return [int(tick) for tick in ticks if 1 <= tick <= rounds]


class _Panel:
    """A panel is one character's box, measured in rounds and HP. It is no Axes, as a hundred of those take seconds."""

    def __init__(self, figure: Figure, inches: Bbox, track: Track, rounds: int) -> None:
        self.figure = figure
        self.track = track
        self.end = rounds + 1
        self.max_hp = max(sheet.max_hp for _, sheet in track.points)
        # The box reaches a little past 0 and the maximum, so that the line and its markers stay inside.
        self.floor = -0.14 * self.max_hp
        self.ceiling = 1.14 * self.max_hp
        extent = Bbox.from_extents(1, self.floor, self.end, self.ceiling)
        self.scale = BboxTransform(extent, inches) + figure.dpi_scale_trans

    def plot(self, ruled_rounds: list[int]) -> None:
        self._background()
        for round_ in ruled_rounds:
            self._vertical_line(round_, color=PAPER, linewidth=1.5)
        times = [time for time, _ in self.track.points]
        hps = [sheet.hp for _, sheet in self.track.points]
        self._line([*times, self.end], [*hps, hps[-1]], drawstyle="steps-post", color=INK, linewidth=2.5)
        self._markers(self.track.downs, "v")
        self._markers(self.track.deaths, "X")
        for time in self.track.corrections:
            self._vertical_line(time, color=INK, linewidth=1.5, linestyle=":")

    def caption(self, number: int, *, name_length: int) -> None:
        sheet = self.track.last
        name, families = _drawable(sheet.name)
        if len(name) > name_length:
            name = f"{name[: name_length - 1]}…"
        self._write(1, self.ceiling, f"{number}  {name}", offset=(0, 4), color=INK, size=13, fontfamily=families)
        fate = "dead" if sheet.dead else f"{sheet.hp}/{sheet.max_hp}"
        self._write(self.end, self.ceiling, fate, offset=(0, 4), color=INK, ha="right")
        for hp in (0, self.max_hp):
            self._write(1, hp, str(hp), offset=(-4, 0), color=FAINT, ha="right", va="center_baseline")

    def label_rounds(self, rounds: list[int]) -> None:
        for round_ in rounds:
            self._write(round_ + 0.5, self.floor, str(round_), offset=(0, -4), color=FAINT, ha="center", va="top")

    def _write(self, time: float, hp: float, text: str, offset: tuple[int, int], size: int = 12, **style: Any) -> None:
        transform = offset_copy(self.scale, self.figure, *offset, units="points")
        self.figure.text(time, hp, text, transform=transform, size=size, parse_math=False, **style)

    def _line(self, times: Sequence[float], hps: Sequence[float], **style: Any) -> None:
        self.figure.add_artist(Line2D(times, hps, transform=self.scale, **style))

    def _vertical_line(self, time: float, **style: Any) -> None:
        self._line([time, time], [self.floor, self.ceiling], **style)

    def _markers(self, times: list[float], marker: str) -> None:
        at_zero_hp = [0] * len(times)
        self._line(times, at_zero_hp, color=INK, marker=marker, markersize=12, markeredgecolor=PAPER, linestyle="")

    def _background(self) -> None:
        """Draw one stretch of coloured bands for each maximum HP that the character had."""
        start = 1.0
        _, sheet = self.track.points[0]
        for time, later_sheet in self.track.points:
            if later_sheet.max_hp != sheet.max_hp:
                self._bands(sheet, start, time)
                start = time
                sheet = later_sheet
        self._bands(sheet, start, self.end)

    def _bands(self, sheet: Sheet, start: float, stop: float) -> None:
        low = self.floor
        for highest_hp, shade in sheet.bands():
            high = self.ceiling if highest_hp == sheet.max_hp else highest_hp + 0.5
            if high > low:
                band = Rectangle((start, low), stop - start, high - low, transform=self.scale)
                band.set(color=f"#{shade.colour:06x}", alpha=0.5, linewidth=0)
                self.figure.add_artist(band)
                low = high


def _drawable(name: str) -> tuple[str, list[str]]:
    """Return the name without the letters that no installed font can draw, and the fonts that the rest need.

    Even if nothing is left, the panel's number ties it to its line on the card.
    """
    drawable = ""
    families = [FONT]
    for letter in name:
        family = _font_with(letter)
        if not family:
            continue
        drawable += letter
        if family not in families:
            families.append(family)
    return drawable, families


@lru_cache(maxsize=1024)
def _font_with(letter: str) -> str | None:
    installed = font_manager.fontManager.ttflist
    regular = [font for font in installed if font.style == "normal" and font.weight == REGULAR_WEIGHT]
    preferred_first = sorted(regular, key=lambda font: font.name != FONT)
    for font in preferred_first:
        # Last Resort draws a box for anything, and colour emoji cannot be scaled.
        if "Last Resort" in font.name or "Emoji" in font.name:
            continue
        if FT2Font(font.fname).get_char_index(ord(letter)):
            return font.name
    return None
