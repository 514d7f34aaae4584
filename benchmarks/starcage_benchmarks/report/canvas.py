"""What all plots share: the figure and its panels, the contestants' looks, and the axes."""

import io
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import cycle
from math import ceil, log10, sqrt
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.axis import XAxis, YAxis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, NullLocator

from starcage_common.text import printable

# The colours of Okabe and Ito stay apart for colour-blind readers.
COLOURS = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#000000", "#56b4e9"
MARKERS = "os^vDPX*"
STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "starcage",
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "0.92",
}
WIDTH = 11
"""In inches, as all sizes."""
CHARACTERS = 120
"""That fit in that width."""

Look = dict[str, Any]
Panel = Callable[[Axes], None]

GUIDE: Look = {"color": "grey", "linestyle": "--", "linewidth": 0.8}
HOLLOW: Look = {"linestyle": "none", "markerfacecolor": "white", "markersize": 6, "zorder": 3}


def looks(engines: Iterable[str]) -> dict[str, Look]:
    return {
        engine: {"color": colour, "marker": marker, "markersize": 4, "linewidth": 1.2}
        for engine, colour, marker in zip(engines, cycle(COLOURS), cycle(MARKERS))
    }


def draw(
    panels: Sequence[Panel],
    legend: Mapping[str, Look],
    columns: int,
    height: float = 3.9,
    width: float = WIDTH,
) -> bytes:
    """As SVG. The height is that of a row of panels."""
    # A leading _ would hide a name.
    names = [f" {wrapped(name, int(CHARACTERS * width / WIDTH) - 10, 1)}" for name in legend]
    abreast = max(1, int(CHARACTERS * width / WIDTH) // (7 + max(map(len, names), default=0)))
    rows = ceil(len(panels) / columns)
    size = width, rows * height + 0.22 * ceil(len(names) / abreast) + 0.1
    with rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")  # Viewers pick the font.
        figure = Figure(size, layout="constrained", gid="starcage-plot")
        for number, panel in enumerate(panels, 1):
            panel(figure.add_subplot(rows, columns, number))
        if legend:
            handles = [Line2D([], [], **look) for look in legend.values()]
            figure.legend(handles, names, loc="outside lower center", ncols=abreast, frameon=False)
        svg = io.BytesIO()
        figure.savefig(svg, format="svg", dpi=150, metadata=dict.fromkeys(("Creator", "Date")))
    return svg.getvalue()


def log_axis(
    axis: XAxis | YAxis, values: Iterable[float], label: Callable[[float], str], ticks: int = 8
) -> tuple[float, float]:
    """Make it logarithmic and wide enough for the values. Returns its ends."""
    positive = [value for value in values if 0 < value < float("inf")] or [1]
    spread = max(positive) / min(positive)
    margin = max(1.4, spread**0.04, sqrt(6.5 / spread))  # Wide enough for two ticks.
    low, high = min(positive) / margin, max(positive) * margin
    axis.axes.set(**{f"{axis.axis_name}lim": (low, high)})
    axis.axes.set(**{f"{axis.axis_name}scale": "log"})
    decades = log10(high / low)
    steps = (1, 2, 5) if 3 * decades < ticks else (1, 3) if decades < 2 else (1,)
    axis.set_major_locator(LogLocator(subs=steps, numticks=ticks + 1))
    axis.set_major_formatter(lambda value, _: label(value))
    axis.set_minor_locator(NullLocator())
    return low, high


def wrapped(text: str, width: int, lines: int = 2) -> str:
    """A user's text. If it is too long it loses its middle, as names tend to differ at an end."""
    text, room = printable(text), width * lines
    if len(text) > room:
        text = f"{text[: room // 3]}…{text[room // 3 - room + 1 :]}"
    return "\n".join(text[start : start + width] for start in range(0, len(text), width))
