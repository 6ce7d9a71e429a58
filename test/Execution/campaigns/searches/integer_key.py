"""Integers as the key: one or several, in an interval, or under a mask."""

import re
from dataclasses import dataclass

from .inputs import choose_numbers, quote
from .key import Key, Stale
from .scope import Scope

Numbers = tuple[int, ...]


@dataclass(frozen=True)
class Type:
    width: int
    is_signed: bool

    def __str__(self) -> str:
        return f"{'' if self.is_signed else 'u'}int{self.width}_t"

    def wrap(self, number: int) -> int:
        half = self.is_signed << self.width - 1
        return (number + half) % (1 << self.width) - half

    def spell(self, number: int) -> str:
        return f"({self}){number % 2**self.width:#x}"


def choose_type(scope: Scope) -> Type:
    return Type(scope.random.choice([8, 16, 16, 32, 32, 32, 64]),
                scope.chance(0.4))


class IntegerKey(Key[Numbers]):
    """One to three integers, each of which must be equal."""

    def __init__(self, scope: Scope, count: int, arity: int = 1) -> None:
        self.scope = scope
        self.types = [choose_type(scope) for _ in range(arity)]
        self.names = "xyz"[:arity]
        # A key of another type than its column is converted for the compare.
        self.variables = {
            name: str(choose_type(scope) if scope.chance(0.15) else kind)
            for name, kind in zip(self.names, self.types)}
        self.setup = "".join(
            f"{kind} {name} = {source}; "
            for (name, kind), source in zip(self.variables.items(), "abc"))
        self.values = self.choose_values(count)
        self.columns = ["key", "second", "third"][:len(self.values[0])]
        self.types += self.types[:1] * (len(self.columns) - arity)
        self.fields = " ".join(f"{kind} {column};" for kind, column
                               in zip(self.types, self.columns))
        end = (scope.random.choice([0, 0, -1]),) * len(self.columns)
        self.end, self.sentinel = self.bare(end), self.cells(end)
        self.element, self.whole = str(self.types[0]), "x"
        self.choose_compares()
        scope.conditions.append(self.odd_test)
        scope.changes.append(lambda: scope.pick(
            "++x;" if self.variables["x"][0] == "u" else "x ^= 1;",
            f"x = {self.bare(scope.random.choice(self.values))};"))

    def choose_compares(self) -> None:
        self.style = self.scope.random.randrange(4)

    def choose_values(self, count: int) -> list[Numbers]:
        random = self.scope.random
        columns = []
        for kind in self.types:
            numbers = choose_numbers(random, kind.width, count)
            if len(self.types) > 1:
                numbers = random.choices(numbers[:random.randint(2, 9)],
                                         k=count)
            columns.append(map(kind.wrap, numbers))
        values: list[Numbers] = list(zip(*columns))
        self.scope.inputs.points += values
        return values

    def compare(self, cells: list[str]) -> str:
        tests = [f"({name} == {cell})" for name, cell in zip(self.names, cells)]
        return f"({(' && ' if self.style else ' & ').join(tests)})"

    def spelled(self, value: Numbers) -> list[str]:
        return [kind.spell(number) for kind, number in zip(self.types, value)]

    def test(self, value: Numbers) -> str:
        return self.compare(self.spelled(value))

    def odd_test(self) -> str:
        bound = self.bare(self.scope.random.choice(self.values))
        return self.scope.pick(
            f"(x < {bound})", f"(x >= {bound})", f"(x != {bound})", "(x & 1)",
            f"((uint8_t)x == (uint8_t){bound})", "(x >> 3 == 1)",
            f"((uint64_t)x - {bound} < 9)", f"(a == {bound})", "(x % 3 == 0)")

    def cells(self, value: Numbers) -> str:
        return ", ".join(self.spelled(value))

    def bare(self, value: Numbers) -> str:
        return self.spelled(value)[0]

    def in_order(self, values: list[Numbers]) -> list[Numbers]:
        return sorted(values)

    def matches(self, row: str) -> str:
        return self.compare([f"{row}.{column}" for column in self.columns])

    def order(self, row: str) -> str:
        signs = []
        for name, column in zip(self.names, self.columns):
            cell = f"{row}.{column}"
            # A difference may wrap round, as it does in real comparators.
            signs.append([f"(int)((uint32_t){name} - (uint32_t){cell})",
                          f"({name} < {cell} ? -1 : {name} != {cell})",
                          f"(({name} > {cell}) - ({name} < {cell}))"
                          ][min(self.style, 2)])
        return f"({' ?: '.join(signs)})"

    def in_memory(self, row: str) -> Stale:
        kind = self.variables["x"]
        other = self.bare(self.scope.random.choice(self.values))
        return Stale(f"{kind} kept = x;",
                     re.sub(r"\bx\b", "kept", self.matches(row)),
                     f"*({kind} *)launder(&kept) = {other};")

    def is_live(self, row: str) -> str:
        return f"{row}.key != {self.end}"

    def selector(self) -> tuple[str, dict[int, list[Numbers]]]:
        shift, mask = self.scope.random.choice([(0, 3), (4, 15), (0, 255)])
        cases: dict[int, list[Numbers]] = {}
        for value in self.values:
            cases.setdefault(value[0] >> shift & mask, []).append(value)
        return f"x >> {shift} & {mask}", cases

    def special(self) -> str:
        if len(self.names) == 1 and self.scope.chance(0.6):
            return self.find_in_literal()
        return self.nest(self.values, 0)

    def nest(self, values: list[Numbers], depth: int) -> str:
        if depth == len(self.names):
            return self.scope.action()
        groups: dict[int, list[Numbers]] = {}
        for value in values:
            groups.setdefault(value[depth], []).append(value)
        kind = self.types[depth]
        return self.switch(depth, {kind.spell(case): self.nest(group, depth + 1)
                                   for case, group in groups.items()})

    def switch(self, depth: int, cases: dict[str, str]) -> str:
        scope = self.scope
        text = "".join(
            f"case {label}: {body} {'' if scope.is_odd() else 'break;'}\n"
            for label, body in cases.items())
        default = f"default: {scope.action()}" * scope.chance(0.3)
        return (f"switch (({self.types[depth]}){self.names[depth]}) "
                f"{{\n{text}{default}}}")

    def find_in_literal(self) -> str:
        letters = bytes(value[0] & 255 for value in self.values)
        text = quote(letters)
        call = self.scope.pick("strchr(set, x)", "x ? strchr(set, x) : 0",
                               f"memchr(set, x, {len(letters)})")
        use = self.scope.pick("r = hit != 0;", "r = hit ? hit - set : q;",
                              "if (hit) note(*hit);")
        return (f"const char *set = {text}, *hit = (const char *)({call}); "
                + use)


class IntervalKey(IntegerKey):
    """Each value is a first and a last number. A few overlap or are empty."""

    def choose_values(self, count: int) -> list[Numbers]:
        scope, kind = self.scope, self.types[0]
        width = scope.random.choice([kind.width, min(kind.width, 21)])
        starts = sorted(map(kind.wrap,
                            choose_numbers(scope.random, width, count)))
        values: list[Numbers] = []
        for first, following in zip(starts, [*starts[1:], starts[-1] + 99]):
            last = first + scope.random.choice([0, 1, 5, 25, 63, 300, 70000])
            if not scope.chance(scope.untidiness / 2):
                last = min(last, following - 1)
            values.append((first, kind.wrap(last)))
            scope.inputs.points += [(first,), (last,)]
        return values

    def compare(self, cells: list[str]) -> str:
        return ["((uint64_t)x - {0} <= (uint64_t){1} - {0})",
                "((x >= {0}) & (x <= {1}))", "!(x < {0} || x > {1})",
                "(x >= {0} && x < {1})"][self.style].format(*cells)

    def order(self, row: str) -> str:
        return f"(x < {row}.key ? -1 : x > {row}.second)"

    def special(self) -> str:
        cases: dict[str, str] = {}
        reached = -1 << 64
        for first, last in self.values:
            if reached < first <= last:
                label = " ... ".join(self.spelled((first, last)))
                cases[label], reached = self.scope.action(), last
        return self.switch(0, cases)


class MaskKey(IntegerKey):
    """Each value is bits and a mask. A few bits lie outside their mask."""

    def choose_values(self, count: int) -> list[Numbers]:
        scope, kind = self.scope, self.types[0]
        bits = scope.random.getrandbits
        opcode = (1 << scope.random.randint(2, 7)) - 1 << scope.random.choice(
            [0, kind.width - 7])
        masks = [opcode | bits(kind.width) & bits(kind.width) for _ in range(3)]
        values: list[Numbers] = []
        for _ in range(count):
            mask = scope.random.choice(masks)
            if scope.chance(scope.untidiness / 2):
                mask = scope.random.choice([0, -1, bits(kind.width)])
            word = bits(kind.width)
            match = word if scope.chance(0.03) else word & mask
            values.append((kind.wrap(match), kind.wrap(mask)))
            scope.inputs.points += [(word,), (match,)]
        return values

    def compare(self, cells: list[str]) -> str:
        return ["!((x ^ {0}) & {1})", "((x & {1}) == ({0} & {1}))",
                "((x & {1}) == {0})"][min(self.style, 2)].format(*cells)
