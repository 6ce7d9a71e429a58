"""The real switches, against the better of clang and GCC."""

from statistics import geometric_mean
from typing import Sequence

from ..charts import ratio_rows
from ..context import Context, run
from ..report import ratio, table
from ..switches import race, tables
from ..switches.contender import CLANG, PLUGIN, STANDARD, Contender
from ..switches.workload import (GROUPS, PREDICTABLE, STREAMS, UNPREDICTABLE,
                                 Workload, corpus_workloads)

EMPTY = Workload("empty", "uint32_t lookup(uint32_t key) { return key; }\n",
                 keys=[0], streams=["constant"])


def contenders(context: Context) -> list[Contender]:
    return [*STANDARD, *(Contender(plan, plan) for plan in context.plans)]


def prepare(context: Context) -> None:
    race.prepare(context, corpus_workloads(context), contenders(context))
    race.prepare(context, [EMPTY], [CLANG])
    context.build("bench-calibrate")


def predictions(context: Context, entries: Sequence[race.Entry],
                cycle: float) -> dict[str, str]:
    """The cost model's figures beside the measured ones."""
    empty, = race.measure(context, "empty call", [EMPTY], [CLANG])
    call = empty.time(CLANG.name, EMPTY.streams) / cycle
    rows = []
    errors: dict[str, list[float]] = {}
    for entry in entries:
        for fields in entry.objects[PLUGIN.name].rewrites[:1]:
            row = [entry.workload.name, entry.objects[PLUGIN.name].plan]
            for name, prefix in (PLUGIN.name, ""), (CLANG.name, "Baseline"):
                pairs = {
                    "cycles": (float(fields[prefix + "Cycles"]) + call,
                               entry.time(name, STREAMS) / cycle),
                    "bytes": (float(fields[prefix + "Bytes"]),
                              entry.objects[name].size)}
                for unit, (predicted, measured) in pairs.items():
                    row.append(f"{predicted:.0f} / {measured:.0f}")
                    errors.setdefault(f"{name}, {unit}", []).append(
                        predicted / measured)
            rows.append(row)
    return {
        "prediction-details":
            f"Predicted / measured. A cycle is {cycle:.3f} ns; predictions "
            f"include the {call:.1f} cycles of an empty call.\n\n"
            + table(["Switch", "Plan", *errors], rows),
        "predictions": table(
            ["Predicted over measured", "Mean", "Least", "Most"],
            ([name, ratio(geometric_mean(values)), ratio(min(values)),
              ratio(max(values))] for name, values in errors.items()))}


def chart(entries: Sequence[race.Entry]) -> str:
    ordered = sorted(entries, key=lambda entry: (
        GROUPS.index(entry.workload.group), -entry.speedup(UNPREDICTABLE)))
    return ratio_rows("Speed-up over the better of clang and GCC", {
        f"{entry.workload.name} ({entry.workload.group.split(',')[0]})": {
            "unpredictable": entry.speedup(UNPREDICTABLE),
            "predictable": entry.speedup(PREDICTABLE),
            "worst stream": min(entry.speedup([name]) for name in STREAMS),
        } for entry in ordered})


def measure(context: Context) -> dict[str, str]:
    entries = race.measure(context, "switches", corpus_workloads(context),
                           contenders(context))
    cycle = float(run([context.program("bench-calibrate")]).split()[0])
    blocks = {"switch-details": tables.details(entries),
              **predictions(context, entries, cycle)}
    for plan in context.plans:
        blocks[f"switches with {plan}"] = tables.summary(entries, plan)
    if context.plans:
        blocks["plans"] = tables.against_best_plan(entries, context.plans)
    return {**blocks, "switches.svg": chart(entries),
            "switch-losses": tables.losses(context, entries),
            "switches": tables.summary(entries)}
