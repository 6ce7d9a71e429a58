"""The ways to build one file into a program, with and without the plugin."""

from pathlib import Path
from random import Random
from typing import Optional

from bench.context import make, write

from ..campaign import Settings
from ..source import INPUTS, LEVELS, varied_flags
from .workshop import Workshop

SUPPORT = INPUTS / "searches"
CATEGORIES = ["ADDRESS", "COLLATE", "CTYPE", "IDENTIFICATION", "MEASUREMENT",
              "MESSAGES", "MONETARY", "NAME", "NUMERIC", "PAPER", "TELEPHONE",
              "TIME"]
# Whichever of these LLVM has run before it, the pass must be right.
PASSES = ["always-inline", "globalopt", "ipsccp", "cgscc(inline)",
          "function(instcombine<no-verify-fixpoint>)", "function(early-cse)",
          "cgscc(function-attrs)", "function(loop-mssa(loop-rotate,licm))",
          "function(jump-threading)", "function(gvn)", "function(lower-switch)",
          "function(loop-simplify,lcssa)", *["function(simplifycfg)"] * 2]


def support(settings: Settings, name: str, *flags: str) -> Path:
    """Compiles a part of the runner, unless that has been done."""
    path = settings.folder / "support" / f"{name}{''.join(flags)}.o"
    return make(path, [*SUPPORT.iterdir(), INPUTS / "harness.h"], [
        settings.context.clang, "-O2", "-fPIC", *settings.flags, *flags, "-w",
        "-fno-builtin", "-fno-lto", f"-I{INPUTS}", "-c", SUPPORT / f"{name}.c",
        "-o", path])


def turkish_locales(settings: Settings) -> Path:
    """They sort as POSIX does, since the Turkish order takes seconds."""
    folder = settings.folder / "support"
    source = write(folder / "turkish", "".join(
        f'LC_{name}\ncopy "{"POSIX" if name == "COLLATE" else "tr_TR"}"\n'
        f"END LC_{name}\n" for name in CATEGORIES))
    for charmap in ("UTF-8", "ISO-8859-9"):
        locale = folder / f"tr_TR.{charmap}"
        make(locale, [source],
             ["localedef", "-i", source, "-f", charmap, locale])
    return folder


class Whole:
    """An ordinary build by clang. `number` varies the flags."""
    is_realistic = True
    """Whether frames are as users get them."""
    runner_flags: list[str] = []

    def __init__(self, settings: Settings, shop: Workshop, source: str,
                 number: int) -> None:
        self.settings, self.shop, self.source = settings, shop, source
        self.context = context = settings.context
        self.random = random = Random(number)
        self.driver = "clang++" if source.endswith(".cpp") else "clang"
        self.flags = ["-w", "-fno-crash-diagnostics", "-fstack-size-section",
                      f"-I{SUPPORT}", *(settings.flags or self.vary(number))]
        if random.random() < 0.3:
            self.flags.append("-fno-unroll-loops")
        if self.driver == "clang++":
            self.flags += ["-std=c++20", f"-I{context.llvm / 'include'}"]
            if number % 2 and (context.llvm / "include/c++/v1").is_dir():
                self.flags.append("-stdlib=libc++")

    def vary(self, number: int) -> list[str]:
        """The levels come in turn, and the rest by chance."""
        return varied_flags(number + len(LEVELS) * self.random.randrange(100))

    def clang(self, options: Optional[str], *arguments: object) -> None:
        start: list[object] = [self.context.tool(self.driver)]
        if options is not None:
            start = ["env", f"PERFECT_SWITCH_OPTIONS={options}",
                     self.settings.host(self.driver)]
        self.shop.run([*start, *self.flags, *arguments])

    def compile(self, name: str, options: Optional[str], *source: object
                ) -> None:
        plugin = [f"-fpass-plugin={self.context.plugin}",
                  f"-foptimization-record-file={name}.yaml",
                  "-foptimization-record-passes=perfect-switch"]
        self.clang(options, "-c", *source, "-o", f"{name}.o",
                   "-fverify-intermediate-code",
                   *plugin * (options is not None))

    def link(self, name: str, options: Optional[str], *inputs: object) -> None:
        self.clang(options, "-fuse-ld=lld", f"{name}.o", *inputs, "-o", name,
                   support(self.settings, "runner", *self.runner_flags))

    def prepare(self) -> None:
        """Does what all the builds share."""

    def build(self, name: str, options: Optional[str]) -> None:
        """Makes the program `name`, and remarks in `name`*.yaml. With no
        options it is the stock build."""
        self.compile(name, options, self.source)
        self.link(name, None, support(self.settings, "far"))

    def build_as_written(self, name: str) -> None:
        """Makes a program that makes every call in the source. LLVM's fast
        code generator would drop those whose result is unused."""
        self.compile(name, None, self.source, "-O0", "-fno-builtin", "-fno-lto",
                     "-mllvm", "-fast-isel=false")
        self.link(name, None, support(self.settings, "far"))

    def launcher(self) -> list[str]:
        return self.settings.emulator

    def run(self, name: str, redirection: str) -> None:
        self.shop.run(["env", f"LOCPATH={self.settings.folder / 'support'}",
                       *self.launcher(), f"./{name}"], redirection)


class Quick(Whole):
    """One run of the optimizer serves every build, and the code generator is
    mostly the fast one."""
    is_realistic = False

    def prepare(self) -> None:
        self.level = self.random.choice(["-O0", "-O0", "-O2"])
        self.make_bitcode()

    def make_bitcode(self) -> None:
        self.clang(None, "-c", "-emit-llvm", self.source, "-o", "stock.bc")

    def build(self, name: str, options: Optional[str]) -> None:
        if options is not None:
            self.shop.run([
                self.settings.host("opt"), "stock.bc", "-o", f"{name}.bc",
                f"-load-pass-plugin={self.context.plugin}",
                f"-passes=perfect-switch<{options}>",
                f"-pass-remarks-output={name}.yaml"])
        model = "static" if "-fno-pic" in self.flags else "pic"
        self.shop.run([self.context.tool("llc"), self.level, "-filetype=obj",
                       f"-relocation-model={model}", f"{name}.bc"])
        self.link(name, None, support(self.settings, "far"))


class AsIs(Quick):
    """The pass sees the code as it was generated."""

    def passes(self) -> list[str]:
        return ["verify"]

    def make_bitcode(self) -> None:
        self.clang(None, "-c", "-emit-llvm", "-Xclang", "-disable-llvm-passes",
                   self.source, "-o", "raw.bc")
        self.shop.run([self.context.tool("opt"), "raw.bc", "-o", "stock.bc",
                       f"-passes={','.join(self.passes())}"])


class Unfinished(AsIs):
    """A few passes in any order stand in for the optimizer."""

    def passes(self) -> list[str]:
        return ["inferattrs", "function(sroa)", *self.random.sample(
            PASSES, self.random.randrange(len(PASSES)))]


class FullLTO(Whole):
    """The plugin is in lld, and half the time in clang too."""
    kind = "-flto"

    def prepare(self) -> None:
        self.flags.append(self.kind)
        self.is_in_clang = self.random.random() < 0.5
        self.shop.run([self.context.clang, "-O2", "-w", "-fPIC", self.kind,
                       "-c", SUPPORT / "far.c"])

    def build(self, name: str, options: Optional[str]) -> None:
        self.compile(name, options if self.is_in_clang else None, self.source)
        plugin = (f"-Wl,--load-pass-plugin={self.context.plugin},"
                  f"--opt-remarks-filename,{name}.link.yaml,"
                  "--opt-remarks-passes,perfect-switch")
        self.link(name, options, "far.o", "-Wl,--thinlto-jobs=1",
                  *[plugin] * (options is not None))


class ThinLTO(FullLTO):
    kind = "-flto=thin"


class Instrumented(Whole):
    """The first half of a profile-guided build."""

    def prepare(self) -> None:
        self.flags.append("-fprofile-generate=profile")


class ProfileGuided(Instrumented):
    def prepare(self) -> None:
        super().prepare()
        self.build("training", None)
        self.run("training", "</dev/null >/dev/null")
        self.shop.run([self.context.tool("llvm-profdata"), "merge", "profile",
                       "-o", "profile.data"])
        self.flags[-1] = "-fprofile-use=profile.data"


class Valgrind(Whole):
    runner_flags = ["-DMEMCHECK"]

    def vary(self, number: int) -> list[str]:
        """Valgrind lags behind clang's instructions and debug formats."""
        return varied_flags(number)[:1]

    def launcher(self) -> list[str]:
        return ["valgrind", "--error-limit=no", "--log-file=valgrind.log"]


PIPELINES: dict[str, type[Whole]] = {
    "quick": Quick, "as-is": AsIs, "unfinished": Unfinished, "whole": Whole,
    "lto": FullLTO, "thinlto": ThinLTO, "instrumented": Instrumented,
    "profile": ProfileGuided, "valgrind": Valgrind}
