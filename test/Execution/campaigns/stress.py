"""llvm-stress's modules. It writes no switch, so its selects and branches are
turned into switches. The code is undefined: it is verified but never run."""

import re
from functools import partial
from random import Random

from bench.context import in_parallel, run as output_of, write

from .campaign import EVERY_METHOD, Settings, Tally, attempt
from .ir_values import literal
from .keys import choose_labels

BATCH = 10
# The integer parameters of every function that it writes.
CONDITIONS = {32: "%3", 64: "%4", 8: "%5"}
TYPE = r"<[^>]*>|\w+"
SELECT = re.compile(rf"^  %(\w+) = select i1 \S+, ({TYPE}) (.*?), \2 (.*)$",
                    re.MULTILINE)
BRANCH = re.compile(r"^  br i1 \S+, label (%\w+), label (%\w+)$", re.MULTILINE)


def switch(random: Random, targets: list[str]) -> str:
    width = random.choice(list(CONDITIONS))
    cases = " ".join(f"i{width} {literal(key, width)}, label {target}"
                     for label in choose_labels(random, width, 70)
                     for target in [random.choice(targets)] for key in label)
    return (f"  switch i{width} {CONDITIONS[width]}, label {targets[0]} "
            f"[ {cases} ]")


def replace_select(random: Random, match: "re.Match[str]") -> str:
    name, kind = match[1], match[2]
    constants = ["zeroinitializer", "poison", *re.findall(
        rf"[,=] (?:\w+ )*{re.escape(kind)} (-?\d[\w.+-]*|splat \([^)]*\))",
        match.string)]
    values = random.choices(constants, k=5) + random.choice(
        [[], [match[3]], [match[3], match[4]]])
    arms = [f"{name}.{number}" for number in range(len(values))]
    return "\n".join([
        switch(random, [f"%{arm}" for arm in arms]),
        *(f"{arm}:\n  br label %{name}.join" for arm in arms), f"{name}.join:",
        f"  %{name} = phi {kind} " + ", ".join(
            f"[ {value}, %{arm} ]" for value, arm in zip(values, arms))])


def generate(settings: Settings, seed: int) -> str:
    random = Random(seed)
    text = output_of([settings.context.tool("llvm-stress"), f"-seed={seed}",
                      "-size=150"])
    text = text[text.index("define "):]
    text = BRANCH.sub(lambda match: switch(random, [*match.groups()]), text)
    return SELECT.sub(partial(replace_select, random), text)


def run_batch(settings: Settings, seeds: range) -> Tally:
    context = settings.context
    module = write(settings.folder / f"stress-{seeds[0]}.ll",
                   "\n".join(generate(settings, seed) for seed in seeds))
    tally = Tally()
    tally.counts["modules"] = len(seeds)
    for options in settings.options or ["force", *EVERY_METHOD]:
        done = attempt([
            settings.host("opt"), f"-load-pass-plugin={context.plugin}",
            f"-passes=perfect-switch<{options}>", "-verify-each",
            "-mtriple=x86_64-linux-gnu", "-pass-remarks=perfect-switch",
            "-disable-output", *settings.flags, module])
        tally.read_remarks(done.stderr)
        if done.returncode:
            errors = re.sub(r"remark: .*\n", "", done.stderr)
            tally.failures.append(f"{module} <{options}>: {errors[:1000]}")
    return settings.tidy(module, tally)


def run(settings: Settings) -> Tally:
    return sum(in_parallel(partial(run_batch, settings),
                           settings.batches(BATCH)), Tally())
