"""What the campaigns share: their settings, and the tally of a run."""

import re
import resource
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

    def tidy(self, file: Path, tally: "Tally") -> "Tally":
        if not self.keep and not tally.failures:
            file.unlink()
        return tally

    def batches(self, size: int) -> list[range]:
        return [self.seeds[start:start + size]
                for start in range(0, len(self.seeds), size)]


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    rewrites: Counter[tuple[str, str]] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.counts + other.counts, self.rewrites + other.rewrites,
                     self.failures + other.failures)

    def read_remarks(self, text: str) -> int:
        """Returns how many rewrites they tell of."""
        found = REWRITE.findall(text)
        self.rewrites.update(found)
        return len(found)

    def summary(self) -> str:
        methods, forms = (sorted({pair[side] for pair in self.rewrites})
                          for side in range(2))
        return "\n".join([
            *(f"FAILED: {failure}" for failure in self.failures),
            table(["Rewrites", *forms],
                  ([method, *(self.rewrites[method, form] for form in forms)]
                   for method in methods)), "",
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
