"""Generated C and C++, built by clang with and without the plugin."""

import os
from functools import partial
from pathlib import Path
from typing import Optional, Sequence

from bench.context import in_parallel, write

from .c_function import CXX_PRELUDE, Function, main_function
from .campaign import (EVERY_METHOD, OTHER_OPTIONS, Settings, Tally, attempt,
                       host_features)

BATCH = 40
INPUTS = Path(__file__).resolve().parent.parent / "Inputs"
HARNESS = '#include "harness.h"\n'
LEVELS = ["-O2", "-O1", "-O2", "-O3", "-Os", "-O2", "-Oz"]


class Program:
    """A source file whose output the plugin must not change."""

    def __init__(self, settings: Settings, name: str, text: str,
                 flags: Sequence[str]) -> None:
        self.settings = settings
        self.path = write(settings.folder / name, HARNESS + text)
        self.flags = [*flags, *settings.flags]
        self.tally = Tally()

    def build(self, options: Optional[str]) -> Optional[str]:
        """Returns the remarks, or None after a failure."""
        context = self.settings.context
        # The stock build must not load the plugin in the linker either.
        flags = [flag for flag in self.flags
                 if options is not None or str(context.plugin) not in flag]
        if options is not None:
            flags += [f"-fpass-plugin={context.plugin}",
                      "-fverify-intermediate-code", "-Rpass=perfect-switch",
                      "-Rpass-missed=perfect-switch", "-fno-caret-diagnostics"]
        done = attempt(
            [self.settings.host("clang" + "++" * (self.path.suffix != ".c")),
             "-w", "-fuse-ld=lld", "-fno-crash-diagnostics", f"-I{INPUTS}",
             *flags, self.path, "-o", f"{self.path}.exe"],
            env={**os.environ, "PERFECT_SWITCH_OPTIONS": options or ""})
        if done.returncode:
            self.fail(options, f"cannot build: {done.stderr[-1500:]}")
            return None
        return done.stdout + done.stderr

    def run(self, cpu_seconds: int = 30) -> tuple[int, list[str]]:
        done = attempt([*self.settings.emulator, f"{self.path}.exe"],
                       cpu_seconds)
        return done.returncode, (done.stdout + done.stderr).splitlines()

    def fail(self, options: Optional[str], text: str) -> None:
        build = "stock" if options is None else f"<{options}>"
        self.tally.failures.append(
            f"{self.path} {' '.join(self.flags)} {build}: {text}")

    def compare(self, options: str, expected: list[str]) -> str:
        """Returns the remarks."""
        remarks = self.build(options)
        if remarks is None:
            return ""
        self.tally.read_remarks(remarks)
        self.tally.counts["compared builds"] += 1
        status, lines = self.run()
        if status or lines != expected:
            wrong = [number for number, line in enumerate(expected)
                     if lines[number:number + 1] != [line]]
            self.fail(options, f"status {status}; lines {wrong[:5]} differ")
        return remarks

    def compare_all(self, option_sets: Sequence[str]) -> dict[str, str]:
        """Returns the remarks under each set of options."""
        if self.build(None) is None:
            return {}
        status, expected = self.run()
        if status:
            self.fail(None, f"status {status}: {expected[-5:]}")
            return {}
        return {options: self.compare(options, expected)
                for options in option_sets}

    def finish(self) -> Tally:
        Path(f"{self.path}.exe").unlink(missing_ok=True)
        return self.settings.tidy(self.path, self.tally)


def varied_flags(number: int) -> list[str]:
    features = host_features()
    return [LEVELS[number % len(LEVELS)],
            *[["-fPIC"], ["-fno-pic", "-no-pie"], ["-g"]][number % 3],
            *(f"-m{feature[1:]}" for feature
              in features[number % len(features)].split(",") if feature)]


def run_batch(settings: Settings, is_cxx: bool, seeds: range) -> Tally:
    number = seeds[0] // BATCH
    max_width = 64 if "-m32" in settings.flags else 128
    program = Program(
        settings, f"source-{seeds[0]}.{'cpp' if is_cxx else 'c'}",
        "\n".join([CXX_PRELUDE * is_cxx,
                   *(Function(seed, is_cxx, max_width).text()
                     for seed in seeds), main_function(seeds)]),
        [*(["-std=c++17", "-Wno-narrowing"] if is_cxx else []),
         *([] if settings.flags else varied_flags(number))])
    program.tally.counts["generated functions"] = len(seeds)
    program.compare_all(settings.options or [
        "", *(choices[number % len(choices)] for choices in
              (EVERY_METHOD, [name for name in OTHER_OPTIONS if name]))])
    return program.finish()


def run(settings: Settings, is_cxx: bool = False) -> Tally:
    return sum(in_parallel(partial(run_batch, settings, is_cxx),
                           settings.batches(BATCH)), Tally())
