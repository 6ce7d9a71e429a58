"""Finds the value switches that the pass left in a program.

It reads the optimized IR by rules of its own, so a switch that the pass fails
to recognize is counted too.
"""

import re
from pathlib import Path
from typing import Iterator

from ..switches.contender import read_remarks

Remark = dict[str, str]

FUNCTION = re.compile(r'^define [^@]*@"?([^("]+)"?\(.*?\n(.*?)^}', re.M | re.S)
SWITCH = re.compile(r"^  switch [^\n]*\[\n(.*?)^  \]([^\n]*)", re.M | re.S)
LOCATION = re.compile(r"^(!\d+) = (?:distinct )?!DILocation\(line: (\d+)", re.M)
# A switch with fewer destinations tests membership.
MIN_DESTINATIONS = 3


def _blocks(body: str) -> dict[str, str]:
    """The text of each block by its name; the entry block's is empty."""
    parts = ["", *re.split(r"^([\w.-]+):.*\n", body, flags=re.M)]
    return dict(zip(parts[::2], parts[1::2]))


def _picks_constants(blocks: dict[str, str], own: str,
                     targets: set[str]) -> bool:
    """Whether all the targets pass constants to the phis of one block."""
    joins, sources = set(), set()
    for target in targets:
        jump = re.fullmatch(r"\s*br label %([\w.-]+).*\s*", blocks[target])
        joins.add(jump[1] if jump else target)
        sources.add(target if jump else own)
    if len(joins) != 1:
        return False
    phis = re.findall(r" = phi .*", blocks[joins.pop()])
    columns = [{value for value, source
                in re.findall(r"\[ (.*?), %([\w.-]+) \]", phi)
                if source in sources} for phi in phis]
    varying = [values for values in columns if len(values) > 1]
    return bool(varying) and not any(value.startswith("%")
                                     for values in varying for value in values)


def _value_switches(text: str) -> Iterator[tuple[str, str, int]]:
    """The function, the line and the number of cases of each."""
    lines = dict(LOCATION.findall(text))
    for function, body in FUNCTION.findall(text):
        blocks = _blocks(body)
        for name, block in blocks.items():
            switch = SWITCH.search(block)
            # The pass marks the switches that it makes.
            if not switch or "!perfect.switch" in switch[2]:
                continue
            targets = re.findall(r"label %([\w.-]+)", switch[1])
            if (len(set(targets)) >= MIN_DESTINATIONS
                    and _picks_constants(blocks, name, set(targets))):
                place = re.search(r"!dbg (!\d+)", switch[2])
                yield function, lines[place[1]] if place else "0", len(targets)


def left_value_switches(module: Path) -> Iterator[Remark]:
    """The remark on each of them, or a stand-in if there is none."""
    remarks = read_remarks(module.with_suffix(".opt.yaml"))
    for function, line, cases in _value_switches(module.read_text()):
        here = [remark for remark in remarks if "Reason" in remark
                and (remark["Function"], remark.get("Line", "0"))
                == (function, line)]
        here.sort(key=lambda remark: abs(int(remark["Cases"]) - cases))
        yield here[0] if here else {"Function": function, "Reason": "no remark"}
