"""The real switches in a dependent chain, inlined, and with cold caches."""

import random
from dataclasses import replace

from ..context import Context
from ..report import ratio, table
from ..switches import race, tables
from ..switches.contender import STANDARD
from ..switches.workload import (KeySet, Workload, corpus_workloads, inlined,
                                 read_corpus)

STREAMS = ("uniform", "half", "cyclic", "constant")
INDEX_BITS = 12


def loops(context: Context) -> dict[str, list[Workload]]:
    plain = [replace(workload, streams=STREAMS)
             for workload in corpus_workloads(context)]
    return {"latency": [replace(each, loop="latency") for each in plain],
            "inlined": [inlined(each) for each in plain]}


def in_turn(sets: list[KeySet], switches: int) -> Workload:
    """Copies of the switches, each called once a round with a random hit.

    The low bits of a key choose the switch, and the rest are its argument.
    """
    copies = max(1, switches // len(sets))
    source = "".join(
        f"static {keys.function(f'lookup{index}')}"
        f"static uint32_t call{index}(uint64_t k) "
        f"{{ return lookup{index}(k); }}\n" for index, keys in enumerate(sets))
    calls = ", ".join(f"call{index}" for index in range(len(sets)))
    source += f"""\
typedef uint32_t (*Call)(uint64_t);
__attribute__((used, section("calls"), aligned(8)))
static Call mine[] = {{{calls}}};
extern Call __start_calls[];
__attribute__((weak)) uint32_t lookup(uint64_t key) {{
  return __start_calls[key % (1 << {INDEX_BITS})](key >> {INDEX_BITS});
}}
"""
    pools = [[key for key in keys.destinations if key >> 64 - INDEX_BITS == 0]
             or [0] for keys in sets] * copies
    choose = random.Random(1).choice
    stream = [choose(pool) << INDEX_BITS | index
              for _ in range((1 << 17) // len(pools))
              for index, pool in enumerate(pools)]
    return Workload(f"in-turn-{switches}", source, stream, width=64,
                    streams=["cyclic"], copies=copies)


def cold(context: Context) -> list[Workload]:
    return [in_turn(read_corpus(context), count) for count in (50, 2000)]


def prepare(context: Context) -> None:
    for workloads in *loops(context).values(), cold(context):
        race.prepare(context, workloads, STANDARD)


def measure(context: Context) -> dict[str, str]:
    blocks = {}
    for name, workloads in loops(context).items():
        entries = race.measure(context, name, workloads, STANDARD)
        blocks[f"{name}-details"] = tables.details(entries)
        blocks[f"{name}-losses"] = tables.losses(context, entries)
        blocks[name] = table(["Kind", *STREAMS], (
            [group, *(tables.mean_speedup(members, [s]) for s in STREAMS)]
            for group, members in tables.by_group(entries)))
    blocks["cold"] = table(
        ["Switches in turn", *(f"{each.name}, ns" for each in STANDARD),
         "Speed-up"],
        ([entry.workload.copies * len(read_corpus(context)),
          *(f"{times['cyclic']:.1f}" for times in entry.times.values()),
          ratio(entry.speedup(["cyclic"]))]
         for entry in race.measure(context, "cold", cold(context), STANDARD)))
    return blocks
