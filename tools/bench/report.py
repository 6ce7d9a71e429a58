"""Formatting results, and keeping the manual's copy of them current."""

import re
from pathlib import Path
from typing import Iterable, Mapping, Sequence

from .context import ROOT, write

DOCS = ROOT / "docs"
BLOCK = re.compile(r"(<!-- bench:(\S+) -->\n).*?(<!-- /bench -->)", re.DOTALL)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table that also lines up on a terminal."""
    cells = [list(header)] + [[str(cell) for cell in row] for row in rows]
    columns = []
    for column in zip(*cells):
        width = max(3, *map(len, column))
        numeric = all(re.match(r"\W*(\d|$)", cell) for cell in column[1:])
        pad = str.rjust if numeric else str.ljust
        rule = "-" * (width - 1) + (":" if numeric else "-")
        head, *body = (pad(cell, width) for cell in column)
        columns.append([head, rule, *body])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns))


def ratio(value: float) -> str:
    return f"{value:.1f}×" if value >= 10 else f"{value:.2f}×"


def publish(blocks: Mapping[str, str], chart_dir: Path) -> None:
    """Prints the tables and saves the charts."""
    for name, text in blocks.items():
        if name.endswith(".svg"):
            print(f"Chart: {write(chart_dir / name, text)}\n")
        else:
            print(f"### {name}\n\n{text}\n", flush=True)


def update_docs(blocks: Mapping[str, str]) -> None:
    """Replaces the blocks that docs/performance.md has markers for."""
    def replace(match: re.Match[str]) -> str:
        if match[2] not in blocks:
            return match[0]
        return f"{match[1]}{blocks[match[2]].strip()}\n{match[3]}"

    page = DOCS / "performance.md"
    write(page, BLOCK.sub(replace, page.read_text()))
