"""The results that generated switches pick, and how each is observed."""

import struct
from dataclasses import dataclass
from random import Random
from string import ascii_letters
from typing import Callable

from .ir_graph import Block
from .keys import weighted

NUM_STRINGS = 24
NUM_CALLEES = 4

# Functions that measure their argument, which the pass may inline: the linkage
# of each, and what it does before it returns the length.
MEASURERS = [
    ("internal", "call i64 @observe_pointer(ptr %text)"),
    ("weak", "call i64 @observe(i64 %length)"),
    ("linkonce_odr", "call i64 @observe_and_throw_if_odd(i64 %length)"),
    ("internal", """%local = alloca i64
  store i64 %length, ptr %local
  call i64 @observe_pointer(ptr %local)
  %next = getelementptr i8, ptr %text, i64 1
  %rest = call i64 @strlen(ptr %next)
  switch i64 %rest, label %end [ i64 5, label %some i64 9, label %some
                                 i64 700, label %some i64 9000, label %some ]
some:
  call i64 @observe(i64 %rest)
  br label %end
end:"""),
    ("internal", """%copy = alloca i128
  store i128 -1, ptr %copy
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %text, i64 %length, i1 0)
  %low = load i64, ptr %copy
  %middle = getelementptr i8, ptr %copy, i64 8
  %high = load i64, ptr %middle
  call i64 @observe(i64 %low)
  call i64 @observe(i64 %high)""")]

# What every module starts with. No two places that a result can point to
# start with the same four bytes.
PRELUDE = "\n".join([
    "%record = type { i8, i8, i16, i32, i32, i32, i64, i32, i32, i64 }",
    "@external_bytes = external global [44 x i8]",
    '@writable = dso_local global [20 x i8] c"Writable, and mine.\\00"',
    '@preemptible = constant [20 x i8] c"0123456789ABCDEFGHI\\00"',
    f'@text = private constant [64 x i8] c"{(ascii_letters * 2)[:64]}"',
    '@alias = internal alias i8, ptr @string.0',
    *(f'@string.{n} = private unnamed_addr constant [13 x i8] c"'
      + "".join(chr(97 + n) + digit for digit in "012345") + '\\00"'
      for n in range(NUM_STRINGS)),
    *(f"define internal i64 @callee.{n}(i64 %a, i64, i64, ptr) noinline {{\n"
      f"  %b = add i64 %a, {n}\n"
      f"  %c = call i64 @observe(i64 %b)\n  ret i64 %c\n}}"
      for n in range(NUM_CALLEES)),
    *(f"define {linkage} i64 @measure.{n}(ptr %text) {{\n"
      f"  %length = call i64 @strlen(ptr %text)\n  {body}\n"
      "  ret i64 %length\n}" for n, (linkage, body) in enumerate(MEASURERS)),
    "declare i64 @strlen(ptr) nounwind",
    "declare i64 @observe(i64) nounwind",
    "declare i64 @observe_other(i64) nounwind",
    "declare i64 @observe_pointer(ptr) nounwind",
    "declare i64 @observe_and_throw_if_odd(i64)",
    "declare void @observe_and_stop(i64) noreturn",
    "declare ptr @__cxa_begin_catch(ptr)",
    "declare void @__cxa_end_catch()",
    "declare i32 @__gxx_personality_v0(...)", ""])

AGGREGATES = {"{ i32, i8 }": ["i32", "i8"], "{ ptr, i64 }": ["ptr", "i64"],
              "{ float, i1, i16 }": ["float", "i1", "i16"],
              "[2 x i16]": ["i16"] * 2, "<2 x i32>": ["i32"] * 2,
              "<2 x float>": ["float"] * 2}
FLOAT_WIDTHS = {"float": 32, "double": 64, "x86_fp80": 80}


def literal(value: int, width: int) -> str:
    half = 1 << width - 1
    return str((value + half) % (2 * half) - half)


def resize(block: Block, value: str, source: int, target: int,
           extension: str = "zext") -> str:
    if source == target:
        return value
    cast = "trunc" if source > target else extension
    return block.define(f"{cast} i{source} {value} to i{target}")


def displaced(random: Random, target: str, limit: int) -> str:
    flag = "inbounds" if random.random() < 0.95 else ""
    return (f"getelementptr {flag} (i8, ptr {target}, "
            f"i64 {random.randint(0, limit)})")


def random_text(random: Random) -> str:
    return displaced(random, f"@string.{random.randrange(NUM_STRINGS)}", 8)


def random_pointer(random: Random, local_only: bool) -> str:
    target = f"@string.{random.randrange(NUM_STRINGS)}"
    if not local_only and random.random() < 0.3:
        target = random.choice(["null", "null", "@external_bytes", "@alias",
                                "@writable", "@preemptible"])
    if target == "null" or random.random() < 0.7:
        return target
    return displaced(random, target, 8)


def random_constant(random: Random, kind: str) -> str:
    if kind in AGGREGATES:
        fields = ", ".join(f"{part} {random_constant(random, part)}"
                           for part in AGGREGATES[kind])
        return (f"{kind[0]} {fields} {kind[-1]}" if random.random() < 0.9
                else "zeroinitializer")
    if kind == "ptr":
        return random_pointer(random, local_only=True)
    if kind == "x86_fp80":
        return f"0xK4000{random.getrandbits(63) | 1 << 63:X}"
    if kind in FLOAT_WIDTHS:
        number = random.choice([0.0, -0.0, float("inf"), float("nan"),
                                *(random.randint(-999, 999) / 8,) * 8])
        return "0x" + struct.pack(">d", number).hex()
    return literal(random.getrandbits(128), int(kind[1:]))


@dataclass(frozen=True)
class Column:
    """One phi of the block where the cases meet."""

    kind: str
    constant: Callable[[int], str]  # The result for a key.
    is_callee: bool = False

    @property
    def width(self) -> int:
        return int(self.kind[1:]) if self.kind[0] == "i" else 0


def integer_column(random: Random, width: int, key_width: int) -> Column:
    slope, start = (random.getrandbits(random.choice([3, width]))
                    for _ in range(2))
    bits = random.choice([1, 2, 4, 7, 8, 9, 15, 16, 17, 31, 32, 33])
    counter = iter(range(1 << 30))
    rules: list[Callable[[int], int]] = [
        lambda key: random.getrandbits(width),
        lambda key: random.getrandbits(bits),
        lambda key: random.getrandbits(bits) - (1 << bits - 1),
        lambda key: random.getrandbits(bits) + start,
        lambda key: random.choice([start, slope]),
        lambda key: key,
        lambda key: int(literal(key, key_width)),
        lambda key: key * slope + start,
        lambda key: next(counter) * slope + start,
        lambda key: start]
    rule = random.choice(rules)
    # A rule that holds for all keys but a few must not pass for a rule.
    noise = random.choice([0, 0, 0, 0.1])
    return Column(f"i{width}", lambda key: literal(
        rule(key) + (random.random() < noise), width))


def choose_column(random: Random, key_width: int) -> Column:
    kind = weighted(random, {"integer": 12, "ptr": 4, "float": 2,
                             "aggregate": 1.5, "offset": 1, "callee": 0.5})
    if kind == "integer":
        return integer_column(random, random.choice(
            [1, 8, 16, 32, 32, 64, key_width, key_width,
             random.randint(1, 128)]), key_width)
    if kind == "ptr":
        local_only = random.random() < 0.6
        return Column("ptr", lambda key: random_pointer(random, local_only))
    if kind == "offset":
        target = random.choice(["@external_bytes", "@writable"])
        return Column("ptr", lambda key: displaced(random, target, 16))
    if kind == "callee":
        return Column("ptr", lambda key:
                      f"@callee.{random.randrange(NUM_CALLEES)}", True)
    kind = random.choice([*FLOAT_WIDTHS] if kind == "float" else [*AGGREGATES])
    return Column(kind, lambda key: random_constant(random, kind))


def observe(block: Block, kind: str, value: str) -> None:
    if kind in AGGREGATES:
        for number, part in enumerate(AGGREGATES[kind]):
            observe(block, part, block.define(
                f"extractelement {kind} {value}, i32 {number}"
                if kind[0] == "<" else
                f"extractvalue {kind} {value}, {number}"))
    elif kind == "ptr":
        block.define(f"call i64 @observe_pointer(ptr {value})")
    elif kind in FLOAT_WIDTHS:
        bits = f"i{FLOAT_WIDTHS[kind]}"
        observe(block, bits, block.define(f"bitcast {kind} {value} to {bits}"))
    else:
        width = int(kind[1:])
        low = resize(block, value, width, 64)
        block.define(f"call i64 @observe(i64 {low})")
        if width > 64:
            observe(block, "i64", resize(
                block, block.define(f"lshr {kind} {value}, 64"), width, 64))
