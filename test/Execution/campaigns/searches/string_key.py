"""A string as the key, and the many ways to compare one.

In a spelling, {w} is the word, {m} its length, {own} the linkage of one of
compares.h's functions, and {fold} a way to fold case."""

import re
from typing import Mapping

from ..keys import weighted
from .inputs import Trait, choose_words, quote
from .key import Key, Stale
from .scope import Scope

FOLDS = ["LOWER", "LOWER", "UPPER", "TABLE", "LOCALE", "BIT", "DASH", "LATIN"]
VIEW = "std::string_view({w}, {m})"

# These read up to a NUL.
TERMINATED = {
    "!strcmp(s, {w})": 10, "(strcmp({w}, s) == 0)": 3,
    "!strncmp(s, {w}, {m} + 1)": 1, "(*s == *{w} && !strcmp(s, {w}))": 2,
    "(strlen(s) == {m} && !memcmp(s, {w}, {m}))": 2,
    "(!strncmp(s, {w}, strlen({w})) && !s[strlen({w})])": 1,
    "{own}_same(s, {w})": 2, "{own}_wrapped(s, {w})": 1,
    "!{own}_order(s, {w})": 1, "!{own}_signed_order({w}, s)": 0.5,
    "!strcasecmp(s, {w})": 5, "!{own}_order_{fold}(s, {w})": 4,
    "{own}_same_in_locale(s, {w})": 2,
    "(tolower(*s & 255) == *{w} && !strcasecmp({w}, s))": 1,
    "!strncmp(s, {w}, {m})": 5, "!strncmp({w}, s, 3)": 1,
    "!strncasecmp(s, {w}, {m})": 3, "{own}_starts(s, {w})": 2,
    "{own}_starts({w}, s)": 0.5, "{own}_starts_word(s, {w})": 1,
    "(n >= {m} && !strcmp(s + n - {m}, {w}))": 1,
    "(n > {m} && !strcasecmp(s + n - {m}, {w}))": 1}
# These read up to n bytes.
COUNTED = {
    "(n == {m} && !memcmp(s, {w}, {m}))": 8,
    "({m} == n && memcmp({w}, s, n) == 0)": 3,
    "((uint8_t)n == {m} && !memcmp(s, {w}, {m}))": 1,
    "(n == {m} && !strncmp(s, {w}, n))": 3, "!strncmp(s, {w}, n)": 1,
    "(!strncmp(s, {w}, n) && !{w}[n])": 3,
    "(!strncasecmp({w}, s, n) && strlen({w}) == n)": 1,
    "(n == {m} && !strncasecmp(s, {w}, {m}))": 3,
    "(n <= {m} && !memcmp(s, {w}, n))": 1,
    "{own}_same_bytes(s, n, {w}, {m})": 1,
    "{own}_same_letters(s, n, {w}, {m})": 2,
    "(n >= {m} && !memcmp(s, {w}, {m}))": 4,
    "(n >= {m} && !memcmp(s + n - {m}, {w}, {m}))": 4,
    "{own}_ends(s, n, {w}, {m})": 1}
# These read the word's length, whatever n is.
LOOK_AHEAD: dict[str, float] = {
    "!memcmp(s, {w}, {m})": 4, "!memcmp(s, {w}, {m} + 1)": 2,
    "(!memcmp(s, {w}, {m}) && n == {m})": 1,
    "(a == {m} && !memcmp(s, {w}, {m}))": 1}
CXX = {f"(v == {VIEW})": 12, f"!({VIEW} != v)": 3, "(v == {w})": 12,
       "!v.compare({w})": 3, f"v.starts_with({VIEW})": 5,
       f"v.ends_with({VIEW})": 4, "(v.rfind({w}, 0) == 0)": 1,
       "!v.compare(0, {m}, {w})": 1,
       "std::equal(v.begin(), v.end(), {w}, &{w}[{m}])": 1}
# These are for rows of {width} bytes.
PADDED = {"!strncmp(s, {w}, {width})": 3, "!strncasecmp(s, {w}, {width})": 1,
          "(n < {width} && !memcmp(s, {w}, n) && !{w}[n])": 2,
          "(n < {width} && !strncmp(s, {w}, n) && !{w}[n])": 2}
ORDERS = {
    "strcmp(s, {w})": 6, "strcasecmp(s, {w})": 3, "strncmp(s, {w}, {m})": 1,
    "-sign(strcmp({w}, s))": 1, "strncmp(s, {w}, n)": 1,
    "{own}_order(s, {w})": 1, "{own}_signed_order(s, {w})": 1,
    "{own}_order_{fold}(s, {w})": 2,
    "(n != {m} ? (n < {m} ? -1 : 1) : memcmp(s, {w}, n))": 1,
    "(memcmp(s, {w}, n < {m} ? n : {m}) ?: (n > {m}) - (n < {m}))": 2}
# These are tested between the words.
ODD = ["(n > {m})", "(n == {m})", "(n && *s == *{w})", "(n > 1 && s[1] & 1)",
       "(n && s[n - 1] == 'b')", "(n > 2 && (signed char)s[2] < 'b')",
       "(n == 2 && s[0] == 'a' && s[1] == 'b')", "(a == {m})"]
ODD_TERMINATED = ["!*s", "(strlen(s) > {m})", "(strcmp(s, {w}) < 0)",
                  "(s[0] == 'a' && s[1] == 'b')", "(strchr(s, 'b') != 0)",
                  "(q += sign(strcmp(s, {w})), 0)", "(s[n] == 'a')",
                  "(*s && !strcmp(s + 1, {w}))"]


class StringKey(Key[bytes]):
    def __init__(self, scope: Scope, count: int, is_table: bool) -> None:
        self.scope = scope
        random = scope.random
        self.values = choose_words(random, count)
        scope.inputs.words += self.values
        self.longest = max(map(len, self.values))
        self.looks_ahead = scope.chance(0.15 if is_table else 0.35)
        self.is_terminated = scope.chance(0.3 if self.looks_ahead else 0.65)
        self.reloads = scope.chance(0.1)
        """Whether each test loads the pointer and the length again."""
        self.stores_size = scope.chance(0.5)
        self.width = 0
        if is_table and scope.chance(0.25):
            # In C, the longest word may fill its row and have no NUL.
            tight = [0] * (self.is_terminated and not scope.is_cxx)
            self.width = self.longest + random.choice([1, 1, 2, 8, *tight])
        self.fields = (f"char key[{self.width}];" if self.width
                       else "const char *key;") + " uint8_t size;"
        self.sentinel = '"", 0' if self.width else "0, 0"
        self.variables = {"s": "const char *", "n": "size_t", "a": "uint64_t"}
        self.element, self.whole = "std::string_view", "std::string_view(v)"
        self.setup = self.choose_setup()
        self.choices = self.legal_spellings()
        self.choose_compares()
        scope.conditions.append(self.odd_test)
        scope.changes.append(self.change)

    def legal_spellings(self) -> dict[str, float]:
        is_cxx, is_terminated = self.scope.is_cxx, self.is_terminated
        families: list[tuple[Mapping[str, float], float]] = [
            (TERMINATED, is_terminated), (CXX, is_cxx),
            (COUNTED, 0.3 if is_terminated or is_cxx else 1),
            (LOOK_AHEAD, 4 * self.looks_ahead),
            (PADDED, 4 * (is_terminated and self.width > 0))]
        return {text: weight * share for family, share in families if share
                for text, weight in family.items()}

    def choose_compares(self) -> None:
        scope, random = self.scope, self.scope.random
        self.own = scope.pick("inlined", "called", "called", "plain", "far")
        self.fold = random.choice(FOLDS)
        self.spellings = [weighted(random, self.choices)
                          for _ in range(random.choice([1, 1, 1, 2, 3]))]
        self.ordering = weighted(random, {
            **{text: weight for text, weight in ORDERS.items()
               if self.is_terminated or re.search(r"\bn\b", text)},
            f"std::string_view(v).compare({VIEW})": 10 * scope.is_cxx})
        if 0 < self.width == self.longest:
            routine = scope.pick("strncmp", "strncmp", "strncasecmp")
            self.ordering = routine + "(s, {w}, {width})"
            self.spellings = [f"!{self.ordering}"]

    def choose_setup(self) -> str:
        scope = self.scope
        if self.is_terminated:
            scope.need(Trait.TERMINATED)
        choices = {"": 20.0, "if (!s) return 3;": 1}
        if not self.looks_ahead:
            choices["if (n && *s == 'a') ++s, --n;"] = 2
            # The address is a graph of values, far larger as a tree.
            choices["uint64_t h = a;" + " h += h >> 3;" * 20
                    + " if (n && h % 4 == 1) ++s, --n;"] = 0.2
        if self.is_terminated:
            choices["n = strlen(s);"] = 4
        if self.is_terminated and not self.looks_ahead:
            choices["char copy[320]; s = strcpy(copy, s); n = strlen(s);"] = 4
        setup = weighted(scope.random, choices)
        if "!s" in setup:
            scope.need(Trait.TAKES_NULL)
        if self.reloads:
            setup += ("\nstruct token { char *s; size_t n; } given = {s, n}, "
                      "*token = (struct token *)launder(&given);\n")
        if scope.is_cxx:
            self.variables["v"] = "std::string_view"
            if not self.looks_ahead and not self.reloads and scope.chance(0.4):
                self.variables["v"] = "const std::string &"
                return setup + " std::string v(s, n); s = v.data();"
            setup += " std::string_view v(s, n);"
        return setup

    def spell(self, spelling: str, word: str, size: object) -> str:
        inputs = self.scope.inputs
        if spelling in LOOK_AHEAD:
            inputs.slack = self.longest + 1
        if "!{w}[n]" in spelling and "{width}" not in spelling:
            inputs.traits |= Trait.NO_INNER_NUL
        if re.search("case|tolower|starts_word|locale", spelling) or (
                "{fold}" in spelling and self.fold == "LOCALE"):
            inputs.traits |= Trait.USES_LOCALE
        return spelling.format(w=word, m=size, own=self.own, fold=self.fold,
                               width=self.width)

    def with_word(self, spelling: str, word: bytes) -> str:
        if "{width}" in spelling:
            spelling = "!strcmp(s, {w})"
        text = self.spell(spelling, quote(word), len(word))
        if self.reloads:
            return re.sub(r'("[^"]*")|\b([sn])\b',
                          lambda match: match[1] or f"token->{match[2]}", text)
        return text

    def with_row(self, spelling: str, row: str) -> str:
        return self.spell(spelling, f"{row}.key", f"{row}.size"
                          if self.stores_size else f"strlen({row}.key)")

    def test(self, value: bytes) -> str:
        return self.with_word(self.scope.pick(*self.spellings), value)

    def test_again(self, value: bytes) -> str:
        scope = self.scope
        choices = LOOK_AHEAD if self.looks_ahead else self.choices
        word = value[:-1] if scope.chance(0.2) else value
        return self.with_word(weighted(scope.random, choices), word)

    def odd_test(self) -> str:
        scope = self.scope
        if scope.chance(0.05):
            if scope.literal == "0":
                scope.literal = scope.name("word")
                scope.globals.append(f"static const char {scope.literal}[] = "
                                     f"{quote(scope.inputs.words[0])};")
            return f"(s == {scope.literal})"
        spelling = scope.pick(*ODD, *ODD_TERMINATED * self.is_terminated)
        if scope.chance(0.5):
            spelling = weighted(scope.random, self.choices)
        return self.with_word(spelling, scope.random.choice(self.values))

    def change(self) -> str:
        """None of these makes a NUL, or removes the last one."""
        if not self.looks_ahead and self.scope.chance(0.3):
            return "if (n) ++s, --n;"
        self.scope.need(Trait.WRITES)
        return self.scope.pick("if (n) *s = *s == 'a' ? 'b' : 'a';",
                               "if (n) s[n - 1] = 'b';", "*cursor = 'a';",
                               "if (n) *(char *)launder(s) = 'b';")

    def cells(self, value: bytes) -> str:
        return f"{quote(value)}, {len(value)}"

    def bare(self, value: bytes) -> str:
        return f"{{{self.cells(value)}}}"

    def in_order(self, values: list[bytes]) -> list[bytes]:
        if "n !=" in self.ordering:
            return sorted(values, key=lambda word: (len(word), word))
        if re.search("case|fold", self.ordering):
            return sorted(values, key=bytes.lower)
        return sorted(values)

    def matches(self, row: str) -> str:
        tests = [self.with_row(text, row) for text in self.spellings[:2]]
        return f"({self.scope.pick(' || ', ' && ').join(tests)})"

    def order(self, row: str) -> str:
        return self.with_row(self.ordering, row)

    def in_memory(self, row: str) -> Stale:
        scope = self.scope
        scope.need(Trait.WRITES)
        first = "*s" if self.is_terminated else "n ? *s : 0"
        letter = scope.random.choice(self.values)[:1].strip(b"\0") or b"a"
        return Stale(f"char first = {first};",
                     scope.pick("{0}", "({0} || ({1} && {2}))",
                                "({2} && {0})").format(
                         self.matches(row), f"{row}.level == 5",
                         f"{row}.key[0] == first"),
                     f"*cursor = *{quote(letter)};")

    def is_live(self, row: str) -> str:
        return f"{row}.key[0]" if self.width else f"{row}.key"

    def selector(self) -> tuple[str, dict[int, list[bytes]]]:
        first = "(*s & 255)" if self.is_terminated else "(n ? *s & 255 : 0)"
        selectors = {
            "n": [len(word) for word in self.values],
            first: [(word + b"\0")[0] for word in self.values],
            f"{first} | 32": [(word + b"\0")[0] | 32 for word in self.values],
            "n ? s[n - 1] & 255 : 0": [(b"\0" + word)[-1]
                                       for word in self.values]}
        text = self.scope.pick(*selectors)
        cases: dict[int, list[bytes]] = {}
        for case, word in zip(selectors[text], self.values):
            cases.setdefault(case, []).append(word)
        return text, cases

    def special(self) -> str:
        if self.scope.is_cxx and self.scope.chance(0.5):
            cases = "".join(
                f"\n.{self.scope.pick(*['Case'] * 8, 'StartsWith', 'EndsWith')}"
                f"(llvm::StringLiteral::withInnerNUL({quote(word)}), {number})"
                for number, word in enumerate(self.values))
            return f"r = llvm::StringSwitch<int>({{s, n}}){cases}.Default(q);"
        return self.trie(self.values, 0)

    def trie(self, words: list[bytes], depth: int) -> str:
        """Switches on byte after byte, and compares the rest of a lone word."""
        scope = self.scope
        if len(set(words)) == 1 or depth == 3:
            return " else ".join(
                f"if (n == {len(word)} && !memcmp(s + {depth}, "
                f"{quote(word[depth:])}, {len(word) - depth})) "
                f"{{ {scope.action()} }}" for word in words)
        groups: dict[bytes, list[bytes]] = {}
        for word in words:
            groups.setdefault(word[depth:depth + 1], []).append(word)
        ended = scope.action() if groups.pop(b"", None) else ""
        cases = "".join(
            f"case {byte[0]}: {self.trie(group, depth + 1)} break;\n"
            for byte, group in groups.items())
        return (f"if (n <= {depth}) {{ {ended} }}\n"
                f"else switch (s[{depth}] & 255) {{\n{cases}}}")
