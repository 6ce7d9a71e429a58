"""Configuration of the lit tests; docs/contributing.md lists what it offers."""

import os
import platform
import shutil
import subprocess
import sys
from typing import TYPE_CHECKING, Any

import lit.formats  # type: ignore

if TYPE_CHECKING:
    config: Any = None  # lit provides it.

# Each is a feature when it is on PATH: `REQUIRES: rustc`.
OPTIONAL_TOOLS = [
    "autoconf", "automake", "ccache", "csmith", "dpkg-shlibdeps", "g++", "gcc",
    "gperf", "groff", "ld.gold", "libtoolize", "make", "meson", "ninja",
    "pkg-config", "sccache",
    "qemu-aarch64", "qemu-arm", "qemu-i386", "qemu-mips64", "qemu-sparc64",
    "rustc", "valgrind",
]

config.name = "PerfectSwitch"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".ll", ".c", ".cpp", ".test"]
config.excludes = ["Inputs", "Unit"]
config.test_source_root = os.path.join(config.src_root, "test")
config.test_exec_root = os.path.join(config.build_root, "test")

path = os.pathsep.join([config.host_bin, config.llvm_bin, os.environ["PATH"]])
config.environment["PATH"] = path
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.environment.pop("PERFECT_SWITCH_OPTIONS", None)
# rustup finds its toolchains through these, and a compiler cache its store.
for name in ("HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "CCACHE_DIR",
             "XDG_CACHE_HOME"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

config.available_features.update(
    [f"llvm-{config.llvm_major}", f"host-{platform.machine()}"],
    (f"{name.lower()}-registered-target" for name in config.llvm_targets),
    (tool for tool in OPTIONAL_TOOLS if shutil.which(tool, path=path)))
if shutil.which("rustc"):
    about = subprocess.run(["rustc", "-vV"], capture_output=True, text=True)
    if f"LLVM version: {config.llvm_major}." in about.stdout:
        config.available_features.add("rustc-on-this-llvm")
if os.path.isdir(os.path.join(config.llvm_bin, "../include/c++/v1")):
    config.available_features.add("libc++")
if config.sanitized:
    config.available_features.add("sanitized")
    # These are slow, and mostly exercise programs that are not ours.
    config.excludes += ["Bench", "Docs", "Driver", "Install"]


def host(name: str) -> str:
    """A program that can load the plugin."""
    return os.path.join(config.host_bin, name)


plugin = f"{config.build_root}/lib/PerfectSwitch-{config.llvm_major}.so"
substitutions = {
    "%build_root": config.build_root,
    "%campaign": f"{sys.executable} {config.src_root}/test/Execution/run.py "
                 f"--build-dir {config.build_root} --work-dir %t.campaign",
    "%clang": host("clang"),
    "%clangxx": host("clang++"),
    "%corpus": f"{config.src_root}/tools/bench/corpus",
    "%host_cxx": config.host_cxx,
    "%llc": os.path.join(config.llvm_bin, "llc"),
    "%lld": host("ld.lld"),
    "%llvm_dir": config.llvm_dir,
    "%llvm_major": config.llvm_major,
    "%opt": f"{host('opt')} -load-pass-plugin={plugin} -verify-each",
    "%perfect-hash": f"{config.build_root}/bin/perfect-hash",
    "%plugin": plugin,
    "%python": sys.executable,
    "%src_root": config.src_root,
}
# Longer names first, or %clang would match inside %clangxx.
config.substitutions.extend(sorted(substitutions.items(), reverse=True))
