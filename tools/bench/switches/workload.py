"""Key sets, and the C functions that switch on them."""

import random
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Mapping, Sequence

from ..context import BenchError, Context

UNPREDICTABLE = ("uniform", "zipf", "half", "miss")
PREDICTABLE = ("cyclic", "constant")
STREAMS = UNPREDICTABLE + PREDICTABLE

KINDS = ("value", "membership", "mixed", "dispatch")
MANY_CLUSTERS = 16
GROUPS = (*KINDS[:3], f"dispatch, {MANY_CLUSTERS}+ clusters",
          "dispatch, fewer")


@dataclass(frozen=True)
class Workload:
    """Source that defines a function `lookup`, and the keys that it knows."""

    name: str
    source: str
    keys: Sequence[int]
    width: int = 32
    group: str = ""
    result: str = "uint32_t"
    language: str = "c"
    flags: Sequence[str] = ()
    streams: Sequence[str] = STREAMS
    loop: str = "throughput"
    """The function that is timed: one of Loops.cpp, or of the source."""
    copies: int = 1
    """How many times the object is linked in."""
    misses: Sequence[int] = ()
    """Keys that it does not know, if the neighbours of its keys will not do."""
    other_file: str = ""
    """Source to join to it with ThinLTO."""
    training: str = ""
    """The source of a `main` whose profile guides the build."""


@dataclass(frozen=True)
class KeySet:
    name: str
    width: int
    kind: str
    destinations: Mapping[int, int]
    """The number of each key's destination."""
    clusters: int = 0

    @property
    def group(self) -> str:
        if self.kind != "dispatch":
            return self.kind
        return GROUPS[3] if self.clusters >= MANY_CLUSTERS else GROUPS[4]

    def _labels(self) -> dict[int, list[int]]:
        labels: dict[int, list[int]] = {}
        for key, destination in self.destinations.items():
            labels.setdefault(destination, []).append(key)
        return labels

    def _with_code(self) -> set[int]:
        """The destinations that do more than return a constant."""
        labels = self._labels()
        if self.kind != "mixed":
            return set(labels) if self.kind == "dispatch" else set()
        chosen = set()
        room = max(1, len(self.destinations) // 10)
        for destination in random.Random(1).sample(list(labels), len(labels)):
            if len(labels[destination]) <= room:
                room -= len(labels[destination])
                chosen.add(destination)
        return chosen

    def function(self, name: str = "lookup") -> str:
        labels = self._labels()
        with_code = self._with_code()
        values = random.Random(1).sample(range(1, 1 << 16), len(labels))
        lines = [f"{self.result} {name}(uint{self.width}_t key) {{",
                 "  switch (key) {"]
        for (destination, keys), value in zip(labels.items(), values):
            lines += [f"  case {key}u:" for key in keys]
            if self.kind == "membership":
                lines.append(f"    return {destination % 2 + 1};")
            elif self.kind == "names":
                lines.append(f'    return "NAME_OF_{keys[0]:X}";')
            elif destination in with_code:
                # Statements whose text differs cannot be merged.
                lines.append(
                    f"    {{ uint32_t r = {value}; __asm__ volatile("
                    f'"/* {destination} */" : "+r"(r)); return r; }}')
            else:
                lines.append(f"    return {value};")
        default = '"unknown"' if self.kind == "names" else "0"
        lines += [f"  default: return {default};", "  }", "}"]
        return "\n".join(lines) + "\n"

    @property
    def result(self) -> str:
        return "const char *" if self.kind == "names" else "uint32_t"

    def workload(self) -> Workload:
        return Workload(self.name, self.function(), list(self.destinations),
                        self.width, self.group, self.result)


def one_to_one(name: str, kind: str, keys: Sequence[int],
               width: int = 32) -> KeySet:
    """A set in which each key has a destination of its own."""
    return KeySet(name, width, kind,
                  {key: index for index, key in enumerate(keys)}, len(keys))


def scattered_keys(count: int) -> list[int]:
    return sorted(random.Random(count).sample(range(1 << 32), count))


def inlined(workload: Workload) -> Workload:
    """The same lookup, inlined in a loop that sums its results."""
    key = f"uint{workload.width}_t"
    return replace(workload, name=f"{workload.name}-inlined", loop="inlined",
                   source=f"""\
#define lookup body
static inline __attribute__((always_inline)) {workload.source}
#undef lookup
uint32_t lookup({key} key) {{ return body(key); }}
uint64_t inlined(const {key} *keys, uint64_t count) {{
  uint32_t sum = 0;
  for (uint64_t i = 0; i != count; ++i)
    sum += body(keys[i]);
  return sum;
}}
""")


def read_key_set(path: Path) -> KeySet:
    header = {}
    destinations: dict[int, int] = {}
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    for number, line in enumerate(map(str.strip, lines), 1):
        if match := re.fullmatch(r"#\s*(\w+):\s*(.*)", line):
            header[match[1]] = match[2]
        elif match := re.fullmatch(r"(\d+)\s+(\d+)", line):
            key = int(match[1])
            if key in destinations:
                raise BenchError(f"{path}:{number}: the key {key} is repeated")
            destinations[key] = int(match[2])
        elif line and not line.startswith("#"):
            raise BenchError(
                f"{path}:{number}: expected a key and its destination")
    for name, pattern in [("width", "8|16|32|64"), ("kind", "|".join(KINDS)),
                          ("clusters", "[0-9]+")]:
        if not re.fullmatch(pattern, header.get(name, "")):
            raise BenchError(f"{path}: expected a line '# {name}: {pattern}'")
    width = int(header["width"])
    if not destinations or max(destinations) >> width:
        raise BenchError(
            f"{path}: expected at least one key, and all within {width} bits")
    return KeySet(path.stem, width, header["kind"], destinations,
                  int(header["clusters"]))


def read_corpus(context: Context) -> list[KeySet]:
    every = map(read_key_set, sorted(context.keysets.glob("*.tsv")))
    sets = [keys for keys in every if context.selects(keys.name, keys.group)]
    if not sets:
        raise BenchError(f"no key set in {context.keysets} is selected")
    return sets


def corpus_workloads(context: Context) -> list[Workload]:
    return [keys.workload() for keys in read_corpus(context)]
