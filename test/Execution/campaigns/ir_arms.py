"""The kinds of destination that a generated switch has."""

from random import Random
from typing import Callable, Optional

from .ir_graph import Block, Graph
from .ir_similar import Template
from .ir_values import (Column, choose_column, integer_column, observe,
                        random_text, resize)
from .keys import weighted


class Arms:
    """A method that takes a block and a key fills that block for the key."""

    def __init__(self, random: Random, width: int,
                 passes_computed: bool) -> None:
        self.random = random
        self.width = width
        self.kind = f"i{width}"
        self.passes_computed = passes_computed
        # Then a last phi says whether the others may be looked at.
        self.may_be_undefined = random.random() < 0.3
        self.columns = [choose_column(random, width) for _ in range(
            weighted(random, {0: 1, 1: 14, 2: 4, 4: 1}))]
        self.returned = integer_column(random, 64, width)
        self.measures = random.random() < 0.4
        self.graph = Graph()
        self.entry = self.graph.add("entry")
        # The condition is a phi, so that a case can loop back to its switch.
        self.header = self.graph.add("header", self.kind)
        self.value = self.header.phi(0)
        self.template = Template(random, self.value, width)

    def start_switch(self) -> None:
        self.join = self.graph.add("join", *self.phi_types())
        self.open_blocks: list[Block] = []
        self.landing_pad: Optional[Block] = None
        self.detour: Optional[Block] = None

    def phi_types(self) -> list[str]:
        return ([column.kind for column in self.columns]
                + ["i64"] * self.passes_computed
                + ["i1"] * self.may_be_undefined)

    def results(self, key: int, computed: str = "0") -> list[str]:
        return ([column.constant(key) for column in self.columns]
                + [computed] * self.passes_computed
                + ["true"] * self.may_be_undefined)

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
        Template(self.random, self.value, self.width).write(block)
        observe(block, "i64", str(len(self.graph.blocks)))
        self.random.choice([self.constant, self.variable])(block, key)

    def similar(self, block: Block, key: int) -> None:
        block.jump(self.join, self.results(key, self.template.write(block)))

    def branching(self, block: Block, key: int) -> None:
        if not self.detour:
            self.detour = self.graph.add("detour", "i64")
            observe(self.detour, "i64", self.detour.phi(0))
            self.constant(self.detour, key)
        value = self.template.write(block)
        test = block.define(f"icmp ult i64 {value}, {key % 7 << 60}")
        block.emit(f"br i1 {test}, "
                   f"{block.edge_to(self.join, self.results(key, value))}, "
                   f"{block.edge_to(self.detour, [str(key % 1000)])}")

    def leaving(self, block: Block, key: int) -> None:
        block.emit(f"ret i64 {self.template.write(block)}")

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
        call = (f"@measure.2(ptr {random_text(self.random)})" if self.measures
                else f"@observe_and_throw_if_odd(i64 {argument})")
        block.define(f"invoke i64 {call} to {normal} unwind {unwind}")


ARMS: dict[str, Callable[[Arms, Block, int], None]] = {
    arm.__name__: arm for arm in [
        Arms.branching, Arms.chained, Arms.code, Arms.leaving, Arms.returning,
        Arms.similar, Arms.stop, Arms.tail_calling, Arms.throwing,
        Arms.undefined, Arms.variable]}
