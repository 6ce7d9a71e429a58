"""Real switches that the cost model was not tuned on."""

from dataclasses import replace

from ..context import CORPUS, Context
from ..switches import race, tables
from ..switches.contender import STANDARD
from ..switches.workload import Workload, corpus_workloads


def workloads(context: Context) -> list[Workload]:
    return corpus_workloads(replace(context, keysets=CORPUS / "held-out"))


def prepare(context: Context) -> None:
    race.prepare(context, workloads(context), STANDARD)


def measure(context: Context) -> dict[str, str]:
    entries = race.measure(context, "held-out", workloads(context), STANDARD)
    return {"held-out-details": tables.details(entries),
            "held-out-losses": tables.losses(context, entries),
            "held-out": tables.summary(entries)}
