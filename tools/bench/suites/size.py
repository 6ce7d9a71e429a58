"""The bytes of the real switches at -O2, -Os and -Oz. Nothing is timed."""

from dataclasses import replace
from statistics import geometric_mean

from ..context import Context
from ..report import ratio, table
from ..switches import race, tables
from ..switches.contender import CLANG, PLUGIN
from ..switches.workload import corpus_workloads

LEVELS = ("-O2", "-Os", "-Oz")


def compile_levels(context: Context) -> dict[str, list[race.Entry]]:
    return {level: race.compile_all(
        context, corpus_workloads(context),
        [replace(CLANG, level=level), replace(PLUGIN, level=level)])
        for level in LEVELS}


def prepare(context: Context) -> None:
    context.build("PerfectSwitch")
    compile_levels(context)


def measure(context: Context) -> dict[str, str]:
    levels = compile_levels(context)
    context.data["size"] = {
        level: {entry.workload.name: {name: built.size for name, built
                                      in entry.objects.items()}
                for entry in entries} for level, entries in levels.items()}

    rows: dict[str, list[str]] = {}
    for entries in levels.values():
        for group, members in tables.by_group(entries):
            rows.setdefault(group, []).append(
                ratio(geometric_mean(entry.growth() for entry in members)))
        rows.setdefault("switches that grow", []).append(
            f"{sum(entry.growth() > 1 for entry in entries)}/{len(entries)}")

    def listing(grown: bool) -> str:
        return table(
            ["Level", "Switch", "Plan", "clang", "plugin", "Size"],
            ([level, entry.workload.name, entry.objects[PLUGIN.name].plan,
              *(built.size for built in entry.objects.values()),
              ratio(entry.growth())]
             for level, entries in levels.items() for entry in entries
             if (entry.growth() > 1) == grown))

    return {"size-details": listing(grown=False),
            "size-growth": listing(grown=True),
            "size": table(["Kind", *LEVELS],
                          ([name, *cells] for name, cells in rows.items()))}
