"""Builds and compares batches of searches, and narrows a failure down."""

import re
import shutil
from array import array
from dataclasses import dataclass
from random import Random
from typing import Callable

from bench.context import in_parallel

from ..campaign import EVERY_METHOD, Settings, Tally
from .footprint import check_cost, check_footprint, measure
from .inputs import Generated
from .pipelines import PIPELINES, Whole, support, turkish_locales
from .workshop import Cost, Failure, Workshop

FORCED = [*["force"] * 12, "force;minimal", *EVERY_METHOD]
ENOUGH_FAILURES = 10
# As in runner.c.
FAULT = 0
REWRITTEN = re.compile(r"^Name: +Rewritten$.*?^\.\.\.$",
                       re.MULTILINE | re.DOTALL)
SEED_IN_NAME = re.compile(r"(?:\b|_ZL?\d+)f(\d+)")


@dataclass(frozen=True)
class Language:
    suffix: str
    generate: Callable[[int], Generated]
    file_of: Callable[[list[Generated]], str]


@dataclass(frozen=True)
class Campaign:
    """Its batches take the languages and the pipelines in turn."""
    name: str
    languages: list[Language]
    pipelines: list[str]
    batch_size: int

    def __call__(self, settings: Settings) -> Tally:
        # The batches share these, so they are made first.
        turkish_locales(settings)
        support(settings, "far")
        for name in settings.pipelines or self.pipelines:
            support(settings, "runner", *PIPELINES[name].runner_flags)
        size = settings.batch_size or self.batch_size
        first, stop = settings.seeds.start, settings.seeds.stop
        failures: list[str] = []

        def run(number: int) -> Tally:
            if len(failures) >= ENOUGH_FAILURES:
                return Tally()
            tally = Batch(self, settings, number).run(range(
                max(first, number * size), min(stop, (number + 1) * size)))
            failures.extend(tally.failures)
            return tally

        numbers = range(first // size, (stop - 1) // size + 1)
        return sum(in_parallel(run, numbers), Tally())


def field(remark: str, name: str) -> str:
    match = re.search(rf"^(?:  - )?{name}: +'?([^'\n]*)", remark, re.MULTILINE)
    return match[1] if match else "other"


def check_behavior(pipeline: Whole, name: str, tally: Tally) -> None:
    """The stock build can survive an input that is undefined, by dropping a
    read. Such an input is known by a fault in the source as it is written."""
    try:
        pipeline.run(name, "<expected")
        return
    except Failure as failure:
        if "a new fault" not in str(failure):
            raise
    pipeline.build_as_written("written")
    pipeline.run("written", "</dev/null >written.hashes")
    expected = pipeline.shop.folder / "expected"
    stock, written = (array("I", path.read_bytes()) for path in (
        expected, pipeline.shop.folder / "written.hashes"))
    defined = array("I", (FAULT if own == FAULT else hashed for hashed, own
                          in zip(stock, written, strict=True)))
    tally.counts["undefined inputs that stock survived"] += (
        defined.count(FAULT) - stock.count(FAULT))
    expected.write_bytes(defined)
    pipeline.run(name, "<expected")


class Batch:
    """All but the functions follows from the batch's number, so that any of
    them can be tried alone in the same way."""

    def __init__(self, campaign: Campaign, settings: Settings,
                 number: int) -> None:
        self.campaign, self.settings, self.number = campaign, settings, number
        self.language = campaign.languages[number % len(campaign.languages)]
        pipelines = settings.pipelines or campaign.pipelines
        self.pipeline = pipelines[number % len(pipelines)]
        self.options = settings.options or [
            "", Random(f"options {number}").choice(FORCED)]

    def workshop(self, seeds: range) -> Workshop:
        return Workshop(self.settings.folder /
                        f"{self.campaign.name}-{seeds[0]}+{len(seeds)}")

    def compare(self, shop: Workshop, seeds: range, tally: Tally) -> None:
        functions = {seed: self.language.generate(seed) for seed in seeds}
        tally.counts["generated functions"] = len(seeds)
        tally.shapes.update((function.shape, "generated")
                            for function in functions.values())
        source = f"search.{self.language.suffix}"
        (shop.folder / source).write_text(
            self.language.file_of(list(functions.values())))
        pipeline = PIPELINES[self.pipeline](self.settings, shop, source,
                                            self.number)
        self.stage = "stock"
        pipeline.prepare()
        pipeline.build("stock", None)
        stock = measure(pipeline, shop, "stock")
        pipeline.run("stock", "</dev/null >expected")
        calls = (shop.folder / "expected").stat().st_size // 4
        tally.counts["inputs"] = calls

        rewritten: set[int] = set()
        for index, options in enumerate(self.options):
            name = f"rewritten{index}"
            shop.cost, self.stage = Cost(), f"<{options}>"
            pipeline.build(name, options)
            found = self.read_remarks(shop, name, tally) & functions.keys()
            rewritten |= found
            tally.counts["rewritten functions"] = len(rewritten)
            tally.shapes.update(
                (functions[seed].shape,
                 "rewritten by force" if "force" in options else "rewritten")
                for seed in found)
            new = measure(pipeline, shop, name)
            check_behavior(pipeline, name, tally)
            check_footprint(stock, new)
            if not self.settings.is_sanitized:
                check_cost(stock.cost, new.cost)

    def read_remarks(self, shop: Workshop, name: str, tally: Tally) -> set[int]:
        """Returns the seeds of the functions that were rewritten."""
        remarks = [remark for path in shop.folder.glob(f"{name}.*yaml")
                   for remark in REWRITTEN.findall(
                       path.read_text(errors="replace"))]
        tally.rewrites.update((field(remark, "Method"), field(remark, "Form"))
                              for remark in remarks)
        return {int(seed) for remark in remarks
                for seed in SEED_IN_NAME.findall(field(remark, "Function"))}

    def attempt(self, seeds: range, tally: Tally) -> tuple[Workshop, str]:
        """Returns what went wrong, if anything did."""
        shop = self.workshop(seeds)
        try:
            self.compare(shop, seeds, tally)
        except Failure as failure:
            problem = re.sub(r"(?m)^seed (0x\w+)", lambda match:
                             f"f{int(match[1], 16)}", str(failure))
            return shop, f"{self.pipeline} build, {self.stage}:\n{problem}"
        if not self.settings.keep:
            shutil.rmtree(shop.folder)
        return shop, ""

    def narrow(self, seeds: range, shop: Workshop, problem: str) -> str:
        """Describes the failure of as few functions as will still fail."""
        named = [int(seed) for seed in SEED_IN_NAME.findall(problem)
                 if int(seed) in seeds]
        half = len(seeds) // 2
        parts = [range(seed, seed + 1) for seed in named[:1]]
        for part in [*parts, seeds[:half], seeds[half:]] if half else []:
            smaller, again = self.attempt(part, Tally())
            if again:
                shutil.rmtree(shop.folder)
                return self.narrow(part, smaller, again)
        command = self.settings.command_for(self.campaign.name, seeds)
        return (f"{problem[:2000]}\n  source: {shop.folder}/search."
                f"{self.language.suffix}\n  steps:  sh {shop.script}\n"
                f"  again:  {command}")

    def run(self, seeds: range) -> Tally:
        tally = Tally()
        shop, problem = self.attempt(seeds, tally)
        if problem:
            tally.failures.append(self.narrow(seeds, shop, problem))
            for line in re.findall(r"(?m)^f\d+: .*", problem)[1:20]:
                tally.failures[0] += f"\n  also:   {line[:200]}"
        return tally
