"""The keys that the idioms search for, the same on every run."""

import json
import re
import string
import sys
import unicodedata
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from random import Random
from typing import Callable, Iterable, Sequence

from ..strings.contenders import load_word_sets
from .template import Row

SAMPLES_PER_ROW = 4
OPCODE_MASKS = [0xFF000000, 0xFFE00000, 0xFFF00000, 0xFFF00000, 0xFFF000F0,
                0xFFF000F0, 0xFFF0F000, 0xFFFF0000]
UNICODE_CLASSES: dict[str, Callable[[str], bool]] = {
    "letters": str.isalpha,
    "marks": lambda char: unicodedata.category(char) in ("Mn", "Me"),
    "wide": lambda char: (unicodedata.east_asian_width(char) in ("W", "F")
                          and unicodedata.category(char) != "Cn")}


@dataclass(frozen=True)
class Keys:
    rows: Sequence[Row]
    integers: Sequence[int] = ()
    """Input that hits."""
    misses: Sequence[int] = ()
    """Given where the neighbours of a hit would hit too."""
    texts: tuple[str, ...] = ()
    """Input that hits."""


def _with_values(rows: Iterable[Row]) -> list[Row]:
    listed = list(rows)
    values = Random(1).sample(range(1, 300 + 2 * len(listed)), len(listed))
    return [{**row, "value": value} for row, value in zip(listed, values)]


def _integers(keys: Sequence[int]) -> Keys:
    return Keys(_with_values(
        {"key": key, "high": key >> 16, "low": key & 0xFFFF} for key in keys),
        keys)


def _scattered(count: int) -> list[int]:
    return Random(count).sample(range(1, 1 << 16), count)


def _pairs(count: int) -> Keys:
    rng = Random(count)
    return _integers([high << 16 | low
                      for high in rng.sample(range(1, 1000), count // 4)
                      for low in rng.sample(range(1, 1000), 4)])


def _intervals(spans: Sequence[range]) -> Keys:
    """Input is drawn evenly from every interval, and from every gap."""
    rng = Random(len(spans))
    gaps = [range(before.stop, after.start)
            for before, after in zip(spans, spans[1:])]
    hits, misses = ([point for span in each
                     for point in rng.choices(span, k=SAMPLES_PER_ROW)]
                    for each in (spans, gaps))
    return Keys(_with_values(
        {"key": span[0], "last": span[-1], "key_hex": f"{span[0]:x}",
         "last_hex": f"{span[-1]:x}"} for span in spans), hits, misses)


def _ranges(count: int) -> Keys:
    """Below the surrogates, so that they can be ranges of characters."""
    rng = Random(count)
    starts = sorted(rng.sample(range(64, 0xD800, 64), count))
    return _intervals([range(first := start + rng.randrange(23),
                             first + rng.randint(2, 40)) for start in starts])


@cache
def unicode_class(name: str) -> Keys:
    spans, start = [], 0
    characters = map(chr, range(sys.maxunicode + 1))
    for is_member, run in groupby(characters, UNICODE_CLASSES[name]):
        stop = start + sum(1 for _ in run)
        if is_member:
            spans.append(range(start, stop))
        start = stop
    return _intervals(spans)


def _masks(count: int) -> Keys:
    rng = Random(count)
    rows = [(mask, rng.getrandbits(32) & mask)
            for mask in rng.choices(OPCODE_MASKS, k=count)]
    words = [rng.getrandbits(32) for _ in range(SAMPLES_PER_ROW * count)]
    return Keys(
        _with_values({"mask": mask, "key": bits} for mask, bits in rows),
        [bits | word & ~mask
         for (mask, bits), word in zip(rows * SAMPLES_PER_ROW, words)],
        [word for word in words
         if all(word & mask != bits for mask, bits in rows)])


def _characters(count: int) -> Keys:
    codes = sorted(Random(count).sample(range(33, 127), count))
    return Keys([{"char": json.dumps(chr(code))} for code in codes], codes)


@cache
def _vocabulary() -> list[str]:
    return sorted({word for words in load_word_sets() for word in words.words
                   if re.fullmatch("[a-z]{3,10}", word)})


def _names(count: int) -> list[str]:
    return Random(count).sample(_vocabulary(), count)


def _extensions(count: int) -> list[str]:
    stems = sorted({word[:4] for word in _vocabulary()})
    return [f".{stem}" for stem in Random(count).sample(stems, count)]


def _codes(count: int, shortest: int, longest: int) -> list[str]:
    rng = Random(count)
    return list(dict.fromkeys(
        "".join(rng.choices(string.ascii_letters + string.digits,
                            k=rng.randint(shortest, longest)))
        for _ in range(2 * count)))[:count]


def _strings(words: Sequence[str], *spellings: Callable[[str], str]) -> Keys:
    return Keys(
        _with_values({"word": word, "length": len(word), "first": word[0]}
                     for word in words),
        texts=tuple(spell(word) for spell in spellings or [str]
                    for word in words))


KINDS: dict[str, Callable[[int], Keys]] = {
    "integers": lambda count: _integers(_scattered(count)),
    "sorted-integers": lambda count: _integers(sorted(_scattered(count))),
    "pairs": _pairs,
    "ranges": _ranges,
    "masks": _masks,
    "characters": _characters,
    "words": lambda count: _strings(_names(count)),
    "sorted-words": lambda count: _strings(sorted(_names(count))),
    "any-case": lambda count: _strings(_names(count), str.lower, str.title,
                                       str.upper),
    "prefixes": lambda count: _strings([f"{name}=" for name in _names(count)],
                                       "{}setting".format),
    "suffixes": lambda count: _strings(_extensions(count), "letter{}".format),
    "tags": lambda count: _strings(_codes(count, 4, 4), "{}body".format),
    "signatures": lambda count: _strings(_codes(count, 3, 8),
                                         "{}+content".format),
    "guids": lambda count: _strings(_codes(count, 16, 16))}
MOST_KEYS = {"characters": 64}
