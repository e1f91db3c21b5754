"""One self-contained HTML page that describes a set of banks."""

import base64
import html
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from golfsolve.arguments import as_path
from golfsolve.atomic import is_stream, replace_file
from golfsolve.banks.store.reading import Bank, load_banks
from golfsolve.batch.arrays import rate
from golfsolve.errors import InputError, missing_extra
from golfsolve.messages import error_at
from golfsolve.rating.model import model_for
from golfsolve.rating.ratings import Ratings

_PAGE_START = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Golf bank report</title>
"""
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1d2428 }
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem }
img { width: 100%; height: auto }
.scroll { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .4rem .6rem; text-align: right; border-bottom: 1px solid #d8dde0 }
td { white-space: nowrap }
tr > :first-child { text-align: left }
"""


def report_banks(
    folder: str | os.PathLike[str], output: str | os.PathLike[str] | None = None, *, progress: bool = False
) -> Path:
    """Rate every banked deal and write the page, by default to `report.html` in the folder."""
    try:
        from golfsolve.banks.report import plots
    except ImportError:
        raise missing_extra("bank report", "plot") from None
    banks = load_banks(folder)
    first = next(iter(banks.values()))
    path = first.path.with_name("report.html") if output is None else as_path(output, "the output")
    _check_replaceable(path, banks.values(), was_named=output is not None)
    labelled = {name if first.recipe.plan else name.title(): bank for name, bank in banks.items()}
    rated = {label: _rated(bank, progress) for label, bank in labelled.items()}
    facts = (
        f"Dealer {first.dealer}; {first.rules}. Picked under rating version {first.rating_version}, "
        f"and rated for this page under version {model_for(first.rules).version}."
    )
    sections = [
        _section(
            "Difficulty by bank",
            "Difficulty is the percentage of games that a good simulated player is predicted to lose.",
            plots.difficulty_by_bank(rated),
        ),
        *(
            _section(
                f"{label}, in order",
                f"Each entry of the {'ramp' if bank.plan.ramp else 'cycle'}, beside its target.",
                plots.difficulty_in_order(bank.plan, rated[label]),
            )
            for label, bank in labelled.items()
            if bank.plan.ramp or bank.plan.cycle
        ),
        _section(
            "Win rate by bank and player",
            "All three players are simulated, and none sees the stock. No figure here comes from people.",
            plots.win_rate_by_bank(rated),
        ),
        _section(
            "Solutions against difficulty",
            "Winning lines are counted with the stock known, so a deal can have many and still be hard.",
            plots.solutions_against_difficulty(rated),
        ),
    ]
    table = _table(labelled, rated, plots.PLAYERS)
    page = (
        f"{_PAGE_START}<style>{_STYLE}</style>\n<h1>Golf bank report</h1>\n"
        f"<p>{html.escape(facts)}</p>\n{table}\n{''.join(sections)}</html>\n"
    )
    replace_file(path, page.encode())
    return path


def _check_replaceable(path: Path, banks: Iterable[Bank], was_named: bool) -> None:
    if not path.is_file() or is_stream(path):
        return
    if any(path.samefile(bank.path) for bank in banks):
        raise InputError(f"{path} is one of the banks: choose another name for the report")
    if not was_named and not path.read_bytes().replace(b"\r", b"").startswith(_PAGE_START.encode()):
        raise InputError(f"{path} is not an earlier report: move it, or name another file with -o")


def _rated(bank: Bank, progress: bool) -> Ratings:
    ratings = rate([deal.cards for deal in bank.deals()], rules=bank.rules, progress=progress)
    if not ratings.winnable.all():
        raise error_at(bank.place_of(int(ratings.winnable.argmin()) + 1), "the deal cannot be won")
    return ratings


def _table(banks: Mapping[str, Bank], rated: Mapping[str, Ratings], players: Mapping[str, str]) -> str:
    headings = [
        "Bank",
        "Deals",
        "Difficulty",
        "Par",
        "Median solutions",
        *(f"{name} wins" for name in players.values()),
    ]
    rows = [
        [
            f"{label}, won by {player} play" if (player := banks[label].plan.won_by) else label,
            f"{len(ratings):,}",
            f"{ratings.difficulty.min():.0f} to {ratings.difficulty.max():.0f}",
            _par_range(banks[label]),
            f"{sorted(ratings.solutions)[len(ratings) // 2]:,}",
            *(f"{getattr(ratings, column).mean():.1%}" for column in players),
        ]
        for label, ratings in rated.items()
    ]
    body = "".join(_row("td", row) for row in rows)
    return f'<div class="scroll"><table>\n{_row("th", headings)}{body}</table></div>'


def _par_range(bank: Bank) -> str:
    pars = [deal.par for deal in bank.deals() if deal.par is not None]
    return f"{min(pars)} to {max(pars)}" if pars else ""


def _row(tag: str, cells: Iterable[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in cells)}</tr>\n"


def _section(title: str, caption: str, svg: str) -> str:
    title = html.escape(title)
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return f'<h2>{title}</h2>\n<p>{caption}</p>\n<img alt="{title}" src="{source}">\n'
