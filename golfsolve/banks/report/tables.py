"""The tables of a bank report, as HTML."""

import html
from collections.abc import Iterable, Sequence
from statistics import median_low
from urllib.parse import urlencode

from golfsolve.banks.check.spikes import WIN_RATES
from golfsolve.banks.report.levels import MeasuredBank
from golfsolve.game.rules import Rules
from golfsolve.game.variant_files import VARIANT_NAMES, named_variant
from golfsolve.rating.measures import MEASURES

SKILL_NAMES = dict(zip(WIN_RATES, ("Beginners", "Regulars", "Skilled"), strict=True))


def summary_table(banks: Sequence[MeasuredBank]) -> str:
    """A row for each bank."""
    has_counts = "solutions" in banks[0].figures[0]
    headings = [
        "Bank",
        "Deals",
        "Difficulty",
        "Par",
        *["Median solutions"] * has_counts,
        *SKILL_NAMES.values(),
    ]
    rows = []
    for each in banks:
        cells = [
            each.label,
            f"{len(each.deals):,}",
            _span(each.column("difficulty")),
            _span([deal.par for deal in each.deals if deal.par is not None]),
            *([f"{median_low(each.column('solutions')):.2g}"] if has_counts else []),
            *(f"{each.mean(column):.0%}" for column in WIN_RATES),
        ]
        rows.append(_row(map(html.escape, cells)))
    return _table(headings, rows)


def level_table(each: MeasuredBank, game: str) -> str:
    """A row for each entry, whose number is a link into the game at the address `game`."""
    plan, rules = each.bank.plan, _rules_query(each.bank.rules)
    own = [] if plan.by in (*WIN_RATES, "par") else [plan.by]
    headings = [
        "Level",
        *["Target"] * plan.is_ordered,
        *(name.replace("_", " ").capitalize() for name in own),
    ]
    rows = []
    for index, (deal, figures) in enumerate(zip(each.deals, each.figures, strict=True)):
        link = html.escape(f"{game}{'&' if '?' in game else '?'}cards={deal.cards}&{rules}")
        figures = {**figures, **deal.figures}
        spike = each.spikes.get(index)
        cells = [
            f'<a href="{link}">{index + 1}</a>',
            *([_figure(plan.by, plan.target(index))] if plan.is_ordered else []),
            *(_figure(column, figures.get(column)) for column in (*own, *WIN_RATES, "par")),
            *([_spike_text(*spike) if spike else ""] if plan.is_ordered else []),
        ]
        rows.append(_row(cells, ' class="spike"' * bool(spike)))
    return _table([*headings, *SKILL_NAMES.values(), "Par", *["Spike"] * plan.is_ordered], rows)


def _rules_query(rules: Rules) -> str:
    """A named game goes by its name, which keeps the links short."""
    cells = rules.to_cells()
    if rules.variant.name in VARIANT_NAMES and named_variant(rules.variant.name).as_cell == cells.get(
        "variant"
    ):
        cells["variant"] = rules.variant.name
    return urlencode(cells)


def _spike_text(column: str, gap: float) -> str:
    way = "\N{BLACK UP-POINTING TRIANGLE} Harder" if gap < 0 else "\N{BLACK DOWN-POINTING TRIANGLE} Easier"
    return f"{way}: {SKILL_NAMES[column].lower()} {100 * gap:+.0f}"


def _figure(column: str, figure: float | None) -> str:
    if figure is None:
        return ""
    return format(
        figure, ".0%" if MEASURES[column].kind == "share" else ".1f" if column == "difficulty" else ".3g"
    )


def _span(figures: Sequence[float]) -> str:
    ends = dict.fromkeys(f"{end(figures):.0f}" for end in (min, max) if figures)
    return " to ".join(ends)


def _row(cells: Iterable[str], attributes: str = "") -> str:
    return f"<tr{attributes}>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>\n"


def _table(headings: Sequence[str], rows: Sequence[str]) -> str:
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    return f'<div class="scroll"><table>\n<tr>{head}</tr>\n{"".join(rows)}</table></div>\n'
