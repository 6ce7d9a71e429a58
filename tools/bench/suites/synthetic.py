"""Time against the number of keys, for each method and stream."""

from dataclasses import replace
from typing import Sequence

from ..charts import line_panels
from ..context import Context
from ..report import table
from ..switches import race, tables
from ..switches.contender import FORCED, METHODS, PLUGIN, STANDARD
from ..switches.workload import (PREDICTABLE, STREAMS, UNPREDICTABLE, Workload,
                                 one_to_one, scattered_keys)

SIZES = (4, 6, 8, 12, 16, 32, 64, 256, 1000, 3000, 10000)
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


def prepare(context: Context) -> None:
    for family in filter(context.selects, FAMILIES):
        race.prepare(context, family_workloads(family), STANDARD + FORCED)


def built_by(entries: Sequence[race.Entry], name: str) -> list[race.Entry]:
    """A forced method counts only where it applied."""
    return [entry for entry in entries
            if name not in METHODS or entry.objects[name].rewrites]


def chart(entries: Sequence[race.Entry]) -> str:
    return line_panels({f"{stream}: ns per lookup": {
        contender.name: [(len(entry.workload.keys),
                          entry.times[contender.name][stream])
                         for entry in built_by(entries, contender.name)]
        for contender in STANDARD + FORCED} for stream in STREAMS}, "keys")


def break_even(entries: Sequence[race.Entry], name: str,
               streams: Sequence[str]) -> str:
    """The size from which a contender wins at every size that it can build."""
    answer = "never"
    for entry in reversed(entries):
        if entry.speedup(streams, name) < MARGIN:
            break
        answer = str(len(entry.workload.keys))
    return answer


def measure(context: Context) -> dict[str, str]:
    blocks = {}
    for family in filter(context.selects, FAMILIES):
        entries = race.measure(context, family, family_workloads(family),
                               STANDARD + FORCED)
        blocks[f"{family}-details"] = tables.details(entries)
        blocks[f"{family}.svg"] = chart(entries)
        blocks[family] = table(
            ["Method", "Most keys", "Uniform hits", "Unpredictable",
             "Predictable"],
            (["no options" if name == PLUGIN.name else f"`{name}`",
              len(built[-1].workload.keys),
              *(break_even(built, name, streams)
                for streams in (["uniform"], UNPREDICTABLE, PREDICTABLE))]
             for name in (PLUGIN.name, *METHODS)
             if (built := built_by(entries, name))))
    return blocks
