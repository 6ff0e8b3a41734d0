"""Names a release's static files by their content, so that a browser never pairs new pages with old ones."""

import hashlib
from importlib.metadata import version
from pathlib import Path

# These bring static files of their own.
LIBRARIES = ("django", "django-htmx")


def fingerprint(folder: Path) -> str:
    """One for the whole folder, which keeps relative addresses in scripts and styles working."""
    digest = hashlib.sha256(" ".join(map(version, LIBRARIES)).encode())
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(folder).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:10]
