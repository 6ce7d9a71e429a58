"""A folder in which commands run, and leave a script that runs them again."""

import os
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from bench.context import Command

CPU_SECONDS = 120


class Failure(Exception):
    """Something that the plugin, or else the generator, got wrong."""


@dataclass
class Cost:
    cpu_seconds: float = 0
    peak_mib: float = 0


class Workshop:
    def __init__(self, folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        self.folder = folder
        self.script = folder / "repeat.sh"
        self.script.write_text('set -ex\ncd "$(dirname "$0")"\n')
        self.cost = Cost()
        """Of the commands since it was last replaced."""

    def run(self, command: Command, redirection: str = "") -> str:
        """Returns what the command printed."""
        line = f"{shlex.join(map(str, command))} {redirection}".strip()
        with self.script.open("a") as script:
            print(line, file=script)
        with subprocess.Popen(
                f"ulimit -t {CPU_SECONDS}; ulimit -c 0; {line}", shell=True,
                cwd=self.folder, text=True, errors="replace",
                stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
            assert process.stdout
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        self.cost.cpu_seconds += usage.ru_utime
        self.cost.peak_mib = max(self.cost.peak_mib, usage.ru_maxrss / 1024)
        if process.returncode:
            raise Failure(output.strip() or
                          f"status {process.returncode} from {line}")
        return output
