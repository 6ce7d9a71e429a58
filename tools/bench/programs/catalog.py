"""Every program that is timed."""

from ..context import BenchError, Context
from . import hot_lookups, many_switches
from .program import Program

GROUPS = {"Hot lookups": hot_lookups.PROGRAMS,
          "Many switches": many_switches.PROGRAMS}
PROGRAMS = [program for group in GROUPS.values() for program in group]


def selected_programs(context: Context) -> list[Program]:
    programs = [each for each in PROGRAMS if context.selects(each.name)]
    if not programs:
        raise BenchError(f"no program matches '{context.only}'")
    return programs
