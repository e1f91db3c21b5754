"""Verdicts that are kept in a folder, a block at a time, so that a long run can stop and go on."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from golfsolve.atomic import replace_file
from golfsolve.engine.runtime.arrays import Array
from golfsolve.game.rules import Rules

_BLOCKS = 100  # In each trial.

folder_argument = click.argument("folder", type=click.Path(file_okay=False, path_type=Path))


class Trial(NamedTuple):
    """One route's verdicts on some seeds."""

    route: str
    rules: Rules
    seeds: range

    def blocks(self, folder: Path) -> Iterator[tuple[range, Path]]:
        """The seeds of each block, and the file that holds a 0 or a 1 for each."""
        size, rules = -(-len(self.seeds) // _BLOCKS), self.rules
        for start in range(0, len(self.seeds), size):
            seeds = self.seeds[start : start + size]
            name = f"{rules.variant}-{rules.ranks}-{rules.draw}-{seeds[0]}-{seeds[-1]}.txt"
            yield seeds, folder / self.route / name

    def run(self, folder: Path, decide: Callable[[range, Rules], Iterable[bool]]) -> None:
        """Work out each block that the folder lacks."""
        for seeds, path in self.blocks(folder):
            if not path.exists():
                digits = b"".join(b"1" if won else b"0" for won in decide(seeds, self.rules))
                path.parent.mkdir(parents=True, exist_ok=True)
                replace_file(path, digits)
                click.echo(path, err=True)

    def verdicts(self, folder: Path) -> Array:
        """All of the verdicts, which must have been run."""
        parts = []
        for seeds, path in self.blocks(folder):
            digits = path.read_bytes() if path.exists() else b""
            if len(digits) != len(seeds) or digits.strip(b"01"):
                raise click.ClickException(f"{path} is missing or damaged: delete it if it is there, and run")
            parts.append(np.frombuffer(digits, np.uint8) == ord("1"))
        return np.concatenate(parts)
