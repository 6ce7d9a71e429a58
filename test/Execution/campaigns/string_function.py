"""A random function that tests one string against literals, in C or C++."""

import random

CXX_PRELUDE = """\
#define LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING 1
#include "llvm/ADT/StringSwitch.h"
#include <string>
#include <string_view>
using namespace std::literals;
struct Noisy { ~Noisy() { observe(1); } };
"""
ALPHABETS = [b"ab", b"-abc", b"ab\0\xff\x80", bytes(range(32, 127))]

# Each style: how its string may be read, what precedes the tests, and the ways
# to test for the literal {0} of {1} bytes.
STRCMP = ["!strcmp(s, {0})", "strcmp({0}, s) == 0"]
MEMCMP = ["(n == {1} && !memcmp(s, {0}, {1}))",
          "({1} == n && memcmp({0}, s, n) == 0)"]
C_STYLES = {
    "strcmp": ("TERMINATED", "", STRCMP),
    "array": ("TERMINATED",
              "_Alignas(8) char copy[200]; s = strcpy(copy, s);", STRCMP),
    "reload": ("TERMINATED", "static char *slot; slot = s; "
               'char **at = &slot; __asm__("" : "+r"(at) :: "memory");',
               ["!strcmp(*at, {0})"]),
    "strlen": ("TERMINATED", "n = strlen(s);", MEMCMP),
    "memcmp": ("LAZY", "", MEMCMP),
    "narrow": ("LAZY", "short m = n;",
               ["(m == {1} && !memcmp(s, {0}, m))"]),
    "fields": ("LAZY", "struct text t = {s, n}, *at = &t; "
               '__asm__("" : "+r"(at) :: "memory");',
               ["(at->size == {1} && !memcmp(at->bytes, {0}, {1}))"]),
    "suffix": ("SIZED", "if (!n) return 1; ++s, --n;", MEMCMP)}
CXX_STYLES = {
    "view": ("LAZY", "std::string_view v(s, n);",
             ["v == {0}sv", "{0}sv == v", "!(v != {0}sv)"]),
    "ordered": ("SIZED", "std::string_view v(s, n);", ["!v.compare({0}sv)"]),
    "string": ("SIZED", "Noisy noisy; std::string v(s, n); s = v.data();",
               ["v == {0}"]),
    "mixed": ("SIZED", "std::string v(s, n); s = v.data();",
              ["v == {0}", "v == {0}sv", "v.compare({0}) == 0"]),
    "ref": ("LAZY", "llvm::StringRef v(s, n);",
            ["v == llvm::StringRef({0}, {1})"])}


def literal(word: bytes) -> str:
    return '"' + "".join(chr(byte) if chr(byte).isalnum() and byte < 128
                         else f"\\{byte:03o}" for byte in word) + '"'


class StringFunction:
    def __init__(self, seed: int, is_cxx: bool) -> None:
        self.seed = seed
        self.rng = rng = random.Random(seed)
        styles = CXX_STYLES if is_cxx else C_STYLES
        self.style = rng.choice(list(styles))
        self.reading, self.setup, self.tests = styles[self.style]
        self.words = self.make_words()
        # Plain chains are the common case, and the ones that become tables.
        self.oddity = rng.choice([0, 0, 0.05, 0.3])
        self.actions = rng.choice([1, 2, 2, 6])

    def make_words(self) -> list[bytes]:
        rng = self.rng
        alphabet = rng.choice(ALPHABETS)
        longest = rng.choice([2, 4, 8, 9, 17, 33])
        shortest = rng.choice([0, 1, 1, 3])
        stem = bytes(rng.choices(alphabet, k=rng.choice([0, 0, 0, 5, 40])))
        words = []
        for _ in range(rng.choice([3, 5, 8, 14, 30])):
            size = rng.randint(min(shortest, longest), longest)
            word = bytes(rng.choices(alphabet, k=size))
            words.append(rng.choice([word, stem + word, stem + word + stem]))
        return words

    def test(self, word: bytes) -> str:
        return self.rng.choice(self.tests).format(literal(word), len(word))

    def odd_test(self) -> str:
        """A condition that is no equality with a literal."""
        word = self.rng.choice(self.words)
        tests = ["flag", f"({self.test(word)} && flag)", f"n > {len(word)}",
                 f"(flag && {self.test(word)})", f"n == {len(word)}",
                 f"(observe(2), {self.test(word)})"]
        if self.reading == "TERMINATED":
            tests += [f"!strncmp(s, {literal(word)}, 2)", "*s == 'a'", "!*s",
                      f"strcmp(s, {literal(word)}) < 0",
                      "(s[0] == 'a' && s[1] == 'b')"]
        if self.reading != "LAZY":
            tests += [f"(n >= 2 && !memcmp(s, {literal(word + b'ab')}, 2))",
                      "(n && s[n - 1] == 'b')", "(n && (*s ^= 3, 0))",
                      "(n == 3 && s[0] == 'a' && s[1] == 'b' && s[2] == 'a')"]
        return self.rng.choice(tests)

    def action(self) -> str:
        value = self.rng.randrange(20)
        actions = [f"r = {value};", f"return {value};", f"observe({value});",
                   f"r += n * {value};", f"{{ r = {value}; q = flag; }}",
                   f"{{ observe({value}); if (flag) goto done; }}"]
        if self.reading != "LAZY" and self.rng.random() < self.oddity:
            return "{ if (n) *s ^= 3; }"
        return self.rng.choice(actions[:self.actions])

    def if_chain(self) -> str:
        text = ""
        words = list(self.words)
        while words:
            count = self.rng.choice([1, 1, 1, 2, 4])
            tests = [self.test(word) for word in words[:count]]
            del words[:count]
            if self.rng.random() < self.oddity:
                tests.insert(self.rng.randint(0, len(tests)), self.odd_test())
            text += f"if ({' || '.join(tests)}) {self.action()}\n"
            text += "else " * (self.rng.random() >= self.oddity)
        return text + self.rng.choice([";", self.action()])

    def expression(self) -> str:
        if self.rng.random() < 0.3:
            return f"r = {' || '.join(map(self.test, self.words))};"
        return "r = " + "".join(f"{self.test(word)} ? {number} :\n" for
                                number, word in enumerate(self.words)) + "q;"

    def string_switch(self) -> str:
        cases = "".join(
            f".Case(llvm::StringLiteral::withInnerNUL({literal(word)}), "
            f"{self.rng.randrange(20)})\n" for word in self.words)
        return (f"r = llvm::StringSwitch<int>({{s, n}}){cases}"
                f".Default({self.rng.choice(['0', 'flag'])});")

    def table_loop(self) -> str:
        test = self.tests[0].replace("{0}sv", "std::string_view({0}, {1})")
        rows = f"words{self.seed}"
        found = test.format(f"{rows}[i].bytes", f"{rows}[i].size")
        if self.rng.random() < self.oddity:
            found += " && (flag || i % 3)"
        head = f"size_t i = 0; for (; i != {len(self.words)}; ++i)"
        return self.rng.choice([
            f"{head} if ({found}) break; r = i;",
            f"{head} if ({found}) return {rows}[i].size * 100 + i;",
            f"{head} if ({found}) r += i + 1;",
            f"{head} {{ q += i; if ({found}) {{ observe(i); break; }} }}"])

    def text(self) -> str:
        shapes = [self.if_chain] * 4 + [self.expression, self.table_loop]
        if self.style in CXX_STYLES:
            shapes.append(self.string_switch)
        body = "".join(f"{{ {self.rng.choice(shapes)()} }}\n"
                       for _ in range(self.rng.choice([1, 1, 1, 2])))
        if self.rng.random() < 0.25:
            body = f"for (int k = flag; k < 3; ++k) {{\n{body}observe(r); }}\n"
        if self.reading != "LAZY" and self.rng.random() < self.oddity:
            body = f"if (n && *s == 'a') {{\n{body}}}\n"
        rows = ", ".join(f"{{{literal(word)}, {len(word)}}}"
                         for word in self.words)
        return (f"static const struct text words{self.seed}[] = {{{rows}}};\n"
                f"uint64_t f{self.seed}(char *s, size_t n, int flag) {{\n"
                f"uint64_t r = 77, q = flag + 5;\n{self.setup}\n{body}"
                "done: return r * 1000 + q;\n}\n")

    def check(self) -> str:
        return (f"check_chain(f{self.seed}, {self.reading}, "
                f"words{self.seed}, {len(self.words)});\n")
