"""Prints a switch with a given number of cases, for large.c to check."""

import sys


def key(position: int) -> int:
    """A bijection, so that positions past the last case give misses."""
    product = position * 2654435761 % 2**32
    return product ^ product >> 15


cases, destinations = (range(int(text)) for text in sys.argv[1:])
print("define i32 @lookup(i32 %key) {\nentry:\nswitch i32 %key, label %join [",
      *(f"i32 {key(position)}, label %arm{position % len(destinations)}"
        for position in cases), "]",
      *(f"arm{arm}: br label %join" for arm in destinations),
      "join: %result = phi i32 [ -1, %entry ]",
      *(f", [ {arm}, %arm{arm} ]" for arm in destinations),
      "ret i32 %result\n}", sep="\n")
