"""Runs benchmarks and prints their results as Markdown."""

import argparse
import importlib
import json
import os
import pkgutil
import re
import shutil
import sys
from pathlib import Path
from types import ModuleType

from . import report, suites
from .context import CORPUS, ROOT, BenchError, Context


def find_suites() -> dict[str, ModuleType]:
    return {module.name.replace("_", "-"):
            importlib.import_module(f"{suites.__name__}.{module.name}")
            for module in pkgutil.iter_modules(suites.__path__)}


def parse_arguments(known: dict[str, ModuleType]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="tools/dev bench", description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="suites:\n" + "\n".join(
            f"  {name:14}{(suite.__doc__ or name).splitlines()[0]}"
            for name, suite in known.items()))
    add = parser.add_argument
    add("suites", nargs="*", metavar="SUITE", default=["switches"],
        help="suites to run, or 'all' (default: switches)")
    add("--only", default="", metavar="REGEX",
        help="take only the inputs whose name or kind matches")
    add("--plan", action="append", default=[], metavar="OPTIONS",
        help="also race the plugin with these options; may be repeated")
    add("--keysets", type=Path, default=CORPUS / "keysets", metavar="DIR",
        help="use these key sets in place of the corpus")
    add("--step", choices=["prepare", "measure"],
        help="only compile, or only time what was compiled")
    add("--build-dir", type=Path, default=ROOT / "build/22", metavar="DIR",
        help="a configured build tree (default: build/22)")
    add("--plugin", type=lambda name: Path(name).resolve(), metavar="FILE",
        help="use this plugin, and do not build the tree's")
    add("--gcc", default=os.environ.get("BENCH_GCC", "gcc"), metavar="PATH",
        help="the GCC to compare with (default: $BENCH_GCC, or gcc)")
    add("--json", type=Path, metavar="FILE", help="save the raw results")
    add("--update-docs", action="store_true",
        help="write the results into docs/performance.md")

    arguments = parser.parse_intermixed_args()
    if "all" in arguments.suites:
        arguments.suites = list(known)
    for name in arguments.suites:
        if name not in known:
            parser.error(f"no suite '{name}'; there are {', '.join(known)}")
    try:
        re.compile(arguments.only)
    except re.error as error:
        parser.error(f"--only: {error}")
    if arguments.update_docs and (
            arguments.only or arguments.plan
            or arguments.keysets != parser.get_default("keysets")):
        parser.error("--update-docs takes the standard inputs only")
    if arguments.plugin and not arguments.plugin.is_file():
        parser.error(f"cannot find the plugin '{arguments.plugin}'")
    gcc = shutil.which(arguments.gcc)
    if not gcc:
        parser.error(f"cannot find the compiler '{arguments.gcc}'")
    arguments.gcc = Path(gcc).absolute()
    return arguments


def main() -> None:
    known = find_suites()
    arguments = parse_arguments(known)
    context = Context(arguments.build_dir.resolve(), arguments.gcc,
                      arguments.keysets, arguments.only, arguments.plan,
                      given_plugin=arguments.plugin)
    if arguments.step != "measure":
        for name in arguments.suites:
            print(f"Preparing {name}", file=sys.stderr)
            known[name].prepare(context)
    if arguments.step == "prepare":
        return

    charts = report.DOCS if arguments.update_docs else context.work_dir
    for name in arguments.suites:
        print(f"Measuring {name}", file=sys.stderr)
        blocks = known[name].measure(context)
        report.publish(blocks, charts / "charts")
        if arguments.update_docs:
            report.update_docs(blocks)
    if arguments.json:
        arguments.json.write_text(json.dumps(context.data, indent=1) + "\n")


if __name__ == "__main__":
    try:
        main()
    except (BenchError, OSError) as error:
        sys.exit(f"tools/dev bench: error: {error}")
