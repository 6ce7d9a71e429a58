"""Builds and races one idiom with one set of keys."""

from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from ..context import BENCH, Context, digest, in_parallel, make
from ..strings import contenders as strings
from ..switches import race
from ..switches.contender import CLANG, PLUGIN, Object
from ..switches.workload import Workload
from .keys import Keys
from .template import Idiom

CONTENDERS = (CLANG, PLUGIN)
# Hits, the other unpredictable stream, and then the predictable ones.
STREAMS = {"integers": ("uniform", "half", "cyclic", "constant"),
           "strings": ("hits", "tokens", "cyclic", "first")}


@dataclass
class Trial:
    idiom: Idiom
    keys: Keys
    entry: race.Entry

    @property
    def size(self) -> int:
        return len(self.keys.rows)

    @property
    def streams(self) -> Sequence[str]:
        return STREAMS[self.idiom.domain]

    @property
    def ours(self) -> Object:
        return self.entry.objects[PLUGIN.name]

    def speedup(self, streams: Sequence[str]) -> float:
        return self.entry.speedup(streams, over=[CLANG])


def _workload(idiom: Idiom, keys: Keys) -> Workload:
    return Workload(
        f"idioms/{idiom.name}-{len(keys.rows)}", idiom.source(keys.rows),
        keys.integers, misses=keys.misses, language=idiom.language,
        flags=["-std=c++20"] if idiom.language == "cpp" else [],
        streams=STREAMS[idiom.domain])


def _string_libraries(context: Context, trial: Trial) -> list[Path]:
    """One for each contender, or only one if their code is the same."""
    source = BENCH / "strings/Loop.c"
    loop = context.work_dir / "loops/strings.o"
    make(loop, [source],
         [context.clang, *strings.FLAGS, "-c", source, "-o", loop])
    distinct = {digest(library): library for library in (
        race.link(context, [loop, built.path], built.path.with_suffix(".so"))
        for built in trial.entry.objects.values())}
    return list(distinct.values())


def compile_all(context: Context,
                inputs: Sequence[tuple[Idiom, Keys]]) -> list[Trial]:
    entries = race.compile_all(
        context, [_workload(*each) for each in inputs], CONTENDERS)
    return [Trial(*each, entry) for each, entry in zip(inputs, entries)]


def link_all(context: Context, trials: Sequence[Trial]) -> None:
    race.link_all(context, [trial.entry for trial in trials
                            if trial.idiom.domain == "integers"])
    others = [trial for trial in trials if trial.idiom.domain == "strings"]
    for batch in others[:1], others[1:]:  # The first compiles the shared loop.
        in_parallel(lambda trial: _string_libraries(context, trial), batch)


def time_all(context: Context, trials: Sequence[Trial]) -> None:
    files: dict[tuple[strings.WordSet, str], Path] = {}
    for trial in trials:
        if trial.idiom.domain == "integers":
            trial.entry.times = race.time_entry(context, trial.entry)
            continue
        libraries = _string_libraries(context, trial)
        words = strings.WordSet(f"{trial.idiom.keys}-{trial.size}",
                                trial.keys.texts)
        trial.entry.times = {CLANG.name: {}, PLUGIN.name: {}}
        for stream in trial.streams:
            if (words, stream) not in files:
                files[words, stream] = strings.write_stream(context, words,
                                                            stream)
            times = strings.time_libraries(context, files[words, stream],
                                           libraries)
            trial.entry.times[CLANG.name][stream] = times[0]
            trial.entry.times[PLUGIN.name][stream] = times[-1]
