"""Debian's programs, built by default and forced, against the stock build."""

from bench.context import BenchError
from bench.programs.build import build
from bench.programs.catalog import PROGRAMS, selected_programs
from bench.programs.self_tests import SELF_TESTS

from .campaign import Settings, Tally


def run(settings: Settings) -> Tally:
    context = settings.context
    tally = Tally()
    for program in selected_programs(context, [*SELF_TESTS, *PROGRAMS]):
        tally.counts["programs"] += 1
        check = program.check or program.workload
        expected, _ = build(context, program, "stock").run(check)
        for variant in ("default", "forced"):
            try:
                ours = build(context, program, variant)
                if ours.run(check)[0] != expected:
                    raise BenchError("the output differs")
            except BenchError as error:
                tally.failures.append(f"{program.name}, {variant}: {error}")
                continue
            for remark in ours.remarks():
                if remark["Kind"] == "Passed" and "Form" in remark:
                    tally.rewrites[remark["Method"], remark["Form"]] += 1
                    tally.counts[f"{program.name}, {variant}"] += 1
    return tally
