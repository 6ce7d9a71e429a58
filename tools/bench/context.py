"""What every suite needs: the toolchain, a place to work, and a cache."""

import hashlib
import os
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Callable, Iterable, Mapping, Optional, Sequence, TypeVar

BENCH = Path(__file__).resolve().parent
ROOT = BENCH.parent.parent
CORPUS = BENCH / "corpus"

Command = Sequence[object]
T = TypeVar("T")
U = TypeVar("U")


class BenchError(Exception):
    """A failure that is shown to the user without a traceback."""


def run(command: Command, env: Optional[Mapping[str, str]] = None) -> str:
    """Returns a command's output. The user's plugin options stay out."""
    words = [str(word) for word in command]
    environment = dict(os.environ)
    environment.pop("PERFECT_SWITCH_OPTIONS", None)
    environment.update(env or {})
    try:
        done = subprocess.run(words, env=environment, text=True,
                              capture_output=True)
    except OSError as error:
        raise BenchError(f"cannot run {words[0]}: {error.strerror}") from error
    if done.returncode != 0:
        raise BenchError(f"{shlex.join(words)} failed with status "
                         f"{done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def run_with_peak(command: Command) -> tuple[str, float]:
    """The output and the peak MiB. A direct child would count our memory."""
    with NamedTemporaryFile("r") as peak:
        output = run(["time", "-f", "%M", "-o", peak.name, *command])
        return output, int(peak.read()) / 1024


def in_parallel(function: Callable[[T], U], items: Iterable[T]) -> list[U]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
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
    for command in commands:
        run(command, env)
    stamp.write_text(recipe)
    return output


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
    def plugin(self) -> Path:
        major = run([self.tool("llvm-config"), "--version"]).split(".")[0]
        return self.build_dir / "lib" / f"PerfectSwitch-{major}.so"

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
        run(["cmake", "--build", self.build_dir, "--target", *targets])

    def selects(self, *names: str) -> bool:
        return any(re.search(self.only, name) for name in names)
