"""Usage: check_strings.py PERFECT_HASH FOLDER COMPILER [FLAG...]"""

import random
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
HARNESS = HERE.parent.parent / "Execution" / "Inputs"
METHODS = ["reversible", "simple", "jenkins", "jenkins-stable", "chm", "packed",
           "bins", "trie"]

MIXED = [b"", b"x", b"If", b"a\0b", b"\xff\x80@[", b"*/??/\\\"", b"continue",
         b"Content-Length", b"strict-transport-security"]
DEEP = [b"p" * 40 + middle + b"S" * 40 for middle in (b"a", b"b", b"ab", b"Ba")]
CASES: list[tuple[list[bytes], list[str]]] = [
    ([b""], []), ([b"a", b"bc"], []), ([b"12345678", b"12345679"], []),
    ([b"a" * length for length in range(40)], []),
    *((keys, options) for keys in (MIXED, MIXED + DEEP)
      for options in (list[str](), ["--ignore-case"])),
    *((MIXED, ["--method", method]) for method in METHODS)]


def make_keys(lengths: list[int]) -> list[bytes]:
    """The hash tells these apart early, so the compare has to do the rest."""
    rng = random.Random(len(lengths))
    return [bytes(rng.choices(b"abcXYZ_\xc1", k=length)) for length in lengths]


# Each way to read the ends, and each number of words between them.
CASES += [(keys, [*options, "--size-first"]) for keys, options in [
    *CASES[:8], (MIXED, ["--method", "trie"]), (MIXED, ["--minimal"]),
    *((make_keys(lengths), options) for lengths in (
        [1], [4], [2, 3, 4], [3, 5, 8], [8, 16], [7, 15, 16, 17, 24],
        [16, 25, 32], [9, 33, 47, 48], [31, 49, 64], [2, 64, 65, 72, 73, 99])
      for options in (list[str](), ["--ignore-case"]))]]

DRIVER = """\
#include "harness.h"
#include "strings-harness.h"
#include <ctype.h>
static uint64_t agree(int32_t found, const struct text *keys, size_t count,
                      int ignore_case, const char *s, size_t n) {
  for (size_t key = 0; key != count; ++key) {
    size_t i = 0;
    while (keys[key].size == n && i != n &&
           (s[i] == keys[key].bytes[i] ||
            (ignore_case && isalpha(s[i] & 255) &&
             (s[i] ^ 32) == keys[key].bytes[i])))
      ++i;
    if (keys[key].size == n && i == n)
      return found == (int32_t)key ? 1 : (abort(), 0);
  }
  return found == -1 ? 0 : (abort(), 0);
}
"""


def main(command: str, folder: Path, compiler: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    headers, functions, calls = "", "", ""
    for number, (keys, options) in enumerate(CASES):
        subprocess.run([command, "--strings", *options, "--name", f"f{number}",
                        "--key-column", "1", "-o", folder / f"f{number}.h"],
                       check=True, input=b"".join(
                           b'"%b"\n' % key.replace(b'"', b'""')
                           for key in keys))
        rows = ", ".join('{"%s", %d}' % ("".join(f"\\{byte:o}" for byte in key),
                                         len(key)) for key in keys)
        headers += f'#include "f{number}.h"\n'
        functions += (
            f"static const struct text k{number}[] = {{{rows}}};\n"
            f"static uint64_t g{number}(char *s, size_t n, int flag) {{\n"
            f"  return agree(f{number}(s, n), k{number}, {len(keys)}, "
            f"{int('--ignore-case' in options)}, s, n);\n}}\n")
        calls += f"check_chain(g{number}, SIZED, k{number}, {len(keys)});\n"
        calls += (
            f"for (int i = 0; i != f{number}_key_count; ++i)\n"
            f"  if (f{number}_key_length(i) != k{number}[i].size ||\n"
            f"      memcmp(f{number}_key(i), k{number}[i].bytes,\n"
            f"             k{number}[i].size + 1))\n    abort();\n")

    (folder / "headers.c").write_text(headers)
    (folder / "main.c").write_text(
        f"{headers}{DRIVER}{functions}int main(void) {{\n{calls}}}\n")
    strict = ["-Wall", "-Wextra", "-pedantic", "-Wconversion", "-Wshadow",
              "-Werror"]
    for step in ([*strict, "-c", "headers.c"],
                 ["-w", "-D_DEFAULT_SOURCE", f"-I{HARNESS}", "main.c"]):
        subprocess.run([*compiler, *step], cwd=folder, check=True)
    subprocess.run([folder / "a.out"], check=True)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3:])
