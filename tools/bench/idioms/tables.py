"""The tables of the idioms' suite."""

import re
from statistics import geometric_mean
from typing import Iterator, Sequence

from ..report import ratio, table
from ..switches.contender import CLANG, PLUGIN
from .trial import Trial

# Their time with the plugin stands for that of a lookup.
PLAIN = {"integers": "sparse_switch", "strings": "strcmp_chain"}
NEAR_A_LOOKUP = 1.5
# A rewrite that is slower than this has left a mispredicted branch behind.
WHOLE = 4
FLOOR = 0.9
BYTES_TOLERANCE = 0.15


def _title(trial: Trial) -> str:
    return f"{trial.idiom.name} ({trial.size})"


def _floor(trial: Trial) -> tuple[float, str]:
    return min((trial.speedup([stream]), stream) for stream in trial.streams)


def _mean(trials: Sequence[Trial], streams: slice) -> str:
    return ratio(geometric_mean(trial.speedup(trial.streams[streams])
                                for trial in trials))


def _times(trial: Trial, stream: str) -> str:
    times = trial.entry.times
    return f"{times[CLANG.name][stream]:.1f} → {times[PLUGIN.name][stream]:.1f}"


def _promised_bytes(trial: Trial) -> int:
    return sum(int(remark["Bytes"]) for remark in trial.ours.rewrites)


def means(groups: Sequence[tuple[str, Sequence[Trial]]]) -> str:
    def row(name: str, trials: Sequence[Trial]) -> list[object]:
        worst = min(trials, key=_floor)
        speedup, stream = _floor(worst)
        rewritten = sum(bool(trial.ours.rewrites) for trial in trials)
        return [name, f"{rewritten}/{len(trials)}", _mean(trials, slice(1)),
                _mean(trials, slice(1, 2)), f"**{_mean(trials, slice(2))}**",
                _mean(trials, slice(2, None)),
                f"{ratio(speedup)}: {_title(worst)}, {stream}"]

    return table(["Idioms", "Rewritten", "Hits", "With misses",
                  "**Unpredictable**", "Predictable", "Worst stream"],
                 (row(name, trials) for name, trials in groups if trials))


def listing(trials: Sequence[Trial]) -> str:
    def row(trial: Trial) -> Iterator[object]:
        yield from (trial.idiom.name, trial.size, len(trial.ours.rewrites))
        yield from (_times(trial, stream) for stream in trial.streams[:2])
        yield ratio(trial.speedup(trial.streams[:2]))
        yield ratio(_floor(trial)[0])
        yield (f"{trial.entry.objects[CLANG.name].size} → {trial.ours.size} "
               f"({ratio(trial.entry.growth())})")

    return table(["Idiom", "Keys", "Rewrites", "Hits, ns", "With misses, ns",
                  "Speed-up", "Worst stream", "Bytes"],
                 (list(row(trial)) for trial in trials))


def plans(trials: Sequence[Trial]) -> str:
    """What the remarks say of each."""
    return table(["Idiom", "Plan", "Bytes in remarks", "Bytes", "Why not"], (
        [_title(trial), trial.ours.plan, _promised_bytes(trial) or "",
         trial.ours.size,
         "; ".join(dict.fromkeys(remark["Reason"] for remark
                                 in trial.ours.remarks if "Reason" in remark))]
        for trial in trials))


def coverage(trials: Sequence[Trial]) -> str:
    """How many idioms of one size are rewritten whole, or need not be."""
    def hit_time(trial: Trial) -> float:
        return trial.entry.time(PLUGIN.name, trial.streams[:1])

    lookup = {trial.idiom.domain: hit_time(trial) for trial in trials
              if trial.idiom.name in PLAIN.values()}
    if len(lookup) != len(PLAIN):
        return f"This needs the idioms {' and '.join(PLAIN.values())}."
    slowness = {trial.idiom.name: hit_time(trial) / lookup[trial.idiom.domain]
                for trial in trials}
    whole = {trial.idiom.name for trial in trials
             if trial.ours.rewrites and slowness[trial.idiom.name] <= WHOLE}
    left = [f"`{name}` ({ratio(times)})" for name, times in slowness.items()
            if name not in whole and times > NEAR_A_LOOKUP]
    return (f"Of {len(trials)} idioms, {len(whole)} are rewritten whole, and "
            f"{len(trials) - len(whole) - len(left)} more are within "
            f"{NEAR_A_LOOKUP} times a plain lookup's time. Left, with their "
            f"time over a lookup's: {', '.join(left) or 'none'}.")


def losses(trials: Sequence[Trial]) -> str:
    rows = [[_title(trial), stream, _times(trial, stream),
             ratio(trial.speedup([stream]))]
            for trial in trials for stream in trial.streams
            if trial.speedup([stream]) < FLOOR]
    if not rows:
        return f"No idiom runs below {FLOOR}× of stock clang on any stream."
    return table(["Idiom", "Stream", "Nanoseconds", "Speed-up"], rows)


def remark_bytes(trials: Sequence[Trial]) -> str:
    """Only chains count, since a table may stay beside its lookup."""
    rows = []
    for domain in PLAIN:
        ratios = [_promised_bytes(trial) / trial.ours.size for trial in trials
                  if trial.idiom.domain == domain
                  and len(trial.ours.rewrites) == 1
                  and not re.search("(?i)table", trial.idiom.template)]
        if ratios:
            close = sum(abs(each - 1) <= BYTES_TOLERANCE for each in ratios)
            rows.append([domain, f"{close}/{len(ratios)}",
                         ratio(geometric_mean(ratios)), ratio(min(ratios)),
                         ratio(max(ratios))])
    return table(["Remark over object", f"Within {BYTES_TOLERANCE:.0%}",
                  "Mean", "Least", "Most"], rows)
