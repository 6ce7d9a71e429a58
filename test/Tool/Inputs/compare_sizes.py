"""Usage: compare_sizes.py PERFECT_HASH COMPILER SCRATCH SET..."""

import subprocess
import sys
from pathlib import Path

CALLER = "int find(const char *s, size_t n) { return lookup(s, n); }\n"


def main(command: str, compiler: str, scratch: str, *sets: str) -> None:
    def measure(source: str) -> int:
        subprocess.run([compiler, "-O2", "-fPIC", "-w", "-c", "-x", "c", "-",
                        "-o", scratch], input=source, text=True, check=True)
        table = subprocess.check_output(["size", scratch], text=True)
        return int(table.splitlines()[1].split()[3])

    for path in sets:
        keys = Path(path).read_text().split("\n", 2)[2]
        ours, theirs = (
            subprocess.check_output(words, input=keys, text=True)
            for words in ([command, "--strings", "--size-first"],
                          ["gperf", "--pic", "--includes", "-C"]))
        sizes = (measure(ours + CALLER),
                 measure("#include <stddef.h>\n" + theirs))
        print(path, *sizes)
        assert sizes[0] <= sizes[1]


if __name__ == "__main__":
    main(*sys.argv[1:])
