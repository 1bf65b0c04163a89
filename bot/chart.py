"""The recap's picture. Importing this loads matplotlib, so nothing does until one is needed."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from typing import Any

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Bbox, BboxTransform, offset_copy

from bot.journal.recap import Recap, Track

# It brings its own opaque background, so it reads the same in Discord's light and dark themes.
PAPER, INK, FAINT = "#232428", "#ffffff", "#c4c9ce"
FONT = "DejaVu Sans"
WIDTH = 5.0  # Inches. Narrow, so that the type is still large when a phone scales it down.
ROW = 1.05

_one_at_a_time = threading.Lock()  # matplotlib is not thread-safe.


def draw(recap: Recap) -> bytes:
    count, rounds = len(recap.tracks), max(recap.rounds, 1)
    columns = 1 if count <= 5 else 2 if count <= 14 else 3 if count <= 40 else 5
    width, height = WIDTH * (1 + 0.35 * (columns - 1)), 0.85 + ROW * -(-count // columns)
    across = (width - 0.15) / columns
    labelled = [int(n) for n in MaxNLocator(8, integer=True).tick_values(1, max(rounds, 2)) if 1 <= n <= rounds]
    with _one_at_a_time:
        figure = Figure(figsize=(width, height), dpi=160 if count <= 14 else 90, facecolor=PAPER)
        for place, track in enumerate(recap.tracks):
            row, column = divmod(place, columns)
            box = Bbox.from_bounds(0.55 + column * across, height - 0.05 - ROW * (row + 1), across - 0.55, ROW - 0.35)
            panel = _Panel(figure, box, track, rounds)
            panel.plot(labelled)
            panel.caption(place + 1, name_length=32 if columns == 1 else 14)
            for n in labelled if place + columns >= count else ():
                panel.write(n + 0.5, panel.floor, str(n), (0, -4), color=FAINT, ha="center", va="top")
        key = "HP by round    ▼ down    ✖ dead" + "    ⋮ corrected" * any(track.corrections for track in recap.tracks)
        figure.text(0.5, 0.2 / height, key, color=FAINT, size=12, ha="center")
        image = BytesIO()
        figure.savefig(image, format="png")
    return image.getvalue()


class _Panel:
    """One character's box, measured in rounds and HP. It is no Axes, since a hundred of those take many seconds."""

    def __init__(self, figure: Figure, inches: Bbox, track: Track, rounds: int) -> None:
        self.figure, self.track, self.end = figure, track, rounds + 1
        self.top = max(sheet.max_hp for _, sheet in track.points)
        self.floor, self.ceiling = -0.14 * self.top, 1.14 * self.top
        extent = Bbox.from_extents(1, self.floor, self.end, self.ceiling)
        self.scale = BboxTransform(extent, inches) + figure.dpi_scale_trans

    def plot(self, ruled: list[int]) -> None:
        self._bands()
        for n in ruled:
            self._line([n, n], [self.floor, self.ceiling], color=PAPER, linewidth=1.5)
        times, hps = [at for at, _ in self.track.points], [sheet.hp for _, sheet in self.track.points]
        self._line([*times, self.end], [*hps, hps[-1]], drawstyle="steps-post", color=INK, linewidth=2.5)
        for marked, marker in ((self.track.downs, "v"), (self.track.deaths, "X")):
            style = {"marker": marker, "markersize": 12, "markeredgecolor": PAPER, "linestyle": ""}
            self._line(marked, [0] * len(marked), color=INK, **style)
        for at in self.track.corrections:
            self._line([at, at], [self.floor, self.ceiling], color=INK, linewidth=1.5, linestyle=":")

    def caption(self, number: int, *, name_length: int) -> None:
        last = self.track.last
        name, families = _drawable(last.name)
        name = name if len(name) <= name_length else f"{name[: name_length - 1]}…"
        self.write(1, self.ceiling, f"{number}  {name}", (0, 4), color=INK, size=13, fontfamily=families)
        fate = "dead" if last.dead else f"{last.hp}/{last.max_hp}"
        self.write(self.end, self.ceiling, fate, (0, 4), color=INK, ha="right")
        for hp in (0, self.top):
            self.write(1, hp, str(hp), (-4, 0), color=FAINT, ha="right", va="center_baseline")

    def write(self, at: float, hp: float, text: str, points_off: tuple[int, int], size: int = 12, **style: Any) -> None:
        place = offset_copy(self.scale, self.figure, *points_off, units="points")
        self.figure.text(at, hp, text, transform=place, size=size, parse_math=False, **style)

    def _line(self, times: Sequence[float], hps: Sequence[float], **style: Any) -> None:
        self.figure.add_artist(Line2D(times, hps, transform=self.scale, **style))

    def _bands(self) -> None:
        """One stretch of bands for each maximum that the character had."""
        points = self.track.points
        starts = [(1.0, points[0][1])]
        starts += [(at, new) for (_, old), (at, new) in pairwise(points) if new.max_hp != old.max_hp]
        for (start, sheet), stop in zip(starts, [*(at for at, _ in starts[1:]), self.end], strict=True):
            low = self.floor
            for highest, shade in sheet.bands():
                high = self.ceiling if highest == sheet.max_hp else highest + 0.5
                if high > low:
                    band = Rectangle((start, low), stop - start, high - low, transform=self.scale)
                    band.set(color=f"#{shade.colour:06x}", alpha=0.5, linewidth=0)
                    self.figure.add_artist(band)
                    low = high


def _drawable(name: str) -> tuple[str, list[str]]:
    """The name without what no installed font can draw. The panel's number still ties it to the text below."""
    fonts = {character: _font_with(character) for character in name}
    return "".join(c for c in name if fonts[c]), list(dict.fromkeys([FONT, *filter(None, fonts.values())]))


@lru_cache(maxsize=1024)
def _font_with(character: str) -> str | None:
    upright = [font for font in font_manager.fontManager.ttflist if font.style == "normal" and font.weight == 400]
    for font in sorted(upright, key=lambda font: font.name != FONT):
        # Last Resort draws a box for anything, and colour emoji cannot be scaled.
        if not any(word in font.name for word in ("Last Resort", "Emoji")) and FT2Font(font.fname).get_char_index(
            ord(character)
        ):
            return font.name
    return None
