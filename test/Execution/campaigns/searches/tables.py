"""Tables of rows, and the ways in which code comes by one."""

from typing import Generic

from ..keys import weighted
from .inputs import Trait
from .key import Key, Value


class Table(Generic[Value]):
    """Within `around`, `rows` points at `count` rows and then a sentinel. A
    row has the key's fields, a `value`, and a `level` for run-time tests."""

    def __init__(self, key: Key[Value], is_sorted: bool,
                 indirection: float) -> None:
        self.key = key
        self.scope = scope = key.scope
        self.is_sorted = is_sorted
        self.row = f"struct {scope.name('row')}"
        self.value_first = scope.chance(0.3)
        value = scope.pick("int", "uint8_t", "int16_t", "uint64_t") + " value;"
        fields = self.arrange(value, key.fields)
        scope.globals.append(f"{self.row} {{ {fields} uint8_t level; }};")
        self.pointer = f"const {self.row} *"
        self.size = len(key.values)
        self.count = str(self.size)
        self.setup = ""
        self.is_writable = scope.chance(indirection / 2)
        self.name = self.rows = self.define(key.values)
        if self.is_writable:
            self.setup = self.pass_around()
        if scope.chance(indirection):
            self.setup += self.reach_indirectly()
            self.rows, self.count = "rows", "count"

    def around(self, search: str) -> str:
        return f"{self.setup}{{\n{search}\n}}"

    def arrange(self, value: str, key: str) -> str:
        return f"{value} {key}" if self.value_first else f"{key} {value}"

    def define(self, values: list[Value]) -> str:
        scope, key = self.scope, self.key
        if self.is_sorted:
            values = key.in_order(values)
        limit = scope.random.choice([2, 5, 120])
        rows = "".join(
            "{%s %d},\n" % (self.arrange(f"{scope.random.randrange(limit)},",
                                         f"{cells},"),
                            scope.random.choice([1, 1, 2, 3, 5]))
            for cells in [*map(key.cells, values), key.sentinel])
        name = scope.name("table")
        kind = "static" if self.is_writable else scope.pick(
            *["static const"] * 5, "extern const")
        scope.globals.append(f"{kind} {self.row} {name}[] = {{\n{rows}}};")
        return name

    def pass_around(self) -> str:
        """Takes an alias of a table with no `const`, and may write by it."""
        scope, row, name = self.scope, self.row, self.name
        holder = scope.name("holder")
        route = scope.random.randrange(8)
        setup, alias = "", name
        if route == 0:
            scope.globals.append(f"static {row} *{holder};")
            keep = scope.helper("void", f"{row} *p", f"{holder} = p;")
            setup, alias = f"{keep}({name}); note(0); ", holder
        elif route == 1:
            scope.globals.append(
                f"static struct {{ int tag; {row} *p; }} "
                f"{holder}[] = {{{{1, {name}}}, {{2, {name}}}}};")
            alias = f"{holder}[flags & 1].p"
        elif route == 2:
            alias = scope.helper(f"{row} *", "void", f"return {name};") + "()"
        elif route == 3:
            alias = f"(flags & 4 ? {self.define(self.key.values)} : {name})"
        elif route == 4:
            alias = f"({row} *)((uintptr_t){name} + (flags >> 8))"
        elif route == 5:
            alias = f"({row} *)launder({name})"
        elif route == 6:
            give = scope.helper("void", f"{row} **out", f"*out = {name};")
            setup, alias = f"{row} *given; {give}(&given); ", "given"
        first, second = (scope.random.randrange(self.size) for _ in range(2))
        use = f"note(p[{first}].value);"
        if scope.chance(0.5):
            scope.need(Trait.KEEPS_STATE)
            use = scope.pick(
                f"p[{first}].value ^= 1;",
                f"{row} t = p[{first}]; p[{first}] = p[{second}]; "
                f"p[{second}] = t;",
                f"swap_bytes(p + {first}, p + {second}, sizeof *p);",
                f"__atomic_fetch_xor(&p[{first}].value, 1, __ATOMIC_RELAXED);")
        visit = scope.helper("void", f"{row} *p", use)
        return f"{setup}if (flags & 2) {visit}({alias});\n"

    def reach_indirectly(self) -> str:
        scope, pointer = self.scope, self.pointer
        name, size = self.name, self.size
        values = scope.random.sample(self.key.values,
                                     scope.random.randint(size // 2 + 1, size))
        other = self.define(values)
        sizes = f"flags & 1 ? {len(values)} : {size}"
        picked = f"flags & 1 ? {other} : {name}"
        holder = scope.name("holder")
        way = weighted(scope.random, {
            "flag": 3, "nested": 2, "each": 2, "accessor": 1, "variable": 2,
            "opaque": 1, "copy": 2, "part": 2})
        before = ""
        if way in ("nested", "each"):
            scope.globals.append(
                f"static const struct {{ {pointer}rows; int count; }} {holder}"
                f"[] = {{{{{name}, {size}}}, {{{other}, {len(values)}}}}};")
            if way == "each":
                return (f"{pointer}rows; size_t count;\n"
                        f"for (int set = 0; set < 2 && (rows = {holder}[set]."
                        f"rows, count = {holder}[set].count); ++set)\n")
            picked, sizes = (f"{holder}[flags & 1].{part}"
                             for part in ("rows", "count"))
        elif way == "accessor":
            picked = scope.helper(
                pointer, "unsigned flags",
                f"if (flags == 6) note(6); return {picked};") + "(flags)"
        elif way == "variable":
            scope.globals.append(
                f"{scope.pick('static', '')} {pointer}{holder} = {name};")
            before, picked = f"{holder} = {picked}; note(4);\n", holder
        elif way == "opaque":
            picked = f"({pointer})launder({picked})"
        elif way == "copy":
            before = (f"{self.row} copied[{size + 1}]; "
                      f"memcpy(copied, {name}, sizeof copied); "
                      f"copied[{size // 2}] = {other}[0];\n")
            picked = f"({pointer})launder(flags & 1 ? copied : {name})"
            sizes = str(size)
        elif way == "part":
            picked = scope.pick(name, f"{name} + (flags & 1)")
            sizes = scope.pick(f"{size} - (flags & 1)", f"flags * {size} / 8")
        return f"{before}{pointer}rows = {picked}; size_t count = {sizes};\n"
