"""What the plugin adds to compile time, in CPU time and instructions."""

import re
import shlex
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Iterator, Sequence

from ..context import Command, Context, in_parallel, make, write
from ..programs.catalog import PROGRAMS
from ..programs.fetch import source
from ..report import table
from ..switches.time_report import pass_seconds, total_seconds
from ..switches.workload import read_corpus


@dataclass
class File:
    title: str
    path: Path
    flags: Sequence[str] = ()
    countable: bool = True
    """Whether valgrind gets through its compilation in reasonable time."""


def files(context: Context) -> Iterator[File]:
    if context.selects("corpus"):
        sets = read_corpus(replace(context, only=""))
        text = "".join(keys.function(f"lookup{index}")
                       for index, keys in enumerate(sets))
        yield File(f"The {len(sets)} real switches in one file",
                   write(context.work_dir / "compile-time/corpus.c",
                         f"#include <stdint.h>\n{text}"))
    programs = {program.name: program for program in PROGRAMS}
    for name, path, title in [("lua", "src/llex.c", "Lua's lexer"),
                              ("lua", "src/lvm.c", "Lua's interpreter"),
                              ("readelf", "binutils/readelf.c", "readelf"),
                              ("sqlite3", "sqlite3.c", "SQLite amalgamation")]:
        if context.selects(name):
            folder = source(context, programs[name].package)
            yield File(title, folder / path,
                       [f"-working-directory={folder}",
                        *shlex.split(programs[name].flags)],
                       countable=name != "sqlite3")


def row(context: Context, file: File) -> list[str]:
    stem = context.work_dir / "compile-time" / file.path.stem
    clang: Command = [context.clang, "-O2", "-fPIC", "-w", *file.flags, "-c",
                      file.path, "-o", "/dev/null"]
    load = f"-fpass-plugin={context.plugin}"

    def instructions(name: str, *flags: str) -> int:
        counts = Path(f"{stem}.{name}")
        make(counts, [file.path, *([context.plugin] if flags else [])],
             ["valgrind", "--tool=cachegrind", "--cache-sim=no",
              f"--cachegrind-out-file={counts}", *clang, *flags])
        return int(re.findall(r"^summary: (\d+)", counts.read_text(), re.M)[0])

    report = Path(f"{stem}.times")
    make(report, [file.path, context.plugin], ["rm", "-f", report],
         [*clang, load, "-ftime-report", f"-mllvm=-info-output-file={report}"])
    total = total_seconds(report)
    cells = [file.title, f"{total:.2f}", f"{pass_seconds(report) / total:.2%}"]
    if not file.countable:
        return [*cells, ""]
    growth = instructions("plugin", load) / instructions("stock") - 1
    return [*cells, f"{growth:+.2%}"]


def prepare(context: Context) -> None:
    context.build("PerfectSwitch")
    measure(context)


def measure(context: Context) -> dict[str, str]:
    return {"compile-time": table(
        ["File", "CPU seconds", "Share of the plugin's passes",
         "Instructions, against stock clang"],
        in_parallel(lambda file: row(context, file), list(files(context))))}
