"""The command line."""

import argparse
import shlex
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Callable

from bench.context import CORPUS, ROOT, BenchError, Context

from . import corpus, csmith, ir, programs, source, stress
from .campaign import Settings, Tally
from .searches import catalog
from .searches.pipelines import PIPELINES

# Each campaign, and how many seeds a long run of it takes.
CAMPAIGNS: dict[str, tuple[Callable[[Settings], Tally], int]] = {
    "ir": (ir.run, 90_000),
    "ir-optimized": (partial(ir.run, then_optimize=True), 5000),
    "c": (source.run, 2000),
    "c++": (partial(source.run, is_cxx=True), 400),
    **catalog.CAMPAIGNS,
    "corpus": (corpus.run, 0),
    "csmith": (csmith.run, 550),
    "stress": (stress.run, 500),
    "programs": (programs.run, 0)}
NOT_SANITIZED = {"ir", "ir-optimized", "programs"}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Runs code with and without the pass, and compares.")
    add = parser.add_argument
    add("campaigns", nargs="*", metavar="CAMPAIGN",
        help=f"any of {', '.join(CAMPAIGNS)} (default: all); "
        "'searches' stands for the campaigns of untidy searches")
    add("--build-dir", type=Path, default=ROOT / "build/22")
    add("--plugin", type=Path, help="another plugin than the build's")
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
    add("--pipeline", action="append", default=[], choices=PIPELINES,
        help="how searches are built; may be repeated (default: many ways)")
    add("--batch", type=int, help="how many searches share a file")
    add("--only", default="", metavar="REGEX",
        help="selects key sets and programs by name")
    arguments = parser.parse_intermixed_args()
    arguments.campaigns = [
        name for word in arguments.campaigns
        for name in (catalog.CAMPAIGNS if word == "searches" else [word])]
    for name in set(arguments.campaigns) - set(CAMPAIGNS):
        parser.error(f"there is no campaign '{name}'")
    if arguments.plugin and not arguments.plugin.is_file():
        parser.error(f"there is no plugin '{arguments.plugin}'")
    for name in ("count", "batch"):
        if vars(arguments)[name] is not None and vars(arguments)[name] < 1:
            parser.error(f"--{name} must be positive")
    return arguments


def repeatable(arguments: argparse.Namespace) -> list[str]:
    """The command, as far as it decides how a seed is built and run."""
    given = {
        "build-dir": [arguments.build_dir], "plugin": [arguments.plugin],
        "work-dir": [arguments.work_dir], "batch": [arguments.batch],
        "options": arguments.options, "pipeline": arguments.pipeline,
        "flags": [shlex.join(arguments.flags) or None],
        "emulator": [shlex.join(arguments.emulator) or None]}
    return [sys.argv[0], *(f"--{name}={value}" for name, values in given.items()
                           for value in values if value is not None)]


def main() -> int:
    arguments = parse_arguments()
    build_dir = arguments.build_dir.resolve()
    plugin = arguments.plugin and arguments.plugin.resolve()
    context = Context(build_dir, Path("gcc"), CORPUS / "keysets",
                      arguments.only, [], given_plugin=plugin)
    folder = (arguments.work_dir or build_dir / "campaigns").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    settings = Settings(
        context, folder, range(0), arguments.options, arguments.flags,
        arguments.emulator, arguments.keep, arguments.pipeline, arguments.batch,
        repeatable(arguments))
    unable = NOT_SANITIZED if settings.is_sanitized else set()
    for name in unable.intersection(arguments.campaigns):
        print(f"{name}: error: it cannot load a sanitized plugin",
              file=sys.stderr)
        return 2
    passed = True
    for name in arguments.campaigns or [name for name in CAMPAIGNS
                                        if name not in unable]:
        campaign, count = CAMPAIGNS[name]
        seeds = range(arguments.seed,
                      arguments.seed + (arguments.count or count))
        try:
            tally = campaign(replace(settings, seeds=seeds))
        except BenchError as error:
            print(f"{name}: error: {error}", file=sys.stderr)
            return 2
        print(f"### {name}\n\n{tally.summary()}\n", flush=True)
        # A run that rewrote nothing has shown nothing.
        passed &= bool(tally.rewrites) and not tally.failures
    return 0 if passed else 1
