"""`perfect-hash --strings` against gperf: lookups, and time to generate."""

from statistics import geometric_mean

from ..context import Context, in_parallel, time_commands
from ..report import ratio, table
from ..strings.contenders import (Contender, WordSet, generator_command,
                                  gperf_command, load_word_sets, race,
                                  write_generated, write_gperf)

COMPILERS = ["clang", "gcc"]
CONTENDERS = [Contender(source, compiler) for compiler in COMPILERS
              for source in (write_gperf, write_generated)]


def select(context: Context) -> list[WordSet]:
    return [words for words in load_word_sets() if context.selects(words.name)]


def prepare(context: Context) -> None:
    context.build("perfect-hash", "bench-strings")
    in_parallel(lambda words: [each.build(context, words)
                               for each in CONTENDERS], select(context))


def measure(context: Context) -> dict[str, str]:
    rows: list[list[object]] = []
    gains: list[list[float]] = []
    generating = []
    for words in select(context):
        for stream in ("hits", "tokens"):
            times = race(context, words, stream, CONTENDERS)
            peer = min(times[Contender(write_gperf, compiler)]
                       for compiler in COMPILERS)
            ours = [times[Contender(write_generated, compiler)]
                    for compiler in COMPILERS]
            gains.append([peer / each for each in ours])
            rows.append([words.name, stream,
                         *(f"{each:.1f}" for each in (peer, *ours)),
                         *map(ratio, gains[-1])])
        generating.append(
            [words.name, len(words.words),
             *(f"{each:.1f}" for each in time_commands(
                 gperf_command(context, words),
                 generator_command(context, words)))])
    rows.append(["**Geometric mean**", "", "", "", "",
                 *(ratio(geometric_mean(column)) for column in zip(*gains))])
    return {
        "gperf-lookups": table(
            ["Words", "Stream", "gperf, ns", "Ours by clang", "Ours by GCC",
             "Gain by clang", "Gain by GCC"], rows),
        "gperf-generating": table(
            ["Words", "Count", "gperf, ms", "perfect-hash, ms"], generating)}
