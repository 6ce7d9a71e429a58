"""Prints a function that picks a constant for each argument.

An argument is a key, LOW-HIGH for a range with one result, or LOW:HIGH for a
range with a result for each key.
"""

import sys

ranges: list[range] = []
for argument in sys.argv[1:]:
    bounds = [int(bound) for bound in argument.replace(":", "-").split("-")]
    keys = range(bounds[0], bounds[-1] + 1)
    ranges += [range(k, k + 1) for k in keys] if ":" in argument else [keys]

print('target triple = "x86_64-unknown-linux-gnu"')
print("define i32 @f(i32 %x) {\n  switch i32 %x, label %default [")
for number, keys in enumerate(ranges):
    for key in keys:
        print(f"    i32 {key}, label %case{number}")
print("  ]\ndefault:\n  ret i32 0")
for number in range(len(ranges)):
    print(f"case{number}:\n  ret i32 {pow(3, number + 9, 65521)}")
print("}")
