"""Prints a program that takes the explorer to one of its limits."""

import sys
from typing import Callable


def chain(setup: str, last_test: str) -> str:
    """Six tests of %key, and then a seventh that is given as %last."""
    tests = "".join(
        f"test{i}:\n  %is{i} = icmp eq i64 %key, {key}\n"
        f"  br i1 %is{i}, label %found, label %test{i + 1}\n"
        for i, key in enumerate([7, 44, 69, 110, 208, 292]))
    values = ", ".join(f"[{i * i}, %test{i}]" for i in range(7))
    return f"""(i64 %key, i128 %first, i128 %second) {{
{setup}
  br label %test0
{tests}test6:
{last_test}
  br i1 %last, label %found, label %missed
missed:
  ret i32 -1
found:
  %value = phi i32 {values}
  ret i32 %value
}}"""


def deep_terms() -> str:
    """A sum under each number of further operations, up to past the limit."""
    functions = []
    for depth in range(1, 40):
        steps = ["%v0 = add i64 %key, 12345"]
        steps += [f"%v{i + 1} = xor i64 %v{i}, {77 * i}" if i % 2 else
                  f"%v{i + 1} = call i64 @llvm.bswap.i64(i64 %v{i})"
                  for i in range(depth)]
        steps.append(f"%last = icmp eq i64 %v{depth}, 99")
        functions.append(f"define i32 @depth{depth}"
                         + chain("", "\n".join(steps)))
    return "\n".join(functions)


def costly_prelude() -> str:
    """The budget ends while a value from before the chain is taken apart."""
    entries = ", ".join(f"i128 {pow(3, 99 + i, 2**127)}" for i in range(384))
    return (f"@table = internal constant [384 x i128] [{entries}]\n"
            "define i32 @find" + chain("""
  %address = getelementptr i128, ptr @table, i64 %key
  %entry = load i128, ptr %address
  %is.small = icmp ult i128 %entry, 5000
  %inner = select i1 %is.small, i128 %first, i128 %second
  %is.early = icmp ult i64 %key, 100
  %outer = select i1 %is.early, i128 %inner, i128 9""",
                                       "%last = icmp eq i128 %outer, 99"))


def undecided_turns() -> str:
    """Each turn adds a test that the key does not decide."""
    return f"""extern char stops[];
static const int bounds[] = {{{", ".join(map(str, range(100_000)))}}};
int find(int key) {{
  for (int i = 0; i != 100000; ++i) {{
    if (stops[i]) return -2;
    if (key <= bounds[i]) return i;
  }}
  return -1;
}}"""


def wild_rows() -> str:
    """Every second row matches any key, and so would be in every list."""
    rows = "".join(f'{{"{i * 2654435761 % 2**28:07x}", {i % 2}}},\n'
                   for i in range(30_000))
    return f"""int strcmp(const char *, const char *);
void use(int);
static const struct {{ const char *name; int is_wild; }} rows[] = {{{rows}}};
void scan(const char *s) {{
  for (int i = 0; i != 30000; ++i)
    if (!strcmp(s, rows[i].name) || rows[i].is_wild) use(i);
}}"""


PROGRAMS: list[Callable[[], str]] = [deep_terms, costly_prelude,
                                     undecided_turns, wild_rows]
print({program.__name__: program for program in PROGRAMS}[sys.argv[1]]())
