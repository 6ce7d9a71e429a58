"""The command line."""

import argparse
import shlex
import sys
from functools import partial
from pathlib import Path
from typing import Callable

from bench.context import CORPUS, ROOT, BenchError, Context

from . import corpus, csmith, ir, programs, source, stress, strings
from .campaign import Settings, Tally

# Each campaign, and how many seeds a long run of it takes.
CAMPAIGNS: dict[str, tuple[Callable[[Settings], Tally], int]] = {
    "ir": (ir.run, 90_000),
    "ir-optimized": (partial(ir.run, then_optimize=True), 5000),
    "c": (source.run, 2000),
    "c++": (partial(source.run, is_cxx=True), 400),
    "strings": (strings.run, 5000),
    "strings-c++": (partial(strings.run, is_cxx=True), 1000),
    "corpus": (corpus.run, 0),
    "csmith": (csmith.run, 550),
    "stress": (stress.run, 500),
    "programs": (programs.run, 0)}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Runs code with and without the pass, and compares.")
    add = parser.add_argument
    add("campaigns", nargs="*", metavar="CAMPAIGN",
        help=f"any of {', '.join(CAMPAIGNS)} (default: all)")
    add("--build-dir", type=Path, default=ROOT / "build/22")
    add("--work-dir", type=Path, help="where files that show a failure stay")
    add("--keep", action="store_true", help="keep the other files too")
    add("--seed", type=int, default=0, help="the first seed")
    add("--count", type=int, help="how many seeds (default: a long run)")
    add("--options", action="append", default=[],
        help="options for the pass; may be repeated (default: many sets)")
    add("--flags", type=shlex.split, default=[],
        help="for clang, opt or the IR runner")
    add("--emulator", type=shlex.split, default=[],
        help="runs the programs built from C")
    add("--only", default="", metavar="REGEX",
        help="selects key sets and programs by name")
    arguments = parser.parse_args()
    for name in set(arguments.campaigns) - set(CAMPAIGNS):
        parser.error(f"there is no campaign '{name}'")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    build_dir = arguments.build_dir.resolve()
    context = Context(build_dir, Path("gcc"), CORPUS / "keysets",
                      arguments.only, [])
    folder = (arguments.work_dir or build_dir / "campaigns").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    passed = True
    for name in arguments.campaigns or CAMPAIGNS:
        campaign, count = CAMPAIGNS[name]
        seeds = range(arguments.seed,
                      arguments.seed + (arguments.count or count))
        try:
            tally = campaign(Settings(
                context, folder, seeds, arguments.options, arguments.flags,
                arguments.emulator, arguments.keep))
        except BenchError as error:
            print(f"{name}: error: {error}", file=sys.stderr)
            return 2
        print(f"### {name}\n\n{tally.summary()}\n", flush=True)
        # A run that rewrote nothing has shown nothing.
        passed &= bool(tally.rewrites) and not tally.failures
    return 0 if passed else 1
