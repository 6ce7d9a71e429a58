"""Generates one test function in LLVM IR, for the runner, from a seed."""

from random import Random
from typing import Optional

from .ir_arms import ARMS, Arms
from .ir_graph import Block
from .ir_similar import LOCALS
from .ir_values import literal, observe, resize
from .keys import choose_labels, group_labels, weighted

# How often each shape has each kind of destination, and each kind of default.
# Most kinds are methods of Arms.
VALUE_DEFAULTS = {"constant": 5, "direct": 5, "code": 3, "variable": 3,
                  "unreachable": 2, "stop": 1, "undefined": 1, "nested": 3,
                  "comparing": 3, "shared": 1, "returning": 1}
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
    "similar tests": ({"branching": 1}, {**CODE_DEFAULTS, "branching": 5}),
    "similar exits": ({"leaving": 1}, {**CODE_DEFAULTS, "leaving": 5}),
    "invoke": ({"throwing": 1}, CODE_DEFAULTS),
    "musttail": ({"tail_calling": 1}, CODE_DEFAULTS)}
SHAPE_WEIGHTS: dict[str, float] = {
    "value": 25, "odd value": 10, "echo": 2, "return": 3, "membership": 12,
    "mixed": 12, "dispatch": 12, "similar": 14, "odd similar": 6, "invoke": 3,
    "similar tests": 3, "similar exits": 2, "musttail": 1}

Edge = tuple[Block, list[str]]  # A successor, and the values for its phis.


class Function(Arms):
    def __init__(self, seed: int, features: list[str]) -> None:
        random = Random(seed)
        self.seed = seed
        self.shape = weighted(random, SHAPE_WEIGHTS)
        width = weighted(random, {
            32: 40, 64: 18, 8: 12, 16: 3, 128: 2, random.randint(1, 7): 5,
            random.randint(9, 15): 5, random.randint(17, 63): 12,
            random.randint(65, 127): 3})
        super().__init__(random, width, "similar" in self.shape)
        self.labels = choose_labels(random, width, 256)
        self.keys = [key for label in self.labels for key in label]
        self.attributes = [
            weighted(random, {"": 16, "optsize": 2, "optsize minsize": 2,
                              "noimplicitfloat": 1}),
            f'"target-features"="{random.choice(features)}"']
        self.allowed: Optional[list[int]] = None
        self.write()

    def write(self) -> None:
        random, entry = self.random, self.entry
        entry.emit(*(f"{local} = alloca i64" for local in LOCALS),
                   "%middle = getelementptr i8, ptr %memory, i64 32")
        entry.jump(self.header, [self.condition(entry)])
        # Copies of one switch may follow each other, as after inlining.
        copies = weighted(random, {1: 19, 2: 1})
        state, block = random.getstate(), self.header
        for _ in range(copies):
            random.setstate(state)
            self.start_switch()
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
        if kind == "looping" and not self.header.lines and depth == 0:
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
        elif kind == "comparing":
            self.comparing(block, depth)
        else:
            ARMS.get(kind, Arms.constant)(self, block, key)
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

    def comparing(self, block: Block, depth: int) -> None:
        """Tests the same value against a key or a range, either way round."""
        random = self.random
        first = random.choice([0, random.getrandbits(self.width),
                               random.choice(self.keys) - random.randrange(3)])
        length = random.choice([1, 2, 5, 64, 65, 1000])
        self.keys += [(first + step) % 2**self.width
                      for step in (0, length - 1, length)]
        subject, bound = self.value, first
        predicate = random.choice(["eq", "ne", "ult", "ugt", "slt", "sge"])
        if predicate[0] == "u":
            bound = length
            if first:
                subject = block.define(f"add {self.kind} {subject}, "
                                       f"{literal(-first, self.width)}")
        test = block.define(f"icmp {predicate} {self.kind} {subject}, "
                            f"{literal(bound, self.width)}")
        arms, defaults = SHAPES[self.shape]
        kinds = [weighted(random, arms), weighted(random, {**defaults})]
        ways = [block.edge_to(*self.destination(kind, first, depth + 1))
                for kind in random.sample(kinds, 2)]
        block.emit(f"br i1 {test}, {', '.join(ways)}")

    def text(self) -> str:
        keys = " ".join(f"{key:x}" for key in self.allowed or self.keys)
        only_keys = '"only-keys"' if self.allowed else ""
        return (f"define i64 @test.{self.seed}(i64 %low, i64 %high, "
                f"i64 %other, ptr %memory) {' '.join(self.attributes)}\n"
                f'    "width"="{self.width}" "keys"="{keys}" {only_keys}\n'
                "    personality ptr @__gxx_personality_v0 {\n"
                f"{self.graph.text()}\n}}\n")
