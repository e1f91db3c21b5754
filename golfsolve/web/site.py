"""Writing the game as a static site."""

from pathlib import Path

from golfsolve.game.variant_files import VariantLike
from golfsolve.web.bundle import BANKS_FOLDER, INDEX, game_files
from golfsolve.web.folder import write_folder

MANIFEST = ".golfsolve-site.json"


def write_site(
    folder: str | Path,
    banks: str | Path | None = None,
    *,
    overwrite: bool = False,
    variant: VariantLike | None = None,
) -> Path:
    """Write the game into `folder` with the shipped banks, or those in `banks`. Returns its index page.

    With a `variant` and no banks, the page shuffles its own deals.

    A file is replaced only if an earlier run wrote it and it has not changed since, or with `overwrite`.
    If any other file is in the way, this raises InputError before it writes anything. It never deletes
    a file, and a failure leaves the old site whole.
    """
    folder = Path(folder)
    files = game_files(banks, variant)
    banks_in_place = banks is not None and Path(banks).resolve() == (folder / BANKS_FOLDER).resolve()
    theirs = [name for name in files if banks_in_place and name.startswith(BANKS_FOLDER)]
    write_folder(folder, files, MANIFEST, overwrite=overwrite, theirs=theirs)
    return folder / INDEX
