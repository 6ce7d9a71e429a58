"""The machine, and what the events that the cost model counts cost on it."""

import platform
import re
from pathlib import Path

from ..context import Context, run
from ..report import table


def prepare(context: Context) -> None:
    context.build("bench-calibrate")


def describe_machine(context: Context, cycle: float) -> str:
    name = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    core = re.search(r"Host CPU: (.*)", run([context.tool("llc"), "--version"]))
    clang = run([context.clang, "-dumpversion"]).strip()
    gcc = run([context.gcc, "-dumpfullversion"]).strip()
    return (f"{name[1] if name else platform.machine()} "
            f"({core[1] if core else 'unknown core'}) at {1 / cycle:.1f} GHz, "
            f"{platform.system()}; clang {clang}; GCC {gcc}.")


def measure(context: Context) -> dict[str, str]:
    lines = run([context.program("bench-calibrate")]).splitlines()
    (cycle, _), *events = (line.split("\t") for line in lines)
    return {"machine": describe_machine(context, float(cycle)),
            "calibration": table(["Event", "Cycles"],
                                 ([name, cost] for cost, name in events))}
