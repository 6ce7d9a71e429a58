"""`perfect-hash --size-first` against gperf, on its users' own sets."""

from pathlib import Path
from statistics import geometric_mean

from ..context import CORPUS, Context, in_parallel, make, run, write
from ..report import ratio, table
from ..strings.contenders import (HEAD, Contender, WordSet, generator_command,
                                  race)
from ..switches.contender import read_size

SETS = CORPUS / "gperf"
COMPILERS = ["clang", "gcc"]
STREAMS = ["hits", "tokens"]


def select(context: Context) -> list[WordSet]:
    """A file names its source, then its project's options, then the keys."""
    return [WordSet(path.stem, tuple(path.read_text().splitlines()[2:]))
            for path in sorted(SETS.glob("*.txt"))
            if context.selects(path.stem)]


def write_as_shipped(context: Context, words: WordSet) -> Path:
    options = (SETS / f"{words.name}.txt").read_text().splitlines()[1]
    name = "int name" if "--pic" in options else "const char *name"
    rows = "".join(f"{literal}, {position}\n"
                   for position, (literal, _) in enumerate(words.cases()))
    keys = write(words.folder(context) / "shipped.gperf",
                 "%{\n#include <stddef.h>\nstatic inline const struct row *\n"
                 "in_word_set(const char *, size_t);\n%}\n"
                 f"struct row {{ {name}; int position; }};\n"
                 f"%%\n{rows}%%\n{HEAD} {{\n"
                 "  const struct row *row = in_word_set(text, size);\n"
                 "  return row ? row->position : -1;\n}\n")
    source = keys.with_suffix(".c")
    return make(source, [keys],
                ["gperf", "--struct-type", "--readonly-tables", "--includes",
                 *options.split()[2:], keys, f"--output-file={source}"])


def write_small(context: Context, words: WordSet) -> Path:
    run([*generator_command(context, words), "--size-first"])
    folder = words.folder(context)
    return write(folder / "small.c",
                 (folder / "generated.h").read_text() +
                 f"{HEAD} {{ return position(text, size); }}\n")


PEERS = [Contender(write_as_shipped, compiler) for compiler in COMPILERS]
OURS = [Contender(write_small, compiler) for compiler in COMPILERS]


def prepare(context: Context) -> None:
    context.build("perfect-hash", "bench-strings")
    in_parallel(lambda words: [each.build(context, words)
                               for each in PEERS + OURS], select(context))


def get_sizes(context: Context, words: WordSet) -> list[int]:
    def size(each: Contender) -> int:
        return read_size(each.library(context, words).with_suffix(".o"))[0]

    return [min(map(size, PEERS)), *map(size, OURS)]


def get_gains(context: Context, words: WordSet) -> list[float]:
    races = [race(context, words, stream, PEERS + OURS) for stream in STREAMS]
    return [min(times[peer] for peer in PEERS) / times[each]
            for times in races for each in OURS]


def measure(context: Context) -> dict[str, str]:
    sets = select(context)
    gains = [get_gains(context, words) for words in sets]
    rows = [[words.name, len(words.words),
             *(f"{size:,}" for size in get_sizes(context, words)),
             *map(ratio, gain)] for words, gain in zip(sets, gains)]
    rows.append(["**Geometric mean**", "", "", "", "",
                 *(ratio(geometric_mean(column)) for column in zip(*gains))])
    return {"gperf-size": table(
        ["Set", "Keys", "gperf, bytes", "Ours by clang", "By GCC",
         "Gain on hits by clang", "By GCC", "On tokens by clang", "By GCC"],
        rows)}
