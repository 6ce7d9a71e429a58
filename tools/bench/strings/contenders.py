"""One function, `int lookup(const char *, size_t)`, written in many ways."""

import json
import random
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Callable, Sequence

from ..context import BENCH, CORPUS, Context, make, run, write

FLAGS = ["-O2", "-fPIC", "-falign-functions=64"]
HEAD = "int lookup(const char *text, size_t size)"
STREAM_LENGTH = 1 << 17
PREDICTABLE_LENGTH = 1 << 14


@dataclass(frozen=True)
class WordSet:
    name: str
    words: tuple[str, ...]

    def cases(self) -> list[tuple[str, int]]:
        """Each word as a literal, with a value that follows no pattern."""
        values = random.Random(1).sample(range(1, 1 << 15), len(self.words))
        return list(zip(map(json.dumps, self.words), values))

    def folder(self, context: Context) -> Path:
        return context.work_dir / "strings" / self.name


def load_word_sets() -> list[WordSet]:
    return [WordSet(path.stem, tuple(path.read_text().splitlines()[1:]))
            for path in sorted((CORPUS / "wordsets").glob("*.txt"))]


def chain(words: WordSet, test: str) -> str:
    return "".join(f"  if ({test.format(literal)}) return {value};\n"
                   for literal, value in words.cases()) + "  return 0;\n"


def write_strcmp(context: Context, words: WordSet) -> Path:
    return write(words.folder(context) / "strcmp.c",
                 f"#include <string.h>\n{HEAD} {{\n"
                 f"{chain(words, '!strcmp(text, {})')}}}\n")


def write_view(context: Context, words: WordSet) -> Path:
    return write(words.folder(context) / "view.cpp",
                 f'#include <string_view>\nextern "C" {HEAD} {{\n'
                 "  std::string_view s(text, size);\n"
                 f"{chain(words, 's == {}')}}}\n")


def write_string_switch(context: Context, words: WordSet) -> Path:
    cases = "".join(f"      .Case({literal}, {value})\n"
                    for literal, value in words.cases())
    return write(words.folder(context) / "switch.cpp",
                 "#define LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING 1\n"
                 f'#include "llvm/ADT/StringSwitch.h"\nextern "C" {HEAD} {{\n'
                 "  return llvm::StringSwitch<int>({text, size})\n"
                 f"{cases}      .Default(0);\n}}\n")


def write_table(context: Context, words: WordSet) -> Path:
    rows = "".join(f"  {{{literal}, {value}}},\n"
                   for literal, value in words.cases())
    return write(words.folder(context) / "table.c",
                 "#include <string.h>\nstatic const struct row {\n"
                 "  const char *name;\n  int value;\n"
                 f"}} rows[] = {{\n{rows}  {{0, 0}}}};\n{HEAD} {{\n"
                 "  const struct row *row = rows;\n"
                 "  while (row->name && strcmp(text, row->name)) ++row;\n"
                 "  return row->value;\n}\n")


def gperf_command(context: Context, words: WordSet) -> list[object]:
    rows = "".join(f"{literal}, {value}\n" for literal, value in words.cases())
    keys = write(words.folder(context) / "keys.gperf",
                 "%language=ANSI-C\n%compare-lengths\n%struct-type\n"
                 "%readonly-tables\n%includes\n"
                 "struct row { const char *name; int value; };\n"
                 f"%%\n{rows}%%\n{HEAD} {{\n"
                 "  const struct row *row = in_word_set(text, size);\n"
                 "  return row ? row->value : 0;\n}\n")
    return ["gperf", keys, f"--output-file={keys.with_name('gperf.h')}"]


def write_gperf(context: Context, words: WordSet) -> Path:
    folder = words.folder(context)
    command = gperf_command(context, words)
    header = make(folder / "gperf.h", [folder / "keys.gperf"], command)
    # Its lookup is inlined, as ours is.
    return write(folder / "gperf.c",
                 "#include <stddef.h>\n"
                 "static inline const struct row *\n"
                 "in_word_set(const char *, size_t);\n" + header.read_text())


def generator_command(context: Context, words: WordSet) -> list[object]:
    keys = write(words.folder(context) / "keys.txt",
                 "".join(f"{word}\n" for word in words.words))
    return [context.program("perfect-hash"), "--strings", keys, "--name",
            "position", "-o", keys.with_name("generated.h")]


def write_generated(context: Context, words: WordSet) -> Path:
    run(generator_command(context, words))
    folder = words.folder(context)
    values = ", ".join(str(value) for _, value in words.cases())
    return write(folder / "generated.c",
                 (folder / "generated.h").read_text() +
                 f"static const uint16_t values[] = {{0, {values}}};\n"
                 f"{HEAD} {{ return (values + 1)[position(text, size)]; }}\n")


@dataclass(frozen=True)
class Contender:
    write_source: Callable[[Context, WordSet], Path]
    compiler: str
    """clang, gcc or plugin."""

    def library(self, context: Context, words: WordSet) -> Path:
        name = self.write_source.__name__.removeprefix("write_")
        return words.folder(context) / f"{name}-{self.compiler}.so"

    def build(self, context: Context, words: WordSet) -> Path:
        source = self.write_source(context, words)
        loop = BENCH / "strings" / "Loop.c"
        output = self.library(context, words)
        code = output.with_suffix(".o")
        inputs = [source, loop]
        command: list[object] = [
            context.gcc if self.compiler == "gcc" else context.clang, *FLAGS]
        if source.suffix == ".cpp":
            command += ["-std=c++17", "-fbracket-depth=4096", "-I",
                        context.llvm / "include"]
        if self.compiler == "plugin":
            inputs.append(context.plugin)
            command.append(f"-fpass-plugin={context.plugin}")
        return make(
            output, inputs, [*command, "-c", source, "-o", code],
            [context.clang, *FLAGS, "-shared", code, loop, "-o", output])


@cache
def read_identifiers(headers: Path) -> list[str]:
    text = "".join(path.read_text(errors="replace")
                   for path in sorted(headers.glob("*.h")))
    code = re.sub(r"//.*|/\*(?s:.*?)\*/", "", text)
    return re.findall(r"\b[A-Za-z_]\w*", code, re.ASCII)


def write_stream(context: Context, words: WordSet, kind: str) -> Path:
    """`hits` are uniform. In `tokens`, 70% are identifiers that are no word,
    in the order of LLVM's ADT headers. `first` repeats the first word, and
    `cyclic` all of them in order."""
    rng = random.Random(2)
    tokens = rng.choices(words.words, k=STREAM_LENGTH)
    if kind == "first":
        tokens = [words.words[0]] * PREDICTABLE_LENGTH
    if kind == "cyclic":
        tokens = [*words.words] * (PREDICTABLE_LENGTH // len(words.words) + 1)
    if kind == "tokens":
        known = set(words.words)
        headers = context.llvm / "include" / "llvm" / "ADT"
        misses = [name for name in read_identifiers(headers)
                  if name not in known]
        tokens = [hit if rng.random() < 0.3 else misses[i % len(misses)]
                  for i, hit in enumerate(tokens)]
    return write(words.folder(context) / f"{kind}.stream",
                 "".join(f"{token}\n" for token in tokens))


def time_libraries(context: Context, stream: Path,
                   libraries: Sequence[Path]) -> list[float]:
    """The nanoseconds per lookup of each."""
    times = run([context.program("bench-strings"), stream, *libraries])
    return [float(time) for time in times.split()]


def race(context: Context, words: WordSet, kind: str,
         contenders: Sequence[Contender]) -> dict[Contender, float]:
    return dict(zip(contenders, time_libraries(
        context, write_stream(context, words, kind),
        [each.library(context, words) for each in contenders])))
