"""Builds variants of a program, and runs them.

A file is compiled in three steps, so that a new plugin repeats only the middle
one, and the back end where the pass changed something. The stock steps are kept
beside the sources, where every build tree finds them.
"""

import hashlib
import json
import shlex
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

from ..context import (Command, Context, digest, in_parallel, make, run,
                       run_timed, seconds_to_make, write)
from ..switches.contender import read_remarks
from .fetch import in_folder, source
from .program import INPUTS, Program

# The pass's options in each variant; None leaves the plugin out.
VARIANTS = {"stock": None, "default": "", "forced": "force"}
# No event is this long, so a trace holds only the totals.
TRACE_MICROSECONDS = 10**9


@dataclass(frozen=True)
class Unit:
    """What one run of the optimizer worked on: a file, or a link with LTO."""

    name: str
    object: Path
    stock_seconds: float
    """The CPU time that it takes without the plugin."""
    optimized: Optional[Path] = None
    """What was made with the plugin. Its remarks and trace lie beside it."""

    def remarks(self) -> list[dict[str, str]]:
        if not self.optimized:
            return []
        return read_remarks(self.optimized.with_suffix(".opt.yaml"))

    def pass_seconds(self) -> float:
        """A trace has wall-clock times, so it gives only the passes' share."""
        if not self.optimized:
            return 0
        trace = json.loads(self.optimized.with_suffix(".json").read_text())
        totals = {event["name"]: float(event["dur"])
                  for event in trace["traceEvents"] if "dur" in event}
        ours = sum(time for name, time in totals.items()
                   if name.startswith("Total perfect-switch"))
        return seconds_to_make(self.optimized) * ours / max(totals.values())


@dataclass(frozen=True)
class Build:
    binary: Path
    units: list[Unit]
    environment: dict[str, str]
    """What the program's check and workload expect."""

    def remarks(self) -> list[dict[str, str]]:
        return [remark for unit in self.units for remark in unit.remarks()]

    def run(self, command: str) -> tuple[str, float]:
        """Its output and CPU seconds, in an empty folder."""
        with tempfile.TemporaryDirectory() as folder:
            return run_timed(in_folder(Path(folder), command), self.environment)


class _Builder:
    def __init__(self, context: Context, program: Program, variant: str):
        self.context, self.program = context, program
        self.options = VARIANTS[variant]
        self.env = {"PERFECT_SWITCH_OPTIONS": self.options or ""}
        self.source = source(context, program.package)
        self.stock = self.source.parent / f"llvm-{context.llvm_major}"
        self.ours = (context.work_dir / "programs" / program.package.name
                     / variant)
        self.clang: Command = ["env", "-C", self.source, context.clang, "-O2",
                               "-w", *(["-flto"] if program.lto else [])]

    def files(self) -> list[str]:
        for name in self.program.drivers:
            write(self.source / name, (INPUTS / name).read_text())
        return [*run(in_folder(self.source, self.program.sources)).split(),
                *self.program.drivers]

    def text(self, bitcode: Path) -> Path:
        """Equal modules have equal text, but not always equal bitcode."""
        return make(bitcode.with_suffix(".ll"), [bitcode],
                    ["env", "-C", bitcode.parent, self.context.tool("llvm-dis"),
                     bitcode.name])

    def generate_code(self, bitcode: Path) -> Path:
        output = bitcode.with_suffix(".o")
        return make(output, [bitcode],
                    [*self.clang, "-Xclang", "-disable-llvm-passes", "-c",
                     bitcode, "-o", output])

    def compile(self, name: str) -> Unit:
        # Programs of one package share the files that they compile alike.
        flags = repr((self.program.flags, self.program.lto)).encode()
        stem = Path(hashlib.sha256(flags).hexdigest()[:8],
                    name.replace("/", "-").replace(".", "_"))
        parsed = self.stock / stem.with_suffix(".parsed")
        # Asking for remarks keeps the source locations.
        make(parsed, [self.source / name],
             [*self.clang, *shlex.split(self.program.flags), "-Xclang",
              "-disable-llvm-passes", "-Rpass=perfect-switch", "-emit-llvm",
              "-c", name, "-o", parsed])
        optimize = [*self.clang, "-emit-llvm", "-c", "-x", "ir", parsed]
        stock = self.stock / stem.with_suffix(".bc")
        steps = [parsed, make(stock, [parsed], [*optimize, "-o", stock])]
        if not self.program.lto:
            steps.append(self.generate_code(stock))
        code, seconds = steps[-1], sum(map(seconds_to_make, steps))
        if self.program.lto:
            return Unit(name, code, seconds)
        stock_text = self.text(stock)
        if self.options is None:
            return Unit(name, code, seconds)

        ours = self.ours / stem.with_suffix(".bc")
        make(ours, [parsed, self.context.plugin],
             [*optimize, "-o", ours, f"-fpass-plugin={self.context.plugin}",
              "-fverify-intermediate-code", "-ftime-trace",
              f"-ftime-trace-granularity={TRACE_MICROSECONDS}",
              "-foptimization-record-passes=perfect-switch"], env=self.env)
        if digest(self.text(ours)) != digest(stock_text):
            code = self.generate_code(ours)
        return Unit(name, code, seconds, ours)

    def link(self, units: list[Unit], with_plugin: bool) -> Path:
        folder = self.ours if with_plugin else self.stock
        output = folder / "bin" / self.program.name
        inputs = [unit.object for unit in units]
        command = [*self.clang, "-fuse-ld=lld", *inputs,
                   *self.program.libraries.split(), "-o", output]
        if not (with_plugin and self.program.lto):
            return make(output, inputs, command)
        return make(output, [*inputs, self.context.plugin], [
            *command, f"-Wl,--load-pass-plugin={self.context.plugin}",
            f"-Wl,--opt-remarks-filename,{output}.opt.yaml",
            "-Wl,--opt-remarks-passes,perfect-switch",
            f"-Wl,--time-trace={output}.json",
            f"-Wl,--time-trace-granularity={TRACE_MICROSECONDS}"], env=self.env)


def build(context: Context, program: Program, variant: str) -> Build:
    builder = _Builder(context, program, variant)
    with_plugin = builder.options is not None
    units = in_parallel(builder.compile, builder.files())
    binary = builder.link(units, with_plugin)
    if program.lto and with_plugin:
        stock = builder.link(units, with_plugin=False)
        units.append(Unit("the link", binary, seconds_to_make(stock), binary))
    return Build(binary, units, {
        "BINARY": str(binary), "SOURCE": str(builder.source),
        "DATA": str(builder.source / "unpacked/usr"), "INPUTS": str(INPUTS),
        "LLVM_BIN": str(context.clang.parent), "LC_ALL": "C"})
