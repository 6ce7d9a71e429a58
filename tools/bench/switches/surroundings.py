"""Lookups whose gain depends on the code around them, or on their input."""

import json
from dataclasses import replace
from typing import Iterator, Sequence

from ..strings.contenders import WordSet, chain, load_word_sets
from .workload import Workload, inlined

STATES = [12, 4100, 77000, 950, 310000, 64, 18500, 6200]
EVENTS = 4
FIELDS = WordSet("fields", ("authorization", "if-unmodified-since", "age", "ua",
                            "strict-transport-security", "vary", "set-cookie"))
OTHER_LENGTH = 7
SIGNATURES = {3: "RIFF", 180: "GIF87a", 950: "%!PS-", 2600: "BZh", 4400: "MThd",
              7300: "-----BEGIN PGP M", 9100: "<?xml ve", 13000: "wOF2",
              16500: "#!/bin/s", 21000: "FORM"}
LOOP = "uint64_t loop(const uint32_t *keys, uint64_t count)"


def state_machine(name: str, event: str, stream: str) -> Workload:
    """Each step's key is the last one's result, changed by `event`."""
    cases = "".join(f"  case {state + step}: return {target};\n"
                    for index, state in enumerate(STATES)
                    for step in range(EVENTS if event else 1)
                    for target in [STATES[(index + 1 + 2 * step) % 8]])
    return Workload(name, f"""\
static inline __attribute__((always_inline)) uint32_t next(uint32_t state) {{
  switch (state) {{
{cases}  default: return {STATES[0]};
  }}
}}
uint32_t lookup(uint32_t key) {{ return next(key); }}
{LOOP} {{
  uint32_t state = keys[0];
  for (uint64_t i = 0; i != count; ++i)
    state = next(state{event});
  return state;
}}
""", range(EVENTS) if event else STATES, streams=[stream], loop="loop")


def length_misses() -> Iterator[Workload]:
    """The key is the length of a string, which is that of no literal."""
    body = ("uint32_t lookup(uint32_t key) {\n"
            "  std::string_view s(input, key);\n"
            f"{chain(FIELDS, 's == {}')}}}\n")
    call = Workload("misses-on-length", body, [OTHER_LENGTH], language="cpp",
                    flags=["-std=c++17"], streams=["constant"])
    call, loop = (replace(each, source="#include <string_view>\n"
                          'char input[64] = "referer";\n'
                          f'extern "C" {{\n{each.source}}}\n')
                  for each in (call, inlined(call)))
    yield from (call, loop)
    yield replace(call, name="misses-on-length-profiled", training=f"""\
extern "C" unsigned lookup(unsigned);
int main() {{
  for (unsigned i = 0; i != 100000; ++i)
    lookup(i % 1000 ? {OTHER_LENGTH} : i / 1000 % 32);
}}
""")


def merged_compares() -> Workload:
    cases = "".join(f'  case {key}: return !memcmp(data, "{text}", '
                    f"{len(text)});\n" for key, text in SIGNATURES.items())
    return Workload(
        "merged-compares", '#include <string.h>\nchar input[64] = "wOF2";\n'
        "const char *start = input;\nuint32_t lookup(uint32_t key) {\n"
        f"  const char *data = start;\n  switch (key) {{\n{cases}"
        "  default: return 0;\n  }\n}\n", [13000], streams=["constant"])


def helper_in_another_file() -> Workload:
    """Once the link has inlined the helper, the loop can be vectorized."""
    cases = " ".join(f"case {code}:" for code in (1, 38, 62, 96, 126, 239))
    return Workload("helper-under-thinlto", """\
int needs_escape(uint8_t);
uint32_t lookup(uint8_t key) { return needs_escape(key); }
uint64_t loop(const uint8_t *keys, uint64_t count) {
  uint32_t sum = 0;
  for (uint64_t i = 0; i != count; ++i)
    sum += needs_escape(keys[i]);
  return sum;
}
""", range(32, 127), width=8, streams=["uniform"], loop="loop",
        flags=["-march=x86-64-v3", "-fno-semantic-interposition"],
        other_file="int needs_escape(unsigned char c) {\n"
        f"  switch (c) {{ {cases} return 1; default: return 0; }}\n}}\n")


def stored_bytewise(words: Sequence[str]) -> Workload:
    """As in a tokenizer. A wide load of such bytes waits for their stores."""
    literals = ", ".join(json.dumps(f"{word} ") for word in words)
    tests = chain(WordSet("", tuple(words)), "!strcmp(token, {})")
    return Workload("stored-byte-by-byte", f"""\
#include <string.h>
static const char *const input[] = {{{literals}}};
__attribute__((noinline)) uint32_t classify(const char *token) {{
{tests}}}
uint32_t lookup(uint32_t key) {{
  char token[64], *end = token;
  for (const char *next = input[key]; *next != ' '; ++next)
    *end++ = *next;
  *end = 0;
  return classify(token);
}}
""", range(len(words)), streams=["uniform", "cyclic"])


def every_surrounding() -> Iterator[Workload]:
    yield state_machine("state-machine", "", "constant")
    yield state_machine("state-machine-steered", " + keys[i]", "uniform")
    yield from length_misses()
    yield merged_compares()
    yield helper_in_another_file()
    yield stored_bytewise(load_word_sets()[0].words[:32])
