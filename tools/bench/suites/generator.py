"""The PerfectHash library against cmph: construction, lookups and space."""

from typing import NamedTuple

from ..context import Context, run, run_with_peak
from ..report import ratio, table

COUNTS = (1_000, 100_000, 1_000_000)
PROGRAM = "bench-generator"


class Figures(NamedTuple):
    """Times in nanoseconds; all are per key."""
    build: float
    slot: float
    find: float
    slots: float
    slot_bits: float
    all_bits: float


def rows(context: Context, mode: str, count: int) -> dict[str, list[float]]:
    output = run([context.program(PROGRAM), mode, count])
    fields = (line.split("\t") for line in output.splitlines())
    return {name: [float(each) for each in rest] for name, *rest in fields}


def build_once(context: Context, count: int) -> list[str]:
    output, peak = run_with_peak([context.program(PROGRAM), "once", count])
    nanoseconds = float(output.split()[1]) * count
    return [f"{count:,}", f"{nanoseconds / 1e6:.0f}", f"{peak:.0f}"]


def details(count: int, race: dict[str, Figures]) -> list[list[str]]:
    return [[f"{count:,}", name, f"{each.build:.1f}", f"{each.slot:.1f}",
             f"{each.find:.1f}" if each.find else "", f"{each.slots:.2f}",
             f"{each.slot_bits:.1f}", f"{each.all_bits:.1f}"]
            for name, each in race.items()]


def speedups(race: dict[str, Figures]) -> dict[str, float]:
    ours = race["default"]
    cmph = [each for name, each in race.items() if name.startswith("cmph")]
    minimal = [each for each in cmph if each.slots == 1]
    lookup = min(each.slot for each in cmph)
    return {
        "Build, over cmph's fastest":
            min(each.build for each in cmph) / ours.build,
        "Build, over cmph's fastest minimal":
            min(each.build for each in minimal) / ours.build,
        "Build of chm, over cmph's CHM":
            race["cmph CHM"].build / race["chm"].build,
        "slotOf, over cmph's fastest": lookup / ours.slot,
        "find, over cmph's fastest": lookup / ours.find,
    }


def prepare(context: Context) -> None:
    context.build(PROGRAM)


def measure(context: Context) -> dict[str, str]:
    races = {count: {name: Figures(*row) for name, row
                     in rows(context, "race", count).items()}
             for count in COUNTS}
    gains = [speedups(race) for race in races.values()]
    shapes = rows(context, "shapes", COUNTS[-1])
    return {
        "generator": table(
            ["Keys", "Function", "Build, ns", "Slot, ns", "Find, ns", "Slots",
             "Slot bits", "All bits"],
            (row for count in COUNTS for row in details(count, races[count]))),
        "generator-shapes": table(
            ["Keys", "Build, ns", "Time over random"],
            ([name, f"{time:.1f}", ratio(time / shapes["random"][0])]
             for name, (time,) in shapes.items())),
        "generator-memory": table(
            ["Keys", "Build, ms", "Peak MiB"],
            (build_once(context, count) for count in (1_000_000, 10_000_000))),
        "generator-summary": table(
            ["Speed-up", *(f"{count:,} keys" for count in COUNTS)],
            ([name, *(ratio(gain[name]) for gain in gains)]
             for name in gains[0])),
    }
