"""Results as tables, for a notebook."""

from collections.abc import Mapping
from typing import Any

_MOST_ROWS = 20


def table_html(caption: str, columns: Mapping[str, Any]) -> str:
    """The first rows of some lists or arrays, for a `_repr_html_`. Empty columns are left out."""
    from html import escape

    cells = {name: list(map(_cell, _plain(values[:_MOST_ROWS]))) for name, values in columns.items()}
    cells = {name: column for name, column in cells.items() if any(column) or not column}
    rows = [f"<tr>{''.join(f'<th>{escape(name)}</th>' for name in cells)}</tr>"]
    rows += [
        f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>"
        for row in zip(*cells.values(), strict=True)
    ]
    more = max(map(len, columns.values())) - _MOST_ROWS
    if more > 0:
        rows.append(f'<tr><td colspan="{len(cells)}">and {more:,} more</td></tr>')
    return f"<table><caption>{escape(caption)}</caption>{''.join(rows)}</table>"


def _plain(values: Any) -> Any:
    return values.tolist() if hasattr(values, "tolist") else values


def _cell(value: object) -> str:
    if value is None or value != value:  # NaN is missing too.
        return ""
    return f"{value:.4g}" if isinstance(value, float) else str(value)
