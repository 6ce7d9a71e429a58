"""Time, size and compile time of whole Debian programs."""

from statistics import geometric_mean, median, quantiles
from typing import Iterator, Sequence

from ..context import BenchError, Context, digest
from ..programs import hot_lookups, many_switches
from ..programs.build import Build, Unit, build
from ..programs.catalog import GROUPS, selected_programs
from ..programs.census import Remark, left_value_switches
from ..programs.program import Program
from ..report import table
from ..switches.contender import read_size

PAIRS = 14
GAIN = 0.95
MIN_CLUSTERS = 4


def builds(context: Context, program: Program) -> tuple[Build, Build]:
    return build(context, program, "stock"), build(context, program, "default")


def prepare(context: Context) -> None:
    context.build("PerfectSwitch")
    for program in selected_programs(context):
        builds(context, program)


def race(program: Program, stock: Build, ours: Build) -> list[list[float]]:
    """The seconds of each, in pairs. The two runs of a pair are adjacent, so
    they share most of the noise."""
    if digest(stock.binary) == digest(ours.binary):
        return [[stock.run(program.workload)[1]] * 2] * PAIRS
    check = program.check or program.workload
    expected = stock.run(check)[0]
    if not expected or ours.run(check)[0] != expected:
        raise BenchError(f"{program.name} prints nothing, or something else "
                         "with the plugin")
    pairs = []
    for number in range(PAIRS):
        order = -1 if number % 2 else 1
        pairs.append([each.run(f"{{ {program.workload}\n}} >/dev/null")[1]
                      for each in (stock, ours)[::order]][::order])
    return pairs


def compile_cost(units: Sequence[Unit]) -> float:
    return (sum(unit.pass_seconds() for unit in units)
            / sum(unit.stock_seconds for unit in units))


def compile_row(name: str, units: Sequence[Unit]) -> list[str]:
    worst = max(units, key=lambda unit: compile_cost([unit]))
    return [name, f"{sum(unit.stock_seconds for unit in units):.1f}",
            f"{compile_cost(units):+.2%}", f"`{worst.name}`",
            f"{1 + compile_cost([worst]):.2f}×"]


def has_many_clusters(remark: Remark) -> bool:
    """Without a count, a switch is taken to have them."""
    return int(remark.get("Clusters", MIN_CLUSTERS)) >= MIN_CLUSTERS


def coverage_row(name: str, ours: Build) -> list[object]:
    taken = sum(remark["Kind"] == "Passed" and remark["Source"] == "switch"
                and remark["Form"] == "value" and has_many_clusters(remark)
                for remark in ours.remarks())
    left = [remark for unit in ours.units if unit.optimized for remark
            in left_value_switches(unit.optimized.with_suffix(".ll"))
            if has_many_clusters(remark)]
    return [name, taken + len(left), taken,
            "; ".join(f"`{remark['Function']}`: {remark['Reason']}"
                      for remark in left)]


def time_rows(built: dict[Program, tuple[Build, Build]]
              ) -> Iterator[list[object]]:
    for title, group in GROUPS.items():
        ratios = []
        for program in filter(built.__contains__, group):
            pairs = race(program, *built[program])
            low, middle, high = quantiles(new / old for old, new in pairs)
            ratios.append(middle)
            old, new = (read_size(each.binary)[0] for each in built[program])
            yield [program.name + (", LTO" if program.lto else ""),
                   sum(remark["Kind"] == "Passed"
                       for remark in built[program][1].remarks()),
                   f"{median(pair[0] for pair in pairs) * 1000:.0f}",
                   f"{middle:.2f}× ({low:.2f} to {high:.2f})",
                   f"{old:,}", f"{new / old:.3f}×"]
        if ratios:
            gains = sum(each <= GAIN for each in ratios)
            yield [f"**{title}: {gains} of {len(ratios)} gain {1 - GAIN:.0%}**",
                   "", "", f"**{geometric_mean(ratios):.2f}×**", "", ""]


def measure(context: Context) -> dict[str, str]:
    built = {program: builds(context, program)
             for program in selected_programs(context)}
    units = {program.name: ours.units for program, (_, ours) in built.items()}
    # A file that two programs share counts once.
    shared = {unit.object: unit for program in hot_lookups.PROGRAMS
              for unit in units.get(program.name, [])}
    if shared:
        units[f"**{next(iter(GROUPS))}**"] = list(shared.values())
    return {
        "programs-coverage": table(
            ["Program", f"Value switches of {MIN_CLUSTERS}+ clusters",
             "Rewritten", "Left alone"],
            (coverage_row(program.name, built[program][1])
             for program in many_switches.PROGRAMS if program in built)),
        "programs-compile-time": table(
            ["Program", "Stock, CPU seconds", "The plugin's passes",
             "Worst file", "Its time"],
            (compile_row(*each) for each in units.items())),
        "programs": table(["Program", "Rewrites", "Stock, ms", "Time",
                           "Stock, bytes", "Size"], time_rows(built))}
