"""Switches and chains that compilers have been known to make slower."""

from dataclasses import replace
from typing import Iterator, Mapping

from ..context import Context
from ..report import ratio, table
from ..switches import race, tables
from ..switches.contender import CLANG, PLUGIN, STANDARD
from ..switches.surroundings import every_surrounding
from ..switches.workload import (STREAMS, KeySet, Workload, inlined,
                                 one_to_one, scattered_keys)


def returning(name: str, results: Mapping[int, int], default: str) -> Workload:
    cases = "".join(f"  case {key}: return {result};\n"
                    for key, result in results.items())
    return Workload(name, f"uint32_t lookup(uint32_t key) {{\n  switch (key) "
                    f"{{\n{cases}  default: {default};\n  }}\n}}\n",
                    list(results))


def unicode_classes() -> Workload:
    """Single code points among ranges of thousands."""
    points = [0xAA, 0xB5, 0xBA, 0x2EC, 0x386, 0x559, 0x6D5, 0x93D, 0x1CFA,
              0x2071, 0x2102, 0x2D27, 0x3005, 0xA7D3, 0x1D4A2, 0xE0001]
    ranges = [range(0x3400, 0x4DC0), range(0x4E00, 0x6E00),
              range(0xAC00, 0xD7A4)]
    classes = {point: index % 4 for index, point in enumerate(points)}
    classes.update((point, 4 + index) for index, points in enumerate(ranges)
                   for point in points)
    # Every range is sampled thinly, or the points would never come up.
    sample = points + [point for span in ranges for point in span[::1500]]
    return replace(KeySet("unicode-classes", 32, "value", classes).workload(),
                   keys=sample)


def every_workload() -> Iterator[Workload]:
    yield returning("powers-of-two-to-themselves",
                    {key: key for key in (1, 2, 4, 8)}, "return 0")
    vectorized = inlined(one_to_one("vectorized-loop", "value",
                                    scattered_keys(8)).workload())
    yield replace(vectorized, flags=["-O3", "-march=x86-64-v3"])
    tens = {10 * index: index % 3 for index in range(1, 21)}
    for kind in "value", "dispatch":
        yield replace(KeySet(f"scan-of-tens-{kind}", 32, kind, tens).workload(),
                      streams=[*STREAMS, "scan"])
    yield unicode_classes()
    yield one_to_one("one-odd-case", "mixed", range(16)).workload()
    yield one_to_one("byte-keys", "value",
                     [1, 65, 66, 67, 98, 99, *range(134, 142)], 8).workload()
    yield replace(
        returning("outlier-without-default",
                  {0: 17, 1: 4, 3: 98, 4: 35, 23456: 61},
                  "__builtin_unreachable()"),
        streams=["uniform", "zipf", "cyclic", "constant"])


def workloads(context: Context) -> list[Workload]:
    return [each for each in every_workload() if context.selects(each.name)]


def surroundings(context: Context) -> list[Workload]:
    return [each for each in every_surrounding() if context.selects(each.name)]


def prepare(context: Context) -> None:
    race.prepare(context, workloads(context), STANDARD)
    race.prepare(context, surroundings(context), (CLANG, PLUGIN))


def measure_surroundings(context: Context) -> str:
    entries = race.measure(context, "surroundings", surroundings(context),
                           (CLANG, PLUGIN))
    return table(["Case", "Stream", "Plan", "Stock, ns", "Plugin, ns",
                  "Speed-up"], (
        [entry.workload.name, stream, entry.objects[PLUGIN.name].plan,
         *(f"{times[stream]:.2f}" for times in entry.times.values()),
         ratio(entry.speedup([stream], over=[CLANG]))]
        for entry in entries for stream in entry.workload.streams))


def measure(context: Context) -> dict[str, str]:
    entries = race.measure(context, "pitfalls", workloads(context), STANDARD)
    return {"pitfall-details": tables.details(entries),
            "pitfall-losses": tables.losses(context, entries),
            "pitfalls": tables.listing(entries),
            "pitfall-surroundings": measure_surroundings(context)}
