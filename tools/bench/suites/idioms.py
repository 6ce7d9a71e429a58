"""Every way to write a search, in C, C++ and Rust, at several sizes."""

import shutil
import sys
from dataclasses import replace
from functools import cache
from typing import Iterator, Sequence

from ..context import BenchError, Context, run
from ..idioms import tables, trial
from ..idioms.keys import KINDS, MOST_KEYS, UNICODE_CLASSES, Keys, unicode_class
from ..idioms.template import Idiom, read_idioms
from ..idioms.trial import Trial
from ..switches import race

SIZES = {"integers": (16, 64, 500), "strings": (8, 32, 250)}
COMMON_SIZE = 32
SCAN_SIZES = {"integers": 300, "strings": 250}
FAMILIES = {"case-blind": "any-case", "prefix": "prefixes",
            "binary search": "sorted-words"}


@cache
def has_rustc(llvm_major: str) -> bool:
    if shutil.which("rustc") and (f"LLVM version: {llvm_major}."
                                  in run(["rustc", "-vV"])):
        return True
    print(f"Going without Rust: no rustc has LLVM {llvm_major}",
          file=sys.stderr)
    return False


def inputs(context: Context) -> Iterator[tuple[Idiom, Keys]]:
    def selects(idiom: Idiom, size: object) -> bool:
        return (context.selects(f"{idiom.name}-{size}", idiom.domain,
                                idiom.keys, idiom.role)
                and (idiom.language != "rs" or has_rustc(context.llvm_major)))

    for domain, sizes in SIZES.items():
        for idiom in read_idioms(domain):
            wanted = {"": sorted({*sizes, COMMON_SIZE}),
                      "out-of-scope": [COMMON_SIZE],
                      "scan": [SCAN_SIZES[domain]]}[idiom.role]
            for size in wanted:
                if (size <= MOST_KEYS.get(idiom.keys, size)
                        and selects(idiom, size)):
                    yield idiom, KINDS[idiom.keys](size)
            if idiom.name == "binsearch_ranges":
                for name in UNICODE_CLASSES:
                    named = replace(idiom, name=f"unicode_{name}",
                                    role="unicode")
                    if selects(named, ""):
                        yield named, unicode_class(name)


def compile_all(context: Context) -> list[Trial]:
    trials = trial.compile_all(context, list(inputs(context)))
    if not trials:
        raise BenchError(f"no idiom matches '{context.only}'")
    return trials


def prepare(context: Context) -> None:
    context.build("PerfectSwitch", "bench-race", "bench-strings")
    trial.link_all(context, compile_all(context))


def groups(trials: Sequence[Trial]) -> Iterator[tuple[str, Sequence[Trial]]]:
    for domain, sizes in SIZES.items():
        members = [each for each in trials
                   if each.idiom.domain == domain and each.size in sizes]
        for size in sizes:
            yield (f"{domain}, {size} keys",
                   [each for each in members if each.size == size])
        yield f"**{domain}, all three sizes**", members
    common = [each for each in trials if each.size == COMMON_SIZE]
    for name, keys in FAMILIES.items():
        yield (f"strings, {name}, {COMMON_SIZE} keys",
               [each for each in common if each.idiom.keys == keys])
    yield f"**all, {COMMON_SIZE} keys**", common


def measure(context: Context) -> dict[str, str]:
    trials = compile_all(context)
    trial.time_all(context, trials)
    race.record(context, "idioms", [each.entry for each in trials])
    counted, out_of_scope, scans, classes = (
        [each for each in trials if each.idiom.role == role]
        for role in ("", "out-of-scope", "scan", "unicode"))
    common = [each for each in counted if each.size == COMMON_SIZE]
    return {
        "idioms-plans": tables.plans(trials),
        "idioms-other-sizes": tables.listing(
            [each for each in counted if each.size != COMMON_SIZE]),
        "idioms-each": tables.listing(common + out_of_scope),
        "idioms-losses": tables.losses(trials),
        "idioms-unicode": tables.listing(classes),
        "idioms-scans": tables.listing(scans),
        "idioms-bytes": tables.remark_bytes(counted),
        "idioms-coverage": tables.coverage(common),
        "idioms": tables.means(list(groups(counted)))}
