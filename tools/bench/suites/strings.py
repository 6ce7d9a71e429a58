"""Chains of string compares with and without the plugin, and against gperf."""

from statistics import geometric_mean

from ..context import Context, in_parallel
from ..report import ratio, table
from ..strings.contenders import (Contender, WordSet, load_word_sets, race,
                                  write_gperf, write_strcmp,
                                  write_string_switch, write_table, write_view)

SOURCES = {"`strcmp`": write_strcmp, "`string_view`": write_view,
           "`StringSwitch`": write_string_switch, "table loop": write_table}
CHAINS = [Contender(source, compiler) for source in SOURCES.values()
          for compiler in ("clang", "plugin")]
GPERF = [Contender(write_gperf, compiler) for compiler in ("clang", "gcc")]
SHORT_CHAINS = CHAINS[:4]
SHORT_LENGTHS = [2, 3, 4, 5, 6, 8, 12]
MAX_WORDS = 1000


def select(context: Context) -> list[WordSet]:
    return [words for words in load_word_sets()
            if len(words.words) < MAX_WORDS and context.selects(words.name)]


def select_short(context: Context) -> list[WordSet]:
    """The first few C keywords."""
    words = load_word_sets()[0].words
    return [WordSet(f"first-{count}", words[:count]) for count in SHORT_LENGTHS
            if context.selects(f"first-{count}")]


def prepare(context: Context) -> None:
    context.build("PerfectSwitch", "bench-strings")
    jobs = [(words, CHAINS + GPERF) for words in select(context)]
    jobs += [(words, SHORT_CHAINS) for words in select_short(context)]
    in_parallel(lambda job: [each.build(context, job[0]) for each in job[1]],
                jobs)


def measure_sets(context: Context) -> str:
    rows: list[list[object]] = []
    gains = []
    for words in select(context):
        for stream in ("hits", "tokens"):
            times = race(context, words, stream, CHAINS + GPERF)
            pairs = [(times[stock], times[ours])
                     for stock, ours in zip(CHAINS[::2], CHAINS[1::2])]
            pairs.append((min(times[each] for each in GPERF),
                          times[Contender(write_view, "plugin")]))
            gains.append([before / after for before, after in pairs])
            rows.append([f"{words.name} ({len(words.words)})", stream,
                         *(f"{before:.1f} → {after:.1f}"
                           for before, after in pairs)])
    rows.append(["**Geometric mean**", "",
                 *(ratio(geometric_mean(column)) for column in zip(*gains))])
    return table(["Words", "Stream", *SOURCES, "gperf → `string_view`"],
                 rows if gains else [])


def measure_short(context: Context) -> str:
    streams = ("hits", "tokens", "first")
    rows = []
    for words in select_short(context):
        races = [race(context, words, stream, SHORT_CHAINS)
                 for stream in streams]
        rows.append([str(len(words.words)), *(
            ratio(times[stock] / times[ours])
            for stock, ours in zip(SHORT_CHAINS[::2], SHORT_CHAINS[1::2])
            for times in races)])
    return table(["Literals", *(f"{name}, {stream}" for name in
                                list(SOURCES)[:2] for stream in streams)], rows)


def measure(context: Context) -> dict[str, str]:
    return {"strings": measure_sets(context),
            "strings-short": measure_short(context)}
