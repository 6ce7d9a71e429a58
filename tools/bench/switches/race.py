"""Compiles workloads with each contender, and times the results."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from statistics import geometric_mean
from typing import Iterable, Optional, Sequence

from ..context import BENCH, Context, digest, in_parallel, make, run
from .contender import (CLANG, GCC, PLUGIN, Contender, Object, compile_object,
                        write_inputs)
from .workload import Workload

Times = dict[str, dict[str, float]]
"""Nanoseconds per lookup, by contender and then by stream."""


@dataclass
class Entry:
    """One workload as each contender built it."""

    workload: Workload
    keys: Path
    objects: dict[str, Object]
    times: Times = field(default_factory=dict)

    def time(self, contender: str, streams: Sequence[str]) -> float:
        return geometric_mean(self.times[contender][name] for name in streams)

    def speedup(self, streams: Sequence[str], contender: str = PLUGIN.name,
                over: Sequence[Contender] = (CLANG, GCC)) -> float:
        """The gain over whichever peer is faster on each stream."""
        return geometric_mean(
            min(self.times[peer.name][name] for peer in over)
            / self.times[contender][name] for name in streams)

    def growth(self, contender: str = PLUGIN.name) -> float:
        return self.objects[contender].size / self.objects[CLANG.name].size


def compile_all(context: Context, workloads: Iterable[Workload],
                contenders: Sequence[Contender]) -> list[Entry]:
    def compile_one(workload: Workload) -> Entry:
        source, keys = write_inputs(context, workload)
        return Entry(workload, keys, {
            contender.name: compile_object(context, workload, source, contender)
            for contender in contenders})
    return in_parallel(compile_one, workloads)


def _compile_loops(context: Context, workload: Workload) -> Path:
    source = BENCH / "switches/Loops.cpp"
    signature = re.sub(r"\W", "_", f"{workload.width} {workload.result}")
    output = context.work_dir / "loops" / f"{signature}.o"
    return make(output, [source], [
        context.clang, "-c", source, "-std=c++17", "-O2", "-fPIC",
        "-falign-functions=64", f"-DKEY=uint{workload.width}_t",
        f"-DRESULT={workload.result}", "-o", output])


def link(context: Context, objects: Sequence[Path], output: Path) -> Path:
    return make(output, objects,
                [context.tool("ld.lld"), "-shared", "-Bsymbolic", "-s",
                 "--threads=1", *objects, "-o", output])


def _libraries(context: Context, entry: Entry,
               swapped: bool = False) -> dict[str, Path]:
    """A library for each contender. Equal ones share a file, and its time."""
    loops = _compile_loops(context, entry.workload)
    by_content: dict[str, Path] = {}
    libraries = {}
    for name, built in entry.objects.items():
        copies = [built.path] * entry.workload.copies
        objects = [*copies, loops] if swapped else [loops, *copies]
        output = built.path.with_suffix(".swapped.so" if swapped else ".so")
        link(context, objects, output)
        libraries[name] = by_content.setdefault(digest(output), output)
    return libraries


def link_all(context: Context, entries: Sequence[Entry]) -> None:
    for entry in entries:  # Entries share these, so not in parallel.
        _compile_loops(context, entry.workload)
    in_parallel(lambda entry: _libraries(context, entry), entries)


def prepare(context: Context, workloads: Iterable[Workload],
            contenders: Sequence[Contender]) -> None:
    context.build("PerfectSwitch", "bench-race")
    link_all(context, compile_all(context, workloads, contenders))


@cache
def _runtime_dir(gcc: Path) -> str:
    """GCC's code may need a newer C++ library than the system has."""
    return str(Path(run([gcc, "-print-file-name=libstdc++.so.6"])).parent)


def time_entry(context: Context, entry: Entry,
               streams: Optional[Sequence[str]] = None,
               swapped: bool = False) -> Times:
    """Races an entry's contenders; `swapped` picks the other link order."""
    streams = streams or entry.workload.streams
    libraries = _libraries(context, entry, swapped)
    distinct = list(dict.fromkeys(libraries.values()))
    lines = run([context.program("bench-race"), entry.keys, entry.workload.loop,
                 ",".join(streams), *distinct],
                {"LD_LIBRARY_PATH": _runtime_dir(context.gcc)}).splitlines()
    return {name: {stream: float(line.split()[distinct.index(library)])
                   for stream, line in zip(streams, lines)}
            for name, library in libraries.items()}


def record(context: Context, title: str, entries: Sequence[Entry]) -> None:
    context.data[title] = {
        entry.workload.name: {
            name: {"ns": entry.times[name], "bytes": built.size,
                   "relocations": built.relocations, "remarks": built.remarks}
            for name, built in entry.objects.items()} for entry in entries}


def measure(context: Context, title: str, workloads: Iterable[Workload],
            contenders: Sequence[Contender]) -> list[Entry]:
    entries = compile_all(context, workloads, contenders)
    for entry in entries:
        entry.times = time_entry(context, entry)
    record(context, title, entries)
    return entries
