"""Case bodies that are alike but for their constants and their promises.

Each step takes an i64 and gives an i64. A flag, alignment, attribute or
metadata appears only where it is true, so that a merged block which keeps one
case's promise for another case trips the runner's checks.
"""

from random import Random
from typing import Callable, Sequence, TypeVar

from .ir_graph import Block
from .ir_values import NUM_CALLEES, literal, random_pointer, random_text, resize

T = TypeVar("T")

# The type, and the offset, of each field of %record.
FIELDS = [("i8", 0), ("i8", 1), ("i16", 2), ("i32", 4), ("i32", 8),
          ("i32", 12), ("i64", 16), ("i32", 24), ("i32", 28), ("i64", 32)]
LOCALS = ["%local.0", "%local.1", "%local.2"]


class Template:
    """Writes one body for each case. Every choice is either made once for all
    of them or made anew each time."""

    def __init__(self, random: Random, condition: str, width: int) -> None:
        self.random = random
        self.condition = condition
        self.width = width
        self.steps = random.choices(STEPS, k=random.choice([1, 1, 2, 2, 3, 5]))
        self.seeds: dict[int, float] = {}
        self.position = 0

    def source(self, chance_to_vary: float) -> Random:
        self.position += 1
        seed = self.seeds.setdefault(self.position, self.random.random())
        return self.random if seed < chance_to_vary else Random(seed)

    def constant(self, choices: Sequence[T]) -> T:
        """Something that a table can supply."""
        return self.source(0.75).choice(choices)

    def shape(self, choices: Sequence[T]) -> T:
        """Something that it cannot."""
        return self.source(0.07).choice(choices)

    def promise(self, text: str, holds: bool) -> str:
        return text if self.source(0.3).random() < 0.7 and holds else ""

    def write(self, block: Block) -> str:
        self.position = 0
        value = "%other"
        for step in self.steps:
            value = step(self, block, value)
        return value


def call(template: Template, block: Block, value: str) -> str:
    argument = template.constant(range(-100, 300))
    promise = template.promise("range(i64 0, 200)", 0 <= argument < 200)
    callee = template.shape(["observe", "observe_other"])
    marker = template.shape(["", "", "tail", "notail"])
    attribute = template.shape([""] * 8 + ["nomerge", "convergent", "cold"])
    result = block.define(f"{marker} call i64 @{callee}"
                          f"(i64 {promise} {argument}) {attribute}")
    return block.define(f"xor i64 {result}, {value}")


def call_with_pointer(template: Template, block: Block, value: str) -> str:
    pointer = random_pointer(template.source(0.9), template.shape([0, 1]) > 0)
    promise = template.promise("nonnull noundef", pointer != "null")
    block.define(f"call i64 @observe_pointer(ptr {promise} {pointer})")
    return value


def call_one_of_many(template: Template, block: Block, value: str) -> str:
    return block.define(
        f"call i64 @callee.{template.shape(range(NUM_CALLEES))}(i64 "
        f"{template.constant(range(1 << 40))}, i64 {value}, i64 0, ptr null)")


def measure(template: Template, block: Block, value: str) -> str:
    does_not_throw = template.shape([0, 1, 3, 4, 4])
    length = block.define(f"call i64 @measure.{does_not_throw}"
                          f"(ptr {random_text(template.source(0.9))})")
    return block.define(f"add i64 {length}, {value}")


def arithmetic(template: Template, block: Block, value: str) -> str:
    small = block.define(
        f"and i8 {block.define(f'trunc i64 {value} to i8')}, 15")
    operation = template.shape(["add", "mul", "shl", "or", "udiv"])
    operand = template.constant(
        {"shl": range(8), "mul": range(32)}.get(operation, range(1, 256)))
    largest = {"add": 15 + operand, "mul": 15 * operand,
               "shl": 15 << operand}.get(operation, 256)
    flags = (template.promise("nuw ", largest < 256)
             + template.promise("nsw ", largest < 128)
             + template.promise("disjoint", operation == "or"
                                and operand % 16 == 0))
    result = block.define(
        f"{operation} {flags} i8 {small}, {literal(operand, 8)}")
    return block.define(f"zext i8 {result} to i64")


def compare(template: Template, block: Block, value: str) -> str:
    test = block.define(
        f"icmp {template.shape(['ult', 'sgt', 'ugt'])} i64 {value}, "
        f"{template.constant(range(-8, 8)) << 60}")
    return block.define(f"select i1 {test}, i64 {template.constant(range(9))}"
                        f", i64 {value}")


def use_condition(template: Template, block: Block, value: str) -> str:
    """A constant in each case, but not in the default."""
    wide = resize(block, template.condition, template.width, 64,
                  template.shape(["zext", "sext"]))
    folded = block.define(f"{template.shape(['lshr', 'mul', 'urem'])} i64 "
                          f"{wide}, {template.constant(range(1, 9))}")
    return block.define(f"call i64 @observe(i64 {folded})")


def scale(template: Template, block: Block, value: str) -> str:
    number = block.define(f"uitofp i64 {value} to double")
    factor = template.constant(["0.0", "-0.0", "1.5", "-2.25", "1024.0"])
    product = block.define(f"fmul {template.promise('nnan', True)} double "
                           f"{number}, {factor}")
    return block.define(f"bitcast double {product} to i64")


def address(template: Template, block: Block) -> tuple[str, int]:
    """A place for an i32 in the runner's memory, and its offset."""
    if template.shape(["field", "offset"]) == "field":
        number = template.constant([3, 4, 5, 7, 8])
        indices, offset = f"i64 0, i32 {number}", FIELDS[number][1]
        kind = "%record"
    else:
        offset = template.constant(range(60))
        kind, indices = "i8", f"i64 {offset - 32}"
    flag = template.promise("inbounds", True)
    start = "%memory" if kind == "%record" else "%middle"
    return block.define(
        f"getelementptr {flag} {kind}, ptr {start}, {indices}"), offset


def alignment(offset: int) -> int:
    return min(offset & -offset or 16, 16)


def store(template: Template, block: Block, value: str) -> str:
    pointer, offset = address(template, block)
    block.emit(f"store {template.shape(['', '', 'volatile'])} i32 "
               f"{template.constant(range(-9, 1 << 20))}, ptr {pointer}, "
               f"align {alignment(offset)}")
    return value


def load(template: Template, block: Block, value: str) -> str:
    pointer, offset = address(template, block)
    loaded = block.define(f"load i32, ptr {pointer}, "
                          f"align {alignment(offset)}")
    return block.define(
        f"add i64 {value}, {block.define(f'zext i32 {loaded} to i64')}")


def load_letter(template: Template, block: Block, value: str) -> str:
    number = template.constant(range(8))
    promise = template.promise(
        f", !range !{{i8 {97 + number}, i8 {99 + number}}}", True)
    letter = block.define(f"load i8, ptr @string.{number}{promise}")
    return block.define(f"zext i8 {letter} to i64")


def use_local(template: Template, block: Block, value: str) -> str:
    local = template.constant(LOCALS)
    block.emit(f"call void @llvm.lifetime.start.p0(i64 8, ptr {local})",
               f"store i64 {template.constant(range(1 << 20))}, ptr {local}")
    block.define(f"call i64 @observe_pointer(ptr {local})")
    block.emit(f"call void @llvm.lifetime.end.p0(i64 8, ptr {local})")
    return value


def allocate(template: Template, block: Block, value: str) -> str:
    count = template.constant([1, 2, 9])
    local = block.define(f"alloca i32, i32 {count}")
    last = block.define(f"getelementptr i32, ptr {local}, i64 {count - 1}")
    block.emit(f"store i32 {template.constant(range(99))}, ptr {last}")
    block.define(f"call i64 @observe_pointer(ptr {last})")
    return value


def copy_bytes(template: Template, block: Block, value: str) -> str:
    """Up to the very end of the source, so that no excess goes unseen."""
    length = template.constant(template.shape(
        [range(4, 16), range(16, 65), range(65)]))
    operation = template.shape(["memcpy"] * 4 + ["memmove", "memcpy.inline"])
    block.emit(f"call void @llvm.{operation}.p0.p0.i64(ptr align 64 %memory, "
               f"ptr getelementptr inbounds (i8, ptr @text, i64 {64 - length})"
               f", i64 {length}, i1 {template.shape([0, 0, 0, 1])})")
    return value


def immediate_argument(template: Template, block: Block, value: str) -> str:
    number = block.define(f"uitofp i64 {value} to double")
    test = block.define(f"call i1 @llvm.is.fpclass.f64(double {number}, "
                        f"i32 {template.constant([3, 256, 264, 512])})")
    return block.define(f"sext i1 {test} to i64")


def assembly(template: Template, block: Block, value: str) -> str:
    block.emit('call void asm sideeffect "/* $0 */", "i"'
               f"(i32 {template.constant(range(99))})")
    return value


STEPS: list[Callable[[Template, Block, str], str]] = [
    *[call, call_with_pointer, arithmetic, store] * 3, *[compare, load] * 2,
    *[use_condition, use_local, copy_bytes, measure] * 2, call_one_of_many,
    scale, load_letter, allocate, immediate_argument, assembly]
