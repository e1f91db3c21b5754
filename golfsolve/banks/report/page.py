"""One self-contained HTML page that describes a set of banks."""

import base64
import html
import logging
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import ModuleType

from golfsolve.arguments import as_path
from golfsolve.atomic import is_stream, replace_file
from golfsolve.banks.check.spikes import SPIKE
from golfsolve.banks.report.levels import MeasuredBank, is_listed, measured_banks
from golfsolve.banks.report.tables import level_table, summary_table
from golfsolve.banks.store.reading import Bank, load_banks
from golfsolve.batch.runner import Runner
from golfsolve.errors import InputError, missing_extra
from golfsolve.game.dealers import FROM_INPUT
from golfsolve.messages import counted
from golfsolve.rating.model import model_for

LOCAL_GAME = "http://127.0.0.1:8035/"
"""Where `golfsolve play` serves the game."""

_MOST_PLOTTED = 12  # A plot takes as long as many deals, and one with more banks could not be read.
_FEWEST_LEVELS_PLOTTED = 4
_log = logging.getLogger("golfsolve")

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
.spike { background: #fde8dc }
summary { cursor: pointer }
"""


def report_banks(
    folder: str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    progress: bool = False,
    game: str = LOCAL_GAME,
    jobs: int | None = None,
) -> Path:
    """Playtest every banked deal and write the page, by default to `report.html` in the folder.

    Each level links into the game at the address `game`.
    """
    if not isinstance(game, str) or not game.lower().startswith(("http://", "https://")) or "#" in game:
        raise InputError(f"the game's address must be one such as {LOCAL_GAME}, not {game!r}")
    try:
        from golfsolve.banks.report import plots
    except ImportError:
        raise missing_extra("bank report", "plot") from None
    banks = load_banks(folder)
    first = next(iter(banks.values()))
    path = first.path.with_name("report.html") if output is None else as_path(output, "the output")
    _check_replaceable(path, banks.values(), was_named=output is not None)
    measured, rules = measured_banks(banks, Runner(jobs), progress), first.rules
    dealer = "No one dealer" if first.seed_dealer == FROM_INPUT else f"Dealer {first.seed_dealer}"
    facts = f"{dealer}; {rules}. Picked under rating version {first.rating_version}"
    if rules.variant.is_classic:
        facts += f", and rated for this page under version {model_for(rules).version}"
    page = (
        f"{_PAGE_START}<style>{_STYLE}</style>\n<h1>Golf bank report</h1>\n<p>{html.escape(facts)}. "
        "Each skill's column is the share of games that its simulated players win, with the stock hidden. "
        f"No figure here comes from people.</p>\n{summary_table(measured)}"
        f"{_bank_sections(measured, plots, game)}{_set_sections(measured, plots)}</html>\n"
    )
    replace_file(path, page.encode())
    for each in measured:
        if each.spikes:
            _log.info("%s has %s", each.label, _spike_numbers(each))
    return path


def _bank_sections(banks: Sequence[MeasuredBank], plots: ModuleType, game: str) -> str:
    if not (listed := [each for each in banks if is_listed(each.bank)]):
        return ""
    needs_server = " Start it with <code>golfsolve play</code>." * (game == LOCAL_GAME)
    parts = [f"<p>Below, a level's number opens it in the game.{needs_server}</p>\n"]
    plots_left = _MOST_PLOTTED
    for each in listed:
        label, plan, table = html.escape(each.label), each.bank.plan, level_table(each, game)
        if not plan.is_ordered:
            parts.append(f"<details><summary>{label}, deal by deal</summary>\n{table}</details>\n")
            continue
        caption = (
            f"A {'ramp' if plan.ramp else 'cycle'} by <code>{plan.by}</code>, with {_spike_numbers(each)} "
            f"At a spike, some skill's win rate is {100 * SPIKE:.0f} points or more from the trend of the "
            "levels with the nearest targets."
        )
        parts.append(f"<h2>{label}, in order</h2>\n<p>{caption}</p>\n")
        if plots_left and len(each.deals) >= _FEWEST_LEVELS_PLOTTED:
            parts.append(_image(f"{each.label}, in order", plots.levels_in_order(each)))
            plots_left -= 1
        parts.append(table)
    return "".join(parts)


def _spike_numbers(each: MeasuredBank) -> str:
    numbers = ", ".join(str(index + 1) for index in each.spikes)
    return f"{counted(len(each.spikes), 'spike')}: {numbers}." if numbers else "no spikes."


def _set_sections(banks: Sequence[MeasuredBank], plots: ModuleType) -> str:
    groups = {each.label: each.figures for each in banks}
    if len(banks) > _MOST_PLOTTED:
        groups = {f"All {len(banks):,} banks": [figures for each in banks for figures in each.figures]}
    is_classic = banks[0].bank.rules.variant.is_classic
    who = "a good simulated player is predicted to lose" if is_classic else "skilled simulated players lose"
    sections = [
        ("Win rate by bank and skill", "The mean over each bank's deals.", plots.win_rate_by_bank),
        (
            "Difficulty by bank",
            f"Difficulty is the percentage of games that {who}.",
            plots.difficulty_by_bank,
        ),
    ]
    if is_classic:
        caption = "Winning lines are counted with the stock known, so a deal can have many and still be hard."
        sections.append(("Solutions against difficulty", caption, plots.solutions_against_difficulty))
    return "".join(
        f"<h2>{title}</h2>\n<p>{text}</p>\n{_image(title, plot(groups))}" for title, text, plot in sections
    )


def _check_replaceable(path: Path, banks: Iterable[Bank], was_named: bool) -> None:
    if not path.is_file() or is_stream(path):
        return
    if any(path.samefile(bank.path) for bank in banks):
        raise InputError(f"{path} is one of the banks: choose another name for the report")
    if not was_named and not path.read_bytes().replace(b"\r", b"").startswith(_PAGE_START.encode()):
        raise InputError(f"{path} is not an earlier report: move it, or name another file with -o")


def _image(title: str, svg: str) -> str:
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    return f'<img alt="{html.escape(title)}" src="{source}">\n'
