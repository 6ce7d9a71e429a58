"""The tables that several suites print."""

from dataclasses import replace
from statistics import geometric_mean
from typing import Iterator, Sequence

from ..context import Context
from ..report import ratio, table
from .contender import CLANG, PLUGIN
from .race import Entry, time_entry
from .workload import GROUPS, PREDICTABLE, UNPREDICTABLE

FLOOR = 0.85


def by_group(entries: Sequence[Entry]) -> Iterator[tuple[str, Sequence[Entry]]]:
    for group in GROUPS:
        members = [entry for entry in entries if entry.workload.group == group]
        if members:
            yield group, members
    yield "all", entries


def mean_speedup(entries: Sequence[Entry], streams: Sequence[str],
                 contender: str = PLUGIN.name) -> str:
    return ratio(geometric_mean(entry.speedup(streams, contender)
                                for entry in entries))


def summary(entries: Sequence[Entry], contender: str = PLUGIN.name) -> str:
    """Speed-ups over the better peer, by kind and stream."""
    def row(group: str, members: Sequence[Entry]) -> Iterator[object]:
        yield group
        taken = sum(bool(e.objects[contender].rewrites) for e in members)
        yield f"{taken}/{len(members)}"
        for streams in UNPREDICTABLE, PREDICTABLE:
            for stream in streams:
                yield mean_speedup(members, [stream], contender)
            yield f"**{mean_speedup(members, streams, contender)}**"
        yield ratio(geometric_mean(e.growth(contender) for e in members))

    return table(["Kind", "Rewritten", *UNPREDICTABLE, "**Unpredictable**",
                  *PREDICTABLE, "**Predictable**", "Size"],
                 (list(row(*group)) for group in by_group(entries)))


def listing(entries: Sequence[Entry]) -> str:
    """A line for each workload: its speed-ups over the better peer."""
    def row(entry: Entry) -> Iterator[object]:
        work = entry.workload
        stock, ours = entry.objects[CLANG.name], entry.objects[PLUGIN.name]
        yield from (work.name, len(work.keys), ours.plan)
        hard = [name for name in work.streams if name in UNPREDICTABLE]
        easy = [name for name in work.streams if name not in hard]
        for streams in ["uniform"], hard, easy:
            yield ratio(entry.speedup(streams))
        yield ratio(min(entry.speedup([name], over=[CLANG])
                        for name in work.streams))
        before, after = (each.size - each.literals for each in (stock, ours))
        yield f"{before} → {after} ({ratio(after / before)})"
        yield f"{stock.relocations} → {ours.relocations}"

    return table(["Function", "Keys", "Plan", "Uniform hits", "Unpredictable",
                  "Predictable", "Worst against clang", "Bytes, literals aside",
                  "Relocations"],
                 (list(row(entry)) for entry in entries))


def details(entries: Sequence[Entry]) -> str:
    """Nanoseconds for every workload, contender and stream."""
    streams = list(dict.fromkeys(
        stream for entry in entries for stream in entry.workload.streams))
    rows = []
    for entry in entries:
        work = entry.workload
        title = f"{work.name} ({len(work.keys)} keys) {work.group}"
        for name, built in entry.objects.items():
            times = entry.times[name]
            rows.append([title, name, built.plan if built.remarks else "",
                         *(f"{times[stream]:.2f}" if stream in times else ""
                           for stream in streams), built.size])
            title = ""
    return table(["Switch", "Contender", "Plan", *streams, "Bytes"], rows)


def losses(context: Context, entries: Sequence[Entry]) -> str:
    """Streams below the floor, measured again in the other link order."""
    rows = []
    for entry in entries:
        slow = [stream for stream in entry.workload.streams
                if entry.speedup([stream], over=[CLANG]) < FLOOR]
        if not slow:
            continue
        again = replace(entry,
                        times=time_entry(context, entry, slow, swapped=True))
        for stream in slow:
            first, second = (trial.speedup([stream], over=[CLANG])
                             for trial in (entry, again))
            rows.append([entry.workload.name, entry.objects[PLUGIN.name].plan,
                         stream, ratio(first), ratio(second),
                         "yes" if second < FLOOR else "no"])
    if not rows:
        return f"No switch runs below {FLOOR}× of stock clang on any stream."
    return table(["Switch", "Plan", "Stream", "Against clang",
                  "In another link order", f"Stays below {FLOOR}×"], rows)


def against_best_plan(entries: Sequence[Entry], plans: Sequence[str]) -> str:
    """How the plugin's choice compares with the fastest of other plans."""
    tolerance = 1.15
    rows = []
    for entry in entries:
        streams = entry.workload.streams
        best = min(plans, key=lambda plan: entry.time(plan, streams))
        gap = entry.time(PLUGIN.name, streams) / entry.time(best, streams)
        if gap > tolerance:
            rows.append([entry.workload.name, entry.objects[PLUGIN.name].plan,
                         entry.objects[best].plan, ratio(gap)])
    text = (f"The chosen plan is within {tolerance - 1:.0%} of the best forced "
            f"one on {len(entries) - len(rows)} of {len(entries)} switches.")
    if not rows:
        return text
    return f"{text} The others:\n\n" + table(
        ["Switch", "Chosen", "Best forced", "Time against the best"], rows)
