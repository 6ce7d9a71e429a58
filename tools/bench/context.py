"""What every suite needs: the toolchain, a place to work, and a cache."""

import hashlib
import os
import re
import shlex
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile
from typing import Callable, Iterable, Mapping, Optional, Sequence, TypeVar

BENCH = Path(__file__).resolve().parent
ROOT = BENCH.parent.parent
CORPUS = BENCH / "corpus"

Command = Sequence[object]
T = TypeVar("T")
U = TypeVar("U")


class BenchError(Exception):
    """A failure that is shown to the user without a traceback."""


def run_timed(command: Command,
              env: Optional[Mapping[str, str]] = None) -> tuple[str, float]:
    """A command's output, and its user plus system seconds. The user's plugin
    options stay out."""
    words = [str(word) for word in command]
    environment = dict(os.environ)
    environment.pop("PERFECT_SWITCH_OPTIONS", None)
    environment.update(env or {})
    with TemporaryFile("w+", errors="replace") as errors:
        try:
            process = subprocess.Popen(
                words, env=environment, stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE, stderr=errors,
                errors="backslashreplace")
        except OSError as error:
            raise BenchError(
                f"cannot run {words[0]}: {error.strerror}") from error
        with process:
            assert process.stdout
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            errors.seek(0)
            raise BenchError(f"{shlex.join(words)} failed with status "
                             f"{process.returncode}:\n{output}{errors.read()}")
    return output, usage.ru_utime + usage.ru_stime


def run(command: Command, env: Optional[Mapping[str, str]] = None) -> str:
    return run_timed(command, env)[0]


def run_with_peak(command: Command) -> tuple[str, float]:
    """The output and the peak MiB. A direct child would count our memory."""
    with NamedTemporaryFile("r") as peak:
        output = run(["time", "-f", "%M", "-o", peak.name, *command])
        return output, int(peak.read()) / 1024


def time_commands(*commands: Command) -> list[float]:
    """The best of nine turns for each command, in milliseconds."""
    def time_one(command: Command) -> float:
        start = time.perf_counter()
        run(command)
        return 1000 * (time.perf_counter() - start)

    turns = [[time_one(command) for command in commands] for _ in range(9)]
    return [min(times) for times in zip(*turns)]


def in_parallel(function: Callable[[T], U], items: Iterable[T]) -> list[U]:
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return list(pool.map(function, items))


def digest(path: Path) -> str:
    status = path.stat()
    return _digest(path, status.st_mtime_ns, status.st_size)


@cache
def _digest(path: Path, *_version: int) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def write(path: Path, text: str) -> Path:
    """Writes a file, unless it already holds that text."""
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return path


def make(output: Path, inputs: Iterable[Path], *commands: Command,
         env: Optional[Mapping[str, str]] = None) -> Path:
    """Runs commands that write `output`, unless nothing has changed."""
    stamp = output.with_name(output.name + ".stamp")
    recipe = repr((commands, env, [digest(path) for path in inputs]))
    if output.exists() and stamp.exists() and stamp.read_text() == recipe:
        return output
    stamp.unlink(missing_ok=True)
    output.parent.mkdir(parents=True, exist_ok=True)
    seconds = sum(run_timed(command, env)[1] for command in commands)
    Path(f"{output}.seconds").write_text(str(seconds))
    stamp.write_text(recipe)
    return output


def seconds_to_make(output: Path) -> float:
    """The CPU time that `make` last spent on a file."""
    return float(Path(f"{output}.seconds").read_text())


@dataclass
class Context:
    build_dir: Path
    gcc: Path
    keysets: Path
    only: str
    """A pattern that selects inputs by name or kind."""
    plans: list[str]
    """Plugin options to race beside the default."""
    data: dict[str, object] = field(default_factory=dict)
    """Raw results, for --json."""
    given_plugin: Optional[Path] = None
    """A plugin to use in place of the build tree's."""

    def _setting(self, name: str) -> str:
        cache_file = self.build_dir / "CMakeCache.txt"
        text = cache_file.read_text() if cache_file.exists() else ""
        match = re.search(rf"^{name}:\w+=(.*)$", text, re.MULTILINE)
        if not match:
            raise BenchError(f"{self.build_dir} was not configured with LLVM")
        return match[1]

    @cached_property
    def llvm(self) -> Path:
        """The prefix of the LLVM that the plugin is built for."""
        return Path(self._setting("LLVM_DIR")).resolve().parents[2]

    @cached_property
    def llvm_major(self) -> str:
        return run([self.tool("llvm-config"), "--version"]).split(".")[0]

    @property
    def plugin(self) -> Path:
        return self.given_plugin or (
            self.build_dir / "lib" / f"PerfectSwitch-{self.llvm_major}.so")

    @property
    def clang(self) -> Path:
        return self.tool("clang")

    @property
    def work_dir(self) -> Path:
        return self.build_dir / "bench"

    def tool(self, name: str) -> Path:
        """One of LLVM's programs."""
        return self.llvm / "bin" / name

    def program(self, name: str) -> Path:
        """One of this project's programs."""
        return self.build_dir / "bin" / name

    def build(self, *targets: str) -> None:
        needed = [target for target in targets
                  if target != "PerfectSwitch" or not self.given_plugin]
        if needed:
            run(["cmake", "--build", self.build_dir, "--target", *needed])

    def selects(self, *names: str) -> bool:
        return any(re.search(self.only, name) for name in names)
