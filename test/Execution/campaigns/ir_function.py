"""Generates one test function in LLVM IR, for the runner, from a seed."""

from random import Random
from typing import Callable, Optional

from .ir_graph import Block, Graph
from .ir_similar import LOCALS, Template
from .ir_values import (Column, choose_column, integer_column, literal,
                        observe, resize)
from .keys import choose_labels, group_labels, weighted

# How often each shape has each kind of destination, and each kind of default.
# The kinds are methods of Function.
VALUE_DEFAULTS = {"constant": 5, "direct": 5, "code": 3, "variable": 3,
                  "unreachable": 2, "stop": 1, "undefined": 1, "nested": 3,
                  "shared": 1, "returning": 1}
CODE_DEFAULTS = {**VALUE_DEFAULTS, "code": 8, "similar": 2, "shared": 3}
SHAPES: dict[str, tuple[dict[str, float], dict[str, int]]] = {
    "value": ({"constant": 12, "direct": 1}, VALUE_DEFAULTS),
    "odd value": ({"constant": 12, "direct": 1, "variable": 1, "undefined": 1,
                   "chained": 1, "shared": 1}, VALUE_DEFAULTS),
    "echo": ({"variable": 6, "constant": 1}, VALUE_DEFAULTS),
    "return": ({"returning": 1}, {**VALUE_DEFAULTS, "returning": 20}),
    "membership": ({"constant": 2, "direct": 1, "code": 3}, CODE_DEFAULTS),
    "mixed": ({"constant": 20, "direct": 1, "code": 2, "falling": 1,
               "stop": 0.3, "throwing": 0.5, "looping": 0.5}, CODE_DEFAULTS),
    "dispatch": ({"code": 8, "falling": 3, "constant": 1, "direct": 1,
                  "returning": 1, "stop": 0.3, "throwing": 1, "looping": 0.5,
                  "nested": 0.2, "tail_calling": 0.3}, CODE_DEFAULTS),
    "similar": ({"similar": 1}, CODE_DEFAULTS),
    "odd similar": ({"similar": 10, "constant": 1, "code": 1, "falling": 1,
                     "shared": 0.5}, CODE_DEFAULTS),
    "invoke": ({"throwing": 1}, CODE_DEFAULTS),
    "musttail": ({"tail_calling": 1}, CODE_DEFAULTS)}
SHAPE_WEIGHTS: dict[str, float] = {
    "value": 25, "odd value": 10, "echo": 2, "return": 3, "membership": 12,
    "mixed": 12, "dispatch": 12, "similar": 14, "odd similar": 6, "invoke": 3,
    "musttail": 1}

Edge = tuple[Block, list[str]]  # A successor, and the values for its phis.


class Function:
    def __init__(self, seed: int, features: list[str]) -> None:
        random = self.random = Random(seed)
        self.seed = seed
        self.width = weighted(random, {
            32: 40, 64: 18, 8: 12, 16: 3, 128: 2, random.randint(1, 7): 5,
            random.randint(9, 15): 5, random.randint(17, 63): 12,
            random.randint(65, 127): 3})
        self.kind = f"i{self.width}"
        self.shape = weighted(random, SHAPE_WEIGHTS)
        self.labels = choose_labels(random, self.width, 256)
        self.keys = [key for label in self.labels for key in label]
        self.attributes = [
            weighted(random, {"": 16, "optsize": 2, "optsize minsize": 2,
                              "noimplicitfloat": 1}),
            f'"target-features"="{random.choice(features)}"']
        self.columns = [choose_column(random, self.width) for _ in range(
            weighted(random, {0: 1, 1: 14, 2: 4, 4: 1}))]
        self.template = Template(random)
        self.returned = integer_column(random, 64, self.width)
        # A second phi says whether the others may be looked at.
        self.may_be_undefined = random.random() < 0.3
        self.allowed: Optional[list[int]] = None
        self.graph = Graph()
        self.landing_pad: Optional[Block] = None
        self.write()

    def write(self) -> None:
        random, graph = self.random, self.graph
        entry = graph.add("entry")
        entry.emit(*(f"{local} = alloca i64" for local in LOCALS),
                   "%middle = getelementptr i8, ptr %memory, i64 32")
        start = self.condition(entry)
        # In a loop, the switch's own block is a successor with phis.
        self.header = graph.add("header", self.kind)
        entry.jump(self.header, [start])
        self.value = self.header.phi(0)
        # Likewise, copies of one switch follow each other, as after inlining.
        copies = weighted(random, {1: 19, 2: 1})
        state, block = random.getstate(), self.header
        for copy in range(copies):
            random.setstate(state)
            self.is_first_copy = copy == 0
            self.join = graph.add("join", *self.phi_types())
            self.open_blocks: list[Block] = []
            self.landing_pad = None
            self.switch(block, self.labels, depth=0)
            if not self.join.edges:
                return
            block = self.finish()
        block.emit("ret i64 0")

    def condition(self, entry: Block) -> str:
        """Sometimes one whose known bits rule some of the cases out."""
        whole = "%low"
        if self.width > 64:
            high = entry.define(
                f"shl i128 {resize(entry, '%high', 64, 128)}, 64")
            whole = entry.define(
                f"or i128 {high}, {resize(entry, '%low', 64, 128)}")
        value = resize(entry, whole, 128 if self.width > 64 else 64,
                       self.width)
        self.is_masked = self.random.random() < 0.1
        if not self.is_masked:
            return value
        bits = self.random.randint(1, self.width)
        return resize(entry, resize(entry, value, self.width, bits), bits,
                      self.width, self.random.choice(["zext", "sext"]))

    def phi_types(self) -> list[str]:
        return ([column.kind for column in self.columns]
                + ["i64"] * ("similar" in self.shape)
                + ["i1"] * self.may_be_undefined)

    def results(self, key: int, computed: str = "0") -> list[str]:
        return ([column.constant(key) for column in self.columns]
                + [computed] * ("similar" in self.shape)
                + ["true"] * self.may_be_undefined)

    def finish(self) -> Block:
        """Observes the results; returns the block that comes next."""
        block, after = self.join, self.graph.add("after")
        if self.may_be_undefined:
            block = self.graph.add("defined")
            self.join.emit(f"br i1 {self.join.phi(len(self.phi_types()) - 1)},"
                           f" label %{block.name}, label %{after.name}")
        for number, kind in enumerate(self.phi_types()):
            if self.columns[number:] and self.columns[number].is_callee:
                block.define(f"call i64 {self.join.phi(number)}"
                             "(i64 0, i64 0, i64 0, ptr null)")
            else:
                observe(block, kind, self.join.phi(number))
        block.jump(after, [])
        return after

    def switch(self, block: Block, labels: list[list[int]],
               depth: int) -> None:
        random = self.random
        arms, defaults = SHAPES[self.shape]
        count = (random.randint(1, 2) if self.shape == "membership" else
                 random.choice([len(labels), len(labels), random.randint(
                     1, len(labels))]))
        cases = []
        for group in group_labels(random, labels, count):
            edge = self.destination(weighted(random, arms), group[0][0], depth)
            cases += [f"{self.kind} {literal(key, self.width)}, "
                      + block.edge_to(*edge)
                      for label in group for key in label]
        random.shuffle(cases)
        default = weighted(random, {**defaults})
        if default == "unreachable" and depth == 0 and not self.is_masked:
            self.allowed = [key for label in labels for key in label]
            target = self.graph.add("unreachable")
            target.emit("unreachable")
            edge = target, []
        else:
            edge = self.destination(default, -1, depth)
        block.emit(f"switch {self.kind} {self.value}, {block.edge_to(*edge)} [",
                   *cases, "]" + self.metadata(len(cases) + 1))

    def metadata(self, successors: int) -> str:
        random = self.random
        if random.random() < 0.75:
            return random.choice([""] * 9 + [", !unpredictable !{}"])
        limit = random.choice([1, 2, 100, 1 << 32])
        weights = [random.randrange(limit) for _ in range(successors)]
        weights[random.randrange(successors)] = random.choice([1, 2**32 - 1])
        marker = random.choice(["", "", '!"expected", '])
        return (f', !prof !{{!"branch_weights", {marker}'
                + ", ".join(f"i32 {literal(weight, 32)}" for weight in weights)
                + "}")

    def destination(self, kind: str, key: int, depth: int) -> Edge:
        """The key is -1 for a default."""
        if kind == "direct":
            return self.join, self.results(key)
        if kind == "shared" and self.open_blocks:
            block = self.random.choice(self.open_blocks)
            return block, ["7"] * len(block.phi_types)
        if kind == "looping" and self.is_first_copy and depth == 0:
            # Only the first label never loops, so the loop ends there.
            if key != self.labels[0][0]:
                return self.header, [literal(self.labels[0][0], self.width)]
        if kind == "falling":
            block = self.graph.add("falling", "i64")
            self.falling(block, key)
            self.open_blocks.append(block)
            return block, [str(key % 1000)]
        block = self.graph.add(kind.replace("_", "."))
        if kind == "nested" and depth < 2:
            self.nested(block, depth)
        else:
            ARMS.get(kind, Function.constant)(self, block, key)
            self.open_blocks.append(block)
        return block, []

    def nested(self, block: Block, depth: int) -> None:
        """The same value again; some of its cases cannot be reached."""
        fresh = choose_labels(self.random, self.width, 64)
        repeated = self.random.choice(self.keys)
        if not any(repeated in label for label in fresh):
            fresh.append([repeated])
        self.keys += [key for label in fresh for key in label]
        if self.random.random() < 0.2:
            observe(block, "i64", "%other")
        self.switch(block, fresh, depth + 1)

    def constant(self, block: Block, key: int) -> None:
        block.jump(self.join, self.results(key))

    def chained(self, block: Block, key: int) -> None:
        """Reaches the join through another phi."""
        middle = self.graph.add("middle", *self.phi_types())
        block.jump(middle, self.results(key))
        middle.jump(self.join, [*map(middle.phi, range(len(middle.phi_types)))])

    def undefined(self, block: Block, key: int) -> None:
        values = self.results(key)
        if self.may_be_undefined:
            values = [self.random.choice(["undef", "poison"])
                      for _ in values[:-1]] + ["false"]
        block.jump(self.join, values)

    def variable(self, block: Block, key: int) -> None:
        """Results that are the condition, come from it, or are unknown."""
        def choose(column: Column, constant: str) -> str:
            way = self.random.choice(["condition", "condition", "other"])
            if column.kind == "ptr" and not column.is_callee:
                return "%middle"
            if not column.width:
                return constant
            if way == "other":
                return resize(block, "%other", 64, column.width)
            value = resize(block, self.value, self.width, column.width,
                           self.random.choice(["zext", "sext"]))
            if self.random.random() < 0.7:
                return value
            return block.define(f"add {column.kind} {value}, {constant}")

        values = self.results(key)
        block.jump(self.join, [*map(choose, self.columns, values),
                               *values[len(self.columns):]])

    def code(self, block: Block, key: int) -> None:
        Template(self.random).write(block)
        observe(block, "i64", str(len(self.graph.blocks)))
        self.random.choice([self.constant, self.variable])(block, key)

    def similar(self, block: Block, key: int) -> None:
        block.jump(self.join, self.results(key, self.template.write(block)))

    def falling(self, block: Block, key: int) -> None:
        observe(block, "i64", block.phi(0))
        if not self.open_blocks:
            return self.constant(block, key)
        target = self.open_blocks[-1]
        block.jump(target, ["%other"] * len(target.phi_types))

    def returning(self, block: Block, key: int) -> None:
        block.emit(f"ret i64 {self.returned.constant(key)}")

    def stop(self, block: Block, key: int) -> None:
        block.emit(f"call void @observe_and_stop(i64 {key % 1000})",
                   "unreachable")

    def tail_calling(self, block: Block, key: int) -> None:
        block.emit("ret i64 " + block.define(
            f"musttail call i64 @callee.0(i64 {key % 1000}, i64 %high, "
            "i64 %other, ptr %memory)"))

    def throwing(self, block: Block, key: int) -> None:
        if not self.landing_pad or self.random.random() < 0.05:
            pad = self.landing_pad = self.graph.add("pad", "i64")
            caught = pad.define("landingpad { ptr, i32 } catch ptr null")
            thrown = pad.define(f"extractvalue {{ ptr, i32 }} {caught}, 0")
            pad.define(f"call ptr @__cxa_begin_catch(ptr {thrown})")
            pad.emit("call void @__cxa_end_catch()")
            observe(pad, "i64", pad.phi(0))
            self.constant(pad, key)
        normal = block.edge_to(self.join, self.results(key))
        unwind = block.edge_to(self.landing_pad, [str(key % 7)])
        argument = self.random.getrandbits(12) * 2 + (key % 4 == 1)
        block.define(f"invoke i64 @observe_and_throw_if_odd(i64 {argument}) "
                     f"to {normal} unwind {unwind}")

    def text(self) -> str:
        keys = " ".join(f"{key:x}" for key in self.allowed or self.keys)
        only_keys = '"only-keys"' if self.allowed else ""
        return (f"define i64 @test.{self.seed}(i64 %low, i64 %high, "
                f"i64 %other, ptr %memory) {' '.join(self.attributes)}\n"
                f'    "width"="{self.width}" "keys"="{keys}" {only_keys}\n'
                "    personality ptr @__gxx_personality_v0 {\n"
                f"{self.graph.text()}\n}}\n")


ARMS: dict[str, Callable[[Function, Block, int], None]] = {
    arm.__name__: arm for arm in [
        Function.chained, Function.undefined, Function.variable, Function.code,
        Function.similar, Function.returning, Function.stop,
        Function.tail_calling, Function.throwing]}
