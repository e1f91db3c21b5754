"""The current results, one JSON file for each run."""

import json
from pathlib import Path
from typing import Any

import click

RESULTS = Path(__file__).parent / "results"


def save(name: str, result: object) -> None:
    """Write and print one result."""
    click.echo(text := json.dumps(result, indent=1))
    (RESULTS / f"{name}.json").write_text(text + "\n")


def load(name: str) -> Any:
    """One saved result."""
    return json.loads((RESULTS / f"{name}.json").read_text())
