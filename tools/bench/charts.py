"""Charts on logarithmic axes, as SVG."""

import math
from dataclasses import dataclass
from html import escape
from typing import Iterable, Mapping, Sequence

COLORS = ("#000000", "#999999", "#d55e00", "#0072b2", "#009e73", "#cc79a7",
          "#e69f00", "#56b4e9", "#7b3294", "#8c510a", "#b8b800")
GRID = "#dddddd"

Series = Mapping[str, Sequence[tuple[float, float]]]


@dataclass
class Axis:
    """Maps the range of some values to the pixels from `start` to `end`."""

    values: Sequence[float]
    start: float
    end: float

    def __post_init__(self) -> None:
        self.low, self.high = min(self.values) / 1.1, max(self.values) * 1.1

    def place(self, value: float) -> float:
        share = math.log(value / self.low) / math.log(self.high / self.low)
        return round(self.start + share * (self.end - self.start), 1)

    def ticks(self) -> list[float]:
        steps = (1,) if self.high / self.low > 300 else (1, 2, 3, 5)
        every = (step * 10.0 ** power
                 for power in range(-2, 8) for step in steps)
        return [tick for tick in every if self.low <= tick <= self.high]


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'


def _line(points: Iterable[tuple[float, float]], color: str) -> str:
    path = " ".join(f"{x},{y}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{color}"/>'


def _dot(x: float, y: float, color: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="2.5" fill="{color}"/>'


def _legend(x: float, colors: Mapping[str, str]) -> list[str]:
    return [_dot(x, 36 + 16 * row, color)
            + _text(x + 8, 40 + 16 * row, name, "start")
            for row, (name, color) in enumerate(colors.items())]


def _document(width: int, height: int, parts: Iterable[str]) -> str:
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" '
        f'height="{height}" font-family="sans-serif" font-size="11" '
        'stroke-width="1.4">',
        '<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>\n"])


def line_panels(panels: Mapping[str, Series], x_label: str) -> str:
    """Panels in rows of three, which share their legend."""
    width, height, columns = 260, 230, 3
    names = list(dict.fromkeys(name for s in panels.values() for name in s))
    colors = {name: color for name, color in zip(names, COLORS)
              if any(series[name] for series in panels.values())}
    parts = _legend(width * columns + 15, colors)
    for index, (title, series) in enumerate(panels.items()):
        left, top = width * (index % columns), height * (index // columns)
        xs, ys = zip(*(point for points in series.values() for point in points))
        x = Axis(xs, left + 35, left + width - 10)
        y = Axis(ys, top + height - 40, top + 25)
        middle = (x.start + x.end) / 2
        parts += [_text(middle, top + 16, title),
                  _text(middle, y.start + 28, x_label)]
        for tick in x.ticks():
            at = x.place(tick)
            parts += [_line([(at, y.start), (at, y.end)], GRID),
                      _text(at, y.start + 13, f"{tick:g}")]
        for tick in y.ticks():
            at = y.place(tick)
            parts += [_line([(x.start, at), (x.end, at)], GRID),
                      _text(x.start - 4, at + 4, f"{tick:g}", "end")]
        parts += [_line([(x.place(a), y.place(b)) for a, b in series[name]],
                        color) for name, color in colors.items()]
    rows = math.ceil(len(panels) / columns)
    return _document(width * columns + 120, height * rows, parts)


def ratio_rows(title: str, rows: Mapping[str, Mapping[str, float]]) -> str:
    """A row of dots for each item, against a heavier line at one."""
    step, top = 14, 44
    bottom = top + step * len(rows)
    names = list(dict.fromkeys(name for row in rows.values() for name in row))
    colors = dict(zip(names, COLORS[2:]))
    x = Axis([0.5, *(v for row in rows.values() for v in row.values())],
             340, 780)
    parts = [_text(560, 16, title), *_legend(800, colors)]
    for tick in x.ticks():
        at = x.place(tick)
        parts += [_line([(at, top - 8), (at, bottom)],
                        COLORS[0] if tick == 1 else GRID),
                  _text(at, top - 12, f"{tick:g}×")]
    for index, (label, row) in enumerate(rows.items()):
        y = top + step * index
        parts += [_text(x.start - 8, y + 4, label, "end"),
                  _line([(x.start, y), (x.end, y)], "#f2f2f2")]
        parts += [_dot(x.place(value), y, colors[name])
                  for name, value in row.items()]
    return _document(900, bottom + 10, parts)
