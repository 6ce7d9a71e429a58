#!/usr/bin/env python3
"""Plants faults in the explorer's reasoning, and sees whether searches.test
catches each. A fault is an edit to a copy of one source file, which is linked
with the build's other objects into a scratch plugin."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.append(str(Path(__file__).resolve().parents[2] / "tools"))
    from campaigns.mutants import main
    sys.exit(main())
