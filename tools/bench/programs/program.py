"""How a program is compiled, checked and timed.

The programs' own build systems only generate headers. Compiling from a list
of sources lets every variant share that step.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from .fetch import Package

INPUTS = Path(__file__).resolve().parent


@dataclass(frozen=True, eq=False)
class Program:
    """Commands are for sh. In workload and check, which run in an empty
    folder, $BINARY is the program, $SOURCE its source folder, $DATA the `usr`
    of its package's data, $INPUTS this folder and $LLVM_BIN the folder of
    LLVM's tools. Both must succeed, and print the same in every variant."""

    name: str
    package: Package
    sources: str
    """A command that lists the files to compile."""
    flags: str = ""
    libraries: str = ""
    workload: str = ""
    check: str = ""
    """Exercises more of the program than its workload does."""
    drivers: Sequence[str] = ()
    """Files of this folder to compile as well."""
    lto: bool = False
    """Whether every variant has full LTO, with the plugin only in lld."""


def make_variable(text: str, folder: str = ".") -> str:
    """A command that prints `text` as the folder's Makefile expands it."""
    return f"make -s -C {folder} --eval 'show: ; $(info {text})' show"


def cmake(*options: str) -> str:
    """A command that configures a package in its folder `out`. Some ask for
    policies older than CMake still has."""
    return " ".join(["cmake -S . -B out -G Ninja",
                     "-DCMAKE_POLICY_VERSION_MINIMUM=3.5",
                     *(f"-D{option}" for option in options)])
