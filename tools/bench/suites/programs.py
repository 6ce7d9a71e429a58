"""Time and size of whole Debian programs, and the switches left in them."""

import time
from collections import Counter
from statistics import median, quantiles

from ..context import Context, run
from ..programs import build
from ..programs.catalog import Program, selected_programs
from ..programs.census import Remark, left_value_switches
from ..report import table
from ..switches.contender import read_size

ROUNDS = 20
MIN_CLUSTERS = 4
COMPARED = ("stock", "default")


def prepare(context: Context) -> None:
    context.build("PerfectSwitch")
    for program in selected_programs(context):
        for variant in COMPARED:
            build.binary(context, program, variant)


def race(context: Context, program: Program) -> list[str]:
    """The stock time, then the median and quartiles of the plugin's ratio to
    it. The two runs of a pair are adjacent, so they share most of the noise."""
    environments = {variant: build.environment(context, program, variant)
                    for variant in COMPARED}

    def time_once(variant: str) -> float:
        start = time.perf_counter()
        run(["sh", "-c", f"{{ {program.workload}; }} >/dev/null"],
            environments[variant])
        return time.perf_counter() - start

    pairs = [{variant: time_once(variant)
              for variant in sorted(COMPARED, reverse=number % 2 == 0)}
             for number in range(ROUNDS)]
    low, middle, high = quantiles(pair["default"] / pair["stock"]
                                  for pair in pairs)
    return [f"{median(pair['stock'] for pair in pairs) * 1000:.0f}",
            f"{middle:.2f}× ({low:.2f} to {high:.2f})"]


def has_many_clusters(remark: Remark) -> bool:
    """Without a count, a switch is taken to have them."""
    return int(remark.get("Clusters", MIN_CLUSTERS)) >= MIN_CLUSTERS


def measure(context: Context) -> dict[str, str]:
    rows, coverage = [], []
    for program in selected_programs(context):
        sizes = [read_size(build.binary(context, program, variant))[0]
                 for variant in COMPARED]
        remarks = [remark for remark
                   in build.remarks(context, program, "default")
                   if remark["Source"] == "switch"]
        kinds = Counter(remark["Kind"] for remark in remarks)
        rewrites = [remark for remark in remarks if remark["Kind"] == "Passed"]
        rows.append([
            program.name, kinds["Passed"] + kinds["Missed"], kinds["Passed"],
            *race(context, program),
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
