"""Fetches a program's source package, builds variants of it and runs them."""

import re
import shlex
import shutil
import tempfile
from pathlib import Path
from typing import Mapping, Optional

from ..context import BenchError, Context, in_parallel, make, run
from ..switches.contender import read_remarks
from .catalog import Program

# The pass's options in each variant; None leaves the plugin out.
VARIANTS = {"stock": None, "default": "", "forced": "force"}


def shell(command: str, folder: Path,
          env: Optional[Mapping[str, str]] = None) -> str:
    return run(["env", "-C", folder, "sh", "-c", command], env)


def _downloads(context: Context) -> Path:
    """One folder serves the build trees of every LLVM."""
    return context.build_dir.parent / "programs"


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
        shell(f"{apt} update", folder)
    return apt


def source(context: Context, program: Program) -> Path:
    """The program's source folder, fetched and prepared on first use."""
    folder = _downloads(context) / program.name / "source"
    stamp = folder / ".prepared"
    if not stamp.exists():
        shutil.rmtree(folder.parent, ignore_errors=True)
        folder.parent.mkdir(parents=True)
        shell(f"{_source_apt(_downloads(context) / 'apt')} source "
              f"--download-only {program.package} && "
              "dpkg-source -x *.dsc source", folder.parent)
        shell(program.prepare, folder)
        stamp.touch()
    return folder


def output_folder(context: Context, program: Program, variant: str) -> Path:
    """Holds the binary, and each file's optimized IR and remarks."""
    return context.work_dir / "programs" / program.name / variant


def binary(context: Context, program: Program, variant: str) -> Path:
    folder = source(context, program)
    output = output_folder(context, program, variant)
    options = VARIANTS[variant]
    clang = ["env", "-C", folder, context.clang, "-O2", "-w"]
    plugin = [] if options is None else [
        f"-fpass-plugin={context.plugin}", "-fverify-intermediate-code",
        "-foptimization-record-passes=perfect-switch"]

    def compile_file(name: str) -> Path:
        stem = output / Path(name).stem
        optimized = make(
            Path(f"{stem}.ll"), [context.plugin] if plugin else [],
            [*clang, *plugin, *shlex.split(program.flags), "-S", "-emit-llvm",
             name, "-o", f"{stem}.ll"],
            env={"PERFECT_SWITCH_OPTIONS": options or ""})
        return make(Path(f"{stem}.o"), [optimized],
                    [*clang, "-Xclang", "-disable-llvm-passes", "-c",
                     optimized, "-o", f"{stem}.o"])

    objects = in_parallel(compile_file, shell(program.sources, folder).split())
    return make(output / program.name, objects,
                [*clang, *objects, *program.libraries.split(),
                 "-o", output / program.name])


def remarks(context: Context, program: Program,
            variant: str) -> list[dict[str, str]]:
    records = output_folder(context, program, variant).glob("*.opt.yaml")
    return [remark for path in sorted(records) for remark in read_remarks(path)]


def environment(context: Context, program: Program,
                variant: str) -> dict[str, str]:
    """What the program's check and workload expect."""
    return {"BINARY": str(binary(context, program, variant)),
            "SOURCE": str(source(context, program)),
            "INPUTS": str(Path(__file__).resolve().parent),
            "LLVM_BIN": str(context.clang.parent)}


def run_command(context: Context, program: Program, variant: str,
                command: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        return shell(command, Path(folder),
                     environment(context, program, variant))
