"""Searches of a table: scans, bisections, and the libraries' algorithms."""

import re
from dataclasses import dataclass
from typing import Callable

from ..keys import weighted
from .inputs import Trait
from .key import Key, Stale, Value
from .tables import Table


@dataclass(frozen=True)
class Loop:
    head: str
    row: str
    index: str


def choose_loop(table: Table[Value], rows: str, count: str) -> Loop:
    scope, is_live = table.scope, table.key.is_live
    counter = scope.pick("int", "unsigned", "size_t", "uint16_t")
    by_index = f"{rows}[i]", "i"
    by_address = "(*p)", f"(p - {rows})"
    start = f"for ({table.pointer}p = {rows}"
    return scope.random.choice([
        *[Loop(f"for ({counter} i = 0; i < {count}; ++i)", *by_index)] * 3,
        Loop(f"for ({counter} i = {count}; i-- > 0;)", *by_index),
        Loop(f"for (int i = {scope.pick('0', '1', 'flags & 3')}; i < {count}; "
             f"i += {scope.pick('1', '2')})", *by_index),
        Loop(f"for ({counter} i = 0; {is_live(by_index[0])}; ++i)", *by_index),
        Loop(f"{start}; {is_live('(*p)')}; ++p)", *by_address),
        Loop(f"{start}; p != {rows} + {count}; ++p)", *by_address),
        Loop(f"{start} + {count}; p != {rows} && (--p, 1);)", *by_address)])


# Each of these searches `count` of `rows`. It leaves in `at` the index of the
# row found, or else a negative number.

def linear(table: Table[Value], rows: str, count: str) -> str:
    loop = choose_loop(table, rows, count)
    return (f"{loop.head}\nif ({table.key.matches(loop.row)}) "
            f"{{ at = {loop.index}; break; }}")


def until_passed(table: Table[Value], rows: str, count: str) -> str:
    return (f"for (int i = 0; i < {count}; ++i) {{\n"
            f"int order = {table.key.order(f'{rows}[i]')};\n"
            "if (order <= 0) { at = order ? ~i : i; break; }\n}")


def bisect(table: Table[Value], rows: str, count: str) -> str:
    scope, key = table.scope, table.key
    order = key.order(f"{rows}[mid]")
    missed = scope.pick("", "", "if (at < 0) at = ~(long)low;")
    kind = scope.pick("int", "unsigned", "size_t")
    found = "if (!order) { at = mid; break; }"
    return scope.pick(
        f"int low = 0, high = (int){count} - 1;\nwhile (low <= high) {{\n"
        f"int mid = (low + high) / 2, order = {order}; {found}\n"
        "if (order < 0) high = mid - 1; else low = mid + 1;\n}",
        f"{kind} low = 0, high = {count};\nwhile (low < high) {{\n"
        f"{kind} mid = low + (high - low) / 2; int order = {order}; {found}\n"
        "if (order > 0) low = mid + 1; else high = mid;\n}",
        f"{kind} low = 0, high = {count};\nwhile (low < high) {{\n"
        f"{kind} mid = (low + high) >> 1;\n"
        f"if ({order} > 0) low = mid + 1; else high = mid;\n}}\n"
        f"if (low < {count} && {key.matches(f'{rows}[low]')}) at = low;",
        f"size_t low = 0;\nfor (size_t left = {count}; left > 1; "
        "left -= left / 2) {\n"
        f"size_t mid = low + left / 2; low = {order} < 0 ? low : mid;\n}}\n"
        f"if ({count} && !{key.order(f'{rows}[low]')}) at = low;") + missed


def library_bisect(table: Table[Value], rows: str, count: str) -> str:
    scope, key = table.scope, table.key
    order = key.order(f"(*({table.pointer})row)")
    used = {name: kind.rstrip("&").replace("const std::string ",
                                           "std::string_view")
            for name, kind in key.variables.items()
            if re.search(rf"\b{name}\b", order)}
    setup, address = "", "s"
    unpack = "const char *s = (const char *)wanted;"
    if list(used) != ["s"]:
        holder = f"struct {scope.name('wanted')}"
        scope.globals.append(holder + " { %s };" % " ".join(
            f"{kind} {name};" for name, kind in used.items()))
        setup, address = f"{holder} wanted = {{{', '.join(used)}}};", "&wanted"
        unpack = " ".join(f"{kind} {name} = ((const {holder} *)wanted)->{name};"
                          for name, kind in used.items())
    compare = scope.helper("int", "const void *wanted, const void *row",
                           f"{unpack}\nreturn {order};")
    return (f"{setup} {table.pointer}hit = ({table.pointer})bsearch({address}, "
            f"{rows}, {count}, sizeof *{rows}, {compare});\n"
            f"if (hit) at = hit - {rows};")


def algorithm(table: Table[Value], rows: str, count: str) -> str:
    key, span = table.key, f"{rows}, {rows} + {count}"
    row = f"const {table.row} &row"
    if not table.is_sorted:
        return (f"auto hit = std::find_if({span}, [&]({row}) "
                f"{{ return {key.matches('row')}; }});\n"
                f"if (hit != {rows} + {count}) at = hit - {rows};")
    return (f"auto hit = std::lower_bound({span}, 0, [&]({row}, int) "
            f"{{ return {key.order('row')} > 0; }});\n"
            f"at = hit != {rows} + {count} && !{key.order('(*hit)')} ? "
            f"hit - {rows} : {table.scope.pick('-1', f'~(hit - {rows})')};")


def look_up(table: Table[Value], is_bisection: bool) -> str:
    """A search with no effects, in place or in a helper, and then its use."""
    scope, key = table.scope, table.key
    methods: dict[Callable[[Table[Value], str, str], str], float] = {
        bisect: 4 * is_bisection, library_bisect: 2 * is_bisection,
        until_passed: is_bisection, linear: 7 * (not is_bisection),
        algorithm: 7 * scope.is_cxx}
    method = weighted(scope.random, methods)
    rows, count = table.rows, table.count
    if scope.chance(0.65):
        search = f"long at = -1;\n{{ {method(table, rows, count)} }}"
    else:
        gives_row = scope.chance(0.5)
        result = "at < 0 ? 0 : rows + at" if gives_row else "at"
        find = scope.helper(
            table.pointer if gives_row else "long",
            f"{table.pointer}rows, size_t count, {key.parameters()}, "
            "unsigned flags",
            f"long at = -1;\n{{ {method(table, 'rows', 'count')} }}\n"
            f"return {result};") + f"({{}}, {key.arguments()}, flags)"
        call = find.format(f"{rows}, {count}")
        search = (f"{table.pointer}hit = {call};\n"
                  f"long at = hit ? hit - {rows} : -1;" if gives_row
                  else f"long at = {call};")
        if scope.chance(0.3):
            # A second caller keeps the helper from being made for one table.
            other = table.define(key.values[::2])
            search += "\nq += !%s;" % find.format(
                f"{other}, {len(key.values[::2])}")
    use = scope.pick(
        "r = at;", "r = at >= 0;", f"if (at >= 0) r = {rows}[at].value;",
        f"if (at >= 0) return {rows}[at].value + {rows}[at].level; q += at;",
        f"if (at < 0) note(at); else note((({table.pointer})"
        f"launder({rows} + at))->value);")
    if table.is_writable and scope.chance(0.2):
        scope.need(Trait.KEEPS_STATE)
        use = f"if (at >= 0) r = (({table.row} *){rows})[at].value ^= 1;"
    return table.around(f"{search}\n{use}")


def look_up_bare(key: Key[Value]) -> str:
    """The standard algorithms, on an array of nothing but keys."""
    scope = key.scope
    values = key.in_order(key.values) if scope.chance(0.8) else key.values
    name = scope.name("array")
    scope.globals.append(f"static constexpr {key.element} {name}[] = "
                         f"{{{', '.join(map(key.bare, values))}}};")
    given = f"(std::begin({name}), std::end({name}), {key.whole})"
    return scope.pick(
        f"r = std::find{given} - {name};", f"r = std::binary_search{given};",
        f"r = std::find{given} != std::end({name});", f"r = std::count{given};",
        f"r = std::lower_bound{given} - {name};",
        f"r = std::upper_bound{given} - {name};")


def scan(table: Table[Value]) -> str:
    """A loop that does more than find a row."""
    scope, key = table.scope, table.key
    loop = choose_loop(table, table.rows, table.count)
    row, index = loop.row, loop.index
    # With no flags no row passes, so the key is never read.
    allowed = scope.pick(f"(flags >= {row}.level)", f"(flags & {row}.level)",
                         f"(flags && peek({row}.value))", scope.condition())
    test = scope.pick("{0}", "{0}", "{1} && {0}", "{1} && {0}", "{0} && {1}",
                      f"{row}.level == 5 || {{0}}"
                      ).format(key.matches(row), allowed)
    effects = [f"note({index});", f"r = {row}.value;", f"r += {index} + 1;",
               f"stored += {row}.value;", scope.change_key(), scope.effect()]
    body = " ".join(scope.random.sample(effects, scope.random.randint(1, 2)))
    body += scope.pick("", "", " break;", f" return r + {index};",
                       f" if ({row}.value & 1) break;", " goto done;",
                       " if (flags & 4) continue; ++q;")
    # What a row that does not match may do, which forbids skipping it.
    before, after = (scope.pick(
        f"q += {index};", f"q = {row}.value;", "++q;", scope.effect(),
        f"if ({row}.level == 5) {{ q ^= 1; continue; }}",
        f"if ({row}.level == 5 && flags & 2) break;",
        f"if ({row}.level == 3 && q & 1) continue;"
    ) * scope.is_odd() for _ in range(2))
    return table.around(
        f"{loop.head} {{\n{before}\nif ({test}) {{ {body} }}\n{after}\n}}")


def stale_scan(table: Table[Value]) -> str:
    """What was known of memory is made untrue, in a loop or just before it."""
    scope, key = table.scope, table.key
    loop = choose_loop(table, table.rows, table.count)
    also = f"({key.matches(loop.row)} || ({loop.row}.level == 5 && %s))"
    stale = scope.random.choice([
        *[key.in_memory(loop.row)] * 3,
        Stale("unsigned mode = 0;", also % "mode",
              "*(unsigned *)launder(&mode) ^= 1;"),
        Stale("uint64_t seen = stored;", also % "stored != seen",
              "*(uint64_t *)launder(&stored) += flags & 1;")])
    if scope.chance(0.35):
        return table.around(
            f"{stale.before} {stale.write}\n{loop.head}\n"
            f"if ({stale.test}) {{ r = {loop.index}; break; }}")
    return table.around(
        f"{stale.before}\n{loop.head}\n"
        f"if ({stale.test}) {{ note({loop.index}); {stale.write} }}")
