"""One environment for all four bots, since builds of Python differ in speed and size."""

import configparser
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_PEERS = ["sopel==8.0.4", "limnoria==2026.10.4"]
_VERSIONS = """
import importlib.metadata as metadata, platform, sqlite3
packages = (f"{name} {metadata.version(name)}" for name in ("Sopel", "Limnoria", "irc"))
python, sqlite = platform.python_version(), sqlite3.sqlite_version
print(f"Python {python}", f"SQLite {sqlite}", *packages, sep=", ")
"""


class VenvError(Exception):
    pass


def prepare() -> Path:
    """Returns its Python. It is kept between runs, and filled again if the requirements change."""
    folder = _own_folder()
    python, stamp = folder / "bin" / "python", folder / "requirements.txt"
    requirements = "\n".join([*_PEERS, *_our_requirements()])
    if not (python.exists() and stamp.exists() and stamp.read_text() == requirements):
        print(f"Installing the peers in {folder}", file=sys.stderr)
        # The peers then run as nobody, who cannot read a Python under root's home.
        base = "/usr/bin/python3" if os.geteuid() == 0 else sys.executable
        _run(base, "-m", "venv", "--clear", folder)
        _run(python, "-m", "pip", "install", *requirements.splitlines())
        stamp.write_text(requirements)
    return python


def versions(python: Path) -> str:
    return _run(python, "-c", _VERSIONS).strip()


def _own_folder() -> Path:
    folder = Path(tempfile.gettempdir(), f"mecha-ircbot-benchmark-{os.geteuid()}")
    folder.mkdir(exist_ok=True)
    # We run what is in it, and anyone could have made a folder of this name first.
    if folder.is_symlink() or folder.stat().st_uid != os.geteuid():
        raise VenvError(f"{folder} is not yours. Set TMPDIR to another folder.")
    folder.chmod(0o755)
    return folder


def _our_requirements() -> list[str]:
    setup = configparser.ConfigParser(interpolation=None)
    setup.read(ROOT / "setup.cfg")
    return (setup["options"]["install_requires"] + setup["options.extras_require"]["web"]).split()


def _run(*command: str | Path) -> str:
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=600, umask=0o022)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise VenvError(str(error)) from error
    if done.returncode:
        raise VenvError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout
