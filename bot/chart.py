"""The recap's picture. Importing this loads matplotlib, so nothing does until one is needed."""

import threading
from functools import lru_cache
from io import BytesIO
from itertools import pairwise

from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.ticker import MaxNLocator

from bot.journal.recap import Recap, Track

# It brings its own opaque background, so it reads the same in Discord's light and dark themes.
PAPER, INK, FAINT = "#232428", "#ffffff", "#c4c9ce"
FONT = "DejaVu Sans"
WIDTH = 5.0  # Inches. Narrow, so that the type is still large when a phone scales it down.

_one_at_a_time = threading.Lock()  # matplotlib is not thread-safe.


def draw(recap: Recap) -> bytes:
    count = len(recap.tracks)
    columns = 1 if count <= 5 else 2 if count <= 14 else 3 if count <= 40 else 5
    rows = -(-count // columns)
    height = 0.85 + 1.05 * rows
    with _one_at_a_time:
        width = WIDTH * (1 + 0.35 * (columns - 1))
        figure = Figure(figsize=(width, height), dpi=160 if count <= 14 else 90, facecolor=PAPER)
        margins = {"left": 0.55 / width, "right": 1 - 0.15 / width, "top": 1 - 0.4 / height, "bottom": 0.8 / height}
        grid = figure.add_gridspec(rows, columns, hspace=0.55, wspace=0.22, **margins)
        for place, track in enumerate(recap.tracks):
            axes = figure.add_subplot(grid[divmod(place, columns)])
            _panel(axes, place + 1, track, max(recap.rounds, 1), name_length=32 if columns == 1 else 14)
            axes.tick_params(axis="x", which="minor", labelbottom=place + columns >= count)
        key = "HP by round    ▼ down    ✖ dead" + "    ⋮ corrected" * any(track.corrections for track in recap.tracks)
        figure.text(0.5, 0.2 / height, key, color=FAINT, size=12, ha="center")
        image = BytesIO()
        figure.savefig(image, format="png")
    return image.getvalue()


def _panel(axes: Axes, number: int, track: Track, rounds: int, *, name_length: int) -> None:
    end = rounds + 1
    points = track.points
    top = max(sheet.max_hp for _, sheet in points)
    # One stretch of bands for each maximum that the character had.
    starts = [(1.0, points[0][1])]
    starts += [(at, new) for (_, old), (at, new) in pairwise(points) if new.max_hp != old.max_hp]
    for (start, sheet), stop in zip(starts, [*(at for at, _ in starts[1:]), end], strict=True):
        low = -0.14 * top
        for highest, shade in sheet.bands():
            high = 1.14 * top if highest == sheet.max_hp else highest + 0.5
            if high > low:
                axes.fill_between([start, stop], low, high, color=f"#{shade.colour:06x}", alpha=0.5, linewidth=0)
                low = high
    times, hps = [at for at, _ in points], [sheet.hp for _, sheet in points]
    axes.step([*times, end], [*hps, hps[-1]], where="post", color=INK, linewidth=2.5)
    for marked, marker in ((track.downs, "v"), (track.deaths, "X")):
        axes.plot(marked, [0] * len(marked), marker, color=INK, markersize=12, markeredgecolor=PAPER, clip_on=False)
    for at in track.corrections:
        axes.axvline(at, color=INK, linewidth=1.5, linestyle=":")
    name, families = _drawable(track.last.name)
    name = name if len(name) <= name_length else f"{name[: name_length - 1]}…"
    style = {"color": INK, "parse_math": False, "pad": 4}
    axes.set_title(f"{number}  {name}", loc="left", fontsize=13, fontfamily=families, **style)  # type: ignore[arg-type]
    fate = "dead" if track.last.dead else f"{track.last.hp}/{track.last.max_hp}"
    axes.set_title(fate, loc="right", fontsize=12, **style)  # type: ignore[arg-type]
    labelled = [int(n) for n in MaxNLocator(8, integer=True).tick_values(1, max(rounds, 2)) if 1 <= n <= rounds]
    axes.set(xlim=(1, end), ylim=(-0.14 * top, 1.14 * top), yticks=[0, top], facecolor=PAPER)
    axes.set_xticks(labelled, labels=[""] * len(labelled))
    axes.set_xticks([n + 0.5 for n in labelled], labels=map(str, labelled), minor=True)
    axes.grid(axis="x", color=PAPER, linewidth=1.5)
    axes.tick_params(which="both", colors=FAINT, labelsize=12, length=0)
    axes.spines[:].set_visible(False)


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
