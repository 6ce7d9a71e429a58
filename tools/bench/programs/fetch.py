"""Fetches and prepares Debian's source packages, once for all build trees."""

import re
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Sequence

from ..context import BenchError, Command, Context, make, run


@dataclass(frozen=True)
class Package:
    """Commands are for sh, and run in the source folder."""

    name: str
    prepare: str = "true"
    """Generates the headers and sources that the build needs."""
    data: Sequence[str] = ()
    """Binary packages to unpack into the folder `unpacked`."""
    inputs: str = "true"
    """Makes the workloads' input files."""
    needs: Sequence["Package"] = ()
    """Packages whose files are input too."""


def in_folder(folder: Path, command: str) -> Command:
    return ["env", "-C", folder, "sh", "-c", command]


def _source_apt(folder: Path) -> str:
    """An apt-get command that sees the source packages of the system's
    archives, through lists of its own, so that it needs no privileges."""
    apt = shlex.join([
        "apt-get", "-o", f"Dir::Etc::SourceList={folder}/sources.list",
        "-o", f"Dir::Etc::SourceParts={folder}/none",
        "-o", f"Dir::State::Lists={folder}/lists",
        "-o", f"Dir::Cache={folder}"])
    if not any(folder.glob("lists/*Sources*")):
        (folder / "lists/partial").mkdir(parents=True, exist_ok=True)
        targets = run(["apt-get", "indextargets", "--format", "deb-src "
                       "$(REPO_URI) $(RELEASE) $(COMPONENT) # $(ORIGIN)"])
        archives = re.findall(r"(.* (?:main|universe)) # (?:Debian|Ubuntu)$",
                              targets, re.MULTILINE)
        if not archives:
            raise BenchError("apt knows no archive; run 'apt-get update'")
        (folder / "sources.list").write_text("\n".join(sorted({*archives})))
        run(in_folder(folder, f"{apt} update"))
    return apt


def source(context: Context, package: Package) -> Path:
    """The package's source folder, fetched and prepared on first use."""
    for other in package.needs:
        source(context, other)
    downloads = (context.build_dir.parent / "programs").resolve()
    home = downloads / package.name
    folder = home / "source"
    if not (home / "fetched").exists():
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir(parents=True)
        run(in_folder(home, f"{_source_apt(downloads / 'apt')} source "
                      f"--download-only {package.name} && "
                      "dpkg-source -x *.dsc source && touch fetched"))
    steps = {f"unpacked-{name}": f"apt-get download {name} && "
             f"dpkg -x {name}_*.deb unpacked && rm {name}_*.deb"
             for name in package.data}
    steps.update(prepared=package.prepare, inputs=package.inputs)
    for name, command in steps.items():
        make(home / name, [], in_folder(folder, command),
             ["touch", home / name])
    return folder
