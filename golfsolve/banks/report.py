"""One self-contained HTML page that describes a set of banks."""

import base64
import html
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from golfsolve.atomic import replace_file
from golfsolve.banks.reading import load_banks
from golfsolve.batch.arrays import rate
from golfsolve.errors import missing_extra
from golfsolve.messages import error_at
from golfsolve.rating.model import RATING_VERSION
from golfsolve.rating.ratings import Ratings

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
        from golfsolve.banks import plots
    except ImportError:
        raise missing_extra("bank report", "plot") from None
    banks = load_banks(folder)
    first = next(iter(banks.values()))
    rated = {
        name: rate([deal.cards for deal in bank.deals()], rules=first.rules, progress=progress)
        for name, bank in banks.items()
    }
    for name, ratings in rated.items():
        if not ratings.winnable.all():
            raise error_at(banks[name].place_of(int(ratings.winnable.argmin()) + 1), "the deal cannot be won")
    facts = (
        f"Dealer {first.dealer}; {first.rules}. Picked under rating version {first.rating_version}, "
        f"and rated for this page under version {RATING_VERSION}."
    )
    sections = [
        _section(
            "Difficulty by tier",
            "Easy, Medium and Hard each take a band of the scale, with gaps between. Winnable is a mix.",
            plots.difficulty_by_tier(rated),
        ),
        _section(
            "Win rate by tier and player",
            "All three players are simulated, and none sees the stock. No figure here comes from people.",
            plots.win_rate_by_tier(rated),
        ),
        _section(
            "Solutions against difficulty",
            "Winning lines are counted with the stock known, so a deal can have many and still be hard.",
            plots.solutions_against_difficulty(rated),
        ),
    ]
    page = (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>Golf bank report</title>\n<style>{_STYLE}</style>\n<h1>Golf bank report</h1>\n"
        f"<p>{html.escape(facts)}</p>\n{_table(rated, plots.PLAYERS)}\n{''.join(sections)}</html>\n"
    )
    path = Path(folder, "report.html") if output is None else Path(output)
    replace_file(path, page.encode())
    return path


def _table(banks: Mapping[str, Ratings], players: Mapping[str, str]) -> str:
    headings = [
        "Bank",
        "Deals",
        "Difficulty",
        "Median solutions",
        *(f"{name} wins" for name in players.values()),
    ]
    rows = [
        [
            name.title(),
            f"{len(ratings):,}",
            f"{ratings.difficulty.min():.0f} to {ratings.difficulty.max():.0f}",
            f"{sorted(ratings.solutions)[len(ratings) // 2]:,}",
            *(f"{getattr(ratings, column).mean():.1%}" for column in players),
        ]
        for name, ratings in banks.items()
    ]
    body = "".join(_row("td", row) for row in rows)
    return f'<div class="scroll"><table>\n{_row("th", headings)}{body}</table></div>'


def _row(tag: str, cells: Iterable[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{cell}</{tag}>' for cell in cells)}</tr>\n"


def _section(title: str, caption: str, svg: str) -> str:
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return f'<h2>{title}</h2>\n<p>{caption}</p>\n<img alt="{title}" src="{source}">\n'
