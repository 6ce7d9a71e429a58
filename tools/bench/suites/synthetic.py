"""Time against the number of keys, for each method and stream."""

from dataclasses import replace
from itertools import groupby
from typing import Sequence

from ..charts import line_panels
from ..context import Context
from ..report import table
from ..switches import race, tables
from ..switches.contender import FORCED, METHODS, PLUGIN, STANDARD, Contender
from ..switches.workload import (PREDICTABLE, STREAMS, UNPREDICTABLE, Workload,
                                 one_to_one, scattered_keys)

SIZES = (4, 6, 8, 12, 16, 32, 64, 256, 1000, 10000)
FAMILIES = ("scattered-value", "strided-value", "scattered-dispatch")

# Within this, two builds of the same code differ by chance.
MARGIN = 1.05


def family_workloads(family: str) -> list[Workload]:
    spacing, kind = family.split("-")
    sizes = [size for size in SIZES if kind == "value" or size <= 1000]
    return [replace(one_to_one(
        f"{family}-{size}", kind,
        range(0, 100 * size, 100) if spacing == "strided"
        else scattered_keys(size)).workload(), group=family) for size in sizes]


def contenders(workload: Workload) -> list[Contender]:
    """Leaves out the methods that could only split the set many times over."""
    limits = {"packed": 64}
    if workload.group.startswith("scattered"):
        limits.update(reversible=0, simple=64)
    return [*STANDARD, *(each for each in FORCED if len(workload.keys)
                         <= limits.get(each.name, SIZES[-1]))]


def prepare(context: Context) -> None:
    for family in filter(context.selects, FAMILIES):
        for racing, alike in groupby(family_workloads(family), contenders):
            race.prepare(context, alike, racing)


def chart(entries: Sequence[race.Entry]) -> str:
    return line_panels({f"{stream}: ns per lookup": {
        each.name: [(len(entry.workload.keys), entry.times[each.name][stream])
                    for entry in entries if each.name in entry.times]
        for each in STANDARD + FORCED} for stream in STREAMS}, "keys")


def winning_sizes(entries: Sequence[race.Entry], name: str,
                  streams: Sequence[str]) -> str:
    """The runs of sizes at which a contender beats the better peer."""
    def wins(entry: race.Entry) -> bool:
        return name in entry.times and entry.speedup(streams, name) >= MARGIN

    runs = [[len(entry.workload.keys) for entry in run]
            for won, run in groupby(entries, wins) if won]
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0])
                     for run in runs) or "none"


def measure(context: Context) -> dict[str, str]:
    blocks = {}
    for family in filter(context.selects, FAMILIES):
        entries = [entry for workload in family_workloads(family)
                   for entry in race.measure(context, workload.name, [workload],
                                             contenders(workload))]
        blocks[f"{family}-details"] = tables.details(entries)
        blocks[f"{family}.svg"] = chart(entries)
        blocks[family] = table(
            ["Method", "Uniform hits", "Unpredictable", "Predictable"],
            (["no options" if name == PLUGIN.name else f"`{name}`",
              *(winning_sizes(entries, name, streams)
                for streams in (["uniform"], UNPREDICTABLE, PREDICTABLE))]
             for name in (PLUGIN.name, *METHODS) if name in entries[0].times))
    return blocks
