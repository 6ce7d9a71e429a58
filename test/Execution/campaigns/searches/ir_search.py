"""Searches as IR, in forms that no front end and optimizer would agree on:
any acyclic graph of tests, and loops with no preheader and two ways in."""

from random import Random

from ..keys import weighted
from .inputs import (Generated, Inputs, Trait, choose_count, choose_numbers,
                     choose_words)

READS = "nofree nounwind willreturn memory(argmem: read)"
PRELUDE = f"""\
declare i32 @strcmp(ptr, ptr) {READS}
declare i32 @strncmp(ptr, ptr, i64) {READS}
declare i32 @memcmp(ptr, ptr, i64) {READS}
declare i32 @bcmp(ptr, ptr, i64) {READS}
declare i64 @strlen(ptr) {READS}
declare i32 @strcasecmp(ptr, ptr) nofree nounwind willreturn memory(read)
declare i32 @strncasecmp(ptr, ptr, i64) nofree nounwind willreturn memory(read)
declare void @note(i64) nounwind
@stored = external global i64
!llvm.module.flags = !{{!0}}
!0 = !{{i32 8, !"PIC Level", i32 2}}
"""
ORDERINGS = ["ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"]


def array(data: bytes) -> str:
    text = "\\" + data.hex("\\") if data else ""
    return f'[{len(data) + 1} x i8] c"{text}\\00"'


class Function:
    """Each test is a node, whose edges lead to later nodes or to exits. One
    value, `state`, is carried through them all by phis."""

    def __init__(self, seed: int) -> None:
        self.random = random = Random(seed)
        self.inputs = Inputs(seed)
        self.globals: list[str] = []
        self.code: list[str] = []
        self.edges: dict[str, list[tuple[str, str]]] = {}
        self.block, self.state, self.names = "entry", "77", 0
        self.untidiness = random.choice([0, 0.05, 0.15, 0.4])
        self.has_table = random.random() < 0.35
        count = choose_count(random, self.has_table)
        self.width = random.choice([5, 8, 16, 24, 32, 32, 33, 64])
        self.numbers = choose_numbers(random, self.width, count)
        self.words = choose_words(random, count)
        self.is_string = random.random() < 0.7
        if self.is_string:
            self.inputs.words = self.words
            self.inputs.traits |= Trait.TERMINATED
            self.width = random.choice([32, 64])
            self.numbers = [len(word) + random.choice([0, 0, 1, 2])
                            for word in self.words[:4]]
        self.inputs.points = [(number,) for number in self.numbers]
        self.routines = [weighted(random, {
            "strcmp": 4, "strncmp": 2, "strcasecmp": 2, "strncasecmp": 1,
            "memcmp": 3, "bcmp": 3, "load": 2})
            for _ in range(random.choice([1, 1, 2, 3]))]
        self.selects = random.choice([0, 0, 0, 0.3, 1])
        self.guard = random.choice(["eq", "eq", "uge", "suffix", "none"])
        self.length = "%n"

    def is_odd(self) -> bool:
        return self.random.random() < self.untidiness

    def name(self) -> str:
        self.names += 1
        return f"v{self.names}"

    def emit(self, instruction: str) -> str:
        self.code.append(f"  %{self.name()} = {instruction}")
        return f"%v{self.names}"

    def constant(self, initializer: str) -> str:
        name = f"@f{self.inputs.seed}_{self.name()}"
        self.globals.append(
            f"{name} = private unnamed_addr constant {initializer}")
        return name

    def leave(self, terminator: str, *targets: str) -> None:
        for target in targets:
            self.edges.setdefault(target, []).append((self.state, self.block))
        self.code.append("  " + terminator.format(
            *(f"label %{target}" for target in targets)))

    def branch(self, condition: str, taken: str, other: str) -> None:
        if self.random.random() < 0.2:
            condition = self.emit(f"xor i1 {condition}, true")
            taken, other = other, taken
        if self.is_odd():
            condition = self.emit(f"freeze i1 {condition}")
        self.leave(f"br i1 {condition}, {{}}, {{}}", taken, other)

    def enter(self, block: str) -> None:
        """Every edge to it must have been made."""
        self.block = block
        self.code.append(f"{block}:")
        edges = ", ".join(f"[{state}, %{source}]"
                          for state, source in self.edges.get(block, []))
        self.state = self.emit(f"phi i64 {edges}") if edges else "0"

    def require(self, condition: str, otherwise: str) -> None:
        block = self.name()
        self.branch(condition, block, otherwise)
        self.enter(block)

    def key(self) -> str:
        return "%a" if self.width == 64 else "%key"

    def compare_string(self, word: str, size: str, missed: str) -> str:
        """May branch to `missed` on the way to its result."""
        random = self.random
        routine = random.choice(self.routines).replace("load", "bcmp")
        if "case" in routine:
            self.inputs.traits |= Trait.USES_LOCALE
        start, limit = "%s", f", i64 {size}"
        if routine in ("strcmp", "strcasecmp"):
            limit = ""
        else:
            start = self.make_readable(size, missed)
        first, second = random.sample([start, word], 2)
        order = self.emit(
            f"call i32 @{routine}(ptr {first}, ptr {second}{limit})")
        is_ordered = routine != "bcmp" and self.is_odd()
        predicate = random.choice(ORDERINGS[4:]) if is_ordered else "eq"
        return self.emit(f"icmp {predicate} i32 {order}, 0")

    def make_readable(self, size: str, missed: str) -> str:
        """Returns where in the string that many bytes can be read."""
        guard = self.guard
        if self.is_odd():
            guard = self.random.choice(["eq", "uge", "suffix", "none"])
        if guard == "none":
            self.inputs.slack = max(map(len, self.words)) + 1
            return "%s"
        predicate = "uge" if guard == "suffix" else guard
        self.require(self.emit(f"icmp {predicate} i64 {self.length}, {size}"),
                     missed)
        if guard != "suffix":
            return "%s"
        offset = self.emit(f"sub nuw i64 {self.length}, {size}")
        return self.emit(f"getelementptr inbounds i8, ptr %s, i64 {offset}")

    def compare_word(self, word: bytes, missed: str) -> str:
        is_expanded = self.random.choice(self.routines) == "load"
        if not is_expanded or not 0 < len(word) <= 16:
            return self.compare_string(self.constant(array(word)),
                                       str(len(word)), missed)
        start, kind = self.make_readable(str(len(word)), missed), 8 * len(word)
        value = self.emit(f"load i{kind}, ptr {start}, align 1")
        bits = int.from_bytes(word, "little")
        if self.is_odd():
            case = int.from_bytes(b" " * len(word), "little")
            value, bits = self.emit(f"or i{kind} {value}, {case}"), bits | case
        return self.emit(f"icmp eq i{kind} {value}, {bits}")

    def compare_number(self, number: str) -> str:
        kind, value, predicate = f"i{self.width}", self.key(), "eq"
        if self.is_odd():
            operation = self.random.choice(["add", "sub", "xor", "and", "mul"])
            value = self.emit(f"{operation} {kind} {value}, {number}")
            number = str(self.random.randrange(12))
        if self.is_odd():
            predicate = self.random.choice(ORDERINGS)
        return self.emit(f"icmp {predicate} {kind} {value}, {number}")

    def run_time_test(self) -> str:
        return self.emit(f"icmp {self.random.choice(['ne', 'ugt', 'ule'])} "
                         f"i32 %flags, {self.random.randrange(8)}")

    def combine(self, condition: str) -> str:
        if not self.is_odd():
            return condition
        first, second = self.random.sample([condition, self.run_time_test()], 2)
        return self.emit(self.random.choice([
            "and i1 {}, {}", "or i1 {}, {}", "xor i1 {}, {}",
            "select i1 {}, i1 {}, i1 false", "select i1 {}, i1 true, i1 {}"
        ]).format(first, second))

    def effect(self) -> None:
        choice = self.random.randrange(4)
        if choice == 0:
            self.code.append(f"  call void @note(i64 {self.state})")
        elif choice == 1:
            self.code.append(f"  store i64 {self.state}, ptr @stored")
        else:
            self.state = self.emit(f"add i64 {self.state}, {self.names}")

    def test(self, index: int, hit: str, missed: str) -> None:
        if self.is_string and not self.is_odd():
            condition = self.compare_word(self.words[index], missed)
        else:
            number = self.numbers[index % len(self.numbers)]
            condition = self.compare_number(str(number))
        condition = self.combine(condition)
        if self.random.random() < self.selects:
            self.state = self.emit(
                f"select i1 {condition}, i64 {index}, i64 {self.state}")
            self.leave("br {}", missed)
        else:
            self.branch(condition, hit, missed)

    def switch(self, later: list[str]) -> None:
        kind, value, cases = f"i{self.width}", self.key(), self.numbers
        choice = self.random.randrange(3) if self.is_string else 0
        if choice == 1:
            kind, value, cases = "i64", self.length, [*map(len, self.words)]
        elif choice == 2:
            kind, value = "i8", self.emit("load i8, ptr %s")
            cases = [(word + b"\0")[0] for word in self.words]
        cases = list(dict.fromkeys(self.random.choices(cases, k=5)))
        self.leave(f"switch {kind} {value}, {{}} [" + " ".join(
            f"{kind} {case}, {{}}" for case in cases) + "]",
            later[0], *self.random.choices(later, k=len(cases)))

    def loop(self, following: str) -> None:
        """Scans a table. A second way in leads to the step, not the test."""
        random, kind = self.random, f"i{self.width}"
        row, rows = f"{{{kind}}}", [f"{kind} {key}" for key in self.numbers]
        if self.is_string:
            row, rows = "{ptr, i64}", [
                f"ptr {self.constant(array(word))}, i64 {len(word)}"
                for word in self.words]
        table = self.constant(f"[{len(rows)} x {row}] [" + ", ".join(
            f"{row} {{{cells}}}" for cells in rows) + "]")
        head, step, hit = (self.name() for _ in range(3))
        first, last, stride = random.choice(
            [(0, len(rows), 1), (0, len(rows), 1), (len(rows) - 1, -1, -1)])
        before, initial, sideways = self.block, self.state, self.is_odd()
        if sideways or random.random() < 0.4:
            self.branch(self.run_time_test(), head,
                        step if sideways else following)
        else:
            self.leave("br {}", head)
        self.block, self.state = head, f"%{head}.state"
        self.code += [
            f"{head}:",
            f"  %{head}.i = phi i64 [{first}, %{before}], "
            f"[%{step}.next, %{step}]",
            f"  {self.state} = phi i64 [{initial}, %{before}], "
            f"[%{step}.state, %{step}]"]
        cells = [self.emit(f"load {cell}, ptr " + self.emit(
            f"getelementptr inbounds {row}, ptr {table}, i64 %{head}.i, "
            f"i32 {number}"))
            for number, cell in enumerate(row[1:-1].split(", "))]
        if self.is_odd():
            self.require(self.run_time_test(), step)
        if self.is_odd():
            self.effect()
        self.branch(self.combine(
            self.compare_string(cells[0], cells[1], step) if self.is_string
            else self.compare_number(cells[0])), hit, step)
        self.enter(hit)
        self.state = self.emit(f"add i64 {self.state}, %{head}.i")
        if random.random() < 0.3:
            self.effect()
        self.leave("br {}", random.choice(["done", "done", following, step]))
        self.enter(step)
        index = self.emit("phi i64 " + ", ".join(
            f"[{first if source == before else f'%{head}.i'}, %{source}]"
            for _, source in self.edges[step]))
        self.code += [f"  %{step}.state = add i64 {self.state}, 0",
                      f"  %{step}.next = add nsw i64 {index}, {stride}"]
        self.branch(self.emit(f"icmp eq i64 %{step}.next, {last}"), following,
                    head)

    def text(self) -> str:
        random = self.random
        if self.width != 64:
            self.code.append(f"  %key = trunc i64 %a to i{self.width}")
        if self.is_string and random.random() < 0.15:
            self.length = self.emit("call i64 @strlen(ptr %s)")
        count = len(self.words)
        order = [*range(min(count, 2) if self.has_table else count),
                 *random.choices(range(count), k=random.choice([0, 2, 4]))]
        loop_at = random.randrange(len(order)) if self.has_table else -1
        nodes = [f"node{number}" for number in range(len(order))] + ["done"]
        exits = [f"exit{number}" for number in range(random.randint(1, 12))]
        self.leave("br {}", nodes[0])
        for number, index in enumerate(order):
            self.enter(nodes[number])
            later = nodes[number + 1:]
            if self.is_odd() and random.random() < 0.4:
                self.effect()
            if number == loop_at:
                self.loop(later[0])
            elif self.is_odd() or not number and random.random() < 0.3:
                self.switch(later + exits[:2])
            else:
                hit = random.choice(later if self.is_odd() else exits)
                self.test(index, hit, later[0])
        for number, block in enumerate(exits):
            self.enter(block)
            self.state = self.emit(f"mul i64 {self.state}, {number + 2}"
                                   ) if self.is_odd() else str(number * 3)
            if self.is_odd():
                self.effect()
            self.leave("br {}", "done")
        self.enter("done")
        if self.length != "%n":
            # An unused strlen faults or not as the code generator pleases.
            self.state = self.emit(f"add i64 {self.state}, {self.length}")
        size = " optsize" * (random.random() < 0.15)
        return "\n".join([
            *self.globals,
            f"define i64 @f{self.inputs.seed}(ptr %s, i64 %n, i64 %a, i64 %b, "
            f"i64 %c, i32 %flags){size} {{", "entry:", *self.code,
            f"  ret i64 {self.state}", "}\n"])


def generate(seed: int) -> Generated:
    function = Function(seed)
    return Generated(function.text(), function.inputs, "IR {} {}".format(
        "string" if function.is_string else "integer",
        "loop" if function.has_table else "graph"))


def file_of(functions: list[Generated]) -> str:
    row = "{ptr, ptr, ptr}"
    parts, rows = [PRELUDE], ""
    for function in functions:
        name = f"@f{function.inputs.seed}"
        parts += [function.text, f"{name}_inputs = private constant "
                  + array(function.inputs.encode())]
        rows += f"{row} {{ptr {name}, ptr {name}_inputs, ptr null}},\n"
    return "\n".join([*parts, f"@searches = constant [{len(functions) + 1} x "
                      f"{row}] [\n{rows}{row} zeroinitializer]\n"])
