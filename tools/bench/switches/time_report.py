"""Reads LLVM's timer reports. They give CPU time, so a busy machine matters
little."""

import re
from pathlib import Path


def pass_seconds(report: Path) -> float:
    """The time of all the plugin's passes."""
    # User plus system time is the last column but one.
    return sum(map(float, re.findall(
        r"([\d.]+) \([ \d.]+%\) +[\d.]+ \([ \d.]+%\) +perfect-switch",
        report.read_text())))


def total_seconds(report: Path) -> float:
    """The time of the outermost group of timers."""
    return max(map(float, re.findall(r"Total Execution Time: ([\d.]+)",
                                     report.read_text())))
