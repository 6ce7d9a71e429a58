"""The real switches with the plugin in clang, in opt and in lld."""

from dataclasses import replace
from statistics import geometric_mean

from ..context import Context
from ..report import ratio, table
from ..switches import race, tables
from ..switches.contender import PLUGIN, STANDARD, Contender
from ..switches.workload import Workload, corpus_workloads

HOSTS = tuple(Contender(host, "", host)
              for host in ("opt", "lld-thin", "lld-full"))
STREAMS = ("uniform", "half", "constant")


def workloads(context: Context) -> list[Workload]:
    return [replace(workload, streams=STREAMS)
            for workload in corpus_workloads(context)]


def prepare(context: Context) -> None:
    race.prepare(context, workloads(context), STANDARD + HOSTS)


def measure(context: Context) -> dict[str, str]:
    entries = race.measure(context, "hosts", workloads(context),
                           STANDARD + HOSTS)
    return {"host-details": tables.details(entries), "hosts": table(
        ["Plugin loaded in", *STREAMS, "Size"],
        ([each.host,
          *(tables.mean_speedup(entries, [name], each.name)
            for name in STREAMS),
          ratio(geometric_mean(entry.growth(each.name) for entry in entries))]
         for each in (PLUGIN, *HOSTS)))}
