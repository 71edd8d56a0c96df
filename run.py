#!/usr/bin/env python3
"""Run Wicked Table from a checkout, with nothing but Python 3.11 or newer.

python3 run.py [serve's flags]       make .venv, install, migrate and serve
python3 run.py test [--all] [...]    the same set-up, then pytest; --all adds long tests, and a skip fails
python3 run.py install               only the set-up, with the development tools
python3 run.py COMMAND ...           any other `wicked-table` command, such as backup
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def fingerprint(pins):
    """Changes when the pins or the project's metadata do, or when the checkout moves."""
    return hashlib.sha256(
        (ROOT / pins).read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    ).hexdigest()


def step(command, advice, watch=sys.stderr.writelines):
    """`watch` is given the lines that the command prints, as they come."""
    command = [str(part) for part in command]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, errors="replace") as running:
        watch(running.stdout)
    if running.returncode:
        sys.exit("run.py: " + advice)


def show_progress(lines):
    """Of pip's many lines, only those that name a library as it is fetched."""
    for line in lines:
        if line.startswith("Collecting "):
            print("  " + line.split()[1], file=sys.stderr)
        elif line.startswith("Installing collected"):
            print("Unpacking them ...", file=sys.stderr)


def make_venv():
    made = VENV / "made-for"
    if PYTHON.exists() and made.exists() and made.read_bytes() == os.fsencode(ROOT):
        return
    print("Making .venv ...", file=sys.stderr)
    step(
        [sys.executable, "-m", "venv", "--clear", VENV],
        "Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.",
    )
    made.write_bytes(os.fsencode(ROOT))


def install(pins, *flags):
    make_venv()
    stamp = VENV / (pins + ".installed")
    if stamp.exists() and stamp.read_text() == fingerprint(pins):
        return
    print("Installing " + pins + " into .venv; only the first start needs this ...", file=sys.stderr)
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--no-deps", *flags]
    advice = "The install failed; pip's reason is above. Run this again to go on from where it stopped."
    step([*pip, "--requirement", ROOT / pins], advice, show_progress)
    print("Installing Wicked Table itself ...", file=sys.stderr)
    step([*pip, "--quiet", "--editable", ROOT], advice)
    stamp.write_text(fingerprint(pins))


def become(*arguments):
    """Hands over the process, so that signals reach the server itself."""
    command = [str(PYTHON), *arguments]
    # Each start would otherwise compile the project and its libraries anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if os.name != "nt":
        os.execv(command[0], command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(130)


def main(arguments):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("run.py: Wicked Table needs Python 3.11 or newer, and this is " + sys.version.split()[0])
    first = arguments[0] if arguments else ""
    if first in ("-h", "--help"):
        print(__doc__ + "\nFor serve's flags: python3 run.py serve --help")
    elif first == "install":
        install("requirements-dev.txt")
    elif first == "test":
        install("requirements-dev.txt")
        os.chdir(ROOT)
        # Long tests often wait for a server or a clock, so they get one process more than there are cores.
        processes = min((os.cpu_count() or 1) + ("--all" in arguments), 4)
        side_by_side = [f"--numprocesses={processes}", "--dist=loadgroup", "--no-loadscope-reorder"]
        become("-m", "pytest", *side_by_side, *arguments[1:])
    else:
        # The site imports only a part of what is installed, and Python compiles that part as it goes.
        install("requirements.txt", "--no-compile")
        command = [] if first and not first.startswith("-") else ["serve"]
        # -P keeps the working directory off the path, where a folder named `config` would hide ours.
        become("-P", "-m", "config", *command, *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
