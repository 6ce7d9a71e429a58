"""Checks the C of every method with one compiler.

usage: compile_all.py PERFECT_HASH SCRATCH COMPILER [FLAG...]
"""

import random
import subprocess
import sys
from pathlib import Path

METHODS = ("reversible", "simple", "jenkins", "jenkins-stable", "chm",
           "packed", "bins", "trie")
RANDOM = random.Random(1)
SETS: dict[str, list[int]] = {
    "empty": [],
    "one": [7],
    "extremes": [0, 2**63 - 1, 2**63, 2**64 - 1],
    "negative": [key % 2**64 for key in range(-90, 100, 10)],
    "holes": RANDOM.sample(range(1000, 9000), 90),
    "wide": [RANDOM.getrandbits(64) for _ in range(300)],
}
WAYS: list[list[str]] = [
    [], ["--size-first"],
    *(["--method", method] for method in METHODS),
    *(["--method", method, "--minimal"] for method in METHODS)]

DRIVER = """
static int check(int32_t (*lookup)(uint64_t), const uint64_t *keys,
                 int32_t count) {
  for (int32_t i = 0; i <= count; ++i)
    for (unsigned bit = 0; bit <= 64; ++bit) {
      uint64_t query = keys[i] ^ (bit == 64 ? 0 : UINT64_C(1) << bit);
      int32_t expected = count - 1;
      while (expected >= 0 && keys[expected] != query)
        --expected;
      if (lookup(query) != expected)
        return 0;
    }
  return 1;
}
"""


def main() -> None:
    tool, scratch, *compiler = sys.argv[1:]
    source = []
    calls = []
    for set_name, keys in SETS.items():
        for number, way in enumerate(WAYS):
            name = f"{set_name}{number}"
            source.append(subprocess.check_output(
                [tool, "--name", name, *way], text=True,
                input="".join(f"{key}\n" for key in keys)))
            calls.append(f"if (!check({name}, {set_name}, {len(keys)}))"
                         f'  return puts("{set_name} {" ".join(way)}"), 1;')
        listed = "".join(f"{key}u, " for key in keys)
        source.append(f"static const uint64_t {set_name}[] = {{{listed}0}};")
    source += ["#include <stdio.h>", DRIVER, "int main(void) {", *calls, "}\n"]

    Path(f"{scratch}.c").write_text("\n".join(source))
    subprocess.check_call([*compiler, "-Wall", "-Wextra", "-pedantic",
                           "-Wconversion", "-Wshadow", "-Werror",
                           f"{scratch}.c", "-o", scratch])
    subprocess.check_call([scratch])


if __name__ == "__main__":
    main()
