"""Runs the commands that a page of the manual shows.

usage: run_examples.py SOURCE_ROOT BUILD_ROOT SCRATCH PAGE

`sh` blocks and the `$ ` lines of `console` blocks run in order, in one shell,
in a copy of the checkout whose build/22 is the finished build. Output shown
after a `$ ` line must appear: numbers may differ, and `...` matches anything.
A block that follows `<!-- file: NAME -->` is saved as NAME.
"""

import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

BLOCK = re.compile(r"^(?:<!-- file: (\S+) -->\s*)?```(\S*)\n(.*?)^```",
                   re.MULTILINE | re.DOTALL)
SEPARATOR = "--- next example ---"

# `tools/dev test` runs these itself, and cannot do so from within a test.
DEV_COMMAND = re.compile(r"^tools/dev (demo|test|bench|lint)\b.*", re.MULTILINE)


@dataclass
class Example:
    line: int
    command: str
    output: str = ""


def find_examples(page: str) -> Iterator[Example]:
    for block in BLOCK.finditer(page):
        name, language, text = block.groups()
        line = page.count("\n", 0, block.start(3)) + 1
        if name:
            yield Example(line, f"printf %s {shlex.quote(text)} > {name}")
        elif language in ("sh", "bash", "shell"):
            yield Example(line, text)
        elif language == "console":
            for part in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                command, output = re.split(r"(?<![\\|&])\n", part, maxsplit=1)
                yield Example(line, command, output)


def appears(shown: str, output: str) -> bool:
    for piece in re.split(r"\.\.\.|…|\n", shown):
        pattern = re.sub(r"\d+", r"\\d+", r"\s+".join(map(re.escape,
                                                          piece.split())))
        match = re.search(pattern, output)
        if not match:
            return False
        output = output[match.end():]
    return True


def copy_checkout(source: Path, build: Path, scratch: Path) -> None:
    shutil.rmtree(scratch, ignore_errors=True)
    for name in "docs", "include", "tools":
        shutil.copytree(source / name, scratch / name)
    (scratch / "build/22").mkdir(parents=True)
    for name in "bin", "lib":
        (scratch / "build/22" / name).symlink_to(build / name)


def main() -> None:
    source, build, scratch, page = map(Path, sys.argv[1:])
    copy_checkout(source, build, scratch)
    examples = [example for example in find_examples(page.read_text())
                if not DEV_COMMAND.fullmatch(example.command)]
    if not examples:
        sys.exit(f"{page}: error: found no commands")

    script = "".join(f"{DEV_COMMAND.sub(':', example.command)}\n"
                     f"echo '{SEPARATOR}'\n" for example in examples)
    shell = subprocess.run(["bash", "-e", "-c", script], cwd=scratch, text=True,
                           stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                           stderr=subprocess.STDOUT)
    outputs = shell.stdout.split(SEPARATOR)
    for index, (example, output) in enumerate(zip(examples, outputs), 1):
        if index == len(outputs):
            problem = "fails"
        elif not appears(example.output, output):
            problem = "does not print what the page shows"
        else:
            continue
        sys.exit(f"{page}:{example.line}: error: this {problem}:\n"
                 f"{example.command}\nIts output was:\n{output}")


if __name__ == "__main__":
    main()
