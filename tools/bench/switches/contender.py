"""The ways to compile a workload, and what can be read off the objects."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

from ..context import Command, Context, make, write
from .workload import Workload

METHODS = ("reversible", "simple", "jenkins", "jenkins-stable", "chm",
           "packed", "bins", "trie")
RELOCATION_BYTES = 24


@dataclass(frozen=True)
class Contender:
    name: str
    options: Optional[str] = None
    """The plugin's options, or None to go without the plugin."""
    host: str = "clang"
    """gcc, or what loads the plugin: clang, opt, lld-thin or lld-full."""
    level: str = "-O2"


CLANG = Contender("clang")
GCC = Contender("gcc", host="gcc")
PLUGIN = Contender("plugin", options="")
STANDARD = (CLANG, GCC, PLUGIN)
FORCED = tuple(Contender(method, f"force;method={method}")
               for method in METHODS)


@dataclass(frozen=True)
class Object:
    path: Path
    size: int
    """Code and tables, with the bytes of the dynamic relocations."""
    literals: int
    """The part of the size that is string literals."""
    relocations: int
    remarks: list[dict[str, str]]

    @property
    def rewrites(self) -> list[dict[str, str]]:
        return [fields for fields in self.remarks if fields["Kind"] == "Passed"]

    @property
    def plan(self) -> str:
        plans = [f"{fields.get('Method')} ({fields.get('Form')})"
                 for fields in self.rewrites]
        return ", ".join(dict.fromkeys(plans)) or "left alone"


def read_size(path: Path) -> tuple[int, int, int]:
    """The size, literals and relocations of a 64-bit ELF object."""
    data = path.read_bytes()
    start, count, names = struct.unpack_from("<Q12xHH", data, 40)
    sections = [struct.unpack_from("<IIQQQQIIQQ", data, start + 64 * index)
                for index in range(count)]
    rela, zeroes, writable, loaded, strings = 4, 8, 0x1, 0x2, 0x20
    size = literals = relocations = 0
    for name, kind, flags, _, _, length, _, target, _, _ in sections:
        unwinding = data.startswith((b".eh_frame", b".note"),
                                    sections[names][4] + name)
        if flags & loaded and kind != zeroes and not unwinding:
            size += length
            literals += length if flags & strings else 0
        # Position-independent code keeps addresses in writable sections only.
        if kind == rela and sections[target][2] & writable:
            relocations += length // RELOCATION_BYTES
    return size + RELOCATION_BYTES * relocations, literals, relocations


def read_remarks(path: Path) -> list[dict[str, str]]:
    """The fields of each remark in an optimization record."""
    text = path.read_text() if path.exists() else ""
    field = re.compile(r"^(?:  - )?(\w+): +'?(.*?)'?$", re.MULTILINE)
    return [dict(field.findall(record) + re.findall(r"(Line): (\d+)", record),
                 Kind=record.split()[0]) for record in text.split("--- !")[1:]]


def _rust_commands(context: Context, contender: Contender, source: Path,
                   output: Path) -> list[Command]:
    rustc: Command = [
        "env", "RUSTC_BOOTSTRAP=1", "rustc", "--edition=2021", "-O",
        "--crate-type=cdylib", "--emit=obj", "-Cpanic=abort",
        "-Zmin-function-alignment=64", source, "-o", output]
    # No bounds check fails, so Rust's library need not be linked.
    weaken: Command = [context.tool("llvm-objcopy"), "--wildcard",
                       "--weaken-symbol=*panic*", output]
    if contender.options is None:
        return [rustc, weaken]
    records = f"{output}.remarks"
    return [["rm", "-rf", records],
            [*rustc, f"-Zllvm-plugins={context.plugin}",
             "-Cremark=perfect-switch", f"-Zremark-dir={records}"], weaken,
            ["sh", "-c", 'cat "$0"/* > "$1"', records, f"{output}.yaml"]]


def _profile(context: Context, workload: Workload, source: Path) -> Path:
    main = write(source.with_stem("training"), workload.training)
    program, raw, profile = (main.with_suffix(suffix)
                             for suffix in ("", ".profraw", ".profdata"))
    return make(profile, [source, main],
                [context.tool("clang++"), "-O2", "-fprofile-generate",
                 *workload.flags, source, main, "-o", program],
                ["env", f"LLVM_PROFILE_FILE={raw}", program],
                [context.tool("llvm-profdata"), "merge", raw, "-o", profile])


def _commands(context: Context, workload: Workload, contender: Contender,
              source: Path, output: Path) -> list[Command]:
    if workload.language == "rs":
        return _rust_commands(context, contender, source, output)
    compile_only: Command = [
        context.gcc if contender.host == "gcc" else context.clang,
        "-c", contender.level, "-fPIC",
        *(["-falign-functions=64"] if contender.level == "-O2" else []),
        *workload.flags]
    if workload.training:
        compile_only = [*compile_only,
                        f"-fprofile-use={_profile(context, workload, source)}"]
    bitcode = f"{output}.bc"
    load = [f"--load-pass-plugin={context.plugin}"]
    if contender.options is None:
        load = []
    elif contender.host == "clang":
        compile_only = [*compile_only, f"-fpass-plugin={context.plugin}",
                        f"-foptimization-record-file={output}.yaml",
                        "-foptimization-record-passes=perfect-switch"]
    link = [context.tool("ld.lld"), *load, "-r", bitcode, "-o", output]
    if workload.other_file:
        other = write(source.with_stem("other"), workload.other_file)
        return [[*compile_only, "-flto=thin", source, "-o", bitcode],
                [*compile_only, "-flto=thin", other, "-o", f"{output}.2.bc"],
                [*link, f"{output}.2.bc"]]
    if contender.host == "opt":
        return [[*compile_only, source, "-emit-llvm", "-o", bitcode],
                [context.tool("opt"), *load, "-passes=perfect-switch", bitcode,
                 "-o", bitcode],
                [context.tool("llc"), "-relocation-model=pic", "-filetype=obj",
                 bitcode, "-o", output]]
    if contender.host.startswith("lld-"):
        lto = contender.host.removeprefix("lld-")
        return [[*compile_only, source, f"-flto={lto}", "-o", bitcode], link]
    return [[*compile_only, source, "-o", output]]


def write_inputs(context: Context, workload: Workload) -> tuple[Path, Path]:
    """Writes a workload's source and keys, and returns the two files."""
    folder = context.work_dir / workload.name
    suffix = workload.language.replace("+", "p")
    keys = " ".join(map(str, [workload.width, *workload.keys, "/",
                              *workload.misses]))
    prelude = "" if suffix == "rs" else "#include <stdint.h>\n"
    return (write(folder / f"lookup.{suffix}", prelude + workload.source),
            write(folder / "keys.txt", keys))


def compile_object(context: Context, workload: Workload, source: Path,
                   contender: Contender) -> Object:
    stem = re.sub(r"[^\w=-]", "_", contender.name + contender.level)
    output = source.with_name(f"{stem}.o")
    uses_plugin = contender.options is not None
    commands = _commands(context, workload, contender, source, output)
    inputs = sorted(source.parent.glob(f"*{source.suffix}"))
    make(output, [*inputs, context.plugin] if uses_plugin else inputs,
         *commands,
         env={"PERFECT_SWITCH_OPTIONS": contender.options or ""})
    return Object(output, *read_size(output),
                  read_remarks(Path(f"{output}.yaml")))
