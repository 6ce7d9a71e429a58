"""Every program that is timed."""

from typing import Sequence

from ..context import BenchError, Context
from . import hot_lookups, many_switches, more_lookups
from .program import Program

GROUPS = {"Hot lookups": hot_lookups.PROGRAMS,
          "Found later": more_lookups.PROGRAMS,
          "Many switches": many_switches.PROGRAMS}
PROGRAMS = [program for group in GROUPS.values() for program in group]


def selected_programs(context: Context,
                      among: Sequence[Program] = PROGRAMS) -> list[Program]:
    programs = [each for each in among if context.selects(each.name)]
    if not programs:
        raise BenchError(f"no program matches '{context.only}'")
    return programs
