"""Run tox environments, first installing tox into .venv if it is not there.

Usage: python3 run.py ENVIRONMENT... [-- ARGUMENTS]
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SCRIPTS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")


def main(arguments: list[str]) -> int:
    split = arguments.index("--") if "--" in arguments else len(arguments)
    if not split or arguments[0].startswith("-"):
        sys.exit(__doc__)
    python = str(SCRIPTS / "python")
    if not any(SCRIPTS.glob("tox*")):
        venv.create(SCRIPTS.parent, with_pip=True)
        if status := subprocess.call([python, "-m", "pip", "install", "--quiet", "tox>=4.22"]):
            return status
    tox = [python, "-m", "tox", "run", "-e", ",".join(arguments[:split]), *arguments[split:]]
    return subprocess.call(tox, cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
