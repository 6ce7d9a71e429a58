"""Generated IR, run in process before and after the pass."""

from functools import partial

from bench.context import in_parallel, write

from .campaign import (EVERY_METHOD, OTHER_OPTIONS, Settings, Tally, attempt,
                       host_features)
from .ir_function import Function
from .ir_values import PRELUDE

# A function's surroundings follow from its seed, so that it can be run alone.
BATCH = 100
PIC = '!llvm.module.flags = !{!0}\n!0 = !{i32 8, !"PIC Level", i32 2}\n'


def run_batch(settings: Settings, then_optimize: bool, seeds: range) -> Tally:
    number = seeds[0] // BATCH
    features = host_features()
    module = write(settings.folder / f"ir-{seeds[0]}.ll", "\n".join([
        PRELUDE, *(Function(seed, features).text() for seed in seeds),
        PIC * (number % 2)]))
    methods = EVERY_METHOD
    if then_optimize:
        methods = [methods[number // 2 % len(methods)]]
    options = settings.options or [
        *methods, OTHER_OPTIONS[number % len(OTHER_OPTIONS)]]
    context = settings.context
    done = attempt([context.build_dir / "test/Execution/Runner/switch-diff",
                    f"--plugin={context.plugin}", *settings.flags,
                    f"--then-optimize={then_optimize}", module, *options])

    tally = Tally()
    tally.counts["generated functions"] = len(seeds)
    tally.counts["generated switches"] = module.read_text().count("  switch ")
    rewritten = set()
    if done.returncode:
        tally.failures.append(f"{module}: status {done.returncode}: "
                              f"{done.stderr[:1000]}")
    for line in done.stdout.splitlines() if not done.returncode else []:
        event, used, function, text = line.split("\t")
        if event == "remark":
            tally.read_remarks(text)
        elif event == "agreed":
            rewritten.add(function)
            tally.counts["comparisons"] += 1
            tally.counts["inputs"] += int(text)
        else:
            tally.failures.append(f"{module}: {function} <{used}>: {text}")
    tally.counts["rewritten functions"] = len(rewritten)
    return settings.tidy(module, tally)


def run(settings: Settings, then_optimize: bool = False) -> Tally:
    return sum(in_parallel(partial(run_batch, settings, then_optimize),
                           settings.batches(BATCH)), Tally())
