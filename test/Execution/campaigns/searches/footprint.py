"""What a program costs and needs, which the plugin must not much change."""

import re
from dataclasses import dataclass

from .pipelines import Whole
from .workshop import Cost, Failure, Workshop

# LLVM itself may add calls of these.
MAY_BE_NEW = {"memchr", "memcmp", "bcmp"}
MORE_FRAME_BYTES = 128


@dataclass(frozen=True)
class Footprint:
    cost: Cost
    undefined: set[str]
    relocations: int
    frames: dict[str, int]


def count_relocations(text: str) -> int:
    """Leaves out the GOT: whether the linker can drop the slot of an old symbol
    depends on the instructions that were selected."""
    got = re.search(r" \.got +PROGBITS +(\w+) \w+ (\w+)", text)
    start, size = (int(got[1], 16), int(got[2], 16)) if got else (0, 0)
    places = re.findall(
        r"(?m)^(\w+) +\w+ +R_\w+_(?:RELATIVE|(?:ABS)?(?:32|64)) ", text)
    return sum(not 0 <= int(place, 16) - start < size for place in places)


def measure(pipeline: Whole, shop: Workshop, program: str) -> Footprint:
    """Charges the program with all that the workshop has done so far."""
    cost, shop.cost = shop.cost, Cost()
    text = shop.run([pipeline.context.tool("llvm-readelf"), "--dyn-syms",
                     "--relocations", "--sections", "--stack-sizes", program])
    frames = re.findall(r"^ +(\d+) +([^\s,]+)$", text, re.MULTILINE)
    return Footprint(
        cost, set(re.findall(r" UND (\w+)", text)), count_relocations(text),
        {name: int(size) for size, name in frames if pipeline.is_realistic})


def check_footprint(stock: Footprint, new: Footprint) -> None:
    if added := new.undefined - stock.undefined - MAY_BE_NEW:
        raise Failure(f"new undefined symbols: {' '.join(sorted(added))}")
    if new.relocations > stock.relocations:
        raise Failure(f"{new.relocations} dynamic relocations, "
                      f"up from {stock.relocations}")
    for name, size in new.frames.items():
        if size > stock.frames.get(name, size) + MORE_FRAME_BYTES:
            raise Failure(f"the frame of {name} has {size} bytes, "
                          f"up from {stock.frames[name]}")


def check_cost(stock: Cost, new: Cost) -> None:
    """Only work out of all proportion fails, whatever the machine's load."""
    if new.cpu_seconds > 5 * stock.cpu_seconds + 3:
        raise Failure(f"the build took {new.cpu_seconds:.1f} s of CPU, "
                      f"up from {stock.cpu_seconds:.1f}")
    if new.peak_mib > 2 * stock.peak_mib + 100:
        raise Failure(f"the build took {new.peak_mib:.0f} MiB, "
                      f"up from {stock.peak_mib:.0f}")
