"""The read-only files that come with the program."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent

# A wheel carries the folder inside the package; a checkout keeps it at the top.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"

SYSTEMS = sorted(path.stem for path in (DATA / "rules").glob("*.toml"))
USUAL_SYSTEM = "t20"

USUAL_ADDRESS, USUAL_PORT = "127.0.0.1", 2222
"""Where a host listens until it is told otherwise."""
