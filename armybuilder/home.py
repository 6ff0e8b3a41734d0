"""The folder that holds all of a site's state."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path


def home_folder(create: bool = True) -> Path:
    named = os.environ.get("ARMYBUILDER_HOME")
    folder = Path(named).expanduser() if named else user_data_path("armybuilder", appauthor=False)
    if create:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def secret_key(folder: Path) -> str:
    """The site's own key, made on first use."""
    path = folder / "secret_key"
    if not path.exists():
        draft = folder / f"secret_key.{os.getpid()}"
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(50), encoding="utf-8")
        try:
            # Linking fails if another process got there first, and then its key stands.
            os.link(draft, path)
        except OSError:
            if not path.exists():
                draft.replace(path)
        draft.unlink(missing_ok=True)
    return path.read_text(encoding="utf-8").strip()
