"""The command line: a thin front for the other layers. Commands import the solver only when they run."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from itertools import chain
from typing import cast

import click

from golfsolve.cli.reporting import ReportingGroup
from golfsolve.version import __version__

# The modules of this package that have COMMANDS.
_JOBS = {
    "One deal, with the stock known": ["deals"],
    "One deal, with the stock hidden": ["hidden", "coach"],
    "Many deals": ["batches", "playtest", "simulate", "stats", "bench"],
    "Designing levels": ["variants", "design"],
    "Seeds for your own game": ["dealers", "banks", "calibrate"],
    "In a browser": ["web"],
}


def _commands_in(modules: list[str]) -> Iterator[click.Command]:
    for module in modules:
        yield from import_module(f"golfsolve.cli.{module}").COMMANDS


class _Commands(Mapping[str, click.Command]):
    """Every command by its name. A look-up imports the modules in turn, and stops at the one that has it."""

    def __getitem__(self, name: str) -> click.Command:
        for command in self._all():
            if command.name == name:
                return command
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (str(command.name) for command in self._all())

    def __len__(self) -> int:
        return sum(1 for _ in self._all())

    def _all(self) -> Iterator[click.Command]:
        return chain.from_iterable(map(_commands_in, _JOBS.values()))


class _GroupedByJob(ReportingGroup):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for job, modules in _JOBS.items():
            commands = _commands_in(modules)
            with formatter.section(job):
                formatter.write_dl(
                    [(f"{command.name:{width}}", command.get_short_help_str(80)) for command in commands]
                )


@click.group(
    cls=_GroupedByJob,
    commands=cast(dict[str, click.Command], _Commands()),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="golfsolve")
def main() -> None:
    """Solve, rate and design deals of Golf solitaire and its relatives, exactly.

    \b
    Examples:
      golfsolve solve 10
      golfsolve solve 10 --variant tripeaks
      golfsolve rate 1-1000 -o ratings.csv
      golfsolve bank build --out my-banks --size 100
      golfsolve play

    \b
    For tab completion in bash (or zsh_source, fish_source):
      eval "$(_GOLFSOLVE_COMPLETE=bash_source golfsolve)"
    """
