"""Writing the game's solver as ES modules, for someone else's JavaScript game."""

import json
import posixpath
import re
from pathlib import Path

from golfsolve.version import __version__
from golfsolve.web.bundle import STATIC
from golfsolve.web.folder import write_folder

MANIFEST = ".golfsolve-module.json"
ENTRY = "golfsolve.js"
TYPES = "golfsolve.d.ts"

_EXTRAS = Path(__file__).parent / "module-extras"
_IMPORT = re.compile(r'\bfrom "(\.[^"]+)"')


def write_module(folder: str | Path, *, overwrite: bool = False) -> Path:
    """Write the JavaScript solver, its types and its licence into `folder`. Returns its `golfsolve.js`.

    It treats the files that are already there as `write_site` does.
    """
    # Without a `type`, Node would take the scripts for CommonJS.
    package = {"name": "golfsolve", "version": __version__, "license": "MIT", "private": True}
    package |= {"type": "module", "main": ENTRY, "types": TYPES}
    files = {"package.json": f"{json.dumps(package, indent=2)}\n".encode()}
    files |= {name: (_EXTRAS / name).read_bytes() for name in (TYPES, "LICENSE")}
    _add_script(ENTRY, files)
    write_folder(Path(folder), files, MANIFEST, overwrite=overwrite)
    return Path(folder) / ENTRY


def _add_script(name: str, files: dict[str, bytes]) -> None:
    """Add one of the game's scripts, and all that it imports."""
    if name not in files:
        files[name] = (STATIC / "js" / name).read_bytes()
        for imported in _IMPORT.findall(files[name].decode()):
            _add_script(posixpath.normpath(posixpath.join(posixpath.dirname(name), imported)), files)
