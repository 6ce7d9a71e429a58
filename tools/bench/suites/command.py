"""The whole `perfect-hash` command against cmph's, from file to file."""

import random
from pathlib import Path

from ..context import Context, time_commands, write
from ..report import ratio, table

COUNT = 1_000_000
WIDTHS = (32, 64)


def key_file(context: Context, width: int) -> Path:
    return context.work_dir / "command" / f"keys-{width}.txt"


def prepare(context: Context) -> None:
    context.build("perfect-hash")
    for width in WIDTHS:
        rng = random.Random(width)
        keys: dict[int, None] = {}
        while len(keys) != COUNT:
            keys[rng.getrandbits(width)] = None
        write(key_file(context, width), "".join(f"{key}\n" for key in keys))


def describe(context: Context, width: int) -> list[str]:
    keys = key_file(context, width)
    function, header = keys.with_suffix(".mph"), keys.with_suffix(".h")
    peer, ours = time_commands(
        ["cmph", "-g", "-a", "chd", "-m", function, keys],
        [context.program("perfect-hash"), keys, "-o", header])
    return [f"{width} bits", f"{peer:.0f}", f"{ours:.0f}", ratio(peer / ours),
            *(f"{path.stat().st_size / 2**20:.1f}"
              for path in (function, header))]


def measure(context: Context) -> dict[str, str]:
    return {"command": table(
        ["Keys", "cmph, ms", "perfect-hash, ms", "Gain", "cmph writes, MiB",
         "We write, MiB"], (describe(context, width) for width in WIDTHS))}
