"""Builds a plugin with a planted fault, and runs the tests' slice on it."""

import argparse
import json
import re
import shlex
import shutil
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bench.context import ROOT, BenchError, in_parallel, run

from .campaign import attempt
from .mutations import MUTATIONS, Mutation

TESTS = ROOT / "test/Execution"
SLICE = TESTS / "searches.test"
RUN_LINE = re.compile(r"%campaign ([^-].*?) --count (\d+) --batch (\d+)")


@dataclass(frozen=True)
class Batch:
    """It is built in the same way alone as among the others."""
    campaign: str
    seeds: range
    size: int

    def __str__(self) -> str:
        return f"{self.campaign}, seeds {self.seeds[0]} to {self.seeds[-1]}"

    def find_failure(self, build: Path, folder: Path, *plugin: str) -> str:
        """Returns what went wrong, if anything did."""
        result = attempt([
            sys.executable, TESTS / "run.py", self.campaign, *plugin,
            f"--build-dir={build}", f"--work-dir={folder}",
            f"--seed={self.seeds[0]}", f"--count={len(self.seeds)}",
            f"--batch={self.size}"])
        if "\nfailures: " not in result.stdout:
            raise BenchError(f"could not run {self}:\n{result.stderr}")
        failure = re.search(r"(?m)^FAILED: .*\n(.*)", result.stdout)
        return failure[1] if failure else ""


def read_slice() -> list[Batch]:
    batches = []
    for line in re.findall(r"(?m)^RUN: (.*)", SLICE.read_text()):
        match = RUN_LINE.fullmatch(line)
        if not match:
            raise BenchError(f"{SLICE}: '{line}' is not of the form "
                             "'%campaign NAME... --count N --batch N'")
        seeds, size = range(int(match[2])), int(match[3])
        batches += [Batch(name, seeds[first:first + size], size)
                    for name in match[1].split() for first in seeds[::size]]
    return batches


def redirect(command: str, output: Path) -> list[str]:
    words = shlex.split(command)
    words[words.index("-o") + 1] = str(output)
    return words


def build_mutant(mutation: Mutation, build: Path, folder: Path) -> Path:
    source = mutation.locate()
    commands = json.loads((build / "compile_commands.json").read_text())
    command = next((entry for entry in commands
                    if Path(entry["file"]).resolve() == source), None)
    if not command:
        raise BenchError(f"{build} is not a build of {source}")
    copy, mutated = folder / source.name, folder / "mutated.o"
    copy.write_text(source.read_text().replace(mutation.old, mutation.new))
    run(["env", "-C", command["directory"],
         *(copy if word == command["file"] else word
           for word in redirect(command["command"], mutated)), "-w"])

    # The new object comes first, so the archive's own is never taken.
    plugin = folder / "mutant.so"
    steps = run(["ninja", "-C", build, "-t", "commands", "PerfectSwitch"])
    link = redirect(steps.splitlines()[-1].split(" && ")[1], plugin)
    link.insert(link.index("-o"), str(mutated))
    run(["env", "-C", build, *link])
    return plugin


def is_caught(build: Path, batches: list[Batch], mutation: Mutation) -> bool:
    folder = build / "mutants" / mutation.name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    plugin = build_mutant(mutation, build, folder)
    for batch in sorted(batches,
                        key=lambda batch: batch.campaign != mutation.campaign):
        failure = batch.find_failure(build, folder, f"--plugin={plugin}")
        if not failure:
            continue
        if own := batch.find_failure(build, folder):
            raise BenchError(f"{batch} fail with no fault planted: {own}")
        print(f"caught {mutation.name}: {batch}\n  {failure[:200]}", flush=True)
        shutil.rmtree(folder)
        return True
    print(f"MISSED {mutation.name}: the plugin is {plugin}", flush=True)
    return False


def main() -> int:
    known = [mutation.name for mutation in MUTATIONS]
    parser = argparse.ArgumentParser(
        description="Plants faults in the explorer, one at a time, and sees "
        f"whether {SLICE.name} catches each.")
    add = parser.add_argument
    add("faults", nargs="*", metavar="FAULT",
        help=f"any of {', '.join(known)} (default: all)")
    add("--build-dir", type=Path, default=ROOT / "build/22",
        help="a tree in which Ninja has built the plugin")
    add("--list", action="store_true",
        help="only show where each fault would be planted")
    arguments = parser.parse_args()
    for name in set(arguments.faults) - set(known):
        parser.error(f"there is no fault '{name}'")
    mutations = [mutation for mutation in MUTATIONS
                 if mutation.name in (arguments.faults or known)]
    try:
        batches = read_slice()
        places = [mutation.locate() for mutation in mutations]
        if arguments.list:
            for mutation, place in zip(mutations, places):
                print(f"{mutation.name}: {place.relative_to(ROOT)}")
            return 0
        caught = sum(in_parallel(
            partial(is_caught, arguments.build_dir.resolve(), batches),
            mutations))
    except (BenchError, OSError) as error:
        print(f"mutate: error: {error}", file=sys.stderr)
        return 2
    print(f"{caught} of {len(mutations)} faults caught")
    return 0 if caught == len(mutations) else 1
