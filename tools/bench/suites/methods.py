"""The real switches with each method forced, against the chosen plan."""

from collections import Counter
from statistics import geometric_mean

from ..context import Context
from ..report import ratio, table
from ..switches import race, tables
from ..switches.contender import FORCED, METHODS, PLUGIN, STANDARD
from ..switches.workload import (PREDICTABLE, STREAMS, UNPREDICTABLE,
                                 corpus_workloads)


def prepare(context: Context) -> None:
    race.prepare(context, corpus_workloads(context), STANDARD + FORCED)


def measure(context: Context) -> dict[str, str]:
    entries = race.measure(context, "methods", corpus_workloads(context),
                           STANDARD + FORCED)
    chosen, fastest, smallest = (Counter[str]() for _ in range(3))
    for entry in entries:
        chosen.update({fields["Method"]
                       for fields in entry.objects[PLUGIN.name].rewrites})
        able = [name for name in METHODS if entry.objects[name].rewrites]
        if able:
            fastest[min(able, key=lambda name: entry.time(name, STREAMS))] += 1
            smallest[min(able, key=entry.growth)] += 1

    rows = []
    for method in METHODS:
        taken = [entry for entry in entries if entry.objects[method].rewrites]
        figures = ["", "", ""] if not taken else [
            tables.mean_speedup(taken, UNPREDICTABLE, method),
            tables.mean_speedup(taken, PREDICTABLE, method),
            ratio(geometric_mean(entry.growth(method) for entry in taken))]
        rows.append([f"`{method}`", len(taken), chosen[method], fastest[method],
                     smallest[method], *figures])
    return {
        "method-details": tables.details(entries),
        "methods": table(["Method", "Rewrites", "Chosen for", "Fastest on",
                          "Smallest on", "Unpredictable", "Predictable",
                          "Size"], rows),
        "plans": tables.against_best_plan(entries, METHODS)}
