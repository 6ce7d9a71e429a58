"""Random case labels, in the patterns that real switches have and worse."""

from random import Random
from typing import Callable, TypeVar

T = TypeVar("T")


def weighted(random: Random, weights: dict[T, float]) -> T:
    return random.choices(list(weights), list(weights.values()))[0]


def scattered(random: Random, width: int, count: int) -> list[int]:
    return [random.getrandbits(width) for _ in range(count)]


def base(random: Random, width: int, span: int) -> int:
    """Where a span starts: often so that it crosses zero or the sign bit."""
    return random.choice([0, 0, random.getrandbits(width), -(span // 2),
                          (1 << width - 1) - span // 2])


def nearby(random: Random, width: int, count: int) -> list[int]:
    span = random.choice([2 * count, 5 * count, 64, 256, 257, 5000, 1 << 16])
    start = base(random, width, span)
    return [start + random.randrange(span) for _ in range(count)]


def strided(random: Random, width: int, count: int) -> list[int]:
    stride = random.choice([3, 10, 100, 1 << random.randrange(width),
                            random.getrandbits(width) | 1,
                            random.randint(1, 99) << random.randrange(width)])
    start = base(random, width, stride * count)
    steps = random.sample(range(count + random.choice([0, 2, count])), count)
    return [start + step * stride for step in sorted(steps)]


def clustered(random: Random, width: int, count: int) -> list[int]:
    blocks = random.randint(1, 4)
    starts = scattered(random, random.choice([width, min(width, 14)]), blocks)
    span = count * random.randint(1, 3) // blocks + 1
    return ([random.choice(starts) + random.randrange(span)
             for _ in range(count)]
            + scattered(random, width, random.randint(0, 3)))


def extreme(random: Random, width: int, count: int) -> list[int]:
    edges = [0, 1 << width - 1, 1 << 8, 1 << 16, 1 << 31, 1 << 32, 1 << 64]
    return [random.choice(edges) + random.randint(-2, 1) for _ in range(count)]


def single_bits(random: Random, width: int, count: int) -> list[int]:
    return [1 << random.randrange(width + 1) for _ in range(count)]


def one_field(random: Random, width: int, count: int) -> list[int]:
    """Keys that differ only in a few neighboring bits, often the top ones."""
    bits = min(width, count.bit_length() + random.randint(1, 6))
    shift = random.choice([width - bits, random.randint(0, width - bits)])
    rest = random.choice([0, random.getrandbits(width)])
    return [rest ^ key << shift for key in scattered(random, bits, count)]


PATTERNS: dict[Callable[[Random, int, int], list[int]], float] = {
    scattered: 4, nearby: 4, strided: 4, clustered: 4, extreme: 1,
    single_bits: 1, one_field: 1}


def choose_labels(random: Random, width: int, scale: int,
                  count: int = 0) -> list[list[int]]:
    """Distinct unsigned keys, in runs of one key or of a range. A few sets and
    ranges are about `scale` keys large."""
    count = count or weighted(random, {
        random.randint(1, 5): 8, random.randint(4, 12): 72,
        random.randint(13, 33): 18, random.randint(34, 70): 1.7,
        scale + random.randint(-1, 1): 0.3})
    if width <= 8 and random.random() < (0.3 if width <= 4 else 0.02):
        return [[key] for key in range(1 << width)]
    lengths = weighted(random, {(1,): 88, (1, 1, 2, 5): 10,
                                (1,) * count + (70, scale): 2})
    seen: set[int] = set()
    labels = []
    for first in weighted(random, PATTERNS)(random, width, count):
        run = []
        for offset in range(random.choice(lengths)):
            key = (first + offset) % (1 << width)
            if key in seen:
                break
            seen.add(key)
            run.append(key)
        if run:
            labels.append(run)
    return labels


def group_labels(random: Random, labels: list[list[int]],
                 groups: int) -> list[list[list[int]]]:
    """Deals the labels out to at most that many destinations."""
    dealt = [[label] for label in labels[:groups]]
    for label in labels[groups:]:
        random.choice(dealt).append(label)
    return dealt
