"""A whole C or C++ function around one or two searches."""

from functools import partial
from typing import Callable, Sequence

from ..keys import weighted
from . import chains, loops
from .inputs import Generated, choose_count, quote
from .integer_key import IntegerKey, IntervalKey, MaskKey
from .key import Key, Value
from .scope import Scope
from .string_key import StringKey
from .tables import Table

CHAINS = {"ifs": 7, "expression": 2, "states": 5, "tangle": 5, "part": 2,
          "special": 2}
TABLES = {"linear": 6, "bisection": 5, "bare": 4}
# How often each kind of function has each shape, and a string as its key.
KINDS: dict[str, tuple[dict[str, float], float]] = {
    "strings": ({**CHAINS, **TABLES}, 1),
    "integers": ({**CHAINS, "ifs": 3, "states": 1, "tangle": 2, "part": 1,
                  "special": 5, **TABLES, "linear": 10, "bisection": 10}, 0),
    "scans": ({"scan": 12, "stale scan": 6, "indirect": 5,
               "indirect bisection": 2}, 0.5)}

STRING_SWITCH = ("#define LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING 1\n"
                 '#include "llvm/ADT/StringSwitch.h"\n')


def searcher(key: Key[Value], shape: str) -> Callable[[], str]:
    """Each call writes another search of the same keys, or the same table."""
    chain: dict[str, Callable[[], str]] = {
        "ifs": partial(chains.if_chain, key, key.values),
        "expression": partial(chains.expression, key, key.values),
        "states": partial(chains.under_states, key, key.values),
        "tangle": partial(chains.tangle, key, key.values),
        "part": partial(chains.under_part_of_key, key),
        "special": key.special, "bare": partial(loops.look_up_bare, key)}
    if shape in chain:
        return chain[shape]
    is_bisection = "bisection" in shape
    indirection = {"linear": 0.05, "bisection": 0.05, "scan": 0.3,
                   "stale scan": 0.15}
    table = Table(key, key.scope.chance(0.85 if is_bisection else 0.15),
                  indirection.get(shape, 0.8))
    scans = {"scan": loops.scan, "stale scan": loops.stale_scan}
    if shape in scans:
        return partial(scans[shape], table)
    return partial(loops.look_up, table, is_bisection)


def body(key: Key[Value], shape: str) -> str:
    scope = key.scope
    search = searcher(key, shape)
    text = f"{{\n{search()}\n}}\n"
    # Two searches that are nearly the same must not be taken for copies.
    if scope.chance(0.2):
        if scope.chance(0.6):
            key.choose_compares()
        if scope.chance(0.3):
            search = partial(chains.if_chain, key, key.values[:5])
        text = scope.pick("{0}{1}", "{1}{0}", "if (flags & 4) {0} else {1}",
                          "{0}if (r == 77) {1}"
                          ).format(text, f"{{\n{search()}\n}}\n")
    if scope.chance(0.2):
        text = f"if ({scope.condition()}) {text}"
    if scope.is_odd():
        text = f"if ({scope.condition()}) return q;\n{text}"
    if scope.is_odd():
        text += f"if ({scope.condition()}) {{ {scope.effect()} }}\n"
    if scope.chance(0.12):
        text = (f"for (unsigned k = flags & 3; k < 4; ++k) {{\n{text}"
                f"{scope.effect()}\n}}\n")
    if scope.throws:
        text = (f"try {{\nNoisy noisy;\n{text}}} "
                "catch (int thrown) { q += thrown; }\n")
    return f"{key.setup}\n{text}"


def generate(kinds: Sequence[str], is_cxx: bool, seed: int) -> Generated:
    scope = Scope(seed, is_cxx)
    random = scope.random
    kind = random.choice(kinds)
    shapes, share_of_strings = KINDS[kind]
    shape = weighted(random, {name: weight for name, weight in shapes.items()
                              if is_cxx or name != "bare"})
    is_table = shape not in CHAINS
    count = choose_count(random, is_table)
    if shape == "stale scan":
        count = random.randint(31, 45)  # The loop must not be unrolled.
    if scope.chance(share_of_strings):
        name, text = "string", body(StringKey(scope, count, is_table), shape)
    else:
        name = weighted(random, {"integer": 8, "tuple": 4, "interval": 5,
                                 "mask": 12 if kind == "scans" else 1})
        arity = random.choice([2, 2, 3]) if name == "tuple" else 1
        make = {"interval": IntervalKey, "mask": MaskKey}.get(name, IntegerKey)
        text = body(make(scope, count, arity), shape)
    return Generated("\n".join([
        *scope.globals,
        f"uint64_t f{seed}(char *s, size_t n, uint64_t a, uint64_t b, "
        "uint64_t c, unsigned flags) {",
        f"uint64_t r = 77, q = flags + 5;\n{{\n{text}}}",
        "done: return r * 1000 + q;\n}\n"]), scope.inputs,
        f"{name}, {shape}", scope.literal)


def file_of(functions: list[Generated]) -> str:
    text = "\n".join(function.text for function in functions)
    rows = "".join(
        f"{{f{function.inputs.seed}, {quote(function.inputs.encode())}, "
        f"{function.literal}}},\n" for function in functions)
    return (f'#include "prelude.h"\n{STRING_SWITCH * ("llvm::" in text)}\n'
            f"{text}\nconst struct search searches[] = {{\n{rows}{{0}}}};\n")
