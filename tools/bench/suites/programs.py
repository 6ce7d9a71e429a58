"""Time and size of whole Debian programs, and the switches left in them."""

import time
from collections import Counter

from ..context import Context, run
from ..programs import build
from ..programs.catalog import Program, selected_programs
from ..programs.census import Remark, left_value_switches
from ..report import table
from ..switches.contender import read_size

ROUNDS = 9
MIN_CLUSTERS = 4
COMPARED = ("stock", "default")


def prepare(context: Context) -> None:
    context.build("PerfectSwitch")
    for program in selected_programs(context):
        for variant in COMPARED:
            build.binary(context, program, variant)


def best_times(context: Context, program: Program) -> list[float]:
    environments = [build.environment(context, program, variant)
                    for variant in COMPARED]

    def time_once(environment: dict[str, str]) -> float:
        start = time.perf_counter()
        run(["sh", "-c", f"{{ {program.workload}; }} >/dev/null"], environment)
        return time.perf_counter() - start

    rounds = [[*map(time_once, environments)] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds)]


def has_many_clusters(remark: Remark) -> bool:
    """Without a count, a switch is taken to have them."""
    return int(remark.get("Clusters", MIN_CLUSTERS)) >= MIN_CLUSTERS


def measure(context: Context) -> dict[str, str]:
    rows, coverage = [], []
    for program in selected_programs(context):
        seconds = best_times(context, program)
        sizes = [read_size(build.binary(context, program, variant))[0]
                 for variant in COMPARED]
        remarks = [remark for remark
                   in build.remarks(context, program, "default")
                   if remark["Source"] == "switch"]
        kinds = Counter(remark["Kind"] for remark in remarks)
        rewrites = [remark for remark in remarks if remark["Kind"] == "Passed"]
        rows.append([
            program.name, kinds["Passed"] + kinds["Missed"], kinds["Passed"],
            f"{seconds[0] * 1000:.0f}", f"{seconds[1] / seconds[0]:.2f}×",
            f"{sizes[0]:,}", f"{sizes[1] / sizes[0]:.3f}×"])

        taken = sum(remark["Form"] == "value" and has_many_clusters(remark)
                    for remark in rewrites)
        modules = build.output_folder(context, program, "default").glob("*.ll")
        left = [remark for module in sorted(modules)
                for remark in left_value_switches(module)
                if has_many_clusters(remark)]
        coverage.append([
            program.name, taken + len(left), taken,
            "; ".join(f"`{remark['Function']}`: {remark['Reason']}"
                      for remark in left)])
    return {
        "programs": table(["Program", "Switches", "Rewritten", "Stock, ms",
                           "Time", "Stock, bytes", "Size"], rows),
        "programs-coverage": table(
            ["Program", f"Value switches of {MIN_CLUSTERS}+ clusters",
             "Rewritten", "Left alone"], coverage)}
