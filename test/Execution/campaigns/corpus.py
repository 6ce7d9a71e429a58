"""The real key sets, forced through each method, against stock clang."""

import re
from functools import reduce
from math import gcd

from bench.switches.workload import KeySet, read_corpus

from .c_function import describe_test, main_function
from .campaign import EVERY_METHOD, REWRITE, Settings, Tally
from .source import Program

MAX_SIMPLE_KEYS = 32


def is_strided(keys: KeySet) -> bool:
    """Whether the keys fill at least half of an arithmetic progression."""
    first, *_, last = sorted(keys.destinations)
    stride = reduce(gcd, (key - first for key in keys.destinations))
    return (last - first) // stride < 2 * len(keys.destinations)


def must_serve(method: str, keys: KeySet) -> bool:
    if method == "simple":
        return len(keys.destinations) <= MAX_SIMPLE_KEYS
    if method == "reversible":
        return is_strided(keys)
    return method in ("jenkins", "jenkins-stable", "chm")


def source_of(number: int, keys: KeySet) -> str:
    return (f'#line 1 "{keys.name}"\n'
            f"NOINLINE {keys.function(f'lookup_{number}')}"
            f"uint64_t test_{number}(uint64_t low, uint64_t high) "
            f"{{ return lookup_{number}(low); }}\n"
            + describe_test(str(number), list(keys.destinations), keys.width))


def run(settings: Settings) -> Tally:
    corpus = read_corpus(settings.context)
    program = Program(
        settings, "corpus.c",
        "\n".join([*(source_of(*pair) for pair in enumerate(corpus)),
                   main_function(range(len(corpus)))]), ["-O2", "-fPIC"])
    program.tally.counts["key sets"] = len(corpus)
    option_sets = settings.options or ["", *EVERY_METHOD]
    for options, remarks in program.compare_all(option_sets).items():
        method = options.partition("method=")[2]
        for keys in corpus:
            own = re.findall(rf"^{re.escape(keys.name)}:.*remark: (.*)",
                             remarks, re.MULTILINE)
            used = {name for name, _ in REWRITE.findall("\n".join(own))}
            is_dense = any("already one dense table" in text for text in own)
            if must_serve(method, keys) and method not in used and not is_dense:
                program.fail(options, f"{keys.name} was not rewritten: {own}")
    return program.finish()
