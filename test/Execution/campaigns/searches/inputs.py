"""The words and numbers that a search looks for, and is then run on."""

from dataclasses import dataclass, field
from enum import IntFlag
from random import Random

from ..keys import PATTERNS, weighted

# Few letters make words collide. Turkish has four cases of I.
ALPHABETS = {b"ab": 8, b"abAB": 2, b"-_abc": 1, b"ab\0": 1, b"a\0\xff\x80": 1,
             b"iIa": 2, b"iI\xdd\xfd\xc4\xe4": 1, b"@AZ[`az{": 1,
             bytes(range(97, 123)): 3, bytes(range(1, 256)): 1}


class Trait(IntFlag):
    """What a search needs of its inputs. runner.c has the same list."""
    TERMINATED = 1
    NO_INNER_NUL = 2
    WRITES = 4
    KEEPS_STATE = 8
    USES_LOCALE = 16
    TAKES_NULL = 32


@dataclass
class Inputs:
    seed: int
    traits: Trait = Trait(0)
    slack: int = 0
    """So many bytes can be read, whatever the string's length."""
    words: list[bytes] = field(default_factory=list)
    points: list[tuple[int, ...]] = field(default_factory=list)
    """Values of the integer arguments."""

    def encode(self) -> bytes:
        words = list(dict.fromkeys(self.words))
        points = list(dict.fromkeys(self.points)) or [()]
        data = [self.seed.to_bytes(4, "big"), bytes([self.traits, self.slack]),
                len(words).to_bytes(2, "big"), len(points).to_bytes(2, "big")]
        parts = words + [(value % 2**64).to_bytes(8, "big").lstrip(b"\0")
                         for point in points for value in (*point, 0, 0, 0)[:3]]
        return b"".join(data + [bytes([len(part)]) + part for part in parts])


@dataclass(frozen=True)
class Generated:
    """The source of the function `f<seed>`."""
    text: str
    inputs: Inputs
    shape: str
    literal: str = "0"
    """The object that holds the first word, if the function knows it."""


def choose_count(random: Random, is_table: bool) -> int:
    """LLVM unrolls a loop of up to about 30 rows."""
    return weighted(random, {
        random.randint(1, 3): 3, random.randint(4, 8): 60,
        random.randint(9, 14): 10, random.randint(15, 30): 1,
        random.randint(31, 45): 30 * is_table,
        random.randint(120, 500): 1 * is_table})


def choose_words(random: Random, count: int) -> list[bytes]:
    """Some repeat, some start or end others, and some differ only in case."""
    alphabet = weighted(random, {**ALPHABETS})
    shortest, longest = random.choice([(0, 3), (1, 4), (2, 5), (3, 6), (3, 9),
                                       (4, 4), (8, 8), (5, 18), (16, 16)])
    stem = bytes(random.choices(alphabet, k=weighted(
        random, {0: 24, 5: 2, 14: 2, 30: 1, 62: 1})))
    kinship = random.choice([0, 0.2, 0.5])
    words: list[bytes] = []
    for _ in range(count):
        word = bytes(random.choices(alphabet,
                                    k=random.randint(shortest, longest)))
        word = random.choice([word, stem + word, word + stem,
                              stem[:20] + word + stem[20:]])
        if words and random.random() < kinship:
            old = random.choice(words)
            word = random.choice([old, old[:-1], old[1:], old + word[:1],
                                  word[:1] + old, old.swapcase()])
        words.append(word[:100])
    return words


def choose_numbers(random: Random, width: int, count: int) -> list[int]:
    """Unsigned, in no order, and not always distinct."""
    numbers = [number % 2**width for number in
               weighted(random, PATTERNS)(random, width, count)][:count]
    if random.random() < 0.25:
        numbers[random.randrange(count)] = random.choice(numbers)
    random.shuffle(numbers)
    return numbers


C_BYTES = [chr(byte) if chr(byte).isalnum() and byte < 128 else f"\\{byte:03o}"
           for byte in range(256)]


def quote(word: bytes) -> str:
    return '"' + "".join(C_BYTES[byte] for byte in word) + '"'
