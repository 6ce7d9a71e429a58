"""Enum-to-string functions, real ones from headers, and similar calls."""

import random
import re
from dataclasses import replace
from pathlib import Path
from typing import Iterator

from ..context import Context
from ..switches import race, tables
from ..switches.contender import STANDARD
from ..switches.workload import (UNPREDICTABLE, Workload, read_corpus,
                                 scattered_keys)

VULKAN = Path("/usr/include/vulkan/vulkan_core.h")


def cxx_function(name: str, result: str, header: str, body: str,
                 keys: list[int]) -> Workload:
    source = (f"#include <{header}>\n"
              f'{result} lookup(uint32_t key) asm("lookup");\n'
              f"{result} lookup(uint32_t key) {{\n{body}}}\n")
    # A GCC with a sysroot of its own would not find the system's headers.
    flags = ["-std=c++17", "-idirafter", "/usr/include"]
    return Workload(name, source, sorted(set(keys)), result=result,
                    language="c++", flags=flags)


def vulkan_function(enum: str) -> Workload:
    body = VULKAN.read_text().split(f"typedef enum Vk{enum} {{")[1]
    keys = re.findall(r"^    VK_\w+ = (-?\d+),", body.split("}")[0], re.M)
    return cxx_function(
        f"vk-to_string-{enum}", "std::string", "vulkan/vulkan.hpp",
        f"  return vk::to_string(static_cast<vk::{enum}>(key));\n",
        [int(key) % (1 << 32) for key in keys])


def dwarf_function(context: Context, prefix: str) -> Workload:
    """Expands Dwarf.def as LLVM's own name functions do."""
    table = context.llvm / "include/llvm/BinaryFormat/Dwarf.def"
    keys = re.findall(rf"^HANDLE_{prefix}\((0x\w+),", table.read_text(), re.M)
    return cxx_function(
        f"Dwarf.def-{prefix}", "std::string_view", "string_view", f"""\
  switch (key) {{
#define HANDLE_{prefix}(ID, NAME, ...) case ID: return "{prefix}_" #NAME;
#include "{table}"
  default: return {{}};
  }}
""", [int(key, 16) for key in keys])


def similar_calls(arguments: int) -> Workload:
    """32 cases that call one function with different constants."""
    keys = scattered_keys(32)
    draw = random.Random(1).sample
    names = "abc"[:arguments]
    cases = "".join(
        f"  case {key}u: return handle("
        f"{', '.join(map(str, draw(range(1, 9999), arguments)))});\n"
        for key in keys)
    return Workload(f"calls-with-{arguments}-constants", f"""\
__attribute__((noinline, weak)) uint32_t
handle({', '.join(f'uint32_t {name}' for name in names)}) {{
  return {' ^ '.join(names)};
}}
uint32_t lookup(uint32_t key) {{
  switch (key) {{
{cases}  default: return 0;
  }}
}}
""", keys)


def functions(context: Context) -> Iterator[Workload]:
    for enum in "StructureType", "Format", "Result":
        yield vulkan_function(enum)
    for prefix in "DW_AT", "DW_TAG", "DW_OP", "DW_FORM", "DW_LANG":
        yield dwarf_function(context, prefix)
    yield from map(similar_calls, (2, 3))


def groups(context: Context) -> dict[str, list[Workload]]:
    names = [replace(keys, name=f"{keys.name}-names", kind="names").workload()
             for keys in read_corpus(replace(context, only="^value$"))]
    every = {"names": names, "functions": list(functions(context))}
    return {title: [each for each in members if context.selects(each.name)]
            for title, members in every.items()}


def prepare(context: Context) -> None:
    for workloads in groups(context).values():
        race.prepare(context, workloads, STANDARD)


def measure(context: Context) -> dict[str, str]:
    names, others = (race.measure(context, title, workloads, STANDARD)
                     for title, workloads in groups(context).items())
    blocks = {"shape-details": tables.details(names + others),
              "shape-losses": tables.losses(context, names + others),
              "name-details": tables.listing(names),
              "functions": tables.listing(others)}
    if names:
        stock, _, ours = (sum(entry.objects[each.name].relocations
                              for entry in names) for each in STANDARD)
        blocks["names"] = (
            f"With a string for each destination, the {len(names)} value "
            f"switches run **{tables.mean_speedup(names, UNPREDICTABLE)}** "
            "as fast as the better peer on the unpredictable streams. They "
            f"need {ours} dynamic relocations, against clang's {stock}.")
    return blocks
