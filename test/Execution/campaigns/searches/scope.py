"""The C or C++ function being written, and what makes it untidy.

Its arguments are a string `s` of `n` bytes, the integers `a`, `b` and `c`, and
three bits of `flags`. `r` and `q` are live throughout, and make the result."""

from random import Random
from typing import Callable

from ..keys import weighted
from .inputs import Inputs, Trait, quote


class Scope:
    def __init__(self, seed: int, is_cxx: bool) -> None:
        self.random = random = Random(seed)
        self.is_cxx = is_cxx
        self.inputs = Inputs(seed)
        self.globals: list[str] = []
        self.literal = "0"
        self.names = 0
        self.untidiness = random.choice([0, 0.05, 0.15, 0.4])
        self.throws = is_cxx and self.chance(0.4)
        # The kinds of action, from the start of the list. Few make a table.
        self.first_action = random.choice([0, 0, 0, 1, 1, 2, 3, 7])
        self.num_actions = random.choice([1, 1, 2, 4, 12])
        # The key adds to these.
        self.conditions: list[Callable[[], str]] = []
        self.changes: list[Callable[[], str]] = []

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def is_odd(self) -> bool:
        return self.chance(self.untidiness)

    def pick(self, *choices: str) -> str:
        return self.random.choice(choices)

    def name(self, kind: str) -> str:
        self.names += 1
        return f"f{self.inputs.seed}_{kind}{self.names}"

    def need(self, trait: Trait) -> None:
        self.inputs.traits |= trait

    def helper(self, result: str, parameters: str, body: str) -> str:
        """Defines a function, and returns its name."""
        name = self.name("helper")
        linkage = weighted(self.random, {"static": 3, "static INLINE": 1,
                                         "static NOINLINE": 3, "NOINLINE": 1})
        self.globals.append(
            f"{linkage} {result} {name}({parameters}) {{\n{body}\n}}")
        return name

    def run_time_test(self) -> str:
        return self.pick("flags & 1", "flags & 2", "flags > 4", "!flags",
                         "flags != 3", "peek(flags)", "q & 1", "r != 77")

    def condition(self) -> str:
        """Something to test that is not one of the search's keys."""
        if self.conditions and self.chance(0.65):
            return self.random.choice(self.conditions)()
        return f"({self.run_time_test()})"

    def disturb(self, test: str) -> str:
        if not self.is_odd():
            return test
        return self.pick("({0} && {1})", "({1} && {0})", "({0} || {1})",
                         "({1} || {0})", "(!!{0} & !!{1})", "(note(2), {0})",
                         "(q += 3, {0})", "({0} && !{1})",
                         "__builtin_expect(!!{0}, 0)"
                         ).format(test, self.condition())

    def change_key(self) -> str:
        return self.random.choice(self.changes)() if self.changes else ";"

    def effect(self) -> str:
        """A statement for between two tests."""
        value = self.random.randrange(20)
        if self.throws and self.chance(0.5):
            return f"throw_if(flags == {value % 8}, {value});"
        if self.chance(0.25):
            return self.change_key()
        return self.pick(f"note({value});", f"stored = {value};", "note(r);",
                         f"q = q * 3 + {value};", "stored += q;",
                         f"q += !!{self.condition()};")

    def action(self) -> str:
        """What a match does."""
        if self.chance(self.untidiness / 2):
            return f"{{ r += 9; {self.effect()} }}"
        value = self.random.randrange(40)
        text = quote(b"message"[:value % 7] + b"!" * (value % 3))
        return self.pick(*[
            f"r = {value};", f"return {value};", f"note({value});",
            f"r += flags * {value};", f"{{ r = {value}; q = flags; }}",
            f"{{ note({value}); if (flags & 4) goto done; }}",
            f"r |= {1 << value}ull;", f"report({text}, {value});",
            f"stored = {value};", f"return q + {value};",
            f"if (flags & 1) return {value}; else ++q;",
        ][self.first_action:][:self.num_actions])
