"""Reads the idioms' templates, and fills them with keys.

A file is a series of sections. `== NAME.SUFFIX KEYS [ROLE]` starts an idiom,
where KEYS names a kind in keys.py; `== NAME` starts a piece that others use.

    @use NAME          the text of that section
    @each TEXT         TEXT for each row, with the row's $fields
    @by FIELD ... @end the lines between, for each group of rows alike in FIELD
    $lookup            the head of the timed function, with its opening brace
    $count             the number of rows
"""

import re
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Iterator, Mapping, Sequence

Row = Mapping[str, object]

C_HEADS = {
    "integers": "uint32_t lookup(uint32_t key) {",
    "strings": "int lookup(const char *text, size_t size) {"}
RUST_HEADS = {
    "integers": "fn lookup(key: u32) -> u32 {",
    "strings": "fn lookup(start: *const u8, size: usize) -> i32 {\n"
               "  let text = std::str::from_utf8_unchecked(\n"
               "    std::slice::from_raw_parts(start, size));\n"}
INCLUDES = "#include <stdlib.h>\n#include <string.h>\n#include <strings.h>\n"


def _expand(text: str, rows: Sequence[Row]) -> str:
    def for_groups(match: re.Match[str]) -> str:
        groups: dict[object, list[Row]] = {}
        for row in rows:
            groups.setdefault(row[match[1]], []).append(row)
        return "".join(
            Template(_expand(match[2], members)).safe_substitute(members[0])
            for members in groups.values())

    def for_rows(match: re.Match[str]) -> str:
        return "\n".join(f"  {Template(match[1]).substitute(row)}"
                         for row in rows)

    text = re.sub(r"(?s)@by (\w+)\n(.*?)@end\n", for_groups, text)
    return re.sub(r"@each (.*)", for_rows, text)


@dataclass(frozen=True)
class Idiom:
    name: str
    language: str
    """The suffix of its source file."""
    domain: str
    """integers or strings."""
    keys: str
    role: str
    """out-of-scope, scan, or nothing for one that counts in the means."""
    template: str

    def source(self, rows: Sequence[Row]) -> str:
        head = {"c": C_HEADS[self.domain],
                "cpp": f'extern "C" {C_HEADS[self.domain]}',
                "rs": '#[no_mangle]\npub unsafe extern "C" '
                      + RUST_HEADS[self.domain]}[self.language]
        text = Template(_expand(self.template, rows)).safe_substitute(
            lookup=head, count=len(rows))
        return text if self.language == "rs" else INCLUDES + text


def read_idioms(domain: str) -> Iterator[Idiom]:
    text = Path(__file__).with_name(f"{domain}.txt").read_text()
    sections: dict[str, str] = {}
    for section in text.split("\n== ")[1:]:
        heading, _, body = section.partition("\n")
        file, keys, role, *_ = *heading.split(), "", ""
        name, _, language = file.partition(".")
        sections[name] = re.sub(r"@use (\S+)\n",
                                lambda match: sections[match[1]], body)
        if language:
            yield Idiom(name, language, domain, keys, role, sections[name])
