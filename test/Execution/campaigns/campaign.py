"""What the campaigns share: their settings, and the tally of a run."""

import re
import resource
import shlex
import subprocess
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Mapping, Optional

from bench.context import Command, Context
from bench.report import table
from bench.switches.contender import METHODS

REWRITE = re.compile(r"rewrote (?:switch|string chain) of \d+ cases "
                     r"with (\S+) \((\w+) form\)")
EVERY_METHOD = [f"force;method={method}" for method in METHODS]
# Each batch adds one of these, in turn.
OTHER_OPTIONS = ["", "force", "force;minimal", "", "force", "minimal",
                 "force;minimal;method=jenkins", "force;minimal;method=chm",
                 "force;minimal;method=jenkins-stable"]


@dataclass(frozen=True)
class Settings:
    context: Context
    folder: Path
    """For generated files; those that show a failure stay."""
    seeds: range
    options: list[str]
    """The pass's options, if not the campaign's own choice."""
    flags: list[str]
    """For the compiler or the runner."""
    emulator: list[str]
    keep: bool
    pipelines: list[str]
    """For searches, if not the campaign's own choice; so is the next."""
    batch_size: Optional[int]
    command: list[str]
    """How the driver was called, less the campaigns and the seeds."""

    @property
    def hosts(self) -> Path:
        """Scripts that let LLVM's programs load a sanitized plugin."""
        return self.context.build_dir / "test/hosts"

    @property
    def is_sanitized(self) -> bool:
        return self.hosts.is_dir()

    def host(self, name: str) -> Path:
        """One of LLVM's programs, able to load the plugin."""
        return (self.hosts / name if self.is_sanitized
                else self.context.tool(name))

    def command_for(self, campaign: str, seeds: range) -> str:
        return shlex.join([*self.command, campaign, f"--seed={seeds[0]}",
                           f"--count={len(seeds)}"])

    def tidy(self, file: Path, tally: "Tally") -> "Tally":
        if not self.keep and not tally.failures:
            file.unlink()
        return tally

    def batches(self, size: int) -> list[range]:
        return [self.seeds[start:start + size]
                for start in range(0, len(self.seeds), size)]


def grid(title: str, counts: Counter[tuple[str, str]]) -> str:
    rows, columns = (sorted({pair[side] for pair in counts})
                     for side in range(2))
    return table([title, *columns],
                 ([row, *(counts[row, column] for column in columns)]
                  for row in rows))


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    rewrites: Counter[tuple[str, str]] = field(default_factory=Counter)
    shapes: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Functions, by their shape and by what became of them."""
    failures: list[str] = field(default_factory=list)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.counts + other.counts, self.rewrites + other.rewrites,
                     self.shapes + other.shapes, self.failures + other.failures)

    def read_remarks(self, text: str) -> int:
        """Returns how many rewrites they tell of."""
        found = REWRITE.findall(text)
        self.rewrites.update(found)
        return len(found)

    def summary(self) -> str:
        return "\n".join([
            *(f"FAILED: {failure}" for failure in self.failures),
            *([grid("Functions", self.shapes), ""] if self.shapes else []),
            grid("Rewrites", self.rewrites), "",
            *(f"{name}: {count}" for name, count in self.counts.items()),
            f"rewrites: {sum(self.rewrites.values())}",
            f"failures: {len(self.failures)}"])


def attempt(command: Command, cpu_seconds: int = 300,
            env: Optional[Mapping[str, str]] = None
            ) -> "subprocess.CompletedProcess[str]":
    """Runs a command that may fail or never end."""
    words = [str(word) for word in command]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, env=env,
                          stderr=subprocess.PIPE, errors="replace") as process:
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (cpu_seconds,) * 2)
        output, errors = process.communicate()
    return subprocess.CompletedProcess(words, process.returncode, output,
                                       errors)


def host_features() -> list[str]:
    """Sets of x86 features that this machine can run, as LLVM writes them."""
    present = set(Path("/proc/cpuinfo").read_text().split())
    wanted = ["sse2", "sse2", "sse2 popcnt", "avx2 popcnt bmi2",
              "avx512f avx512bw avx512vl popcnt bmi2"]
    return [",".join(f"+{name}" for name in names.split())
            for names in wanted if present.issuperset(names.split())] or [""]
