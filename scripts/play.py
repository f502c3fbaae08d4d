"""Installs Manatable from this folder into .venv-play, the first time and after an update, and starts the table.

Arguments go to `manatable`.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv-play"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
STAMP = VENV / "installed"


def is_current() -> bool:
    sources = [ROOT / "pyproject.toml", *(ROOT / "web" / "src").rglob("*"), *(ROOT / "src").rglob("*.py")]
    return STAMP.exists() and all(path.stat().st_mtime <= STAMP.stat().st_mtime for path in sources)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Manatable needs Python 3.11 or later.")
    if not is_current():
        print("Installing Manatable. This needs the network once, and takes about a minute.", file=sys.stderr)
        venv.create(VENV, with_pip=True)
        if subprocess.run([PROGRAMS / "python", "-m", "pip", "install", "--quiet", ROOT], check=False).returncode:
            sys.exit("The install failed; pip's message is above.")
        STAMP.touch()
    try:
        return subprocess.run([PROGRAMS / "manatable", *arguments], check=False).returncode
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
