"""Holds a command's input open until it writes to its terminal."""

import os
import pty
import subprocess
import sys


def main() -> None:
    screen, terminal = pty.openpty()
    with subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, text=True,
                          stderr=terminal) as command:
        assert command.stdin
        command.stdin.writelines(f"{key}\n" for key in range(100_000))
        command.stdin.flush()
        shown = os.read(screen, 4096).decode()
    os.write(terminal, b".")
    while not shown.endswith("."):
        shown += os.read(screen, 4096).decode()
    lines = shown.split("\r")
    print("shown:", lines[1].split(" s ")[1].strip())
    print("erased:", lines[-2] == " " * (len(lines[-3]) + 1))


if __name__ == "__main__":
    main()
