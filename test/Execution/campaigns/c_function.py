"""Generates one test function in C or C++, for harness.h, from a seed."""

from dataclasses import dataclass
from random import Random
from typing import Callable, Sequence

from .keys import choose_labels, group_labels, weighted

CXX_PRELUDE = """\
#include <string>
#include <string_view>
struct Guard {
  int id;
  ~Guard() { observe(id); }
};
NOINLINE static void throw_if_odd(int value) {
  if (observe(value), value & 1)
    throw value;
}
static void observe_view(std::string_view text) {
  for (char letter : text)
    observe(letter);
}
"""


def describe_test(name: str, keys: Sequence[int], width: int,
                  only_keys: bool = False) -> str:
    """Defines the `struct test` of the function test_NAME."""
    pairs = ", ".join(f"{{{key % 2**64}u, {key >> 64}u}}" for key in keys)
    return (f"static const struct key keys_{name}[] = {{{pairs}}};\n"
            f"static const struct test about_{name} = {{test_{name}, "
            f"keys_{name}, {len(keys)}, {width}, {only_keys:d}}};\n")


def main_function(names: Sequence[object]) -> str:
    tests = ", ".join(f"&about_{name}" for name in names)
    return (f"static const struct test *const tests[] = {{{tests}}};\n"
            "int main(void) { return run_tests(tests, COUNT(tests)); }\n")


@dataclass(frozen=True)
class Result:
    """A type that cases give values of."""

    kind: str
    constant: Callable[[], str]
    observer: str  # A statement about `result`.


def choose_result(random: Random, is_cxx: bool) -> Result:
    bits = random.choice([1, 4, 8, 9, 16, 31, 64])
    offset = random.choice([0, 0, 1 << bits - 1])
    longest = random.choice([16, 32, 100])

    def number() -> str:
        return f"{(random.getrandbits(bits) - offset) % 2**64}u"

    def real() -> str:
        return str(random.choice([-0.0, *(random.randint(-99, 99) / 4,) * 9]))

    def text() -> str:
        length = random.choice([0, 3, 8, 15, 16, random.randint(4, 15),
                                *random.choices(range(longest), k=6)])
        return '"' + "".join(random.choices("abcdef", k=length)) + '"'

    def pointer() -> str:
        return random.choice([*(text(),) * 6, "0", "exported", "writable + 2"])

    def pair() -> str:
        word = text()
        return f"(struct pair){{{word}, {len(word) - 2}}}"

    integer = random.choice(["int8_t", "uint8_t", "int16_t", "uint16_t",
                             "int32_t", "uint32_t", "uint64_t"])
    return weighted(random, {
        Result(integer, number, "observe(result);"): 10,
        Result(random.choice(["float", "double"]), real,
               "observe_real(result);"): 2,
        Result("const char *", text, "observe_text(result);"): 3,
        Result("const char *", pointer, "observe_text(result);"): 1,
        Result("struct pair", pair,
               "observe_text(result.text); observe(result.length);"): 2,
        Result("std::string", text, "observe_view(result);"): 5 * is_cxx,
        Result("std::string_view", text, "observe_view(result);"): 3 * is_cxx})


# Each mark is filled anew for each case: N a number, F a field.
STATEMENTS = [
    "observe(@N);", "observe_two(@N, @N);", "record.@F = @N;",
    "record.@F += other;", "other = other * @N + record.@F;",
    "if ((uint8_t)other < @N) observe(@N);", "other >>= @N % 32;",
    "other /= @N + 1u;", 'observe_text("@N");', "other ^= (uint32_t)key + @N;",
    '{ char text[4] = "@F"; text[1] = (char)other; observe_text(text); }',
    '__asm__ volatile("/* %0 */" : : "i"(@N));']
CXX_STATEMENTS = ["throw_if_odd(@N);",
                  "{ Guard guard = {@N}; throw_if_odd(@N); }",
                  'observe_view(std::string("@N@N@N@N@N@N"));']
SHAPES = {"value": 8.0, "membership": 2, "mixed": 3, "dispatch": 3,
          "similar": 5}


class Function:
    def __init__(self, seed: int, is_cxx: bool = False,
                 max_width: int = 128) -> None:
        random = self.random = Random(seed)
        self.seed = seed
        self.is_cxx = is_cxx
        self.width = min(max_width, weighted(random, {
            8: 3, 16: 1, 32: 10, 64: 5, 128: 0.5, random.randint(2, 63): 1}))
        self.is_signed = random.random() < 0.4
        sign = "signed" if self.is_signed else "unsigned"
        self.kind = {8: f"{sign} char", 16: f"{sign} short", 32: f"{sign} int",
                     64: f"{sign} long long", 128: f"{sign} __int128"
                     }.get(self.width, f"{sign} _BitInt({self.width})")
        self.shape = weighted(random, SHAPES)
        self.result = choose_result(random, is_cxx)
        self.statements = STATEMENTS + CXX_STATEMENTS * 3 * is_cxx
        self.template = random.choices(self.statements, k=random.randint(1, 3))
        self.keys: list[int] = []
        self.only_keys = False

    def constant(self, key: int) -> str:
        if self.width <= 64:
            return f"({self.kind}){key}u"
        return (f"({self.kind})((unsigned __int128){key >> 64}u << 64 | "
                f"{key % 2**64}u)")

    def labels(self, run: list[int]) -> str:
        crosses = run[0] > run[-1] or (run[0] ^ run[-1]) >> self.width - 1
        if len(run) > 2 and not crosses:
            return f"case {self.constant(run[0])} ... {self.constant(run[-1])}:"
        return " ".join(f"case {self.constant(key)}:" for key in run)

    def fill(self, statements: list[str]) -> str:
        first, *marked = " ".join(statements).split("@")
        return first + "".join(
            (str(self.random.randrange(256)) if part[0] == "N"
             else self.random.choice("abcdef")) + part[1:] for part in marked)

    def code(self) -> str:
        return self.fill(self.random.choices(self.statements, k=2))

    def body(self) -> str:
        random = self.random
        leave = f"return {self.result.constant()};"
        if self.shape == "similar":
            return f"{self.fill(self.template)} observe(other); {leave}"
        if random.random() < {"dispatch": 0.9, "membership": 0.5,
                              "mixed": 0.15}.get(self.shape, 0):
            return f"{self.code()} observe(other); " + random.choice(
                [leave, leave, "break;", "/* Falls through. */"])
        if "int" in self.result.kind and random.random() < 0.05:
            return "return key;"
        return leave

    def switch(self, depth: int) -> str:
        random = self.random
        # Among so many cases each is cold, and its constructor is not inlined.
        is_cold = self.result.kind == "std::string" and random.random() < 0.4
        labels = choose_labels(random, self.width, 70, 80 * is_cold)
        self.keys += [key for label in labels for key in label]
        count = 2 if self.shape == "membership" else random.choice(
            [len(labels), random.randint(1, len(labels))])
        lines = [f"  {' '.join(map(self.labels, group))} {self.body()}"
                 for group in group_labels(random, labels, count)]
        default = weighted(random, {"none": 4, "body": 4, "code": 2,
                                    "nested": depth < 2, "never": depth == 0})
        if default == "never":
            self.only_keys = True
            lines.insert(0, "  default: __builtin_unreachable();")
        elif default != "none":
            body = (self.switch(depth + 1) if default == "nested" else
                    self.code() if default == "code" else self.body())
            lines.insert(random.randint(0, len(lines)), f"  default: {body}")
        condition = "key"
        if self.width <= 32 and random.random() < 0.2:
            condition = f"({self.kind})" + random.choice([
                "__builtin_unpredictable(key)",
                f"__builtin_expect(key, {self.constant(labels[0][0])})"])
        return "\n".join([f"switch ({condition}) {{", *lines, "  }"])

    def text(self, specifiers: str = "") -> str:
        """The switch is in a function of its own, which is called or inlined
        once, twice or in a loop."""
        random, result, seed = self.random, self.result, self.seed
        switch = self.switch(depth=0)
        whole = "(unsigned __int128)high << 64 | low"
        step = "" if self.only_keys else " + round"
        use = (f"{{ {result.kind} result = pick_{seed}(({self.kind})"
               f"(({whole if self.width > 64 else 'low'}){step}), "
               f"mix(low)); {result.observer} }}")
        if self.is_cxx:
            use = f"try {use} catch (int thrown) {{ observe(~thrown); }}"
        uses = weighted(random, {
            use: 6, f"{use} ++round; {use}": 1,
            f"for (; round <= low % 3; ++round) {use}": 1})
        linkage = specifiers or random.choice(
            ["NOINLINE", "static", "static INLINE",
             "inline NOINLINE" if self.is_cxx else "static NOINLINE"])
        return (f"{linkage} {result.kind} pick_{seed}({self.kind} key, "
                f"uint64_t seed) {{\n  uint32_t other = seed;\n  {switch}\n"
                f"  return {result.constant()};\n}}\n"
                f"{specifiers} uint64_t test_{seed}(uint64_t low, "
                f"uint64_t high) {{\n  unsigned round = 0;\n  {uses}\n"
                "  observe_record();\n  return trace;\n}\n"
                + describe_test(str(seed), self.keys, self.width,
                                self.only_keys))
