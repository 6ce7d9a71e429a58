#!/usr/bin/env python3
"""Runs differential tests of the pass; docs/correctness.md describes them."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.append(str(Path(__file__).resolve().parents[2] / "tools"))
    from campaigns.main import main
    sys.exit(main())
