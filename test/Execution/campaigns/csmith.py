"""Csmith's programs. It writes no switch, so generated ones are inlined into
the conditions of its `if` statements, either branch of which is safe."""

import re
from functools import partial
from itertools import count

from bench.context import in_parallel, run as output_of

from .c_function import Function
from .campaign import EVERY_METHOD, Settings, Tally
from .source import Program

SWITCHES = 4
FLAGS = ["-O2", "-I/usr/include/csmith"]


def generate(settings: Settings, seed: int) -> str:
    """The first program from this seed on that has a condition."""
    for attempt in count():
        text = output_of([
            "env", "-C", settings.folder, "csmith", "--seed",
            seed * 100 + attempt, "--max-funcs", 2, "--max-block-depth", 3,
            "--max-expr-complexity", 5, "--max-array-dim", 2, "--no-argc"])
        if re.search(r"^ +if \(.*\)$", text, re.MULTILINE):
            break
    numbers = count()
    first = seed * SWITCHES
    text = re.sub(
        r"^( +if )(\(.*\))$", lambda match: f"{match[1]}(decide(&about_"
        f"{first + next(numbers) % SWITCHES}, {match[2]}))", text,
        flags=re.MULTILINE)
    return "\n".join([
        *(Function(first + offset).text("static INLINE")
          for offset in range(SWITCHES)),
        text.replace("platform_main_end(", "print_trace(); platform_main_end(")
    ])


def run_one(settings: Settings, seed: int) -> Tally:
    program = Program(settings, f"csmith-{seed}.c", generate(settings, seed),
                      FLAGS)
    if program.build(None) is not None:
        # Csmith does not promise that a program ends.
        status, expected = program.run(cpu_seconds=1)
        program.tally.counts["endless programs" if status else "programs"] += 1
        choices = ["force", *EVERY_METHOD]
        for options in settings.options or [choices[seed % len(choices)]]:
            if not status:
                program.compare(options, expected)
    program.tally.counts["rewritten programs"] += bool(program.tally.rewrites)
    return program.finish()


def run(settings: Settings) -> Tally:
    return sum(in_parallel(partial(run_one, settings), settings.seeds), Tally())
