"""The campaigns of searches."""

from functools import partial

from . import c_search, ir_search
from .trial import Campaign, Language


def source(suffix: str, *kinds: str) -> list[Language]:
    return [Language(suffix, partial(c_search.generate, kinds, suffix == "cpp"),
                     c_search.file_of)]


EVERY_KIND = ["strings", "strings", "integers", "scans"]
C, CXX = source("c", *EVERY_KIND), source("cpp", *EVERY_KIND)
IR = [Language("ll", ir_search.generate, ir_search.file_of)]
QUICK = ["quick", "quick", "quick", "unfinished"]
REAL = ["whole", "lto", "thinlto", "profile", "whole", "instrumented"]

# Each, and how many functions a long run of it takes.
CAMPAIGNS = {campaign.name: (campaign, count) for campaign, count in [
    (Campaign("strings", source("c", "strings"), QUICK, 250), 70_000),
    (Campaign("integers", source("c", "integers"), QUICK, 250), 35_000),
    (Campaign("scans", source("c", "scans"), QUICK, 250), 40_000),
    (Campaign("searches-c++", CXX, ["quick", *QUICK], 250), 15_000),
    (Campaign("searches-ir", IR, ["as-is"] * 3 + ["unfinished", "quick"], 500),
     40_000),
    (Campaign("builds", C * 4 + CXX, REAL, 50), 9000),
    (Campaign("valgrind", C * 4 + CXX, ["valgrind"], 200), 3000)]}
