"""Generated chains of string compares, with and without the plugin."""

from functools import partial

from bench.context import in_parallel

from .campaign import EVERY_METHOD, Settings, Tally
from .source import Program, varied_flags
from .string_function import CXX_PRELUDE, StringFunction

BATCH = 25
FORCED = ["force", "force;minimal", *EVERY_METHOD]


def run_batch(settings: Settings, is_cxx: bool, seeds: range) -> Tally:
    number = seeds[0] // BATCH
    functions = [StringFunction(seed, is_cxx) for seed in seeds]
    flags = [] if settings.flags else varied_flags(number)
    if is_cxx:
        flags += [["-std=c++17", "-std=c++20"][number % 2],
                  f"-I{settings.context.llvm / 'include'}"]
    program = Program(
        settings, f"strings-{seeds[0]}.{'cpp' if is_cxx else 'c'}",
        "".join(['#include "strings-harness.h"\n', CXX_PRELUDE * is_cxx,
                 *(function.text() for function in functions),
                 "int main(void) {\n",
                 *(function.check() for function in functions), "}\n"]), flags)
    program.tally.counts["generated functions"] = len(seeds)
    program.compare_all(settings.options or ["", FORCED[number % len(FORCED)]])
    return program.finish()


def run(settings: Settings, is_cxx: bool = False) -> Tally:
    return sum(in_parallel(partial(run_batch, settings, is_cxx),
                           settings.batches(BATCH)), Tally())
